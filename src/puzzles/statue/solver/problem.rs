//! A figure and its pieces.

use std::sync::Arc;

use fearless_simd::Level;

use super::fingerprint::Measure;
use super::letters::Letters;
use crate::grid::Size;
use crate::search::dispatch;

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
    /// The size with the margins.
    pub given: Size,
    pub measure: Arc<Measure>,
}

impl Piece {
    /// Measures a grid as the file gives it.
    pub fn new(given: &Letters, level: Level) -> Self {
        let given = given.with_shared_rows();
        let measure = dispatch!(level, simd => Measure::new(simd, &given));
        let letters = given.cropped(measure.origin, measure.size());
        Self { letters, given: given.size(), measure: Arc::new(measure) }
    }
}

impl Statue {
    /// The total cells of all its grids, with their margins.
    pub fn given_cells(&self) -> usize {
        self.grids().map(|grid| grid.given.rows * grid.given.columns).sum()
    }

    pub fn grids(&self) -> impl Iterator<Item = &Piece> {
        std::iter::once(&self.figure).chain(&self.pieces)
    }
}
