//! What is covered on the two boards, and striking out the places that this rules out.

use fearless_simd::prelude::*;

use super::bitboard::Bitboard;
use super::lanes::Lanes;
use super::places::{Places, Stored, load};
use super::tile::Side;

#[derive(Clone, Copy)]
pub struct Position<S: Simd, const W: usize> {
    pub places: [Places<S, W>; 2],
    pub covered: [Bitboard<W>; 2],
    /// The cells that both tiles cover or still can.
    pub room: Bitboard<W>,
}

/// A cell that is covered on one board, and that the tile of this `side` cannot cover.
#[derive(Clone, Copy)]
pub struct Uncoverable {
    pub side: Side,
    pub cell: usize,
}

impl<S: Simd, const W: usize> Position<S, W> {
    /// Nothing is laid yet.
    #[inline(always)]
    pub fn empty(simd: S, places: &[Stored<W>; 2], room: Bitboard<W>) -> Self {
        let places = [load(simd, &places[0]), load(simd, &places[1])];
        Self { places, covered: [Bitboard::EMPTY; 2], room }
    }

    /// The cells that the figure must have.
    #[inline(always)]
    pub fn needed(&self) -> Bitboard<W> {
        self.covered[0] | self.covered[1]
    }

    /// Strikes out the places that would add more than `spare` cells to the figure, and says
    /// whether there were any.
    #[inline(always)]
    pub fn bound_growth(&mut self, lanes: &[Lanes<S, W>; 2], spare: u32) -> bool {
        let (outside, mut has_struck) = (!self.needed(), false);
        for (lanes, places) in lanes.iter().zip(&mut self.places) {
            let kept = lanes.overlapping_at_most(*places, outside, spare);
            for (places, kept) in places.iter_mut().zip(kept) {
                has_struck |= !places.simd_eq(kept).all_true();
                *places = kept;
            }
        }
        has_struck
    }

    /// Passes lost cells back and forth between the tiles, starting from `side`.
    #[inline(always)]
    pub fn strike_out(&mut self, lanes: &[Lanes<S, W>; 2], mut side: Side) -> Option<Uncoverable> {
        let needed = self.needed();
        loop {
            let (this, other) = (side as usize, side.other() as usize);
            let reach = lanes[this].reach(self.places[this]) | self.covered[this];
            if !(needed & !reach).is_empty() {
                return Some(Uncoverable { side, cell: (needed & !reach).first() });
            }
            if (self.room & !reach).is_empty() {
                return None;
            }
            self.room = self.room & reach;
            self.places[other] = lanes[other].avoiding(self.places[other], !reach);
            side = side.other();
        }
    }
}
