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
    /// Changes it from one of these characters to the other.
    Toggle([u8; 2]),
    /// Picks it, or swaps it with the one that is picked.
    Swap,
    /// Gives it the character that was typed last.
    Paint,
}

pub trait DraftFormat {
    /// The character that a cell gets when `typed` is pressed, if that is a cell's.
    fn cell_character(&self, draft: &Draft, typed: char) -> Option<u8>;

    /// What two keys in a row make of one cell, if not just the second: 1 and 2 make 12.
    fn continued(&self, _draft: &Draft, _earlier: u8, _typed: u8) -> Option<u8> {
        None
    }

    /// The keys that set a cell, for a hint: `0-6`.
    fn cell_keys(&self, draft: &Draft) -> String;

    fn cell_name(&self, character: u8) -> String {
        char::from(character).to_string()
    }

    /// The columns that a cell needs, to be read and told from its neighbours.
    fn min_pitch(&self, _draft: &Draft) -> usize {
        2
    }

    /// The case as [`Print::input_text`](super::Print) would write it.
    fn draft_text(&self, draft: &Draft) -> String;

    fn grid_title(&self, draft: &Draft, grid: usize) -> String;

    fn draw_cell(&self, character: u8, grid: usize) -> Cell;

    /// Adds what helps to make the draft valid.
    fn annotate(&self, _draft: &Draft, _scene: &mut Scene) {}
}
