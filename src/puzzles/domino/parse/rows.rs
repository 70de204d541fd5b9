//! Reading a board of any order and shape from its rows.
//!
//! A size line says where a board ends. Otherwise it ends at an empty line, or sooner if boards of
//! the usual shape follow each other without one. Where the rows can be cut in several ways, the
//! numbers must show which is meant, by being a set or nearly so.

use std::cmp::Reverse;
use std::ops::Range;

use super::fields::{field_count, fields, gap, is_row, not_in_the_set, wrong_length};
use super::game;
use crate::grid::{Grid, Size};
use crate::input::{ParseError, Token, Tokens, framing};
use crate::puzzles::domino::solver::{Board, HOLE, MOST_ORDER, MOST_POSITIONS, Order};
use crate::text::{counted, grouped};

/// Rows of one length.
struct Rows<'a> {
    cells: Vec<Token<'a>>,
    width: usize,
    /// Where each row stands.
    spans: Vec<Range<usize>>,
}

/// The first rows, taken as a board.
#[derive(Clone, Copy)]
struct Reading {
    rows: usize,
    order: Order,
    /// The cells whose number a set lacks, or has no more of.
    misfits: usize,
}

impl Reading {
    fn is_nearly_a_set(self) -> bool {
        self.misfits <= (self.order.cells() / 10).max(1)
    }
}

/// Whether the next rows are a board whose numbers are a set, or nearly so.
pub fn starts_with_a_set(tokens: &Tokens<'_>) -> bool {
    read_unsized(&mut tokens.clone()).is_ok_and(|(_, reading)| reading.is_nearly_a_set())
}

/// `None` if no size line comes next.
pub fn read_under_size_line(tokens: &mut Tokens<'_>) -> Option<Result<Board, ParseError>> {
    let mut later = tokens.clone();
    let line = (field_count(&tokens.start().line()?) == 2).then(|| later.line())??;
    let sides =
        Vec::from_iter(fields(line.clone()).map_while(|side| usize::try_from(side.number()?).ok()));
    let size = Size::new(*sides.first()?, *sides.get(1)?);
    if size.rows.saturating_mul(size.columns) < Order(1).cells()
        || fields(line.clone()).any(|side| side.text.len() > 6)
    {
        return None;
    }
    // It may be the first row of a board that is two cells wide.
    let is_like_a_row = field_count(&later.start().line()?) == 2;
    if is_like_a_row && (size.columns != 2 || read_unsized(&mut tokens.clone()).is_ok()) {
        return None;
    }
    *tokens = later;
    Some(read_sized(tokens, size, line.span()))
}

fn read_sized(
    tokens: &mut Tokens<'_>,
    size: Size,
    line: Range<usize>,
) -> Result<Board, ParseError> {
    let positions = size.rows * size.columns;
    if positions > MOST_POSITIONS {
        return Err(too_large(line));
    }
    let mut rows = Rows::first(tokens, size.columns > 1)?;
    if ![size.columns, size.rows, positions].contains(&rows.width) {
        return Err(wrong_length(rows.spans[0].clone(), size.columns, rows.width));
    }
    while rows.cells.len() < positions {
        if !starts_a_row(tokens) {
            let (expected, found) = (counted(positions / rows.width, "row"), rows.spans.len());
            return Err(ParseError::new(
                line,
                format!("expected {expected} under this size line, found {found}"),
            ));
        }
        rows.take(tokens)?;
    }
    if rows.width == positions {
        rows.width = size.columns;
    }
    let reading = rows.reading(positions / rows.width).ok_or_else(|| rows.no_order(line))?;
    rows.board(reading)
}

pub fn read(tokens: &mut Tokens<'_>) -> Result<Board, ParseError> {
    read_unsized(tokens).map(|(board, _)| board)
}

fn read_unsized(tokens: &mut Tokens<'_>) -> Result<(Board, Reading), ParseError> {
    let mut later = tokens.clone();
    let mut rows = Rows::first(&mut later, true)?;
    let usual = [rows.width - 1, rows.width + 1];
    // In a file with an empty line after every row, only a wider gap ends a board.
    let (spacing, mut fault) = (gap(&later), None);
    while fault.is_none() && gap(&later) <= spacing.max(1) && starts_a_row(&later) {
        fault = rows.take(&mut later).err();
        // A usual board may be the top of a larger one, but not if as many rows again add no number.
        let is_repeated = |&height: &usize| {
            let first = (rows.spans.len() == 2 * height).then(|| rows.reading(height)).flatten();
            first.is_some_and(|Reading { order, .. }| {
                order.cells() == height * rows.width
                    && rows.numbers(2 * height).all(|number| number <= order.0.into())
            })
        };
        if usual.iter().any(is_repeated) {
            break;
        }
    }

    let (height, first) = (rows.spans.len(), rows.spans[0].clone());
    let heights = usual.into_iter().filter(|&usual| usual < height).chain([height]);
    let mut readings = Vec::from_iter(
        heights.filter(|&height| height > 1).filter_map(|height| rows.reading(height)),
    );
    readings.retain(|reading| {
        reading.is_nearly_a_set() || fault.is_none() && height.is_multiple_of(reading.rows)
    });
    readings.retain(|reading| {
        reading.rows == height || reading.order.cells() == reading.rows * rows.width
    });
    // What a reading leaves over must be enough for another board.
    readings.retain(|reading| fault.is_some() || !(1..usual[0]).contains(&(height - reading.rows)));
    readings.sort_by_key(|reading| {
        (reading.misfits * MOST_POSITIONS / reading.order.cells(), Reverse(reading.rows))
    });
    let Some((&best, others)) = readings.split_first() else {
        return Err(
            fault.unwrap_or_else(|| if height == 1 { rows.alone() } else { rows.no_order(first) })
        );
    };
    let board = rows.board(best)?;
    if let Some(other) =
        others.iter().find(|&&other| !best.is_nearly_a_set() && rows.board(other).is_ok())
    {
        let message = format!(
            "a board of {} rows may start here, or one of {}; put an empty line between boards, or a size line above each",
            best.rows, other.rows
        );
        return Err(ParseError::new(first, message));
    }
    tokens.advance(rows.spans[best.rows - 1].end - tokens.span().start);
    Ok((board, best))
}

fn starts_a_row(tokens: &Tokens<'_>) -> bool {
    tokens.start().line().is_some_and(|line| {
        let is_closing = line.clone().all(framing::is_closing) && line.rest().len() > 1;
        (matches!(line.rest()[0], b'0'..=b'9' | b'.') && !is_closing || is_row(&line))
            && !game::starts_here(&line)
    })
}

impl<'a> Rows<'a> {
    fn first(tokens: &mut Tokens<'a>, may_run_together: bool) -> Result<Self, ParseError> {
        let line = tokens.line().ok_or_else(|| tokens.unexpected("a row of numbers"))?;
        let cells = cells_of(&line, may_run_together)?;
        Ok(Self { width: cells.len(), cells, spans: vec![line.span()] })
    }

    fn take(&mut self, tokens: &mut Tokens<'a>) -> Result<(), ParseError> {
        let line = tokens.line().ok_or_else(|| tokens.unexpected("a row of numbers"))?;
        let cells = cells_of(&line, self.width > 1)?;
        if cells.len() != self.width {
            return Err(wrong_length(line.span(), self.width, cells.len()));
        }
        if self.cells.len() + self.width > MOST_POSITIONS {
            return Err(too_large(self.spans[0].clone()));
        }
        self.cells.extend(cells);
        self.spans.push(line.span());
        Ok(())
    }

    fn numbers(&self, rows: usize) -> impl Iterator<Item = u64> + Clone {
        self.cells.iter().take(rows * self.width).filter_map(|cell| cell.number())
    }

    fn reading(&self, rows: usize) -> Option<Reading> {
        let order = Order::with_cells(self.numbers(rows).count())?;
        let mut left = vec![order.times(); usize::from(order.0) + 1];
        let is_misfit = |&number: &u64| match usize::try_from(number)
            .ok()
            .and_then(|number| left.get_mut(number))
        {
            Some(left @ 1..) => {
                *left -= 1;
                false
            }
            _ => true,
        };
        Some(Reading { rows, order, misfits: self.numbers(rows).filter(is_misfit).count() })
    }

    fn board(&self, Reading { rows, order, .. }: Reading) -> Result<Board, ParseError> {
        let mut numbers = Grid::filled(Size::new(rows, self.width), HOLE);
        for (number, &cell) in numbers.cells_mut().iter_mut().zip(&self.cells) {
            match cell.number() {
                Some(value) if value > order.0.into() => {
                    let error = not_in_the_set(cell, order);
                    let message = format!(
                        "{}: a board of {} cells is of order {order}",
                        error.message,
                        order.cells()
                    );
                    return Err(ParseError { message, ..error });
                }
                Some(value) => *number = value as u8,
                None => {}
            }
        }
        Ok(Board { numbers, order })
    }

    fn no_order(&self, at: Range<usize>) -> ParseError {
        let (rows, cells) = (self.cells.len() / self.width, self.numbers(self.cells.len()).count());
        let larger = Order::all().find(|order| order.cells() > cells);
        let sets = match larger {
            None => format!(
                "the limit is order {MOST_ORDER}, with {}",
                grouped(Order(MOST_ORDER).cells() as u64)
            ),
            Some(Order(1)) => "the least set covers 6".to_owned(),
            Some(order @ Order(number)) => {
                format!(
                    "order {} has {}, and order {order} has {}",
                    number - 1,
                    Order(number - 1).cells(),
                    order.cells()
                )
            }
        };
        let (rows, cells) = (counted(rows, "row"), counted(cells, "cell"));
        ParseError::new(
            at,
            format!("no set covers the {cells} in these {rows} of {}: {sets}", self.width),
        )
    }

    fn alone(&self) -> ParseError {
        let Some(Reading { order, .. }) = self.reading(1) else {
            return ParseError::new(
                self.spans[0].clone(),
                format!("expected a board, found one row of {}", self.width),
            );
        };
        let Size { rows, columns } = order.size();
        let message = format!(
            "these {} numbers may be one row or several; put a size line such as `{rows} {columns}` above them",
            order.cells()
        );
        ParseError::new(self.spans[0].clone(), message)
    }
}

/// A line's numbers and holes. If it is one word that `may_run_together`, each character is a cell.
fn cells_of<'a>(line: &Tokens<'a>, may_run_together: bool) -> Result<Vec<Token<'a>>, ParseError> {
    let mut cells = Vec::from_iter(fields(line.clone()).take(MOST_POSITIONS + 1));
    match (line.start().count(), line.peek()) {
        (1, Some(word)) if may_run_together && word.is_made_of(b"0123456789.") => {
            cells = (0..word.text.len().min(MOST_POSITIONS + 1))
                .map(|index| word.character(index))
                .collect();
        }
        _ => cells.truncate(
            cells.iter().position(|&cell| framing::is_closing(cell)).unwrap_or(cells.len()),
        ),
    }
    match cells.iter().find(|cell| !cell.is_number() && cell.text != b".") {
        Some(stray) => Err(stray.unexpected("a number, or `.` for a hole")),
        None if cells.is_empty() => Err(line.unexpected("a row of numbers")),
        None if cells.len() > MOST_POSITIONS => Err(too_large(line.span())),
        None => Ok(cells),
    }
}

fn too_large(at: Range<usize>) -> ParseError {
    let limit = grouped(MOST_POSITIONS as u64);
    ParseError::new(
        at,
        format!("the board that starts here is past the limit of {limit} cells and holes"),
    )
}
