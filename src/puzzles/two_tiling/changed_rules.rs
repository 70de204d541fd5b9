//! Deciding a pair as a program with a known mistake would.
//!
//! Each mistake only changes where a copy may lie. Forbidding legal positions shows as a false
//! IMPOSSIBLE, and allowing illegal ones shows as an illegal picture.

use std::any::Any;

use num_bigint::BigInt;

use super::case::Pair;
use super::diagnose::missed_figure;
use super::draw::DrawnCopy;
use super::drawn::Drawn;
use super::solver::{CONTEST_BOARD, Problem, Side, Tile, search};
use crate::contract::{Case, Cause, ChangedRule, OutputPicture, Witness};
use crate::grid::{CellSet, Point, Size, Symmetry, bits};
use crate::puzzles::tried_orientations::TriedOrientations;
use crate::scene::{Fill, LegendEntry};
use crate::search::{Count, SolveContext, Stopped};

#[derive(Clone, Copy)]
pub enum TwoTilingRule {
    Turns(TriedOrientations),
    /// A tile's whole box must lie on the board.
    KeepsMargins,
    /// Only the box's top margin, its left margin, or both must lie on the board.
    KeepsNearMargins {
        top: bool,
        left: bool,
        /// Whether it still starts every figure in the top row.
        starts_at_top: bool,
    },
    /// The board lacks this many rows, and this many columns.
    SmallBoard(usize, usize),
    /// A copy may wrap from the end of one row to the next. Figures can then slide, so the program
    /// may start them all in the top left cell.
    RowWrap {
        starts_in_corner: bool,
    },
}

/// A tile as its input gives it, and the side of the board.
#[derive(Clone, Copy)]
struct GivenTile {
    tile: Tile,
    box_side: usize,
    board: usize,
}

impl GivenTile {
    fn new(problem: Problem, box_side: usize, side: Side) -> Self {
        Self { tile: problem.tile(side), box_side, board: problem.board }
    }

    /// The empty rows above the tile and the empty columns to its left, once its box is turned.
    fn near_margins(self, turn: Symmetry) -> Point {
        let size = Size::new(self.box_side, self.box_side);
        top_left(bits::points(self.tile.0).map(|point| turn.point(point, size)))
    }
}

fn top_left(points: impl Iterator<Item = Point>) -> Point {
    let least = |a: Point, b: Point| Point::new(a.row.min(b.row), a.column.min(b.column));
    points.reduce(least).unwrap_or_default()
}

impl TwoTilingRule {
    pub fn common() -> Vec<Self> {
        let mut rules: Vec<Self> = TriedOrientations::common().map(Self::Turns).collect();
        rules.extend([
            Self::KeepsMargins,
            Self::KeepsNearMargins { top: true, left: true, starts_at_top: false },
            Self::RowWrap { starts_in_corner: true },
        ]);
        rules.extend([(1, 1), (1, 0), (2, 2), (2, 0)].map(|(r, c)| Self::SmallBoard(r, c)));
        rules
    }

    pub fn uncommon() -> Vec<Self> {
        let mut rules: Vec<Self> = TriedOrientations::uncommon().map(Self::Turns).collect();
        rules.extend([
            Self::RowWrap { starts_in_corner: false },
            Self::KeepsNearMargins { top: false, left: true, starts_at_top: false },
            Self::KeepsNearMargins { top: true, left: false, starts_at_top: false },
            Self::KeepsNearMargins { top: true, left: false, starts_at_top: true },
            Self::KeepsNearMargins { top: true, left: true, starts_at_top: true },
        ]);
        rules
    }

    /// Whether a copy of this cornered `shape` may lie with its bounding box at `corner`.
    fn allows_copy(self, given: GivenTile, shape: u64, corner: Point) -> bool {
        let is_within = |corner: Point, size: Size, lacking: Size| {
            corner.row + size.rows + lacking.rows <= given.board
                && corner.column + size.columns + lacking.columns <= given.board
        };
        let mut turns = Symmetry::ALL
            .into_iter()
            .filter(|&turn| bits::cornered(bits::turned(given.tile.0, turn)) == shape);
        let size = bits::extent(shape);
        match self {
            Self::RowWrap { .. } => true,
            Self::SmallBoard(rows, columns) => is_within(corner, size, Size::new(rows, columns)),
            _ if !is_within(corner, size, Size::default()) => false,
            Self::Turns(orientations) => turns.any(|turn| orientations.contains(turn)),
            Self::KeepsNearMargins { top, left, .. } => turns.any(|turn| {
                let margins = given.near_margins(turn);
                (!top || corner.row >= margins.row) && (!left || corner.column >= margins.column)
            }),
            Self::KeepsMargins => turns.any(|turn| {
                let margins = given.near_margins(turn);
                let whole_box = Size::new(given.box_side, given.box_side);
                corner.row >= margins.row
                    && corner.column >= margins.column
                    && is_within(corner - margins, whole_box, Size::default())
            }),
        }
    }

    /// Whether a copy may cover exactly `cells`. A smaller board's size is not checked here:
    /// [`off_the_board`](Self::off_the_board) checks it for the whole figure.
    fn allows_cells(self, given: GivenTile, cells: CellSet) -> bool {
        let rule = if let Self::SmallBoard(..) = self { Self::SmallBoard(0, 0) } else { self };
        let number = |point: Point| point.row * given.board + point.column;
        let first = cells.first().map_or(0, number);
        given.tile.orientations().into_iter().any(|shape| {
            first.checked_sub(shape.trailing_zeros() as usize).is_some_and(|place| {
                let corner = Point::new(place / given.board, place % given.board);
                bits::points(shape).map(|cell| place + number(cell)).eq(cells.points().map(number))
                    && rule.allows_copy(given, shape, corner)
            })
        })
    }

    /// The cells of a `figure` that a smaller board has no room for, whichever way round it is.
    fn off_the_board(self, problem: Problem, figure: CellSet) -> CellSet {
        let Self::SmallBoard(rows, columns) = self else { return CellSet::EMPTY };
        let corner = top_left(figure.points());
        let outside = |[rows, columns]: [usize; 2]| -> CellSet {
            let board = Size::new(problem.board - rows, problem.board - columns);
            figure.points().filter(|&cell| !board.contains(cell - corner)).collect()
        };
        let [one_way, other_way] = [[rows, columns], [columns, rows]].map(outside);
        if one_way.count() <= other_way.count() { one_way } else { other_way }
    }
}

impl ChangedRule for TwoTilingRule {
    fn describe(&self) -> (Cause, String) {
        let (cause, summary) = match *self {
            Self::Turns(orientations) => return orientations.describe("tile"),
            Self::KeepsMargins => {
                (Cause::KeepsMargins, "it takes a tile's empty margins for part of it")
            }
            Self::KeepsNearMargins { top: true, left: true, .. } => {
                (Cause::KeepsMargins, "it takes a tile's top and left margins for part of it")
            }
            Self::KeepsNearMargins { .. } => {
                (Cause::KeepsMargins, "it takes a tile's top or its left margin for part of it")
            }
            Self::RowWrap { .. } => (Cause::RowWrap, "a copy may run off the end of a row"),
            Self::SmallBoard(1, 0) => (Cause::SmallBoard, "its board lacks a row or a column"),
            Self::SmallBoard(1, _) => (Cause::SmallBoard, "its board lacks a row and a column"),
            Self::SmallBoard(_, 0) => {
                (Cause::SmallBoard, "its board lacks two rows or two columns")
            }
            Self::SmallBoard(..) => (Cause::SmallBoard, "its board lacks two rows and two columns"),
        };
        (cause, summary.to_owned())
    }

    fn predict(
        &self,
        case: &dyn Case,
        right: &Count,
        context: &SolveContext,
    ) -> Result<Option<BigInt>, Stopped> {
        let &Pair { problem, box_side, .. } = case.as_own();
        let only_loses = !matches!(self, Self::RowWrap { .. });
        let allows = |side: Side, shape: u64, corner: Point| {
            self.allows_copy(GivenTile::new(problem, box_side, side), shape, corner)
        };
        let first_cells = match self {
            Self::RowWrap { starts_in_corner: true } => 1,
            Self::KeepsNearMargins { starts_at_top: true, .. } => problem.board,
            _ => problem.board * problem.board,
        };
        let is_possible = match (*right != Count::ZERO, only_loses) {
            (false, true) => false,
            (true, false) => true,
            _ if problem.misfit().is_some() => false,
            _ if problem.board > CONTEST_BOARD => return Ok(None),
            _ => search::has_figure(problem, &allows, first_cells, context)?,
        };
        Ok(Some(u8::from(is_possible).into()))
    }

    fn allows(&self, picture: &dyn OutputPicture) -> bool {
        let Some(drawn) = (picture as &dyn Any).downcast_ref::<Drawn>() else { return false };
        let pieces = drawn.pieces();
        let [left, right] = Side::BOTH.map(|side| -> CellSet {
            pieces.iter().filter(|piece| piece.side == side).map(|piece| piece.cells).collect()
        });
        let all_may_lie = |rule: Self| {
            pieces.iter().all(|&DrawnCopy { side, cells }| {
                rule.allows_cells(GivenTile::new(drawn.problem, drawn.box_side, side), cells)
            })
        };
        // If every copy is legal under the true rules, this rule cannot explain a mistake.
        let has_other_mistake =
            !drawn.mistakes.is_empty() && all_may_lie(Self::Turns(TriedOrientations::ALL));
        left == right
            && !has_other_mistake
            && all_may_lie(*self)
            && self.off_the_board(drawn.problem, left).is_empty()
    }

    /// Such a program misses every figure of the case, so any figure is a witness.
    fn witness(&self, case: &dyn Case, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let pair = case.as_own::<Pair>();
        let Some(figure) = pair.smallest(context)? else { return Ok(None) };
        let marked = Side::BOTH.map(|side| {
            let given = GivenTile::new(pair.problem, pair.box_side, side);
            let lost = figure.pieces(side).filter(|&cells| !self.allows_cells(given, cells));
            lost.collect::<CellSet>() | self.off_the_board(pair.problem, figure.cells())
        });
        let meaning = match self {
            Self::Turns(_) => "a copy that it never lays",
            Self::SmallBoard(..) => "beyond its board",
            _ => "a margin sticks out of the board",
        };
        let mut witness = missed_figure(pair.problem, figure, marked);
        witness.scene.legend.push(LegendEntry::fill(Fill::Chosen, meaning));
        Ok(Some(witness))
    }
}
