//! Choosing the cell to cover next.

use fearless_simd::Simd;

use super::bitboard::Numbering;
use super::lanes::Lanes;
use super::position::Position;
use super::tile::Side;
use crate::grid::{Point, bits};

/// How far each finished branch moves its cell's cost, and the usual one.
const COST_RATE: f32 = 0.04;
const USUAL_RATE: f32 = 0.02;
/// Until it has learnt better, the search expects about three placements in a branch.
const FIRST_USUAL: f32 = 1.5;

/// A number for each bit of a bitboard.
pub type ByCell<const W: usize> = [[f32; 64]; W];

#[derive(Clone, Copy)]
pub struct Choice {
    pub side: Side,
    pub cell: usize,
}

/// How costly it is to branch on each cell of each board, on a board wider than the contest's.
///
/// A cost estimates the logarithm of the placements below each way to cover the cell. It starts
/// from the cell's location, and then follows the branches that the search has finished there.
/// So the search learns where a hopeless position shows soonest.
pub struct CellCosts<'a, const W: usize> {
    by_location: &'a ByCell<W>,
    /// For each side, a moving average of how far each cell's branches were above the `usual`.
    excess: [ByCell<W>; 2],
    /// At index `n - 1`, the usual logarithm for a branch that starts from an area of `n`. Deep
    /// branches are short at any cell, so only the difference from this counts.
    usual: ByCell<W>,
}

impl<'a, const W: usize> CellCosts<'a, W> {
    #[inline(always)]
    pub fn new(by_location: &'a ByCell<W>) -> Self {
        Self { by_location, excess: [[[0.0; 64]; W]; 2], usual: [[FIRST_USUAL; 64]; W] }
    }

    /// Records that each way to cover the chosen cell took `placements` on average, starting from
    /// a position whose figure had this `area`.
    #[inline(always)]
    pub fn learn(&mut self, Choice { side, cell }: Choice, area: u32, placements: f32) {
        let usual = &mut self.usual.as_flattened_mut()[area as usize - 1];
        let excess = log2(placements) - *usual;
        *usual += USUAL_RATE * excess;
        let average = &mut self.excess[side as usize].as_flattened_mut()[cell];
        *average += COST_RATE * (excess - *average);
    }

    /// A whole number that grows with the cost of a cell that has two `ways` or more. Only the ways
    /// beyond the first count, which favours cells that are nearly forced.
    #[inline(always)]
    fn rank(&self, side: usize, word: usize, bit: usize, ways: u32) -> u32 {
        // Positive floats are in the order of their bits.
        const MAKES_POSITIVE: f32 = 256.0;
        let cost = self.by_location[word][bit] + self.excess[side][word][bit];
        (MAKES_POSITIVE + cost + log2((ways - 1) as f32)).to_bits()
    }
}

/// Copies near an edge or a corner force their neighbours, so cells there cost less.
pub fn location_costs<const W: usize>(numbering: Numbering) -> ByCell<W> {
    let mut costs = [[0.0; 64]; W];
    let to_edge = |at: usize| (1 + at.min(numbering.board - 1 - at)) as f32;
    for (cell, cost) in costs.as_flattened_mut()[..numbering.board.pow(2)].iter_mut().enumerate() {
        let Point { row, column } = numbering.point(cell);
        let (across, down) = (to_edge(column), to_edge(row));
        // The figure is known to touch the left edge, so the search works from there.
        let from_the_left = 1.0 + 0.3 * column as f32;
        *cost = log2(across.min(down) * across * down * from_the_left) / 2.0;
    }
    costs
}

/// A rough logarithm, from the bits of the float.
/// Unlike `f32::log2`, it is the same on every system.
#[inline(always)]
fn log2(number: f32) -> f32 {
    let one = 1_f32.to_bits() as i32;
    (number.to_bits() as i32 - one) as f32 / (1 << (f32::MANTISSA_DIGITS - 1)) as f32
}

/// Of the cells covered on one board only, the cheapest. With no `costs`, that is the first one
/// with the fewest ways.
#[inline(always)]
pub fn choose<S: Simd, const W: usize>(
    position: &Position<S, W>,
    lanes: &[Lanes<S, W>; 2],
    costs: Option<&CellCosts<'_, W>>,
) -> Choice {
    // Cost, side and cell share one number, so that the least is found without a branch.
    let mut least = u64::MAX;
    for (side, lanes) in lanes.iter().enumerate() {
        let bare = position.bare(Side::BOTH[side]);
        for word in 0..W {
            for bit in bits::indices(bare.0[word]) {
                let cell = 64 * word + bit as usize;
                let ways = lanes.nearby_ways(&position.places[side], word, bit);
                if ways <= 1 {
                    return Choice { side: Side::BOTH[side], cell };
                }
                let cost = costs.map_or(ways, |costs| costs.rank(side, word, bit as usize, ways));
                least = least.min(u64::from(cost) << 32 | (side << 8 | cell) as u64);
            }
        }
    }
    let [cell, side, ..] = least.to_le_bytes();
    Choice { side: Side::BOTH[usize::from(side) % 2], cell: cell.into() }
}
