//! The second step: finding where the next board ends.
//!
//! A size line says where. Without one, a board is a whole run of rows, or the first `width - 1`
//! or `width + 1` rows of it, which is the usual shape either way round. The numbers show which
//! is meant, by being a set or nearly so.

use std::cmp::Reverse;

use super::grid::{self, too_large, wrong_length};
use super::rows::{Cell, Item, Items, Row};
use crate::grid::{Grid, Size};
use crate::input::ParseError;
use crate::puzzles::domino::solver::contest::CELLS;
use crate::puzzles::domino::solver::{Board, MAX_POSITIONS, Order};
use crate::text::counted;

/// The board that starts at the `first` row of `items`, and how many rows it takes.
pub fn next_board(items: &Items<'_>, first: &Row<'_>) -> Result<(Board, usize), ParseError> {
    let cuts = cuts(items, first);
    let is_plain = cuts.first().is_some_and(|cut| cut.rank == Rank::Set);
    if !is_plain && let Some(size) = size_line(items, first) {
        return under_size_line(items, first, size);
    }
    let Some(best) = cuts.first() else { return Err(why_no_board(items, first)) };
    if let [best, other, ..] = &cuts[..]
        && other.rank == Rank::NotASet
        && best.rank == Rank::NotASet
        && (other.has_top_number || !best.has_top_number)
    {
        let message = format!(
            "a board of {} rows may start here, or one of {}; put an empty line between boards, \
             or a size line above each",
            best.height, other.height
        );
        return Err(ParseError::new(first.span.clone(), message));
    }
    Ok((grid::board(&rows(items, 0, best.height), first.span.clone())?, best.height))
}

/// Up to `count` rows from the item at `start` on.
fn rows<'a, 'b>(items: &'b Items<'a>, start: usize, count: usize) -> Vec<&'b Row<'a>> {
    (start..start + count).map_while(|index| items.row(index)).collect()
}

/// The reasons to believe a cut, the best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    /// The numbers are a set or nearly so, and the cut leaves no rows or enough for a board.
    Set,
    /// The contest's shape and numbers, and the cut leaves no rows or enough for a board.
    Contest,
    /// Nearly a set, and too large to be so by chance, but with a slip such as a number too high.
    FaultySet,
    NotASet,
    /// Nearly a set, or of the contest's shape, but nothing else speaks for it.
    Doubtful,
}

/// The first rows, taken as a board.
struct Cut {
    height: usize,
    rank: Rank,
    /// The share of the cells, in parts of 10,000, that a set does not have.
    misfit_share: usize,
    /// Whether the order itself is among the numbers.
    has_top_number: bool,
}

/// The ways to cut a board from the front, the most believable first.
fn cuts(items: &Items<'_>, first: &Row<'_>) -> Vec<Cut> {
    let width = first.cells.len();
    let run = items.run_length();
    let mut heights = if first.is_nested { vec![run] } else { vec![width - 1, width + 1, run] };
    heights.sort_unstable();
    heights.dedup();
    heights.retain(|&height| height > 1 && (height <= run || height * width == CELLS));
    let mut cuts = Vec::from_iter(heights.iter().filter_map(|&at| cut(items, first, at, run)));
    cuts.sort_by_key(|cut| (cut.rank, cut.misfit_share, Reverse(cut.height)));
    cuts
}

fn cut(items: &Items<'_>, first: &Row<'_>, height: usize, run: usize) -> Option<Cut> {
    let width = first.cells.len();
    let count = items.row(height - 1)?.numbers.end - first.numbers.start;
    let order = Order::with_cells(count)?;
    let is_full = count == height * width;
    if height != run && !is_full {
        return None;
    }
    let rows = rows(items, 0, height);
    let numbers = || rows.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.number);
    let misfits = misfits(numbers(), order);
    let highest = numbers().max()?;
    let is_before_break = ends_at_break(items, height);
    // The contest's rows may have empty lines anywhere, but a lost row must not join two boards.
    let is_one_board = rows.len() == height && rows.iter().all(|row| row.cells.len() == width);
    if height > run && !(is_one_board && (misfits == 0 || is_before_break)) {
        return None;
    }

    let left_over = run.saturating_sub(height);
    let leaves_enough = !(1..width - 1).contains(&left_over);
    let is_sound = leaves_enough && highest <= order.0.into();
    let is_contest = is_full && order == Order::CONTEST && matches!(width, 7 | 8);
    let is_nearly_a_set = misfits <= (count / 10).max(1);
    let rank = match (is_nearly_a_set, is_sound) {
        (true, true) => Rank::Set,
        (false, true) if is_contest => Rank::Contest,
        (true, false) if is_contest || leaves_enough && order.0 > 2 => Rank::FaultySet,
        (false, true) if is_before_break || left_over >= height => Rank::NotASet,
        (true, false) if leaves_enough || !ends_at_break(items, run) => Rank::Doubtful,
        _ if is_contest && (highest <= 6 || misfits < count / 3) => Rank::Doubtful,
        _ => return None,
    };
    let has_top_number = highest == u32::from(order.0);
    Some(Cut { height, rank, misfit_share: misfits * 10_000 / count, has_top_number })
}

/// How many of the `numbers` a set of this `order` lacks, or has no more of.
pub fn misfits(numbers: impl Iterator<Item = u32>, order: Order) -> usize {
    let mut unused = vec![order.times(); usize::from(order.0) + 1];
    let mut misfits = 0;
    for number in numbers {
        match unused.get_mut(number as usize) {
            Some(unused @ 1..) => *unused -= 1,
            _ => misfits += 1,
        }
    }
    misfits
}

fn ends_at_break(items: &Items<'_>, height: usize) -> bool {
    match items.get(height) {
        Some(Item::Row(next)) => next.follows_break,
        Some(Item::Fault(_)) => false,
        Some(Item::Board(..) | Item::Title(_)) | None => true,
    }
}

/// The size, if `line` is `ROWS COLUMNS` or `ORDER ROWS COLUMNS`.
fn size_line(items: &Items<'_>, line: &Row<'_>) -> Option<Size> {
    let number = |cell: &Cell| cell.number.map(|number| number as usize);
    let (order, size) = match &line.cells[..] {
        _ if line.word.is_some() => return None,
        [rows, columns] => (None, Size::new(number(rows)?, number(columns)?)),
        [order, rows, columns] => {
            (Some(number(order)?), Size::new(number(rows)?, number(columns)?))
        }
        _ => return None,
    };
    let positions = size.rows * size.columns;
    let cells = order.map_or(Order(1).cells(), |order| (order + 1) * (order + 2));
    let Some(next) = items.row(1) else {
        return (positions >= cells && matches!(items.get(1), Some(Item::Fault(_))))
            .then_some(size);
    };
    // Above rows of its own width, it may also be a row. Then the size must fit those rows.
    let is_like_a_row = next.cells.len() == line.cells.len() && next.word.is_none();
    let fits = || {
        let width = line.cells.len();
        let board = rows(items, 1, (positions / width).min(items.run_length() - 1));
        let count: usize = board.iter().map(|row| row.numbers.len()).sum();
        let is_whole = board.len() * width == positions && Order::with_cells(count).is_some();
        [size.rows, size.columns].contains(&width)
            && (order.is_none() || count == cells)
            && (is_whole || Order::with_cells(positions).is_some())
    };
    (order != Some(0) && positions >= cells && (!is_like_a_row || fits())).then_some(size)
}

/// The rows may be either way round, or all on one line.
fn under_size_line(
    items: &Items<'_>,
    line: &Row<'_>,
    size: Size,
) -> Result<(Board, usize), ParseError> {
    let positions = size.rows * size.columns;
    if positions > MAX_POSITIONS {
        return Err(too_large(line.span.clone()));
    }
    let lacks_rows = |found: usize, height: usize| match items.get(1 + found) {
        Some(Item::Fault(error)) => error.clone(),
        _ => {
            let expected = counted(height, "row");
            let message = format!("expected {expected} under this size line, found {found}");
            ParseError::new(line.span.clone(), message)
        }
    };
    let first = items.row(1).ok_or_else(|| lacks_rows(0, size.rows))?;
    let is_one_column = size.rows.min(size.columns) == 1 && first.span.len() <= 2;
    let width = match first.cells.len() {
        _ if is_one_column => 1,
        _ if first.fields == size.columns => size.columns,
        width if width == positions || width == size.rows => width,
        _ => size.columns,
    };
    let height = positions / width;
    let mut rows = Vec::from_iter(rows(items, 1, height).into_iter().cloned());
    for row in &mut rows {
        // In a single column, `10` is one cell.
        if let Some(word) = row.word.filter(|word| is_one_column && word.text.len() == 2) {
            row.cells = vec![Cell { number: word.number().map(|n| n as u32), at: word.at as u32 }];
        }
        if !(row.cells.len()..=row.fields).contains(&width) {
            return Err(wrong_length(row, width));
        }
    }
    if rows.len() < height {
        return Err(lacks_rows(rows.len(), height));
    }
    let mut board = grid::board(&Vec::from_iter(&rows), line.span.clone())?;
    if board.numbers.size() == Size::new(1, positions) {
        let one_line = board.numbers;
        board.numbers = Grid::filled(size, 0);
        board.numbers.cells_mut().copy_from_slice(one_line.cells());
    }
    match line.cells[..] {
        [Cell { number: Some(order), .. }, _, _] if order != u32::from(board.order.0) => {
            let cells = board.order.cells();
            let message = format!(
                "this line says order {order}, but {cells} cells are of order {}",
                board.order
            );
            Err(ParseError::new(line.span.clone(), message))
        }
        _ => Ok((board, 1 + height)),
    }
}

fn why_no_board(items: &Items<'_>, first: &Row<'_>) -> ParseError {
    let width = first.cells.len();
    let height = items.run_length();
    let run = rows(items, 0, height);
    let highest = run.iter().flat_map(|row| &row.cells).filter_map(|cell| cell.number).max();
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
            // A lost space makes a row short, but the cause is plainer to see in the `10` that it makes.
            let too_high =
                next.cells.iter().find_map(|&cell| grid::number(cell, Order::CONTEST).err());
            too_high.filter(|_| is_contests).unwrap_or_else(|| wrong_length(next, width))
        }
        _ if height == 1 && !matches!(width, 7 | 8) => one_row(first),
        _ if is_contests && height < CELLS / width => {
            let expected = CELLS / width;
            let message =
                format!("expected {expected} rows in the board that starts here, found {height}");
            ParseError::new(at, message)
        }
        _ if highest == Some(6) && height == 7 && width != 8 => wrong_length(first, 8),
        _ => grid::board(&run, at).err().unwrap_or_else(|| one_row(first)),
    }
}

fn one_row(row: &Row<'_>) -> ParseError {
    let found = row.numbers.len();
    let message = match Order::with_cells(found).map(Order::size) {
        Some(Size { rows, columns }) => format!(
            "these {found} numbers may be one row or several; put a size line such as \
             `{rows} {columns}` above them"
        ),
        None if found.abs_diff(CELLS) < 8 => {
            format!("expected a board of {CELLS} numbers, found {found}")
        }
        None => format!("expected a board, found one row of {found}"),
    };
    ParseError::new(row.span.clone(), message)
}
