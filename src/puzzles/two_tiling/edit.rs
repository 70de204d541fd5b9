//! Editing a pair of tiles.

use super::print::pair_text;
use super::puzzle::TwoTilingPuzzle;
use super::solver::Side;
use crate::contract::{Draft, DraftFormat};
use crate::scene::{Cell, Fill, Label};

impl DraftFormat for TwoTilingPuzzle {
    fn cell_character(&self, _: &Draft, typed: char) -> Option<u8> {
        match typed {
            '@' | '#' => Some(b'@'),
            '.' => Some(b'.'),
            _ => None,
        }
    }

    fn cell_keys(&self, _: &Draft) -> String {
        "@ or .".to_owned()
    }

    fn draft_text(&self, draft: &Draft) -> String {
        pair_text(&draft.grids[0], &draft.grids[1])
    }

    fn grid_title(&self, _: &Draft, grid: usize) -> String {
        format!("{} tile", Side::BOTH[grid])
    }

    fn draw_cell(&self, character: u8, grid: usize) -> Cell {
        match character {
            b'.' => Cell::default(),
            _ => Cell {
                piece: 1,
                label: Label::Character(character),
                ..Cell::filled(Fill::Piece(grid as u8))
            },
        }
    }
}
