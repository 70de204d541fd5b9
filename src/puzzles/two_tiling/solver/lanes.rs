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
            reach[word] = union(cells[word]);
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

    /// The `places` that cover the cell at `bit` of `word`, moved so that the cell is the last bit.
    /// Places more than 63 cells before it are left out. Only a tile of five rows has those, on a
    /// board of 15 or 16 columns.
    #[inline(always)]
    fn nearby(&self, places: &Places<S, W>, word: usize, bit: u32) -> u64x8<S> {
        let mut window = places[word] << (63 - bit);
        if word > 0 {
            window |= places[word - 1] >> 1 >> bit;
        }
        window & u64x8::simd_from(self.simd, self.covering_last[0][0])
    }

    /// How many of the [nearby](Self::nearby) `places` cover the cell at `bit` of `word`.
    #[inline(always)]
    pub fn nearby_ways(&self, places: &Places<S, W>, word: usize, bit: u32) -> u32 {
        let (low, high) = self.nearby(places, word, bit).count_ones().split();
        (low + high).reduce_sum() as u32
    }

    /// `cell`, and the later cells that a copy at one of `places` covers along with it. For a tile
    /// that is five rows tall, it may have a few more.
    #[inline(always)]
    pub fn reach_after(&self, places: &Places<S, W>, cell: usize) -> Bitboard<W> {
        let nearby = self.nearby(places, cell / 64 % W, cell as u32 % 64);
        let mut later = u64x8::splat(self.simd, 0);
        for &shift in &self.orientations.overhangs {
            later |= nearby >> u64x8::simd_from(self.simd, shift);
        }
        let later = u128::from(union(later)) << 1 | self.orientations.far_distances;
        Bitboard::shifted(later | 1, cell)
    }

    /// The copies among `places` that cover `cell`.
    #[inline(always)]
    pub fn spots(&self, places: &Places<S, W>, cell: usize) -> Spots<W> {
        let last = load(self.simd, &self.covering_last[cell / 64 % W]);
        let mut covering = match 63 - cell as u64 % 64 {
            0 => last,
            by => shifted_right(last, u64x8::splat(self.simd, by)),
        };
        for word in 0..W {
            covering[word] &= places[word];
        }
        Spots::new(covering)
    }
}

/// The bits that any lane has.
#[inline(always)]
fn union<S: Simd>(lanes: u64x8<S>) -> u64 {
    let (low, high) = lanes.split();
    let (low, high) = (low | high).split();
    let pair = low | high;
    pair[0] | pair[1]
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Size;
    use crate::search::dispatch;
    use crate::testing::context;

    #[test]
    fn the_reach_after_a_cell_lacks_nothing_and_is_exact_for_short_tiles() {
        let numbering = Numbering { board: 16 };
        // An F pentomino, and three tiles whose copies may span more than a word.
        let tiles = [0x02_0306, 0x01_0101_0101, 0x1f_0101_0101, 0x10_101f_0101];
        for tile in tiles {
            dispatch!(context().simd, simd => {
                check_reach(&Lanes::new(simd, Tile(tile), numbering), tile == tiles[0]);
            });
        }
    }

    /// Tries each copy alone, from each of its cells.
    fn check_reach<S: Simd>(lanes: &Lanes<S, 4>, is_exact: bool) {
        let all = load(lanes.simd, &lanes.orientations.within(Size::new(16, 16)));
        for cell in 0..256 {
            for spot in lanes.spots(&all, cell) {
                let place = usize::from(spot.place);
                let mut alone = [[0; 8]; 4];
                alone[place / 64][usize::from(spot.lane)] = 1 << (place % 64);
                let later = lanes.orientations.cells(spot) & !Bitboard::first_n(cell as u32);
                let reach = lanes.reach_after(&load(lanes.simd, &alone), cell);
                assert!((later & !reach).is_empty(), "from {place} at {cell}");
                assert!(reach == later || !is_exact, "from {place} at {cell}");
            }
        }
    }
}
