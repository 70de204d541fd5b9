//! Boards under a line `ROWS COLUMNS` or `ORDER ROWS COLUMNS`.

use std::ops::Range;

use super::grid::{self, too_large, wrong_length};
use super::items::{Item, Items};
use super::row::{BoardRow, InputCell};
use crate::grid::{Grid, Size};
use crate::input::ParseError;
use crate::puzzles::domino::solver::{Board, MAX_POSITIONS, Order};
use crate::text::counted;

pub struct SizeLine {
    order: Option<usize>,
    size: Size,
    span: Range<usize>,
}

impl SizeLine {
    /// `line` is the first of the `items`. Above rows of its own width it may also be a row, so
    /// there it must describe them.
    pub fn of(items: &Items<'_>, line: &BoardRow<'_>) -> Option<Self> {
        let number = |cell: &InputCell| cell.number.map(|number| number as usize);
        let (order, size) = match &line.cells[..] {
            _ if line.word.is_some() => return None,
            [rows, columns] => (None, Size::new(number(rows)?, number(columns)?)),
            [order, rows, columns] => {
                (Some(number(order)?), Size::new(number(rows)?, number(columns)?))
            }
            _ => return None,
        };
        let positions = size.rows * size.columns;
        let least = order.map_or(Order(1).cells(), |order| (order + 1) * (order + 2));
        let width = line.cells.len();
        let describes_the_rows = || {
            let numbers = items.rows(1, positions / width).map(|row| row.numbers.len()).sum();
            [size.rows, size.columns].contains(&width)
                && Order::with_cells(numbers).is_some_and(|_| order.is_none() || numbers == least)
        };
        let is_size_line = match items.get(1)? {
            Item::Row(next) if next.cells.len() == width && next.word.is_none() => {
                describes_the_rows()
            }
            Item::Row(_) | Item::Fault(_) => true,
            Item::Board(..) | Item::Title(_) => false,
        };
        let span = line.span.clone();
        (is_size_line && order != Some(0) && positions >= least).then_some(Self {
            order,
            size,
            span,
        })
    }

    /// The board, and how many rows it takes. They may be either way round, or all on one line.
    pub fn read_board(&self, items: &Items<'_>) -> Result<(Board, usize), ParseError> {
        let size = self.size;
        let positions = size.rows * size.columns;
        if positions > MAX_POSITIONS {
            return Err(too_large(self.span.clone()));
        }
        let first = items.row(1).ok_or_else(|| self.too_few_rows(items, 0, size.rows))?;
        let is_one_column = size.rows.min(size.columns) == 1 && first.span.len() <= 2;
        let width = match first.cells.len() {
            _ if is_one_column => 1,
            _ if first.fields == size.columns => size.columns,
            width if width == positions || width == size.rows => width,
            _ => size.columns,
        };
        let height = positions / width;
        let mut rows: Vec<BoardRow<'_>> = items.rows(1, height).cloned().collect();
        for row in &mut rows {
            // In a single column, `10` is one cell.
            if let Some(word) = row.word.filter(|word| is_one_column && word.text.len() == 2) {
                row.cells = vec![InputCell::of(word)];
                row.fields = 1;
            }
            if !(row.cells.len()..=row.fields).contains(&width) {
                return Err(wrong_length(row, width));
            }
        }
        if rows.len() < height {
            return Err(self.too_few_rows(items, rows.len(), height));
        }
        let mut board = grid::board(rows.iter(), self.span.clone())?;
        if board.numbers.size() == Size::new(1, positions) {
            let one_line = std::mem::replace(&mut board.numbers, Grid::filled(size, 0));
            board.numbers.cells_mut().copy_from_slice(one_line.cells());
        }
        if let Some(order) = self.order.filter(|&order| order != usize::from(board.order.0)) {
            let (cells, found) = (board.order.cells(), board.order);
            let message =
                format!("this line says order {order}, but {cells} cells are of order {found}");
            return Err(ParseError::new(self.span.clone(), message));
        }
        Ok((board, height))
    }

    fn too_few_rows(&self, items: &Items<'_>, found: usize, height: usize) -> ParseError {
        if let Some(Item::Fault(error)) = items.get(1 + found) {
            return error.clone();
        }
        let expected = counted(height, "row");
        let message = format!("expected {expected} under this size line, found {found}");
        ParseError::new(self.span.clone(), message)
    }
}
