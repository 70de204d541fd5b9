//! Finding where the next board ends, when no size line says so.
//!
//! The board is the whole [run](BoardRow::run) of rows, or its first `width - 1` or `width + 1`
//! rows, which is the usual shape either way round. The first of these rules that applies decides:
//!
//! 1. The whole run is one board if its highest number equals the order that its cells give.
//!    No smaller board could hold that number.
//! 2. The candidate that is nearest to a set wins, if it is nearly a set or is a contest board.
//! 3. Otherwise the run is one board that is no set, unless its numbers also allow a cut. That is
//!    refused as ambiguous.

use std::cmp::Reverse;

use super::grid::{self, too_large, wrong_length};
use super::items::{Item, Items};
use super::row::BoardRow;
use crate::input::ParseError;
use crate::puzzles::domino::solver::contest::CELLS;
use crate::puzzles::domino::solver::{MAX_ORDER, MAX_POSITIONS, Order};

/// The first rows of a run, taken as a board.
#[derive(Clone, Copy)]
pub struct Candidate {
    pub height: usize,
    order: Order,
    highest: u32,
    /// How many of its numbers a set lacks, or has fewer of.
    misfits: usize,
}

impl Candidate {
    /// `None` if no set covers the first `height` rows.
    fn new(items: &Items<'_>, first: &BoardRow<'_>, height: usize) -> Option<Self> {
        let last = items.row(height.checked_sub(1).filter(|&last| last > 0)?)?;
        let order = Order::with_cells(last.numbers.end - first.numbers.start)?;
        let numbers = || items.rows(0, height).flat_map(BoardRow::values);
        Some(Self { height, order, highest: numbers().max()?, misfits: misfits(numbers(), order) })
    }

    pub fn is_in_range(self) -> bool {
        self.highest <= self.order.0.into()
    }

    /// A tiny board is near a set by chance, so it may not have a number that is too high as well.
    pub fn is_nearly_a_set(self) -> bool {
        self.misfits <= (self.order.cells() / 10).max(1) && (self.is_in_range() || self.order.0 > 2)
    }
}

/// The board that starts at the `first` row of `items`.
pub fn next_board(items: &Items<'_>, first: &BoardRow<'_>) -> Result<Candidate, ParseError> {
    let width = first.cells.len();
    let run = items.run_length();
    let whole = Candidate::new(items, first, run);
    if let Some(whole) =
        whole.filter(|whole| first.is_nested || whole.highest == u32::from(whole.order.0))
    {
        return Ok(whole);
    }

    let usual = [width - 1, width + 1].map(|height| usual_board(items, first, height, run));
    let is_contests = |board: &Candidate| {
        is_contest_shape(board.height, width) && !leaves_too_few(board.height, width, run)
    };
    let nearest = usual
        .into_iter()
        .chain([whole])
        .flatten()
        .filter(|board| board.is_nearly_a_set() || is_contests(board) && board.is_in_range())
        .min_by_key(|board| {
            let misfit_share = board.misfits * MAX_POSITIONS / board.order.cells();
            (!board.is_in_range(), misfit_share, Reverse(board.height))
        });
    if let Some(nearest) = nearest {
        return Ok(nearest);
    }

    let [wide, _] = usual;
    if let Some(wide) =
        wide.filter(|wide| wide.is_in_range() && !leaves_too_few(wide.height, width, run))
    {
        let message = format!(
            "a board of {} rows may start here, or a taller one; put an empty line between \
             boards, or a size line above each",
            wide.height
        );
        return Err(ParseError::new(first.span.clone(), message));
    }
    whole.filter(|whole| whole.is_in_range()).ok_or_else(|| why_no_board(items, first))
}

fn is_contest_shape(height: usize, width: usize) -> bool {
    matches!((height, width), (7, 8) | (8, 7))
}

/// Whether a board of this `height` leaves some rows of its `run`, but too few for another board.
fn leaves_too_few(height: usize, width: usize, run: usize) -> bool {
    (height + 1..height + width - 1).contains(&run)
}

/// A board with no holes that is shorter than its `run`, or a contest board that is longer.
fn usual_board(
    items: &Items<'_>,
    first: &BoardRow<'_>,
    height: usize,
    run: usize,
) -> Option<Candidate> {
    let width = first.cells.len();
    let fits_the_run = height < run && !leaves_too_few(height, width, run);
    if first.is_nested || height == run || !(fits_the_run || is_contest_shape(height, width)) {
        return None;
    }
    let full_rows = items.rows(0, height).filter(|row| row.numbers.len() == width);
    if full_rows.count() < height {
        return None;
    }
    // A contest board may have empty lines anywhere, but a lost row must not join two boards.
    let board = Candidate::new(items, first, height)?;
    (height < run || board.misfits == 0 || items.has_break_before(height)).then_some(board)
}

/// How many of the `numbers` a set of this `order` lacks, or has fewer of.
pub fn misfits(numbers: impl Iterator<Item = u32>, order: Order) -> usize {
    let mut unused = [0_u8; MAX_ORDER as usize + 1];
    unused[..=order.0.into()].fill(order.times() as u8);
    let mut misfits = 0;
    for number in numbers {
        match unused.get_mut(number as usize) {
            Some(unused @ 1..) => *unused -= 1,
            _ => misfits += 1,
        }
    }
    misfits
}

fn why_no_board(items: &Items<'_>, first: &BoardRow<'_>) -> ParseError {
    let width = first.cells.len();
    let height = items.run_length();
    let highest = items.rows(0, height).flat_map(BoardRow::values).max();
    let is_contests = matches!(width, 7 | 8) && highest <= Some(6);
    let is_a_board_by_itself = width > 16 && Order::with_cells(width).is_some() && height == 1;
    let at = first.span.clone();
    match items.get(height) {
        _ if height * width > MAX_POSITIONS => too_large(at),
        Some(Item::Fault(error)) => error.clone(),
        Some(Item::Row(next)) if !next.follows_break && !is_a_board_by_itself => {
            let next_is_usual = items.row(2).is_some_and(|third| third.run == next.run);
            if height == 1 && next_is_usual {
                return wrong_length(first, next.cells.len());
            }
            // A lost space makes a row short, but the cause is plainer in the `10` that it makes.
            let too_high =
                next.cells.iter().find_map(|&cell| grid::number(cell, Order::CONTEST).err());
            too_high.filter(|_| is_contests).unwrap_or_else(|| wrong_length(next, width))
        }
        _ if height == 1 && !matches!(width, 7 | 8) => grid::one_row(first),
        _ if is_contests && height < CELLS / width => {
            let expected = CELLS / width;
            let message =
                format!("expected {expected} rows in the board that starts here, found {height}");
            ParseError::new(at, message)
        }
        _ if highest == Some(6) && height == 7 && width != 8 => wrong_length(first, 8),
        _ => grid::board(items.rows(0, height), at).err().unwrap_or_else(|| grid::one_row(first)),
    }
}
