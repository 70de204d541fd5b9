//! Statues as plain grids, for the generator and the shrinker to cut and change.

use std::mem;

use fearless_simd::Level;

use super::solver::{EMPTY, Letters, Piece, Statue};
use crate::grid::{Grid, Point, Size};

pub type LetterGrid = Grid<u8>;

pub const MIN_PIECES: usize = 4;
pub const CONTEST_PIECES: usize = 100;
pub const CONTEST_SIDE: usize = 500;

#[derive(Clone)]
pub struct PlainStatue {
    pub figure: LetterGrid,
    pub pieces: Vec<LetterGrid>,
}

impl PlainStatue {
    pub fn of(statue: &Statue) -> Self {
        Self {
            figure: grid_of(&statue.figure),
            pieces: statue.pieces.iter().map(grid_of).collect(),
        }
    }

    /// Every grid must have a letter.
    pub fn to_statue(&self) -> Statue {
        Statue {
            figure: piece_of(&self.figure),
            pieces: self.pieces.iter().map(piece_of).collect(),
        }
    }

    pub fn grids(&self) -> impl Iterator<Item = &LetterGrid> {
        std::iter::once(&self.figure).chain(&self.pieces)
    }

    pub fn grids_mut(&mut self) -> impl Iterator<Item = &mut LetterGrid> {
        std::iter::once(&mut self.figure).chain(&mut self.pieces)
    }

    pub fn text(&self) -> String {
        statue_text(self.pieces.len(), self.grids())
    }
}

/// A piece with its margins.
pub fn grid_of(piece: &Piece) -> LetterGrid {
    piece.letters.uncropped(piece.given).to_grid()
}

/// The grid must have a letter.
pub fn piece_of(grid: &LetterGrid) -> Piece {
    Piece::new(&Letters::of(grid), Level::new())
}

/// The input text for `grids`: the figure, then the pieces. `pieces` is the number of pieces.
pub fn statue_text<'a>(pieces: usize, grids: impl Iterator<Item = &'a LetterGrid>) -> String {
    let mut text = format!("{pieces}\n");
    for grid in grids {
        text += &format!("{} {}\n", grid.size().rows, grid.size().columns);
        text.extend(grid.lines().into_iter().map(|line| line + "\n"));
    }
    text
}

pub fn lettered(grid: &LetterGrid) -> impl Iterator<Item = Point> {
    grid.size().points().filter(|&point| grid[point] != EMPTY)
}

/// The corner and size of the box around the letters, if there are any.
fn bounding_box(grid: &LetterGrid) -> Option<(Point, Size)> {
    let is_letter = |&cell: &u8| cell != EMPTY;
    let ends = grid.rows().enumerate().filter_map(|(row, cells)| {
        let left = cells.iter().position(is_letter)?;
        Some((Point::new(row, left), Point::new(row, cells.iter().rposition(is_letter)?)))
    });
    let (first, last) = ends.reduce(|(first, last), (left, right)| {
        let first = Point::new(first.row, first.column.min(left.column));
        (first, Point::new(right.row, last.column.max(right.column)))
    })?;
    Some((first, Size::new(last.row - first.row + 1, last.column - first.column + 1)))
}

/// `grid` without its margins; `None` if it has no letter.
pub fn trimmed(grid: &LetterGrid) -> Option<LetterGrid> {
    bounding_box(grid).map(|(corner, size)| Grid::from_fn(size, |point| grid[corner + point]))
}

/// Copies the letters of `grid` onto `onto`, from `corner`.
pub fn paste(grid: &LetterGrid, onto: &mut LetterGrid, corner: Point) {
    for point in lettered(grid) {
        onto[corner + point] = grid[point];
    }
}

/// `grids` next to each other, from left to right.
pub fn side_by_side(grids: &[LetterGrid]) -> LetterGrid {
    let sizes = grids.iter().map(LetterGrid::size);
    let rows = sizes.clone().map(|size| size.rows).max().unwrap_or(0);
    let mut whole = Grid::filled(Size::new(rows, sizes.map(|size| size.columns).sum()), EMPTY);
    let mut corner = Point::default();
    for grid in grids {
        paste(grid, &mut whole, corner);
        corner.column += grid.size().columns;
    }
    whole
}

pub fn in_one_colour(grid: &LetterGrid) -> LetterGrid {
    LetterGrid::from_fn(grid.size(), |point| if grid[point] == EMPTY { EMPTY } else { b'a' })
}

/// Whether the letters are joined by their edges. It works on the runs of letters in each row.
pub fn is_connected(grid: &LetterGrid) -> bool {
    fn root(parents: &mut [usize], mut run: usize) -> usize {
        while parents[run] != run {
            parents[run] = parents[parents[run]];
            run = parents[run];
        }
        run
    }
    let mut parents = Vec::new();
    let mut parts = 0;
    let mut above = vec![None; grid.size().columns];
    for row in grid.rows() {
        let mut run = None;
        for (&letter, above) in row.iter().zip(&mut above) {
            run = (letter != EMPTY).then(|| run.unwrap_or(parents.len()));
            if run == Some(parents.len()) {
                parents.push(parents.len());
                parts += 1;
            }
            if let Some((one, other)) = run.zip(mem::replace(above, run)) {
                let one = root(&mut parents, one);
                let other = root(&mut parents, other);
                parents[one] = other;
                parts -= usize::from(one != other);
            }
        }
    }
    parts == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn connectedness_agrees_with_a_flood_fill() {
        for cells in 0..1_u32 << 12 {
            let grid = Grid::from_fn(Size::new(3, 4), |at| {
                [EMPTY, b'a'][(cells >> (4 * at.row + at.column) & 1) as usize]
            });
            assert_eq!(
                is_connected(&grid),
                grid.parts(|cell| (cell != EMPTY).then_some(())).len() == 1
            );
        }
    }
}
