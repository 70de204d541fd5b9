//! Converting between a tile's places and the cells that they cover, in all orientations at once.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::bitboard::{Bitboard, Numbering};
use super::orientations::Orientations;
use super::places::{Places, Spots, Stored, load, shifted_left, shifted_right, store};
use super::tile::Tile;

pub struct Lanes<S: Simd, const W: usize> {
    simd: S,
    pub orientations: Orientations,
    /// For the last cell of each word, the places that cover it.
    covering_last: [Stored<W>; W],
}

impl<S: Simd, const W: usize> Lanes<S, W> {
    #[inline(always)]
    pub fn new(simd: S, tile: Tile, numbering: Numbering) -> Self {
        let orientations = Orientations::new(tile, numbering);
        let mut lanes = Self { simd, orientations, covering_last: [[[0; 8]; W]; W] };
        for word in 0..W {
            let last = Bitboard::shifted(1, 64 * word + 63);
            let mut places = lanes.avoiding([u64x8::splat(simd, u64::MAX); W], last);
            for places in &mut places {
                *places = !*places;
            }
            lanes.covering_last[word] = store(&places);
        }
        lanes
    }

    /// The cells that a copy at any of `places` covers.
    #[inline(always)]
    pub fn reach(&self, mut places: Places<S, W>) -> Bitboard<W> {
        let mut cells = places;
        for &hop in &self.orientations.hops {
            places = shifted_left(places, hop.simd_into(self.simd));
            for word in 0..W {
                cells[word] |= places[word];
            }
        }
        let mut reach = [0; W];
        for word in 0..W {
            let (low, high) = cells[word].split();
            let (low, high) = (low | high).split();
            let pair = low | high;
            reach[word] = pair[0] | pair[1];
        }
        Bitboard(reach)
    }

    /// The `places` where a copy covers none of `cells`.
    #[inline(always)]
    pub fn avoiding(&self, mut places: Places<S, W>, Bitboard(cells): Bitboard<W>) -> Places<S, W> {
        let mut overlapping = [u64x8::splat(self.simd, 0); W];
        for word in 0..W {
            overlapping[word] = u64x8::splat(self.simd, cells[word]);
            places[word] &= !overlapping[word];
        }
        for &hop in &self.orientations.hops {
            overlapping = shifted_right(overlapping, hop.simd_into(self.simd));
            for word in 0..W {
                places[word] &= !overlapping[word];
            }
        }
        places
    }

    /// The cells of one copy.
    #[inline(always)]
    pub fn area(&self) -> u32 {
        self.orientations.hops.len() as u32 + 1
    }

    /// The `places` where a copy covers `cell`.
    #[inline(always)]
    pub fn covering(&self, places: &Places<S, W>, cell: usize) -> Places<S, W> {
        let last = load(self.simd, &self.covering_last[cell / 64 % W]);
        let mut covering = match 63 - cell as u64 % 64 {
            0 => last,
            by => shifted_right(last, u64x8::splat(self.simd, by)),
        };
        for word in 0..W {
            covering[word] &= places[word];
        }
        covering
    }

    /// How many of `places` cover the cell at `bit` of `word`. Only places among the 63 cells
    /// before it are counted, which are all of them unless a tile is five rows tall.
    #[inline(always)]
    pub fn nearby_ways(&self, places: &Places<S, W>, word: usize, bit: u32) -> u32 {
        let mut window = places[word] << (63 - bit);
        if word > 0 {
            window |= places[word - 1] >> 1 >> bit;
        }
        let covering = u64x8::simd_from(self.simd, self.covering_last[0][0]);
        let (low, high) = (window & covering).count_ones().split();
        (low + high).reduce_sum() as u32
    }

    /// The copies among `places` that cover `cell`.
    #[inline(always)]
    pub fn spots(&self, places: &Places<S, W>, cell: usize) -> Spots<W> {
        Spots::new(self.covering(places, cell))
    }
}
