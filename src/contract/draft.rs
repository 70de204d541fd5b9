//! A case that is being edited, and what a puzzle provides for that.

use std::sync::Arc;

use crate::grid::Grid;
use crate::scene::{Cell, Scene};

/// A case as grids of bytes, usually the input's characters. It need not be valid.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// Shared, so that a copy for another thread costs nothing.
    pub grids: Vec<Arc<Grid<u8>>>,
}

impl FromIterator<Grid<u8>> for Draft {
    fn from_iter<I: IntoIterator<Item = Grid<u8>>>(grids: I) -> Self {
        Self { grids: grids.into_iter().map(Arc::new).collect() }
    }
}

/// What Space or a click does to a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tool {
    /// Toggles the cell between these two characters.
    Toggle([u8; 2]),
    /// Selects the cell, or swaps it with the cell already selected.
    Swap,
    /// Sets the cell to the character that was typed last.
    Paint,
}

pub trait DraftFormat {
    /// The cell value that the key `typed` enters, or `None` if it enters none.
    fn cell_character(&self, draft: &Draft, typed: char) -> Option<u8>;

    /// The value of two consecutive keys on one cell, if they combine: 1 then 2 gives 12.
    fn continued(&self, _draft: &Draft, _earlier: u8, _typed: u8) -> Option<u8> {
        None
    }

    /// The keys that set a cell, for a hint: `0-6`.
    fn cell_keys(&self, draft: &Draft) -> String;

    fn cell_name(&self, character: u8) -> String {
        char::from(character).to_string()
    }

    /// The fewest terminal columns per cell that keep neighbouring cells readable.
    fn min_pitch(&self, _draft: &Draft) -> usize {
        2
    }

    /// The case as [`Print::input_text`](super::Print) would write it.
    fn draft_text(&self, draft: &Draft) -> String;

    fn grid_title(&self, draft: &Draft, grid: usize) -> String;

    fn draw_cell(&self, character: u8, grid: usize) -> Cell;

    /// Adds hints to `scene` that help the user make the draft valid.
    fn annotate(&self, _draft: &Draft, _scene: &mut Scene) {}
}
