//! The question that the search answers.

use std::ops::RangeInclusive;

use super::tile::{Side, Tile};
use crate::grid::{CellSet, Point, Size};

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

    /// The tile of the first copy. On a wide board the smaller tile gives the shorter search.
    pub fn first_side(self) -> Side {
        let [left, right] = self.tiles;
        if (left.area() >= right.area()) == self.is_wide() { Side::Right } else { Side::Left }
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

    /// Every rotation that a figure can have, but for its place on the board. The centre may be
    /// that of a cell, of its side or its corner, as the frame's sides are odd or even.
    pub fn rotations(self) -> [Rotation; 5] {
        let [whole, less] = [self.board, self.board - 1];
        [(4, whole, whole), (4, less, less), (2, whole, whole), (2, less, whole), (2, less, less)]
            .map(|(order, rows, columns)| Rotation { order, frame: Size::new(rows, columns) })
    }

    /// What rules out a figure with no search.
    pub fn misfit(self) -> Option<Misfit> {
        let too_long = Side::BOTH.into_iter().find(|&side| self.tile(side).length() > self.board);
        too_long
            .map(Misfit::Tile)
            .or((self.common_area() > self.cells()).then_some(Misfit::CommonArea))
    }
}

/// Says if a copy may be laid, given its side, its cornered shape and the top left cell of its
/// bounding box. A copy that passes the right edge goes on at the start of the next row.
pub type CopyFilter<'a> = dyn Fn(Side, u64, Point) -> bool + 'a;

/// Which figures a search looks for.
#[derive(Clone, Copy)]
pub enum Family<'a> {
    All,
    /// Those that the rotation leaves unchanged.
    Symmetric(Rotation),
    /// Those whose copies all pass the `filter`, and that have one of the board's `first_cells`.
    Filtered {
        filter: &'a CopyFilter<'a>,
        first_cells: usize,
    },
}

/// A half or a quarter turn about the centre of a `frame` in the board's top left corner.
#[derive(Clone, Copy, Debug)]
pub struct Rotation {
    /// How many such turns make a whole one.
    pub order: u8,
    pub frame: Size,
}

/// What is too large for the board.
#[derive(Clone, Copy, Debug)]
pub enum Misfit {
    Tile(Side),
    CommonArea,
}
