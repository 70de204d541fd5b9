//! Telling the rows of a program's picture from its debug lines.
//!
//! Lines are accepted in order of how much they resemble a row, until there are enough. This keeps
//! debug lines out of the picture, and faulty rows in it.

use std::ops::Range;

use super::solver::{CONTEST_BOX, Problem, Tile};
use crate::grid::CellSet;
use crate::input::Tokens;

/// The most lines to keep for each `Likeness`, measured in whole pictures.
const MAX_ALIKE: usize = 4;

/// One board's part of a row.
#[derive(Clone)]
pub struct Half {
    /// One byte for each of the first characters, padded with dots.
    pub cells: [u8; CellSet::SIDE],
    pub length: usize,
    pub span: Range<usize>,
    likeness: Likeness,
}

impl Half {
    fn new(characters: &[u8], span: Range<usize>) -> Self {
        let cells = std::array::from_fn(|column| characters.get(column).copied().unwrap_or(b'.'));
        Self { cells, length: characters.len(), span, likeness: Likeness::Rough }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// Two boards' rows, of labels and dots alone.
    Exact,
    /// Like `Exact`, but with no dot and with labels that cannot be tiles: probably words.
    Wordy,
    /// Of the right size, with other characters, or spaced otherwise.
    RightSize,
    /// One board's row, alone on its line.
    Lone,
    /// Like a row, but of the wrong size.
    Rough,
}

pub fn find_halves(Problem { tiles, board }: Problem, rest: Tokens<'_>) -> Vec<Half> {
    let mut halves = Vec::new();
    let mut counts = [0; 5];
    let mut cells = Vec::new();
    for line in rest.lines().filter(|line| line.rest().len() > 2) {
        let before = halves.len();
        match classify(line, board, &mut halves, &mut cells) {
            Some(likeness) if counts[likeness as usize] < MAX_ALIKE * 2 * board => {
                counts[likeness as usize] += halves.len() - before;
                for half in &mut halves[before..] {
                    half.likeness = likeness;
                }
            }
            _ => halves.truncate(before),
        }
    }
    let full_rows: Vec<_> =
        (0..halves.len()).filter(|&at| halves[at].likeness == Likeness::Wordy).collect();
    for row in full_rows.chunks_exact(2) {
        if row.iter().zip(tiles).all(|(&at, tile)| could_be_copies(&halves[at], tile, &halves)) {
            for &at in row {
                halves[at].likeness = Likeness::Exact;
            }
        }
    }
    let levels = [Likeness::Exact, Likeness::Wordy, Likeness::RightSize, Likeness::Lone];
    let is_enough = |&level: &Likeness| {
        halves.iter().filter(|half| half.likeness <= level).count() >= 2 * board
    };
    let level = levels.into_iter().find(is_enough).unwrap_or(Likeness::Rough);
    halves.retain(|half| half.likeness <= level);
    halves
}

/// Whether the labels in `half` could be copies of `tile`: each spans at most a tile's width and,
/// unless the tile is one cell, continues in the next column or in another row.
fn could_be_copies(half: &Half, tile: Tile, all: &[Half]) -> bool {
    let width = tile.length().max(CONTEST_BOX);
    half.cells[..half.length].iter().enumerate().all(|(column, label)| {
        let mut twins =
            (0..half.length).filter(|&other| other != column && half.cells[other] == *label);
        let is_in_another_row =
            || all.iter().any(|other| other.cells != half.cells && other.cells[column] == *label);
        twins.clone().all(|other| tile.area() > 1 && other.abs_diff(column) < width)
            && (tile.area() == 1
                || twins.any(|other| other.abs_diff(column) == 1)
                || is_in_another_row()
                || all.iter().filter(|other| other.cells == half.cells).count() > 1)
    })
}

/// Appends the halves of `line` to `halves`, and returns how much it resembles a row, if at all.
/// `cells` is only scratch space.
fn classify(
    line: Tokens<'_>,
    board: usize,
    halves: &mut Vec<Half>,
    cells: &mut Vec<u8>,
) -> Option<Likeness> {
    let before = halves.len();
    cells.clear();
    for word in line.clone().take(4 * board) {
        let start = cells.len();
        let count = halves.len() - before;
        // A picture printed on one line may be followed by other words.
        if count >= 2 * board && start == board * count && word.text.len() != board {
            break;
        }
        // A character of several bytes is still one cell.
        cells.extend(word.text.iter().take(64).filter(|byte| !matches!(byte, 0x80..0xc0)));
        halves.push(Half::new(&cells[start..], word.span()));
    }
    let words = &halves[before..];
    let has_dot = cells.contains(&b'.');
    let strays = cells
        .iter()
        .filter(|&&byte| !byte.is_ascii_alphanumeric() && !b".!?".contains(&byte))
        .count();
    let all_of_length = |length| words.iter().all(|word| word.length == length);

    if all_of_length(board) {
        Some(match (words.len() % 2, strays) {
            (0, 0) if has_dot || words.len() > 2 => Likeness::Exact,
            (0, 0) => Likeness::Wordy,
            (0, _) => Likeness::RightSize,
            _ => Likeness::Lone,
        })
    } else if cells.len() == 2 * board
        && strays == 0
        && (all_of_length(1) || all_of_length(2 * board))
    {
        halves.truncate(before);
        halves.extend(cells.chunks(board).map(|cells| Half::new(cells, line.span())));
        Some(Likeness::RightSize)
    } else {
        (words.len() <= 2 && strays <= 2 && (has_dot || 2 * cells.len() > 3 * board))
            .then_some(Likeness::Rough)
    }
}
