//! Covers and flaws as text.

use super::solver::{Board, Flaw, Order, Place};
use crate::grid::Grid;
use crate::text::listed;

/// Each cell as the half of a domino that covers it: left, right, top or bottom.
pub fn halves(board: &Board, cover: &[Place]) -> Vec<String> {
    let mut halves = Grid::filled(board.numbers.size(), b'.');
    for place in cover {
        let names = if place.is_down { b"TB" } else { b"LR" };
        for (point, &name) in place.cells().into_iter().zip(names) {
            halves[point] = name;
        }
    }
    halves.lines()
}

/// Why `flaw` rules out any cover, as a clause.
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

/// Says which numbers the board has more often than a set.
pub fn describe_surplus(board: &Board) -> Option<String> {
    /// The most surplus numbers that are listed.
    const MAX_NAMED: usize = 4;
    let order = board.order;
    let too_many = board.surplus().map(|(number, times)| format!("{number} appears {times} times"));
    let mut named: Vec<String> = too_many.collect();
    if named.len() > MAX_NAMED + 1 {
        let others = named.split_off(MAX_NAMED).len();
        named.push(format!("{others} more appear too often"));
    }
    let expected = order.times();
    (!named.is_empty()).then(|| {
        let named = listed(named);
        format!(
            "the numbers are not a set of order {order}, which has each {expected} times: \
             {named}; the file may be damaged"
        )
    })
}
