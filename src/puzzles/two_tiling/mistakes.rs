//! Deciding a pair as a program with a known mistake would.
//!
//! A mistake that loses figures shows as a false IMPOSSIBLE, and one that admits more as an illegal
//! picture.

use super::draw::Piece;
use super::solver::{Problem, Tile};
use crate::contract::ChangedRule;
use crate::grid::{CellSet, Point, Size, Symmetry, bits};
use crate::search::{SolveContext, Stopped};

#[derive(Clone, Copy)]
pub enum Mistake {
    /// Only the turns for which this holds are tried.
    Turns(fn(Symmetry) -> bool),
    /// A tile's whole box must lie on the board.
    KeepsMargins,
    /// Only the top left corner of its box must.
    KeepsNearMargins,
    /// The board lacks so many rows and columns.
    SmallBoard(usize, usize),
    RowWrap,
}

/// Each with its cause and its summary.
pub const MISTAKES: [(&str, &str, Mistake); 12] = [
    ("no-mirror", "it never mirrors a tile", Mistake::Turns(|turn| !turn.mirrored)),
    (
        "no-rotation",
        "it never rotates a tile",
        Mistake::Turns(|turn| !turn.transposes() && !turn.flips_rows()),
    ),
    (
        "no-rotation",
        "it never rotates a tile",
        Mistake::Turns(|turn| !turn.transposes() && !turn.flips_columns()),
    ),
    (
        "no-rotation",
        "it never rotates a tile by a quarter turn",
        Mistake::Turns(|turn| !turn.transposes()),
    ),
    (
        "no-rotation",
        "it never rotates or mirrors a tile",
        Mistake::Turns(|turn| turn == Symmetry::IDENTITY),
    ),
    ("keeps-margins", "it takes a tile's empty margins for part of it", Mistake::KeepsMargins),
    (
        "keeps-margins",
        "it takes a tile's top and left margins for part of it",
        Mistake::KeepsNearMargins,
    ),
    ("row-wrap", "a copy may run off the end of a row", Mistake::RowWrap),
    ("small-board", "its board lacks a row and a column", Mistake::SmallBoard(1, 1)),
    ("small-board", "its board lacks a row or a column", Mistake::SmallBoard(1, 0)),
    ("small-board", "its board lacks two rows and two columns", Mistake::SmallBoard(2, 2)),
    ("small-board", "its board lacks two rows or two columns", Mistake::SmallBoard(2, 0)),
];

pub fn changed_rules() -> Vec<ChangedRule> {
    MISTAKES.iter().map(|&(cause, summary, _)| ChangedRule::new(cause, summary)).collect()
}

impl Mistake {
    /// Each way that `tile` may lie, as its cells in reading order. The board is `side` cells wide.
    fn copies(self, tile: Tile, box_side: usize, side: usize) -> Vec<Vec<Point>> {
        let board = Size::new(side, side);
        let mut copies = Vec::new();
        for turn in Symmetry::ALL {
            let in_box = turned_in_box(tile, box_side, turn).0;
            let shape = match self {
                Self::Turns(allows) if !allows(turn) => continue,
                Self::KeepsMargins | Self::KeepsNearMargins => in_box,
                _ => bits::cornered(in_box),
            };
            for corner in board.points() {
                let wrapped = |cell: Point| match self {
                    Self::RowWrap => Point::new(cell.row + cell.column / side, cell.column % side),
                    _ => cell,
                };
                let cells = Vec::from_iter(bits::points(shape).map(|cell| wrapped(corner + cell)));
                let far_corner = corner + Point::new(box_side - 1, box_side - 1);
                if cells.iter().all(|&cell| board.contains(cell))
                    && (!matches!(self, Self::KeepsMargins) || board.contains(far_corner))
                {
                    copies.push(cells);
                }
            }
        }
        copies
    }

    /// Whether a copy may cover just the cells of `piece`.
    pub fn allows(self, problem: Problem, box_side: usize, piece: Piece) -> bool {
        let side = problem.board;
        let cells = Vec::from_iter(piece.cells.points());
        let tile = problem.tile(piece.side);
        let is_turned_tile = |turn: Symmetry| {
            Some(bits::cornered(bits::turned(tile.0, turn))) == piece.cells.shape()
        };
        match self {
            Self::Turns(allows) => {
                Symmetry::ALL.into_iter().filter(|&turn| allows(turn)).any(is_turned_tile)
            }
            Self::SmallBoard(..) => Symmetry::ALL.into_iter().any(is_turned_tile),
            _ => self.copies(tile, box_side, side).contains(&cells),
        }
    }

    /// The cells of a `figure` that a smaller board has no room for, whichever way round it is.
    pub fn cells_off_the_board(self, problem: Problem, figure: CellSet) -> CellSet {
        let Self::SmallBoard(rows, columns) = self else { return CellSet::EMPTY };
        let top = figure.points().map(|cell| cell.row).min().unwrap_or(0);
        let left = figure.points().map(|cell| cell.column).min().unwrap_or(0);
        let outside = |[rows, columns]: [usize; 2]| {
            let board = Size::new(problem.board - rows, problem.board - columns);
            let is_outside = |cell: &Point| !board.contains(*cell - Point::new(top, left));
            CellSet::from_iter(figure.points().filter(is_outside))
        };
        let [one_way, other_way] = [[rows, columns], [columns, rows]].map(outside);
        if one_way.count() <= other_way.count() { one_way } else { other_way }
    }

    /// Whether such a program finds a figure. The board must be 8×8 at most.
    pub fn finds_a_figure(
        self,
        problem: Problem,
        box_side: usize,
        context: &SolveContext,
    ) -> Result<bool, Stopped> {
        let board = match self {
            Self::SmallBoard(rows, columns) => {
                Size::new(problem.board - rows, problem.board - columns)
            }
            _ => problem.size(),
        };
        let copies = problem.tiles.map(|tile| {
            let mut by_cell = vec![Vec::new(); 64];
            for cells in self.copies(tile, box_side, problem.board) {
                if cells.iter().all(|&cell| board.contains(cell)) {
                    let copy: u64 = cells.into_iter().map(bits::bit).sum();
                    for cell in bits::indices(copy) {
                        by_cell[cell as usize].push(copy);
                    }
                }
            }
            for copies in &mut by_cell {
                copies.sort_unstable();
                copies.dedup();
            }
            by_cell
        });
        // A figure can slide up to the first row, unless margins are in the way.
        let first_cells = match self {
            Self::KeepsMargins | Self::KeepsNearMargins => 64,
            Self::Turns(_) | Self::SmallBoard(..) => 8,
            Self::RowWrap => 1,
        };
        Search { copies, context, steps: 0 }.has_figure(first_cells)
    }
}

/// A plain search for any figure on a board of up to 8×8, with a bit for each cell.
struct Search<'a> {
    /// For each tile and each cell, the copies that cover the cell.
    copies: [Vec<Vec<u64>>; 2],
    context: &'a SolveContext,
    steps: u32,
}

impl Search<'_> {
    /// Whether there is a figure whose first cell is one of the first `cells`.
    fn has_figure(&mut self, cells: usize) -> Result<bool, Stopped> {
        for first in 0..cells {
            // Cells before the first count as covered by both tiles, which keeps copies off them.
            let before = (1 << first) - 1;
            for copy in self.copies[0][first].clone() {
                if copy & before == 0 && self.complete([before | copy, before])? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Of the cells that only one tile covers, takes the one with the fewest ways for the other.
    fn complete(&mut self, covered: [u64; 2]) -> Result<bool, Stopped> {
        self.steps = self.steps.wrapping_add(1);
        if self.steps.is_multiple_of(256) {
            self.context.check_cancelled()?;
        }
        let lacking = |cell: usize| (covered[0] >> cell & 1) as usize;
        let ways = |&cell: &usize| {
            let side = lacking(cell);
            self.copies[side][cell].iter().filter(|&&copy| copy & covered[side] == 0).count()
        };
        let cells = bits::indices(covered[0] ^ covered[1]).map(|cell| cell as usize);
        let Some(cell) = cells.min_by_key(ways) else { return Ok(true) };
        let side = lacking(cell);
        for index in 0..self.copies[side][cell].len() {
            let copy = self.copies[side][cell][index];
            let mut next = covered;
            next[side] |= copy;
            if copy & covered[side] == 0 && self.complete(next)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

pub fn turned_in_box(tile: Tile, side: usize, turn: Symmetry) -> Tile {
    let turned =
        bits::points(tile.0).map(|point| bits::bit(turn.point(point, Size::new(side, side))));
    Tile(turned.sum())
}
