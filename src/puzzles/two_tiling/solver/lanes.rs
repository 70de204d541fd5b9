//! Where a tile can still go: a bitboard for each orientation, side by side in the lanes of vectors.
//!
//! A *place* is the cell at the top left of a copy's bounding box, so a copy is its cornered
//! shape shifted left by the place's index.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::bitboard::{Bitboard, Numbering};
use super::tile::{Placement, Tile};
use crate::grid::{Point, Size, Symmetry, bits};

pub type Places<S, const W: usize> = [u64x8<S>; W];
/// The same for the heap. Memory that is aligned for vectors takes longer to allocate than an
/// easy pair takes to solve.
pub type Stored<const W: usize> = [[u64; 8]; W];

#[inline(always)]
pub fn load<S: Simd, const W: usize>(simd: S, stored: &Stored<W>) -> Places<S, W> {
    let mut places = [u64x8::splat(simd, 0); W];
    for (places, &stored) in places.iter_mut().zip(stored) {
        *places = stored.simd_into(simd);
    }
    places
}

#[inline(always)]
pub fn store<S: Simd, const W: usize>(places: &Places<S, W>) -> Stored<W> {
    let mut stored = [[0; 8]; W];
    for (stored, places) in stored.iter_mut().zip(places) {
        *stored = places.to_array();
    }
    stored
}

/// A copy of a tile: its orientation, and its place.
#[derive(Clone, Copy)]
pub struct Spot {
    lane: u8,
    place: u8,
}

pub struct Lanes<S: Simd, const W: usize> {
    simd: S,
    numbering: Numbering,
    /// The cornered shape of each orientation, as [`bits`] and as the board numbers it.
    shapes: Vec<u64>,
    numbered: [u128; 8],
    /// The lane that each symmetry turns the tile to.
    lanes_turned: [usize; 8],
    /// From the place to the tile's first cell, and then from each cell to the next. Unlike the
    /// whole distances, these are always less than a word.
    hops: Vec<[u64; 8]>,
    /// For each cell, the places that cover it.
    covering: Vec<Stored<W>>,
    pub everywhere: Stored<W>,
}

impl<S: Simd, const W: usize> Lanes<S, W> {
    /// The tile must fit the board.
    #[inline(always)]
    pub fn new(simd: S, tile: Tile, numbering: Numbering) -> Self {
        let (shapes, board) = (tile.orientations(), numbering.board);
        let (mut numbered, mut everywhere) = ([0; 8], [[0; 8]; W]);
        let mut hops = vec![[0; 8]; tile.area() as usize];
        for (lane, &shape) in shapes.iter().enumerate() {
            let mut before = 0;
            for (hop, cell) in hops.iter_mut().zip(bits::points(shape)) {
                let index = numbering.index(cell);
                (hop[lane], before) = ((index - before) as u64, index);
                numbered[lane] |= 1 << index;
            }
            let size = bits::extent(shape);
            let row = |row| {
                Bitboard::<W>::shifted(
                    (2 << (board - size.columns)) - 1,
                    numbering.index(Point::new(row, 0)),
                )
            };
            let places =
                (0..=board - size.rows).fold(Bitboard::EMPTY, |places, at| places | row(at));
            (0..W).for_each(|word| everywhere[word][lane] = places.0[word]);
        }
        let lanes_turned = Symmetry::ALL.map(|symmetry| {
            let turned = bits::cornered(bits::turned(tile.0, symmetry));
            shapes.partition_point(|&shape| shape < turned)
        });
        let mut lanes = Self {
            simd,
            numbering,
            shapes,
            numbered,
            lanes_turned,
            hops,
            covering: Vec::new(),
            everywhere,
        };
        // The places that cover a cell are those of the next cell, moved back by one.
        let (all, one) = ([u64x8::splat(simd, u64::MAX); W], u64x8::splat(simd, 1));
        let mut places = lanes.avoiding(all, Bitboard::from_iter([board * board - 1]));
        (0..W).for_each(|word| places[word] = !places[word]);
        lanes.covering.reserve(board * board);
        for _ in 0..board * board {
            lanes.covering.push(store(&places));
            places = shifted_right(places, one);
        }
        lanes.covering.reverse();
        lanes
    }

    /// The cells that a copy at any of `places` covers.
    #[inline(always)]
    pub fn reach(&self, mut places: Places<S, W>) -> Bitboard<W> {
        let mut cells = [u64x8::splat(self.simd, 0); W];
        for &hop in &self.hops {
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
        for &hop in &self.hops {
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

    /// How many of `places` cover `cell`.
    #[inline(always)]
    pub fn ways(&self, places: &Places<S, W>, cell: usize) -> u32 {
        let mut counts = u64x8::splat(self.simd, 0);
        for (&places, covering) in places.iter().zip(load(self.simd, &self.covering[cell])) {
            counts += (places & covering).count_ones();
        }
        let (low, high) = counts.split();
        (low + high).reduce_sum() as u32
    }

    /// Those of `places` that cover `cell`, lane by lane.
    #[inline(always)]
    pub fn spots(&self, places: &Places<S, W>, cell: usize) -> Spots<W> {
        let mut spots = Spots { places: [[0; 8]; W], words: 0 };
        for (word, (&places, covering)) in
            places.iter().zip(load(self.simd, &self.covering[cell])).enumerate()
        {
            spots.places[word] = (places & covering).to_array();
            spots.words |= (places & covering).simd_ne(0).to_bitmask() << (8 * word);
        }
        spots
    }

    #[inline(always)]
    pub fn cells(&self, spot: Spot) -> Bitboard<W> {
        Bitboard::shifted(self.numbered[usize::from(spot.lane) % 8], spot.place.into())
    }

    pub fn placement(&self, spot: Spot) -> Placement {
        Placement::new(self.shapes[usize::from(spot.lane)], self.numbering.point(spot.place.into()))
    }

    /// `places` without `spot`, or any image of it under the board's symmetries.
    pub fn without_images(&self, mut places: Places<S, W>, spot: Spot) -> Places<S, W> {
        let (shape, board) = (self.shapes[usize::from(spot.lane)], self.numbering.board);
        let (first, size) = (self.numbering.point(spot.place.into()), bits::extent(shape));
        let corners = [first, first + Point::new(size.rows - 1, size.columns - 1)];
        let own = self.lanes_turned.iter().position(|&lane| lane == usize::from(spot.lane));
        let own = Symmetry::ALL[own.unwrap_or_default()];
        for symmetry in Symmetry::ALL {
            let [one, other] =
                corners.map(|corner| symmetry.point(corner, Size::new(board, board)));
            let place = self
                .numbering
                .index(Point::new(one.row.min(other.row), one.column.min(other.column)));
            let lane = self.lanes_turned[own.then(symmetry).index()];
            places[place / 64][lane] &= !(1 << (place % 64));
        }
        places
    }
}

#[inline(always)]
fn shifted_left<S: Simd, const W: usize>(mut words: Places<S, W>, by: u64x8<S>) -> Places<S, W> {
    for word in (1..W).rev() {
        words[word] = words[word] << by | words[word - 1] >> 1 >> (by ^ 63);
    }
    words[0] <<= by;
    words
}

#[inline(always)]
fn shifted_right<S: Simd, const W: usize>(mut words: Places<S, W>, by: u64x8<S>) -> Places<S, W> {
    for word in 1..W {
        words[word - 1] = words[word - 1] >> by | words[word] << 1 << (by ^ 63);
    }
    words[W - 1] >>= by;
    words
}

pub struct Spots<const W: usize> {
    places: [[u64; 8]; W],
    /// A bit for each lane of each word that still has a place.
    words: u64,
}

impl<const W: usize> Iterator for Spots<W> {
    type Item = Spot;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot> {
        let index = self.words.trailing_zeros() as usize;
        let places = self.places.as_flattened_mut().get_mut(index)?;
        let place = 64 * (index / 8) + places.trailing_zeros() as usize;
        *places &= *places - 1;
        self.words ^= u64::from(*places == 0) << index;
        Some(Spot { lane: (index % 8) as u8, place: place as u8 })
    }
}
