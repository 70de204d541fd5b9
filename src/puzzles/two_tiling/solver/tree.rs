//! What all passes over one problem share: the tiles' tables, and the first copies.
//!
//! A figure can be turned and slid until it touches the top and left edges, with its first cell in
//! the top row's left half. So the first copies cover those cells. Each is banned, with its mirror
//! images, from the subtrees of those after it.
//!
//! The figures of any other [`Family`] cannot slide, so any copy may be their first. A filter may
//! allow a copy and not its mirror images, so there a first copy is banned alone.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::bitboard::{Bitboard, Numbering};
use super::branching::{ByCell, location_costs};
use super::lanes::Lanes;
use super::note::PlacedTile;
use super::places::{Spot, Spots, Stored, load, remove, store};
use super::position::Position;
use super::problem::{Family, Problem, Rotation};
use super::tile::Side;
use crate::grid::{Point, Size};

pub struct Tree<S: Simd, const W: usize> {
    pub simd: S,
    pub numbering: Numbering,
    pub lanes: [Lanes<S, W>; 2],
    /// The figure must have one of these cells. If it cannot slide, they are the whole board.
    pub left_edge: Bitboard<W>,
    /// Only a wide board has these.
    pub location_costs: Option<ByCell<W>>,
    pub rotation: Option<Rotation>,
    pub first_side: Side,
    pub starts: Vec<Start<W>>,
}

/// A first copy, and what is not struck out when it is laid.
pub struct Start<const W: usize> {
    pub spot: Spot,
    pub places: [Stored<W>; 2],
    pub room: Bitboard<W>,
}

impl<S: Simd, const W: usize> Tree<S, W> {
    #[simd]
    pub fn new(simd: S, problem: Problem, family: Family<'_>) -> Self {
        let rotation = if let Family::Symmetric(rotation) = family { Some(rotation) } else { None };
        let can_slide = matches!(family, Family::All);
        let numbering = Numbering { board: problem.board };
        let [left, right] = problem.tiles;
        let board = Bitboard::first_n(problem.cells());
        let left_column = (0..problem.board).map(|row| numbering.index(Point::new(row, 0)));
        let mut tree = Self {
            simd,
            numbering,
            lanes: [Lanes::new(simd, left, numbering), Lanes::new(simd, right, numbering)],
            left_edge: if can_slide { left_column.collect() } else { board },
            location_costs: problem.is_wide().then(|| location_costs(numbering)),
            rotation,
            first_side: problem.first_side(),
            starts: Vec::with_capacity(8 * problem.board.div_ceil(2)),
        };
        let own = tree.first_side as usize;
        let places = [tree.places(Side::Left, family), tree.places(Side::Right, family)];
        let mut start = Position::empty(simd, &places, board);
        // Both tiles may have cells that they cannot reach even on an empty board.
        start.strike_out_again(simd, &tree.lanes, tree.first_side.other());
        let first_cells = match family {
            Family::All => problem.board.div_ceil(2),
            Family::Symmetric(_) => problem.board.div_ceil(2) * problem.board,
            Family::Filtered { first_cells, .. } => first_cells,
        };
        // The order matters. `OffTheEdge` drops figures that could slide left, which is sound only
        // because the copies that they would then start with come earlier.
        for cell in 0..first_cells {
            loop {
                start.strike_out_again(simd, &tree.lanes, tree.first_side);
                let Some(spot) = tree.lanes[own].spots(&start.places[own], cell).next() else {
                    break;
                };
                let mut places = [store(&start.places[0]), store(&start.places[1])];
                tree.starts.push(Start { spot, places, room: start.room });
                match family {
                    Family::Filtered { .. } => remove(&mut places[own], spot),
                    Family::All | Family::Symmetric(_) => tree.ban(spot, &mut places[own]),
                }
                start = Position::empty(simd, &places, start.room);
            }
        }
        tree
    }

    fn frame(&self) -> Size {
        let board = Size::new(self.numbering.board, self.numbering.board);
        self.rotation.map_or(board, |rotation| rotation.frame)
    }

    /// Where a copy may lie. Under a rotation, it must be clear of its images or the same as they.
    fn places(&self, side: Side, family: Family<'_>) -> Stored<W> {
        let orientations = &self.lanes[side as usize].orientations;
        if let Family::Filtered { filter, .. } = family {
            return orientations.filtered(|shape, corner| filter(side, shape, corner));
        }
        let mut places = orientations.within(self.frame());
        if self.rotation.is_some() {
            for spot in Spots::new(load(self.simd, &places)) {
                let cells = orientations.cells::<W>(spot);
                let overlaps = |image: Spot| !(cells & orientations.cells(image)).is_empty();
                if self.images(side, spot).any(overlaps) {
                    remove(&mut places, spot);
                }
            }
        }
        places
    }

    /// Removes a first copy from `places`, with those that would start the same figures again.
    fn ban(&self, spot: Spot, places: &mut [[u64; 8]]) {
        let orientations = &self.lanes[self.first_side as usize].orientations;
        for image in orientations.images(spot, self.frame()) {
            remove(places, image);
        }
    }

    /// The other copies that the rotation turns `spot` to.
    pub fn images(&self, side: Side, spot: Spot) -> impl Iterator<Item = Spot> {
        let images = self.lanes[side as usize].orientations.images(spot, self.frame());
        let order = self.rotation.map_or(1, |rotation| usize::from(rotation.order));
        // The first four symmetries are the quarter turns.
        (1..order)
            .map(move |times| images[times * 4 / order])
            .take_while(move |&image| image != spot)
    }

    pub fn placed(&self, side: Side, spot: Spot) -> PlacedTile {
        PlacedTile { side, copy: self.lanes[side as usize].orientations.placement(spot) }
    }
}
