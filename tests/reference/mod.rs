//! Plain solvers and rule checkers, written to be obviously right and sharing no code with
//! tilescope. They read clean contest inputs, and panic on anything else.
//!
//! Each solver can be told to make one of the mistakes that contestants make.

#![allow(dead_code, reason = "the tests, the benchmark and the faulty programs each use a part")]

pub mod any_domino;
pub mod any_two_tiling;
pub mod domino;
pub mod statue;
pub mod two_tiling;

/// A shape: the row, column and character of each cell.
pub type Cells = Vec<(i32, i32, u8)>;

pub fn cells_of<S: AsRef<str>>(rows: &[S]) -> Cells {
    let mut cells = Vec::new();
    for (line, row) in rows.iter().zip(0..) {
        let filled = line.as_ref().bytes().zip(0..).filter(|&(character, _)| character != b'.');
        cells.extend(filled.map(|(character, column)| (row, column, character)));
    }
    cells
}

/// Mirrored left to right, then turned clockwise, then moved to the origin and sorted.
pub fn turned(cells: &Cells, mirrored: bool, quarter_turns: u64) -> Cells {
    let mut cells = cells.clone();
    for (row, column, _) in &mut cells {
        if mirrored {
            *column = -*column;
        }
        for _ in 0..quarter_turns {
            (*row, *column) = (*column, -*row);
        }
    }
    let top = cells.iter().map(|cell| cell.0).min().unwrap_or(0);
    let left = cells.iter().map(|cell| cell.1).min().unwrap_or(0);
    let mut cells = moved(&cells, -top, -left);
    cells.sort();
    cells
}

pub fn moved(cells: &Cells, rows: i32, columns: i32) -> Cells {
    cells
        .iter()
        .map(|&(row, column, character)| (row + rows, column + columns, character))
        .collect()
}

/// The different ways a shape can lie, sorted, so that congruent shapes give equal lists.
pub fn orientations(cells: &Cells, mirrors: bool) -> Vec<Cells> {
    let turns = 0..if mirrors { 8 } else { 4 };
    let mut all: Vec<Cells> = turns.map(|turn| turned(cells, turn >= 4, turn % 4)).collect();
    all.sort();
    all.dedup();
    all
}

/// Every cell as the same character.
pub fn uncoloured(cells: &Cells) -> Cells {
    cells.iter().map(|&(row, column, _)| (row, column, b'@')).collect()
}
