//! Making a board of rows that are known to be one, or saying why they are none.

use std::ops::Range;

use super::line::not_in_the_set;
use super::row::{BoardRow, InputCell};
use crate::grid::{Grid, Size};
use crate::input::{ParseError, Token};
use crate::puzzles::domino::solver::contest::CELLS;
use crate::puzzles::domino::solver::{Board, HOLE, MAX_ORDER, MAX_POSITIONS, Order};
use crate::text::{counted, grouped};

/// An error about the board as a whole points `at` its first row or its size line.
pub fn board<'a>(
    rows: impl Iterator<Item = &'a BoardRow<'a>>,
    at: Range<usize>,
) -> Result<Board, ParseError> {
    let rows: Vec<&BoardRow<'_>> = rows.collect();
    // Rows with equally many fields come from a spreadsheet, where an empty field is a hole.
    // Otherwise the empty fields at the edges are only indentation or a trailing comma.
    let is_sheet = rows.iter().all(|row| row.fields == rows[0].fields);
    let odd = rows.iter().find(|row| !is_sheet && row.cells.len() != rows[0].cells.len());
    if let Some(odd) = odd {
        return Err(wrong_length(odd, rows[0].cells.len()));
    }
    let margin = rows.iter().map(|row| row.indent).min().unwrap_or(0);
    let start = |row: &BoardRow<'_>| if is_sheet { row.indent - margin } else { 0 };
    let width = rows.iter().map(|row| start(row) + row.cells.len()).max().unwrap_or(0);
    let size = Size::new(rows.len(), width);
    if size.rows * size.columns > MAX_POSITIONS {
        return Err(too_large(at));
    }
    let count = rows.iter().map(|row| row.values().count()).sum();
    let order = Order::with_cells(count).ok_or_else(|| no_set(count, size, at))?;
    let mut numbers = Grid::filled(size, HOLE);
    for (row, line) in rows.iter().zip(numbers.cells_mut().chunks_mut(width)) {
        for (&cell, place) in row.cells.iter().zip(&mut line[start(row)..]) {
            *place = number(cell, order)?;
        }
    }
    Ok(Board { numbers, order })
}

pub fn number(cell: InputCell, order: Order) -> Result<u8, ParseError> {
    let Some(number) = cell.number else { return Ok(HOLE) };
    u8::try_from(number).ok().filter(|&number| number <= order.0).ok_or_else(|| {
        let text = number.to_string();
        let mut error =
            not_in_the_set(Token { text: text.as_bytes(), at: cell.at as usize }, order);
        if order != Order::CONTEST {
            error.message += &format!(": a board of {} cells is of order {order}", order.cells());
        }
        error
    })
}

pub fn wrong_length(row: &BoardRow<'_>, expected: usize) -> ParseError {
    let found = row.cells.len();
    let message = format!("expected a row of {expected} numbers, found {found}");
    ParseError::new(row.span.clone(), message)
}

pub fn one_row(row: &BoardRow<'_>) -> ParseError {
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

pub fn too_large(at: Range<usize>) -> ParseError {
    let limit = grouped(MAX_POSITIONS as u64);
    let message =
        format!("the board that starts here is past the limit of {limit} cells and holes");
    ParseError::new(at, message)
}

fn no_set(cells: usize, size: Size, at: Range<usize>) -> ParseError {
    let has = |order: Order| format!("order {order} has {}", order.cells());
    let sets = match Order::all().find(|order| order.cells() > cells) {
        None => {
            let most = grouped(Order(MAX_ORDER).cells() as u64);
            format!("the limit is order {MAX_ORDER}, with {most}")
        }
        Some(Order(1)) => "the least set covers 6".to_owned(),
        Some(larger) => format!("{}, and {}", has(Order(larger.0 - 1)), has(larger)),
    };
    let cells = counted(cells, "cell");
    let rows = counted(size.rows, "row");
    let width = size.columns;
    ParseError::new(at, format!("no set covers the {cells} in these {rows} of {width}: {sets}"))
}
