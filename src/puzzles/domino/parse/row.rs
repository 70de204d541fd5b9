//! A row of cells, and building one from a line's words.

use std::mem;
use std::ops::Range;

use super::line::not_a_cell;
use crate::input::{ParseError, Token};

#[derive(Clone, Copy)]
pub struct InputCell {
    /// `None` for a hole.
    pub number: Option<u32>,
    /// Its offset in the source.
    pub at: u32,
}

impl InputCell {
    pub fn of(word: Token<'_>) -> Self {
        Self { number: word.number().map(|number| number as u32), at: word.at as u32 }
    }
}

#[derive(Clone, Default)]
pub struct BoardRow<'a> {
    /// From the first field that is not empty to the last.
    pub cells: Vec<InputCell>,
    /// The empty fields before `cells`, and all fields, as a spreadsheet would count them.
    pub indent: usize,
    pub fields: usize,
    /// If the row is one word, its characters are the `cells`, but it may also be one number.
    pub word: Option<Token<'a>>,
    pub span: Range<usize>,
    /// Whether an empty line or the end of a list separates it from the row before.
    pub follows_break: bool,
    /// Whether it is a list within a list, so that the outer one is a whole board.
    pub is_nested: bool,
    /// Rows of one width with no break between them are a *run*, and share this number.
    pub run: usize,
    /// The line ends since the row before, unless it is the first of its run.
    pub spacing: Option<usize>,
    /// Counts the numbers of consecutive rows, so that any rows' total is one subtraction.
    pub numbers: Range<usize>,
}

impl BoardRow<'_> {
    /// The numbers, without the holes.
    pub fn values(&self) -> impl Iterator<Item = u32> {
        self.cells.iter().filter_map(|cell| cell.number)
    }
}

#[derive(Default)]
pub struct RowBuilder<'a> {
    row: BoardRow<'a>,
    /// The delimiters since the last word.
    pub delimiters: usize,
    /// A word such as `1.5`, which is a row by itself but no cell.
    dotted: Option<Token<'a>>,
}

impl<'a> RowBuilder<'a> {
    pub fn is_empty(&self) -> bool {
        self.row.cells.is_empty()
    }

    /// Whether the text so far is too long for one cell.
    pub fn has_several_cells(&self) -> bool {
        self.row.span.len() > 2
    }

    pub fn add(&mut self, word: Token<'a>, is_nested: bool) {
        let delimiters = mem::take(&mut self.delimiters);
        self.row.word = self.is_empty().then_some(word);
        if self.is_empty() {
            self.row.indent = delimiters;
            self.row.is_nested = is_nested;
            self.row.span.start = word.at;
            self.row.cells.reserve(8);
        } else {
            let hole = InputCell { number: None, at: word.at as u32 };
            self.row.cells.extend((1..delimiters).map(|_| hole));
        }
        if word.text.len() > 1 && !word.is_number() {
            self.dotted.get_or_insert(word);
        }
        self.row.cells.push(InputCell::of(word));
        self.row.span.end = word.end();
    }

    /// `None` if no word was added.
    pub fn finish(self) -> Option<Result<BoardRow<'a>, ParseError>> {
        if self.is_empty() {
            return None;
        }
        let Self { mut row, delimiters, dotted } = self;
        let empty_fields = row.indent + delimiters;
        match (row.word, dotted) {
            // Among empty fields, `10` is one cell and not two.
            (Some(word), _) if word.text.len() > 2 || empty_fields == 0 => {
                row.cells =
                    (0..word.text.len()).map(|at| InputCell::of(word.character(at))).collect();
            }
            (_, Some(dotted)) => return Some(Err(not_a_cell(dotted))),
            _ => {}
        }
        row.fields = row.cells.len() + empty_fields;
        row.run = row.span.start;
        row.numbers = 0..row.values().count();
        Some(Ok(row))
    }
}
