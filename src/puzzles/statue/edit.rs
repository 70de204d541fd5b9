//! Editing a figure and its pieces.

use super::draw::cell;
use super::plain_statue::statue_text;
use super::puzzle::StatuePuzzle;
use crate::contract::{Draft, DraftFormat};
use crate::scene::{Cell, Colouring};

impl DraftFormat for StatuePuzzle {
    fn cell_character(&self, _: &Draft, typed: char) -> Option<u8> {
        (typed.is_ascii_alphabetic() || typed == '.').then(|| typed.to_ascii_lowercase() as u8)
    }

    fn cell_keys(&self, _: &Draft) -> String {
        "a-z or .".to_owned()
    }

    fn draft_text(&self, draft: &Draft) -> String {
        statue_text(draft.grids.len() - 1, draft.grids.iter().map(|grid| &**grid))
    }

    fn grid_title(&self, draft: &Draft, grid: usize) -> String {
        match grid {
            0 => "The figure".to_owned(),
            _ => format!("Piece {grid} of {}", draft.grids.len() - 1),
        }
    }

    fn draw_cell(&self, character: u8, _: usize) -> Cell {
        cell(character, Some(0), Colouring::Own)
    }
}
