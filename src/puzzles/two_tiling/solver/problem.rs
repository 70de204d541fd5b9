//! The question that the search answers.

use std::ops::RangeInclusive;

use super::tile::{Side, Tile};
use crate::grid::{CellSet, Size};

pub const CONTEST_BOARD: usize = 8;
pub const BOARDS: RangeInclusive<usize> = 3..=CellSet::SIDE;

/// Two tiles, and the side of the square board that their figure must fit.
#[derive(Clone, Copy, Debug)]
pub struct Problem {
    pub tiles: [Tile; 2],
    pub board: usize,
}

impl Problem {
    pub fn tile(self, side: Side) -> Tile {
        self.tiles[side as usize]
    }

    /// Whether the board is larger than the contest's. Only there does the search use what changes
    /// its order, because the contest's figures and reasons are kept from release to release.
    pub fn is_wide(self) -> bool {
        self.board > CONTEST_BOARD
    }

    pub fn size(self) -> Size {
        Size::new(self.board, self.board)
    }

    pub fn cells(self) -> u32 {
        self.board.pow(2) as u32
    }

    /// The least area that copies of either tile can make up.
    pub fn common_area(self) -> u32 {
        let [left, right] = self.tiles.map(Tile::area);
        (1..right)
            .map(|copies| copies * left)
            .find(|area| area % right == 0)
            .unwrap_or(left * right)
    }

    /// What rules out a figure with no search.
    pub fn misfit(self) -> Option<Misfit> {
        let too_long = Side::BOTH.into_iter().find(|&side| self.tile(side).length() > self.board);
        too_long
            .map(Misfit::Tile)
            .or((self.common_area() > self.cells()).then_some(Misfit::CommonArea))
    }
}

/// What is too large for the board.
#[derive(Clone, Copy, Debug)]
pub enum Misfit {
    Tile(Side),
    CommonArea,
}
