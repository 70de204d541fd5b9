//! A set of dominoes laid face up at random, which gives a board at least one cover.

use super::solver::{Board, Order, Place};
use crate::contract::Random;
use crate::grid::{Grid, Point};

#[derive(Clone)]
pub struct Layout {
    pub board: Board,
    /// The two cells of each domino.
    pub pairs: Vec<[Point; 2]>,
}

impl Layout {
    pub fn new(order: Order, random: &mut Random) -> Self {
        Self::on(order, tiling(order, random), random)
    }

    /// Deals the dominoes at random onto `tiling`, which must fill a board of `order.size()`.
    pub fn on(order: Order, tiling: impl IntoIterator<Item = Place>, random: &mut Random) -> Self {
        let mut pairs: Vec<[Point; 2]> = tiling.into_iter().map(Place::cells).collect();
        for pair in &mut pairs {
            random.shuffle(pair);
        }
        random.shuffle(&mut pairs);
        let mut numbers = Grid::filled(order.size(), 0);
        for (&[one, other], domino) in pairs.iter().zip(order.dominoes()) {
            numbers[one] = domino.low;
            numbers[other] = domino.high;
        }
        Self { board: Board { numbers, order }, pairs }
    }

    /// A copy with one of `movable` exchanged for any domino, and perhaps turned end for end.
    pub fn nudged(&self, movable: &[[Point; 2]], random: &mut Random) -> Self {
        let mut next = self.clone();
        let [a, b] = *random.pick(movable);
        let [c, d] = *random.pick(&self.pairs);
        if random.one_in(2) {
            next.swap(a, b);
        }
        next.swap(a, c);
        next.swap(b, d);
        next
    }

    pub fn swap(&mut self, one: Point, other: Point) {
        let numbers = &mut self.board.numbers;
        (numbers[one], numbers[other]) = (numbers[other], numbers[one]);
    }
}

/// A random tiling, with the horizontal places first. Turning 2×2 squares leads from any tiling of
/// a rectangle to any other, in a time that grows with the square of its area.
fn tiling(order: Order, random: &mut Random) -> Vec<Place> {
    const TURNS_FOR_THE_CONTEST: usize = 400;
    let size = order.size();
    let starts_down = order.size().columns % 2 == 1;
    // At the first cell of each domino, whether that domino is vertical.
    let mut firsts = Grid::from_fn(size, |Point { row, column }| {
        (if starts_down { row } else { column }).is_multiple_of(2).then_some(starts_down)
    });
    for _ in 0..TURNS_FOR_THE_CONTEST * order.cells().pow(2) / Order::CONTEST.cells().pow(2) {
        let corner = Point::new(random.below(size.rows - 1), random.below(size.columns - 1));
        let Some(is_down) = firsts[corner] else { continue };
        let beside = |is_down: bool| Place { first: corner, is_down: !is_down }.cells()[1];
        if firsts[beside(is_down)] == Some(is_down) {
            firsts[beside(is_down)] = None;
            firsts[corner] = Some(!is_down);
            firsts[beside(!is_down)] = Some(!is_down);
        }
    }
    let mut places: Vec<_> =
        size.points().filter_map(|first| Some(Place { first, is_down: firsts[first]? })).collect();
    places.sort_by_cached_key(|place| place.is_down);
    places
}
