//! Why the search did something.

use super::board::Domino;
use super::flaw::Flaw;
use crate::grid::Point;

/// What must be used exactly once.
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
    /// The weights have ruled out so many places.
    Weighed {
        struck: u32,
    },
    TooHeavy,
    /// The part with this cell is counted on its own.
    Part {
        cell: Point,
        places: u32,
    },
    /// A part is covered. If it is the last, this stands for so many covers of the board.
    Covered {
        covers: Option<u64>,
    },
    /// Counts here stop at `u64::MAX`.
    Cached {
        ways: u64,
        covers: Option<u64>,
    },
}
