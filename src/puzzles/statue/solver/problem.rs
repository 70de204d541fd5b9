//! A figure and its pieces.

use super::letters::Letters;
use crate::grid::Size;

pub const MAX_PIECES: usize = 1_000;

/// With fewer cells, or fewer shapes, than these, a second thread costs more than it saves.
pub const FEW_CELLS: usize = 500_000;
pub const FEW_SHAPES: usize = 100;

/// A figure and the pieces that may have come from it.
#[derive(Clone)]
pub struct Statue {
    pub figure: Piece,
    pub pieces: Vec<Piece>,
}

#[derive(Clone)]
pub struct Piece {
    /// Without the margins.
    pub letters: Letters,
    /// The size with them.
    pub given: Size,
}

impl Statue {
    pub fn grids(&self) -> impl Iterator<Item = &Piece> {
        std::iter::once(&self.figure).chain(&self.pieces)
    }
}
