//! Tiles and figures in the contest's characters, and reasons in words.

use serde_json::{Value, json};

use super::solver::{Figure, Misfit, Problem, Side, Tile};
use crate::grid::{Grid, Size, bits};

pub const LABELS: &[u8; 64] = b"!?0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn tile_grid(tile: Tile, box_side: usize) -> Grid<u8> {
    Grid::from_fn(Size::new(box_side, box_side), |point| {
        if tile.0 & bits::bit(point) == 0 { b'.' } else { b'@' }
    })
}

/// Two tiles side by side, as an input has them.
pub fn pair_text(left: &Grid<u8>, right: &Grid<u8>) -> String {
    let rows = left.lines().into_iter().zip(right.lines());
    rows.map(|(left, right)| format!("{left} {right}\n")).collect()
}

/// A board in the contest's output format. If there are more copies than labels, a label is reused
/// only on copies that do not touch each other.
pub fn labelled(figure: &Figure, side: Side, size: Size) -> Grid<u8> {
    // Letters first: they are the easiest to tell apart.
    let mut labels = LABELS.iter().copied().cycle().skip_while(|&label| label != b'a');
    let mut board = Grid::filled(size, b'.');
    for (index, copy) in figure.copies[side as usize].iter().enumerate() {
        let touches = |label: &u8| {
            copy.cells().grown().points().any(|point| board.get(point) == Some(*label))
        };
        let label = labels.find(|label| index < LABELS.len() || !touches(label)).unwrap_or(b'?');
        for point in copy.points() {
            board[point] = label;
        }
    }
    board
}

pub fn figure_json(figure: &Figure, size: Size) -> Value {
    let [left, right] = Side::BOTH.map(|side| labelled(figure, side, size).lines());
    json!({ "left": left, "right": right })
}

pub fn describe_misfit(problem: Problem, misfit: Misfit) -> String {
    match misfit {
        Misfit::Tile(side) => {
            let length = problem.tile(side).length();
            let board = problem.size();
            format!("the {side} tile is {length} cells long, and the board is {board}")
        }
        Misfit::CommonArea => {
            let [left, right] = problem.tiles.map(Tile::area);
            let common = problem.common_area();
            let fewer = left.min(right);
            let more = left.max(right);
            let cells = problem.cells();
            format!(
                "tiles of {fewer} and {more} cells first share an area at {common}, and the board has {cells}"
            )
        }
    }
}
