//! Boards and covers as text.

use super::solver::{Board, Flaw, HOLE, Order, Place};
use crate::grid::{Grid, Size};
use crate::text::push_number;

/// The rows, under a size line if they could be read in another way without one.
pub fn board_text(numbers: &Grid<u8>) -> String {
    let Size { rows, columns } = numbers.size();
    let is_thin = rows == 1 || columns <= 2;
    let mut text = if is_thin { format!("{rows} {columns}\n").into_bytes() } else { Vec::new() };
    for row in numbers.rows() {
        for &number in row {
            match number {
                HOLE => text.push(b'.'),
                _ => push_number(&mut text, number.into()),
            }
            text.push(b' ');
        }
        text.pop();
        text.push(b'\n');
    }
    String::from_utf8_lossy(&text).into_owned()
}

/// Each cell as the half of a domino that covers it: left, right, top or bottom.
pub fn halves(board: &Board, cover: &[Place]) -> Vec<String> {
    let mut halves = Grid::filled(board.numbers.size(), b'.');
    for place in cover {
        let names = if place.is_down { b"TB" } else { b"LR" };
        place.cells().into_iter().zip(names).for_each(|(point, &name)| halves[point] = name);
    }
    halves.lines()
}

/// As a clause.
pub fn describe_flaw(flaw: Flaw, order: Order) -> String {
    match flaw {
        Flaw::Surplus { number, times } => {
            format!("{number} appears {times} times, and a set has {}", order.times())
        }
        Flaw::Unbalanced([black, white]) => format!(
            "on a chessboard the shape has {black} black cells and {white} white, and a domino covers one of each"
        ),
        Flaw::Placeless(domino) => format!("no two neighbouring cells show {domino}"),
        Flaw::LoneCell(cell) => format!("the cell at {cell} has no neighbour"),
    }
}
