//! Choosing the cell to cover next.

use fearless_simd::Simd;

use super::bitboard::Numbering;
use super::lanes::Lanes;
use super::position::{Position, Uncoverable};
use super::tile::Side;
use crate::grid::{CellSet, Point, bits};

/// Each dead end counts this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.001;
/// Keeps the weights within the range of a float.
const RESCALE: f32 = 1e15;

pub struct Choice {
    pub side: Side,
    pub cell: usize,
    pub ways: u32,
}

/// For each cell, a factor on the cost of branching there. It rises with the distance from the
/// board's edge, since copies beside an edge force their neighbours.
pub type EdgeFactors = [f32; CellSet::SIDE.pow(2)];

pub fn edge_factors(numbering: Numbering) -> Box<EdgeFactors> {
    let mut factors = Box::new([1.0; _]);
    let inward = |at: usize| at.min(numbering.board - 1 - at);
    for row in 0..numbering.board {
        for column in 0..numbering.board {
            let distance = inward(row).min(inward(column));
            factors[numbering.index(Point::new(row, column))] = (1 + 3 * distance) as f32;
        }
    }
    factors
}

/// How often each cell of each board has been a dead end of late. Covering those first shows up
/// a hopeless position before the search has branched on cells that have no part in it.
pub struct Failures {
    weights: [[f32; CellSet::SIDE.pow(2)]; 2],
    increment: f32,
}

impl Failures {
    pub fn new() -> Self {
        Self { weights: [[1.0; _]; 2], increment: 1.0 }
    }

    #[inline(always)]
    pub fn add(&mut self, Uncoverable { side, cell }: Uncoverable) {
        self.weights[side as usize][cell] += self.increment;
        self.increment *= GROWTH;
        if self.increment > RESCALE {
            let weights = self.weights.as_flattened_mut().iter_mut();
            for weight in weights {
                *weight = (*weight / RESCALE).max(1.0 / RESCALE);
            }
            self.increment /= RESCALE;
        }
    }
}

/// Of the cells covered on one board only, the first with the fewest ways, or one with few ways
/// and many failures, near an edge.
#[inline(always)]
pub fn choose<S: Simd, const W: usize>(
    position: &Position<S, W>,
    lanes: &[Lanes<S, W>; 2],
    preference: Option<(&Failures, &EdgeFactors)>,
) -> Choice {
    // Cost, side, cell and ways share one number, so that the least is found without a branch.
    let mut least = u64::MAX;
    for (side, lanes) in lanes.iter().enumerate() {
        let bare = position.bare(Side::BOTH[side]);
        for word in 0..W {
            for bit in bits::indices(bare.0[word]) {
                let cell = 64 * word + bit as usize;
                let ways = lanes.ways(&position.places[side], cell);
                if ways == 1 {
                    return Choice { side: Side::BOTH[side], cell, ways };
                }
                let cost = match preference {
                    Some((failures, factors)) => {
                        let cost = (ways - 1).pow(2) as f32 * factors[cell];
                        (cost / failures.weights[side][cell]).to_bits()
                    }
                    None => ways,
                };
                let rest = (side as u64) << 16 | (cell as u64) << 8 | u64::from(ways);
                least = least.min(u64::from(cost) << 32 | rest);
            }
        }
    }
    let [ways, cell, side, ..] = least.to_le_bytes();
    Choice { side: Side::BOTH[usize::from(side) % 2], cell: cell.into(), ways: ways.into() }
}
