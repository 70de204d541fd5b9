//! The ways that a tile can lie, on a board whose cells are numbered.

use super::bitboard::{Bitboard, Numbering};
use super::places::{Spot, Stored};
use super::tile::{Placement, Tile};
use crate::grid::{Point, Size, Symmetry, bits};

pub struct Orientations {
    numbering: Numbering,
    /// The cornered shape in each lane, as [`bits`].
    shapes: [u64; 8],
    /// Each shape as the board numbers it, with its first cell at 0.
    numbered: [u128; 8],
    /// How many lanes have a shape.
    lanes: usize,
    /// The lane that each symmetry turns the tile to.
    lanes_turned: [usize; 8],
    /// For each lane, a symmetry that turns the tile to it, and its bounding box.
    lying: [(Symmetry, Size); 8],
    /// The distance from each cell of a shape to the next. Unlike the distances from the place,
    /// these are always less than a word.
    pub hops: Vec<[u64; 8]>,
    /// For each cell of a shape but the first, 64 less its distance from the place, and at least 0.
    /// Shifting a word of places right by this gives the cells that they cover in the next word.
    pub overhangs: Vec<[u64; 8]>,
    /// Bit `d` is set if a cell that is more than 64 past its place lies `d` after another cell of
    /// the copy. `overhangs` cannot reach such cells.
    pub far_distances: u128,
}

impl Orientations {
    /// The tile must fit the board.
    pub fn new(tile: Tile, numbering: Numbering) -> Self {
        let turned = bits::orientations(tile.0);
        // Every shape comes equally often. The lanes hold them in rising order.
        let repeats = turned.iter().filter(|&&shape| shape == turned[0]).count();
        let size = bits::extent(tile.0);
        let mut shapes = [0; 8];
        let mut lanes_turned = [0; 8];
        let mut lying = [(Symmetry::IDENTITY, size); 8];
        for (index, &shape) in turned.iter().enumerate() {
            let symmetry = Symmetry::ALL[index];
            let lane = turned.iter().filter(|&&other| other < shape).count() / repeats;
            shapes[lane] = shape;
            lanes_turned[index] = lane;
            lying[lane] = (symmetry, symmetry.size(size));
        }
        let mut numbered = [0_u128; 8];
        let mut hops = vec![[1; 8]; tile.area() as usize - 1];
        let mut overhangs = hops.clone();
        let mut far_distances = 0;
        for (lane, &shape) in shapes[..8 / repeats].iter().enumerate() {
            let mut before = 0;
            numbered[lane] = 1;
            for (hop, cell) in bits::points(shape).skip(1).enumerate() {
                let index = numbering.index(cell) - indent(shape);
                hops[hop][lane] = (index - before) as u64;
                overhangs[hop][lane] = 64_u64.saturating_sub(index as u64);
                if index > 64 {
                    far_distances |= numbered[lane].reverse_bits() >> (127 - index);
                }
                numbered[lane] |= 1 << index;
                before = index;
            }
        }
        Self {
            numbering,
            shapes,
            numbered,
            lanes: 8 / repeats,
            lanes_turned,
            lying,
            hops,
            overhangs,
            far_distances,
        }
    }

    /// The places where a copy is wholly within a `frame` in the board's top left corner.
    pub fn within<const W: usize>(&self, frame: Size) -> Stored<W> {
        let mut within = [[0; 8]; W];
        for (lane, &(_, Size { rows, columns })) in self.lying[..self.lanes].iter().enumerate() {
            let row_of_places =
                ((1 << (frame.columns + 1 - columns)) - 1) << indent(self.shapes[lane]);
            for row in 0..frame.rows + 1 - rows {
                let Bitboard::<W>(places) =
                    Bitboard::shifted(row_of_places, row * self.numbering.board);
                for word in 0..W {
                    within[word][lane] |= places[word];
                }
            }
        }
        within
    }

    /// The places that `allows` accepts for a shape, of those where a copy ends by the last cell.
    pub fn filtered<const W: usize>(&self, allows: impl Fn(u64, Point) -> bool) -> Stored<W> {
        let mut places = [[0; 8]; W];
        for (lane, &shape) in self.shapes[..self.lanes].iter().enumerate() {
            let length = self.numbered[lane].ilog2() as usize;
            for place in indent(shape)..self.numbering.board.pow(2) - length {
                let is_allowed = allows(shape, self.numbering.point(place - indent(shape)));
                places[place / 64][lane] |= u64::from(is_allowed) << (place % 64);
            }
        }
        places
    }

    #[inline(always)]
    pub fn cells<const W: usize>(&self, spot: Spot) -> Bitboard<W> {
        Bitboard::shifted(self.numbered[usize::from(spot.lane) % 8], spot.place.into())
    }

    pub fn placement(&self, spot: Spot) -> Placement {
        Placement::new(self.shapes[usize::from(spot.lane)], self.corner(spot))
    }

    /// The top left cell of a copy's bounding box.
    fn corner(&self, Spot { lane, place }: Spot) -> Point {
        self.numbering.point(usize::from(place) - indent(self.shapes[usize::from(lane) % 8]))
    }

    /// Where a copy goes when the `frame` that holds it is turned, by the symmetry's index.
    /// One that would change the frame leaves the copy where it is.
    pub fn images(&self, spot: Spot, frame: Size) -> [Spot; 8] {
        let (own, size) = self.lying[usize::from(spot.lane) % 8];
        let first = self.corner(spot);
        let last = first + Point::new(size.rows - 1, size.columns - 1);
        let mut images = [spot; 8];
        for (index, image) in images.iter_mut().enumerate() {
            let symmetry = Symmetry::ALL[index];
            if symmetry.size(frame) == frame {
                let [one, other] = [symmetry.point(first, frame), symmetry.point(last, frame)];
                let corner = Point::new(one.row.min(other.row), one.column.min(other.column));
                let lane = self.lanes_turned[own.then(symmetry).index() % 8];
                let place = self.numbering.index(corner) + indent(self.shapes[lane % 8]);
                *image = Spot { lane: lane as u8, place: place as u8 };
            }
        }
        images
    }
}

/// The column of the first cell of a cornered `shape`.
fn indent(shape: u64) -> usize {
    shape.trailing_zeros() as usize
}
