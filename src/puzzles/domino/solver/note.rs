//! Why the search did something.

use super::board::Domino;
use super::flaw::Flaw;
use crate::grid::Point;

/// A cell or a domino. A cover uses each exactly once.
#[derive(Clone, Copy, Debug)]
pub enum Need {
    Cell(Point),
    Domino(Domino),
}

#[derive(Clone, Copy, Debug)]
pub enum Note {
    Flawed(Flaw),
    Choice {
        need: Need,
        places: u32,
    },
    /// A place at the first bare cell.
    FirstCell,
    /// The domino already lies at this cell.
    Used(Point),
    LastPlace(Need),
    NoPlace(Need),
    /// One of two dominoes in a 2×2 square that they fill either way.
    Flip {
        is_first: bool,
    },
    /// The weights have ruled out `struck` places.
    Weighed {
        struck: u32,
    },
    TooHeavy,
    /// The part with this cell is counted on its own.
    Part {
        cell: Point,
        places: u32,
    },
    /// A part is covered. If it is the last part, that gives `covers` covers of the board.
    Covered {
        covers: Option<u64>,
    },
    /// The part's count was in the cache. Both numbers saturate at `u64::MAX`.
    Cached {
        ways: u64,
        covers: Option<u64>,
    },
}
