//! Choosing the cell to cover next.

use fearless_simd::Simd;

use super::bitboard::Numbering;
use super::lanes::Lanes;
use super::position::{Position, Uncoverable};
use super::tile::Side;
use crate::grid::{CellSet, Point, bits};

const CELLS: usize = CellSet::SIDE.pow(2);

pub struct Choice {
    pub side: Side,
    pub cell: usize,
}

/// How costly it is to branch on each cell of each board, on a board wider than the contest's.
#[derive(Clone)]
pub struct CellCosts {
    /// Copies near an edge or a corner force their neighbours, so cells there cost less.
    by_location: [f32; CELLS],
    /// One more than the times that the cell was a dead end. Covering such cells first exposes a
    /// hopeless position before the search has branched on cells that have no part in it.
    failures: [[f32; CELLS]; 2],
}

impl CellCosts {
    pub fn new(numbering: Numbering) -> Self {
        let mut by_location = [1.0; CELLS];
        let to_edge = |at: usize| (1 + at.min(numbering.board - 1 - at)) as f32;
        for (cell, cost) in by_location[..numbering.board.pow(2)].iter_mut().enumerate() {
            let Point { row, column } = numbering.point(cell);
            let (across, down) = (to_edge(column), to_edge(row));
            // The figure is known to touch the left edge, so the search works from there.
            let from_the_left = 1.0 + 0.3 * column as f32;
            *cost = across.min(down) * across * down * from_the_left;
        }
        Self { by_location, failures: [[1.0; CELLS]; 2] }
    }

    pub fn add_failure(&mut self, Uncoverable { side, cell }: Uncoverable) {
        self.failures[side as usize][cell] += 1.0;
    }

    #[inline(always)]
    fn cost(&self, side: usize, cell: usize, ways: u32) -> f32 {
        (ways - 1).pow(2) as f32 * self.by_location[cell] / self.failures[side][cell]
    }
}

/// Of the cells covered on one board only, the cheapest. With no `costs`, that is the first one
/// with the fewest ways.
#[inline(always)]
pub fn choose<S: Simd, const W: usize>(
    position: &Position<S, W>,
    lanes: &[Lanes<S, W>; 2],
    costs: Option<&CellCosts>,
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
                let cost = costs.map_or(ways, |costs| costs.cost(side, cell, ways).to_bits());
                least = least.min(u64::from(cost) << 32 | (side << 8 | cell) as u64);
            }
        }
    }
    let [cell, side, ..] = least.to_le_bytes();
    Choice { side: Side::BOTH[usize::from(side) % 2], cell: cell.into() }
}
