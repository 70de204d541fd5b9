//! Two-Tiling on a square board of any side.

use super::two_tiling::Pair;
use super::{moved, orientations};

/// Whether some figure has `most_cells` or fewer, by backtracking in reading order.
pub fn has_figure(pair: &Pair, side: usize, most_cells: usize) -> bool {
    let is_common = |area: &usize| pair.iter().all(|tile| area.is_multiple_of(tile.len()));
    let most_cells = (0..=most_cells).rfind(is_common).unwrap_or(0);
    let copies = pair.each_ref().map(|tile| {
        let mut by_first_cell = vec![Vec::new(); side * side];
        for shape in orientations(tile, true) {
            for place in 0..side * side {
                let cells = moved(&shape, (place / side) as i32, (place % side) as i32);
                if cells.iter().all(|&(row, column, _)| row.max(column) < side as i32) {
                    let index =
                        |&(row, column, _): &(i32, i32, u8)| row as usize * side + column as usize;
                    by_first_cell[index(&cells[0])]
                        .push(cells.iter().map(index).collect::<Vec<_>>());
                }
            }
        }
        by_first_cell
    });
    let mut search =
        Search { copies: &copies, side, most_cells, covered: vec![[false; 2]; side * side] };
    search.from(0)
}

struct Search<'a> {
    copies: &'a [Vec<Vec<Vec<usize>>>; 2],
    side: usize,
    most_cells: usize,
    covered: Vec<[bool; 2]>,
}

impl Search<'_> {
    /// The boards agree before `cell`.
    fn from(&mut self, cell: usize) -> bool {
        let area = self.covered.iter().filter(|boards| boards.contains(&true)).count();
        if area > self.most_cells || area == 0 && cell == self.side {
            return false;
        }
        if area > 0 && self.covered.iter().all(|[left, right]| left == right) {
            return true;
        }
        let [left, right] = self.covered[cell];
        if left == right && self.from(cell + 1) {
            return true;
        }
        let board = usize::from(left);
        self.copies[board][cell].iter().any(|copy| {
            if copy.iter().any(|&cell| self.covered[cell][board]) {
                return false;
            }
            for &cell in copy {
                self.covered[cell][board] = true;
            }
            let is_found = self.from(cell);
            for &cell in copy {
                self.covered[cell][board] = false;
            }
            is_found
        })
    }
}
