//! Boards on which a search that lays 0|0, then 0|1 and so on, meets millions of dead ends.

use super::case::DominoCase;
use super::layout::Layout;
use super::solver::{Board, Order, Place};
use crate::contract::Random;
use crate::grid::{Grid, Point};

const SWAPS: usize = 3_000;

/// Hill-climbs on `expected_steps` by swapping numbers. Many of the results have no cover.
pub fn with_many_dead_ends(random: &mut Random) -> DominoCase {
    let mut layout = Layout::new(Order::CONTEST, random);
    let cells: Vec<Point> = layout.board.cells().collect();
    let mut most = expected_steps(&layout.board);
    for _ in 0..SWAPS {
        let (one, other) = (*random.pick(&cells), *random.pick(&cells));
        layout.swap(one, other);
        let steps = expected_steps(&layout.board);
        if steps >= most {
            most = steps;
        } else {
            layout.swap(one, other);
        }
    }
    layout.board.into()
}

/// Estimates the steps of the domino-by-domino search, treating cells as independently likely to be
/// bare. Running it would be far too slow. Basic float arithmetic is the same on every machine.
fn expected_steps(board: &Board) -> f64 {
    let places = board.places_by_domino();
    let mut bare = Grid::filled(board.numbers.size(), 1.0);
    let mut branches = 1.0;
    let mut steps = 0.0;
    for domino in board.order.dominoes() {
        let places = &places[domino.index()];
        let chance_free = |place: &Place| place.cells().iter().map(|&cell| bare[cell]).product();
        let chances: Vec<f64> = places.iter().map(chance_free).collect();
        let choices: f64 = chances.iter().sum();
        branches *= choices;
        steps += branches;
        for (place, chance) in places.iter().zip(chances) {
            for cell in place.cells() {
                bare[cell] = (bare[cell] - chance / choices.max(1.0)).max(0.0);
            }
        }
    }
    steps
}
