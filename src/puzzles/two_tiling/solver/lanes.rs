//! Where a tile can still go: a bitboard for each orientation, side by side in one vector.
//!
//! A *place* is the cell at the top left of a copy's bounding box, so a copy is its cornered
//! shape shifted left by the place's index.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

use super::tile::Tile;
use crate::grid::{Symmetry, bits};

pub type Places<S> = u64x8<S>;

pub struct Lanes<S: Simd> {
    simd: S,
    area: usize,
    /// The cornered shape of each orientation; zero in the lanes that a symmetric tile leaves idle.
    shapes: [u64; 8],
    /// For each of the tile's cells, its distance from the place.
    offsets: [u64x8<S>; 9],
    /// The shapes with their bits reversed, which lead from a cell to the places that cover it.
    reversed: u64x8<S>,
    pub everywhere: Places<S>,
}

impl<S: Simd> Lanes<S> {
    #[inline(always)]
    pub fn new(simd: S, tile: Tile) -> Self {
        let (mut shapes, mut everywhere, mut offsets) = ([0; 8], [0; 8], [[0; 8]; 9]);
        for (lane, shape) in tile.orientations().into_iter().enumerate() {
            let size = bits::extent(shape);
            let columns = bits::LEFT_COLUMN * (bits::TOP_ROW >> (size.columns - 1));
            shapes[lane] = shape;
            everywhere[lane] = columns >> (8 * (size.rows - 1));
            for (offsets, index) in offsets.iter_mut().zip(bits::indices(shape)) {
                offsets[lane] = u64::from(index);
            }
        }
        Self {
            simd,
            area: tile.area() as usize,
            shapes,
            offsets: offsets.map(|offsets| offsets.simd_into(simd)),
            reversed: shapes.map(u64::reverse_bits).simd_into(simd),
            everywhere: everywhere.simd_into(simd),
        }
    }

    /// The cells that a copy at any of `places` covers.
    #[inline(always)]
    pub fn reach(&self, places: Places<S>) -> u64 {
        let mut cells = u64x8::splat(self.simd, 0);
        for &offset in &self.offsets[..self.area] {
            cells |= places << offset;
        }
        let (low, high) = cells.split();
        let (low, high) = (low | high).split();
        let pair = low | high;
        pair[0] | pair[1]
    }

    /// Those of `places` where a copy covers none of `cells`.
    #[inline(always)]
    pub fn avoiding(&self, places: Places<S>, cells: u64) -> Places<S> {
        let cells = u64x8::splat(self.simd, cells);
        let mut struck = u64x8::splat(self.simd, 0);
        for &offset in &self.offsets[..self.area] {
            struck |= cells >> offset;
        }
        places & !struck
    }

    /// Those of `places` where a copy covers `cell`.
    #[inline(always)]
    pub fn covering(&self, places: Places<S>, cell: u32) -> Places<S> {
        places & self.reversed >> (63 - cell)
    }

    /// The cells of the copy at each of `places`.
    #[inline(always)]
    pub fn copies(&self, places: Places<S>) -> Copies {
        let lanes = places.simd_ne(0).to_bitmask();
        Copies { shapes: self.shapes, places: places.to_array(), lanes }
    }

    /// `places` without `copy`, or any image of it under the board's symmetries.
    pub fn without_images(&self, mut places: Places<S>, copy: u64) -> Places<S> {
        for image in Symmetry::ALL.map(|symmetry| bits::turned(copy, symmetry)) {
            let shape = bits::cornered(image);
            let place = image.trailing_zeros() - shape.trailing_zeros();
            for lane in (0..8).filter(|&lane| self.shapes[lane] == shape) {
                places[lane] &= !(1 << place);
            }
        }
        places
    }
}

#[inline(always)]
pub fn count<S: Simd>(places: Places<S>) -> u32 {
    let (low, high) = places.split();
    (low.count_ones() + high.count_ones()).reduce_sum() as u32
}

pub struct Copies {
    shapes: [u64; 8],
    places: [u64; 8],
    /// A bit for each lane that still has a place.
    lanes: u64,
}

impl Iterator for Copies {
    type Item = u64;

    #[inline(always)]
    fn next(&mut self) -> Option<u64> {
        let lane = self.lanes.trailing_zeros() as usize;
        let places = self.places.get_mut(lane)?;
        let copy = self.shapes[lane] << places.trailing_zeros();
        *places &= *places - 1;
        self.lanes ^= u64::from(*places == 0) << lane;
        Some(copy)
    }
}
