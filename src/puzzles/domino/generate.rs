//! Random boards, steered towards no cover, one, or very many.

use super::solver::{CELLS, Domino, DominoBoard, Places, search};
use crate::grid::bits;
use crate::puzzle::{GenerateOptions, InputSize, Random};
use crate::search::{NoObserver, SolveContext, Stopped};

pub const CONTEST_CASES: usize = 50;

#[derive(Clone, Copy)]
enum Kind {
    Plain,
    /// A set's numbers, but no cover.
    NoCover,
    /// Not even a set's numbers.
    Miscounted,
    Unique,
    ManyCovers,
}

pub fn boards(
    options: GenerateOptions,
    random: &mut Random,
    context: &SolveContext,
) -> Result<Vec<DominoBoard>, Stopped> {
    use Kind::{ManyCovers, Miscounted, NoCover, Plain, Unique};
    let cases =
        options.cases.unwrap_or(if options.size == InputSize::Max { CONTEST_CASES } else { 10 });
    // Climbing is slow, so a file far past the contest's size climbs less for each board.
    let climb = if options.size == InputSize::Max { 3_000 } else { 300 } * CONTEST_CASES;
    let climb = (climb / cases.max(CONTEST_CASES)).max(20);
    let mut kinds =
        [Plain, Plain, Plain, Plain, Plain, Plain, NoCover, Miscounted, Unique, ManyCovers];
    let mut boards = Vec::new();
    for case in 0..cases {
        if case % kinds.len() == 0 {
            random.shuffle(&mut kinds);
        }
        boards.push(board(kinds[case % kinds.len()], climb, random, context)?);
    }
    Ok(boards)
}

fn board(
    kind: Kind,
    climb: usize,
    random: &mut Random,
    context: &SolveContext,
) -> Result<DominoBoard, Stopped> {
    let covers = |layout: &Layout| search::count(&layout.board(), context, &mut NoObserver);
    let mut layout = Layout::new(random);
    match kind {
        Kind::Plain => {}
        Kind::NoCover => {
            while covers(&layout)? > 0 {
                layout.numbers.swap(random.below(CELLS), random.below(CELLS));
            }
        }
        Kind::Miscounted => {
            let number = &mut layout.numbers[random.below(CELLS)];
            *number = (*number + random.within(1..=6) as u8) % 7;
        }
        Kind::Unique => {
            let mut count = covers(&layout)?;
            while count > 1 {
                let next = layout.nudged(random);
                let fewer = covers(&next)?;
                if fewer <= count || random.one_in(20) {
                    (layout, count) = (next, fewer);
                }
            }
        }
        Kind::ManyCovers => {
            let mut count = covers(&layout)?;
            for _ in 0..climb {
                let next = layout.nudged(random);
                let more = covers(&next)?;
                if more >= count {
                    (layout, count) = (next, more);
                }
            }
        }
    }
    Ok(layout.board())
}

/// A set of dominoes laid face up.
#[derive(Clone)]
struct Layout {
    /// The two cells of each domino.
    pairs: Vec<[usize; 2]>,
    numbers: [u8; CELLS],
}

impl Layout {
    fn new(random: &mut Random) -> Self {
        // Turning 2×2 squares leads from any tiling of a rectangle to any other.
        let mut tiling = Places { across: 0x0055_5555_5555_5555, down: 0 };
        for _ in 0..400 {
            let corner = 1 << (8 * random.below(6) + random.below(7));
            let ways = [Places::across_squares(corner), Places::down_squares(corner)];
            if ways.iter().any(|&way| tiling & way == way) {
                tiling = tiling ^ (ways[0] | ways[1]);
            }
        }
        let mut pairs = Vec::new();
        for place in tiling.each() {
            let mut cells = bits::indices(place.cells()).map(|cell| cell as usize);
            let mut pair = std::array::from_fn(|_| cells.next().unwrap_or_default());
            random.shuffle(&mut pair);
            pairs.push(pair);
        }
        random.shuffle(&mut pairs);
        let mut numbers = [0; CELLS];
        for (&[one, other], domino) in pairs.iter().zip(Domino::all()) {
            (numbers[one], numbers[other]) = (domino.low, domino.high);
        }
        Self { pairs, numbers }
    }

    /// The same with two dominoes exchanged, or one turned end for end.
    fn nudged(&self, random: &mut Random) -> Self {
        let mut next = self.clone();
        let ([a, b], [c, d]) = (*random.pick(&self.pairs), *random.pick(&self.pairs));
        if random.one_in(2) {
            next.numbers.swap(a, b);
        }
        next.numbers.swap(a, c);
        next.numbers.swap(b, d);
        next
    }

    fn board(&self) -> DominoBoard {
        DominoBoard::new(&self.numbers, false)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{assert_stops_midway, context};

    #[test]
    fn a_search_stops_when_it_is_cancelled_midway() {
        let board = board(Kind::ManyCovers, 3_000, &mut Random::new(1), &context()).unwrap();
        assert_stops_midway(|context, observer| search::count(&board, context, observer));
    }
}
