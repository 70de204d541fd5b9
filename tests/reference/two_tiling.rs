use super::{Cells, cells_of, moved, orientations, uncoloured};

const LABELS: &str = "!?0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub type Pair = [Cells; 2];
/// For each board, the cells of each copy.
pub type Figure = [Vec<u64>; 2];

#[derive(Clone, Copy)]
pub struct Rules {
    pub rows: i32,
    pub mirrors: bool,
    pub most_cells: u32,
}

pub const CONTEST: Rules = Rules { rows: 8, mirrors: true, most_cells: 64 };

pub fn parse(input: &str) -> Vec<Pair> {
    let words: Vec<&str> = input.split_whitespace().skip(1).collect();
    let tile = |rows: &[&str]| cells_of(&rows.iter().step_by(2).collect::<Vec<_>>());
    words.chunks(2 * words[0].len()).map(|rows| [tile(rows), tile(&rows[1..])]).collect()
}

/// Any figure, by backtracking in reading order.
pub fn find(pair: &Pair, rules: Rules) -> Option<Figure> {
    let left = pair[0].len() as u32;
    let right = pair[1].len() as u32;
    let most_cells = (1..=rules.most_cells).rfind(|area| area % left == 0 && area % right == 0)?;
    let copies = pair.each_ref().map(|tile| copies_by_first_cell(tile, rules));
    let mut search = Search { copies: &copies, most_cells, figure: Figure::default() };
    search.from(0, [0, 0]).then_some(search.figure)
}

fn copies_by_first_cell(tile: &Cells, rules: Rules) -> Vec<Vec<u64>> {
    let mut copies = vec![Vec::new(); 64];
    for shape in orientations(tile, rules.mirrors) {
        for place in 0..64 {
            let cells = moved(&shape, place / 8, place % 8);
            if cells.iter().all(|&(row, column, _)| row < rules.rows && column < 8) {
                let copy: u64 = cells.iter().map(|&(row, column, _)| 1 << (8 * row + column)).sum();
                copies[copy.trailing_zeros() as usize].push(copy);
            }
        }
    }
    copies
}

struct Search<'a> {
    copies: &'a [Vec<Vec<u64>>; 2],
    most_cells: u32,
    figure: Figure,
}

impl Search<'_> {
    /// The boards agree before `cell`.
    fn from(&mut self, cell: usize, covered: [u64; 2]) -> bool {
        let either = covered[0] | covered[1];
        if either.count_ones() > self.most_cells || either == 0 && cell == 8 {
            return false;
        }
        if either != 0 && covered[0] == covered[1] {
            return true;
        }
        let [left, right] = covered.map(|cells| cells >> cell & 1 == 1);
        if left == right && self.from(cell + 1, covered) {
            return true;
        }
        let side = usize::from(left);
        for &copy in self.copies[side][cell].iter().filter(|&copy| copy & covered[side] == 0) {
            let mut covered = covered;
            covered[side] |= copy;
            self.figure[side].push(copy);
            if self.from(cell, covered) {
                return true;
            }
            self.figure[side].pop();
        }
        false
    }
}

pub fn output(input: &str, rules: Rules) -> String {
    let mut output = String::new();
    for (pair, number) in parse(input).iter().zip(1..) {
        let Some(figure) = find(pair, rules) else {
            output += &format!("Case #{number}: IMPOSSIBLE\n");
            continue;
        };
        output += &format!("Case #{number}: POSSIBLE\n");
        for row in 0..8 {
            let label = |copies: &[u64], column: usize| {
                let copy = copies.iter().position(|copy| copy >> (8 * row + column) & 1 == 1);
                copy.map_or('.', |copy| char::from(LABELS.as_bytes()[copy]))
            };
            let [left, right] =
                figure.each_ref().map(|row| (0..8).map(|at| label(row, at)).collect::<String>());
            output += &format!("{left} {right}\n");
        }
    }
    output
}

/// The figure that two of the contest's boards show, if they obey the rules.
pub fn figure_of(pair: &Pair, boards: &[Vec<String>; 2]) -> Option<Cells> {
    figure_on(8, pair, boards)
}

pub fn figure_on(length: usize, pair: &Pair, boards: &[Vec<String>; 2]) -> Option<Cells> {
    let cells = boards.each_ref().map(|rows| cells_of(rows));
    let is_tiled = |side: usize| {
        cells[side].iter().all(|&(_, _, label)| {
            let piece: Cells = cells[side].iter().filter(|cell| cell.2 == label).copied().collect();
            LABELS.as_bytes().contains(&label)
                && orientations(&uncoloured(&piece), true) == orientations(&pair[side], true)
        })
    };
    let is_whole = boards
        .iter()
        .all(|rows| rows.len() == length && rows.iter().all(|row| row.len() == length));
    let figure = uncoloured(&cells[0]);
    (is_whole
        && !figure.is_empty()
        && figure == uncoloured(&cells[1])
        && is_tiled(0)
        && is_tiled(1))
    .then_some(figure)
}

/// For each case of an output in the contest's format, its two boards if it is possible.
pub fn parse_output(output: &str) -> Vec<Option<[Vec<String>; 2]>> {
    let mut lines = output.lines();
    let mut cases = Vec::new();
    while let Some(line) = lines.next() {
        let verdict = line.strip_prefix(&format!("Case #{}: ", cases.len() + 1)).unwrap();
        assert!(["POSSIBLE", "IMPOSSIBLE"].contains(&verdict));
        cases.push((verdict == "POSSIBLE").then(|| {
            let rows = lines.by_ref().take(8).map(|row| row.split_once(' ').unwrap());
            let (left, right) =
                rows.map(|(left, right)| (left.to_owned(), right.to_owned())).unzip();
            [left, right]
        }));
    }
    cases
}
