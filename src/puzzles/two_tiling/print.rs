//! Tiles and figures in the contest's characters.

use super::solver::{FRAME, Figure, Side, Tile};
use crate::grid::{Grid, bits};

pub const LABELS: &[u8; 64] = b"!?0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn tile_grid(tile: Tile) -> Grid<u8> {
    Grid::from_fn(FRAME, |point| if tile.0 & bits::bit(point) == 0 { b'.' } else { b'@' })
}

/// Two tiles side by side, as an input has them.
pub fn pair_text(left: &Grid<u8>, right: &Grid<u8>) -> String {
    let rows = left.lines().into_iter().zip(right.lines());
    rows.map(|(left, right)| format!("{left} {right}\n")).collect()
}

/// A board in the contest's output format.
pub fn labelled(figure: &Figure, side: Side) -> Grid<u8> {
    // Letters first: they are the easiest to tell apart.
    let labels = LABELS.iter().cycle().skip_while(|&&label| label != b'a');
    let mut board = Grid::filled(bits::BOARD, b'.');
    for (&copy, &label) in figure.copies[side as usize].iter().zip(labels) {
        bits::points(copy).for_each(|point| board[point] = label);
    }
    board
}
