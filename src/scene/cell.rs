//! One cell of a board, described by meaning. The theme chooses how it looks.

use std::fmt::{self, Display};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Cells of one piece share a number from 1, and are outlined together. Zero is no piece.
    pub piece: u32,
    pub fill: Fill,
    pub label: Label,
    pub mark: Mark,
    /// Whether no piece can join this cell to its neighbour: `[right, below]`.
    pub is_cut_off: [bool; 2],
}

impl Cell {
    pub fn filled(fill: Fill) -> Self {
        Self { fill, ..Self::default() }
    }

    /// Equal for cells with no edge between them: of one piece, both bare, or both empty.
    pub fn region(self) -> (u32, bool) {
        (self.piece, self.fill == Fill::Empty)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    #[default]
    Empty,
    /// A cell that is still to be covered.
    Bare,
    /// A piece that only needs to differ from its neighbours.
    Piece(u8),
    /// The colour that a letter stands for, from 0 for `a`.
    Letter(u8),
    /// A piece that has no alternative.
    Fixed,
    /// A piece that other solutions lay elsewhere.
    Varying,
    /// A piece that was guessed, or that a finding is about.
    Chosen,
    /// A piece that was tried, and does not fit.
    Refused,
    /// A value on a scale of [`HEAT_LEVELS`].
    Heat(u8),
}

pub const HEAT_LEVELS: u8 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Label {
    #[default]
    None,
    /// Printable ASCII.
    Character(u8),
    Number(u8),
    /// The selected cell.
    Cursor,
}

impl Display for Label {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::None => Ok(()),
            Self::Character(byte) => write!(formatter, "{}", char::from(byte)),
            Self::Cursor => formatter.write_str("[]"),
            Self::Number(number) => write!(formatter, "{number}"),
        }
    }
}

/// In order of priority: where cells are merged, the later mark wins.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    #[default]
    None,
    /// In the background of the picture.
    Dimmed,
    /// Just laid.
    Newest,
    /// What the caption refers to.
    Focus,
    /// About to be covered.
    Next,
    /// What is wrong.
    Fault,
}
