//! The ways that a tile can lie, on a board whose cells are numbered.

use super::bitboard::{Bitboard, Numbering};
use super::places::{Spot, Stored};
use super::tile::{Placement, Tile};
use crate::grid::{Point, Size, Symmetry, bits};

pub struct Orientations {
    numbering: Numbering,
    /// The cornered shape in each lane, as [`bits`] and as the board numbers it.
    shapes: Vec<u64>,
    numbered: [u128; 8],
    /// The lane that each symmetry turns the tile to.
    lanes_turned: [usize; 8],
    /// From the place to the tile's first cell, and then from each cell to the next. Unlike the
    /// whole distances, these are always less than a word.
    pub hops: Vec<[u64; 8]>,
}

impl Orientations {
    /// The tile must fit the board.
    pub fn new(tile: Tile, numbering: Numbering) -> Self {
        let shapes = tile.orientations();
        let (mut numbered, mut hops) = ([0; 8], vec![[0; 8]; tile.area() as usize]);
        for (lane, &shape) in shapes.iter().enumerate() {
            let mut before = 0;
            for (hop, cell) in hops.iter_mut().zip(bits::points(shape)) {
                let index = numbering.index(cell);
                (hop[lane], before) = ((index - before) as u64, index);
                numbered[lane] |= 1 << index;
            }
        }
        let lanes_turned = Symmetry::ALL.map(|symmetry| {
            let turned = bits::cornered(bits::turned(tile.0, symmetry));
            shapes.partition_point(|&shape| shape < turned)
        });
        Self { numbering, shapes, numbered, lanes_turned, hops }
    }

    /// The places where a copy is wholly on the board.
    pub fn everywhere<const W: usize>(&self) -> Stored<W> {
        let (board, mut everywhere) = (self.numbering.board, [[0; 8]; W]);
        for (lane, &shape) in self.shapes.iter().enumerate() {
            let Size { rows, columns } = bits::extent(shape);
            for row in 0..=board - rows {
                let places = Bitboard::<W>::shifted((2 << (board - columns)) - 1, row * board);
                (0..W).for_each(|word| everywhere[word][lane] |= places.0[word]);
            }
        }
        everywhere
    }

    #[inline(always)]
    pub fn cells<const W: usize>(&self, spot: Spot) -> Bitboard<W> {
        Bitboard::shifted(self.numbered[usize::from(spot.lane) % 8], spot.place.into())
    }

    pub fn placement(&self, spot: Spot) -> Placement {
        Placement::new(self.shapes[usize::from(spot.lane)], self.numbering.point(spot.place.into()))
    }

    /// Removes `spot` from `places`, with its images under the board's symmetries.
    pub fn remove_images(&self, spot: Spot, places: &mut [[u64; 8]]) {
        let (lane, board) = (usize::from(spot.lane), self.numbering.board);
        let (first, size) =
            (self.numbering.point(spot.place.into()), bits::extent(self.shapes[lane]));
        let corners = [first, first + Point::new(size.rows - 1, size.columns - 1)];
        let own = Symmetry::ALL[self.lanes_turned.iter().position(|&own| own == lane).unwrap_or(0)];
        for symmetry in Symmetry::ALL {
            let [one, other] =
                corners.map(|corner| symmetry.point(corner, Size::new(board, board)));
            let place = one.row.min(other.row) * board + one.column.min(other.column);
            places[place / 64][self.lanes_turned[own.then(symmetry).index()]] &=
                !(1 << (place % 64));
        }
    }
}
