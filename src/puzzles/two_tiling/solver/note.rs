//! What the search tells an observer.

use super::problem::Misfit;
use super::tile::{Placement, Side};
use crate::grid::{CellSet, Point};

/// One copy of a tile on its board.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile {
    pub side: Side,
    pub copy: Placement,
}

/// The areas that one pass looks for. Both are multiples of both tiles' areas.
#[derive(Clone, Copy, Debug)]
pub struct Areas {
    pub least: u32,
    pub most: u32,
}

/// Why the search did something.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    Misfit(Misfit),
    /// The passes that follow keep to a square of this `side`.
    Board {
        side: usize,
    },
    NextPass(Areas),
    /// The next search is for figures with rotational symmetry of this order, or for any figure.
    Turns(Option<u8>),
    First,
    /// A second start, as the figure's highest cell on the left edge.
    AtTheEdge,
    /// The copy is the one before it, turned.
    Image,
    Cover {
        cell: Point,
        ways: u32,
    },
    TooLarge {
        area: u32,
    },
    TooFewCopies {
        side: Side,
        area: u32,
    },
    TooSmall {
        area: u32,
    },
    /// `is_bounded` when the figure has all or nearly all of the cells that it may have.
    Uncoverable {
        side: Side,
        cell: Point,
        is_bounded: bool,
    },
    NoRoom {
        area: u32,
        room: CellSet,
    },
    OffTheEdge,
    /// Other copies left the same cells to cover, and that search failed.
    FailedBefore,
    NoneLarger,
    Agreed {
        area: u32,
    },
}
