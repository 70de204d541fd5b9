//! Between a tile's places and the cells that they cover, for all of its orientations at once.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::bitboard::{Bitboard, Numbering};
use super::orientations::Orientations;
use super::places::{Places, Spots, Stored, load, shifted_left, shifted_right, store};
use super::tile::Tile;

pub struct Lanes<S: Simd, const W: usize> {
    simd: S,
    pub orientations: Orientations,
    /// For each cell, the places that cover it.
    covering: Vec<Stored<W>>,
}

impl<S: Simd, const W: usize> Lanes<S, W> {
    #[inline(always)]
    pub fn new(simd: S, tile: Tile, numbering: Numbering) -> Self {
        let (orientations, cells) = (Orientations::new(tile, numbering), numbering.board.pow(2));
        let mut lanes = Self { simd, orientations, covering: vec![[[0; 8]; W]; cells] };
        // The places that cover a cell are those of the next cell, moved back by one.
        let mut places =
            lanes.avoiding([u64x8::splat(simd, u64::MAX); W], Bitboard::shifted(1, cells - 1));
        for places in &mut places {
            *places = !*places;
        }
        for covering in lanes.covering.iter_mut().rev() {
            *covering = store(&places);
            places = shifted_right(places, u64x8::splat(simd, 1));
        }
        lanes
    }

    /// The cells that a copy at any of `places` covers.
    #[inline(always)]
    pub fn reach(&self, mut places: Places<S, W>) -> Bitboard<W> {
        let mut cells = [u64x8::splat(self.simd, 0); W];
        for &hop in &self.orientations.hops {
            places = shifted_left(places, hop.simd_into(self.simd));
            for (cells, &places) in cells.iter_mut().zip(&places) {
                *cells |= places;
            }
        }
        let mut reach = Bitboard::EMPTY;
        for (reach, cells) in reach.0.iter_mut().zip(cells) {
            let (low, high) = cells.split();
            let (low, high) = (low | high).split();
            let pair = low | high;
            *reach = pair[0] | pair[1];
        }
        reach
    }

    /// For each of the tile's cells, hands `visit` each word of the places that put it on `cells`.
    #[inline(always)]
    fn for_each_overlap(&self, cells: Bitboard<W>, mut visit: impl FnMut(usize, u64x8<S>)) {
        let mut places = [u64x8::splat(self.simd, 0); W];
        for (places, cells) in places.iter_mut().zip(cells.0) {
            *places = u64x8::splat(self.simd, cells);
        }
        for &hop in &self.orientations.hops {
            places = shifted_right(places, hop.simd_into(self.simd));
            for (word, &places) in places.iter().enumerate() {
                visit(word, places);
            }
        }
    }

    /// Those of `places` where a copy covers none of `cells`.
    #[inline(always)]
    pub fn avoiding(&self, mut places: Places<S, W>, cells: Bitboard<W>) -> Places<S, W> {
        self.for_each_overlap(
            cells,
            #[inline(always)]
            |word, overlapping| places[word] &= !overlapping,
        );
        places
    }

    /// Those of `places` where a copy covers no more than `most` of `cells`, up to 7.
    #[inline(always)]
    pub fn overlapping_at_most(
        &self,
        mut places: Places<S, W>,
        cells: Bitboard<W>,
        most: u32,
    ) -> Places<S, W> {
        if most == 0 {
            return self.avoiding(places, cells);
        }
        // Each place has a counter of three bits, which starts so that it overflows past `most`.
        let digit = |bit: u32| u64x8::splat(self.simd, u64::from(!most >> bit & 1).wrapping_neg());
        let mut counters = [[digit(0), digit(1), digit(2)]; W];
        self.for_each_overlap(
            cells,
            #[inline(always)]
            |word, mut carry| {
                for digit in &mut counters[word] {
                    (*digit, carry) = (*digit ^ carry, *digit & carry);
                }
                places[word] &= !carry;
            },
        );
        places
    }

    /// Those of `places` where a copy covers `cell`.
    #[inline(always)]
    fn covering(&self, places: &Places<S, W>, cell: usize) -> Places<S, W> {
        let mut covering = load(self.simd, &self.covering[cell]);
        for (covering, &places) in covering.iter_mut().zip(places) {
            *covering &= places;
        }
        covering
    }

    /// How many of `places` cover `cell`.
    #[inline(always)]
    pub fn ways(&self, places: &Places<S, W>, cell: usize) -> u32 {
        let mut counts = u64x8::splat(self.simd, 0);
        for covering in self.covering(places, cell) {
            counts += covering.count_ones();
        }
        let (low, high) = counts.split();
        (low + high).reduce_sum() as u32
    }

    /// Each of those.
    #[inline(always)]
    pub fn spots(&self, places: &Places<S, W>, cell: usize) -> Spots<W> {
        Spots::new(self.covering(places, cell))
    }
}
