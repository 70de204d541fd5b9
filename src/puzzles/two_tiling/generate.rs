//! Random pairs of tiles, with the hard ones among them.

use std::cmp::Reverse;

use super::solver::{CONTEST_BOARD, CONTEST_BOX, Figure, Problem, Side, Tile, search};
use crate::contract::{GenerateOptions, InputSize, Random};
use crate::grid::{CellSet, Size, Symmetry, bits};
use crate::search::{NoObserver, SolveContext, Stopped};

/// Every pair of different tiles, once.
pub fn all_pairs() -> Vec<[Tile; 2]> {
    let tiles = Tile::all();
    let later = |first: usize| tiles[first + 1..].iter().map(move |&right| (first, right));
    (0..tiles.len()).flat_map(later).map(|(first, right)| [tiles[first], right]).collect()
}

/// Every pair once, in a random order.
pub fn shuffled_pairs(random: &mut Random) -> Vec<[Tile; 2]> {
    let mut pairs = all_pairs();
    random.shuffle(&mut pairs);
    pairs
}

/// An equivalent pair, with random sides, orientations and positions in the box.
pub fn disguised(tiles: [Tile; 2], random: &mut Random) -> [Tile; 2] {
    let mut tiles = tiles.map(|tile| {
        let shape = *random.pick(&tile.orientations());
        let size = bits::extent(shape);
        let row = random.within(0..=CONTEST_BOX - size.rows);
        Tile(shape << (8 * row + random.within(0..=CONTEST_BOX - size.columns)))
    });
    random.shuffle(&mut tiles);
    tiles
}

pub fn pairs(
    options: GenerateOptions,
    random: &mut Random,
    context: &SolveContext,
) -> Result<Vec<[Tile; 2]>, Stopped> {
    let mut pairs = shuffled_pairs(random);
    let cases =
        options.cases.unwrap_or(if options.size == InputSize::Max { pairs.len() } else { 10 });
    if cases < pairs.len() {
        // Few pairs are hard in these ways, so one of each is moved to the front.
        let hard: [fn(&Figure) -> bool; 2] = [spans_the_board, has_a_mirrored_copy];
        for (front, is_hard) in hard.into_iter().enumerate().take(cases / 2) {
            for index in front..pairs.len() {
                let problem = Problem { tiles: pairs[index], board: CONTEST_BOARD };
                let smallest = search::smallest(problem, context, &mut NoObserver, &|_| {})?;
                if smallest.figure.as_ref().is_some_and(is_hard) {
                    pairs.swap(front, index);
                    break;
                }
            }
        }
        random.shuffle(&mut pairs[..cases]);
    }
    Ok(pairs.into_iter().cycle().take(cases).map(|pair| disguised(pair, random)).collect())
}

/// The pairs whose search lays the most copies. The contest has no pair twice.
pub fn hardest_pairs(
    random: &mut Random,
    context: &SolveContext,
) -> Result<Vec<[Tile; 2]>, Stopped> {
    const PAIRS: usize = 40;
    let mut ranked = Vec::new();
    for tiles in all_pairs() {
        let problem = Problem { tiles, board: CONTEST_BOARD };
        let smallest = search::smallest(problem, context, &mut NoObserver, &|_| {})?;
        ranked.push((smallest.stats.placements, tiles));
    }
    ranked.sort_by_key(|&(placements, _)| Reverse(placements));
    Ok(ranked.into_iter().take(PAIRS).map(|(_, tiles)| disguised(tiles, random)).collect())
}

fn spans_the_board(figure: &Figure) -> bool {
    figure.cells().extent() == Size::new(CONTEST_BOARD, CONTEST_BOARD)
}

fn has_a_mirrored_copy(figure: &Figure) -> bool {
    let rotations = Symmetry::ALL.into_iter().filter(|symmetry| !symmetry.mirrored);
    let handedness = |copy: CellSet| {
        let shape = copy.shape()?;
        rotations.clone().map(|turn| bits::cornered(bits::turned(shape, turn))).min()
    };
    Side::BOTH.into_iter().any(|side| {
        let hands = figure.pieces(side).map(handedness);
        hands.clone().min() != hands.max()
    })
}
