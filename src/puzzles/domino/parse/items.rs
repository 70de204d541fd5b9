//! The first step: from text to a queue of rows, titles and whole games.

use std::collections::VecDeque;
use std::mem;

use super::game;
use super::line::{self, Line};
use super::row::{BoardRow, RowBuilder};
use super::symbols::{Symbol, is_only_spaced, symbols};
use crate::input::{ParseError, Tokens, framing};
use crate::puzzles::domino::case::DominoCase;
use crate::puzzles::domino::solver::MAX_POSITIONS;

/// A word of this length is a row that runs together, whatever else is on its line.
const ROW_WORD: usize = 7;

pub enum Item<'a> {
    Row(BoardRow<'a>),
    /// A board that needs no second step, and the offset of its start.
    Board(usize, DominoCase),
    Title(Tokens<'a>),
    Fault(ParseError),
}

impl Item<'_> {
    pub fn start(&self) -> usize {
        match self {
            Self::Row(row) => row.span.start,
            Self::Board(start, _) => *start,
            Self::Title(line) => line.span().start,
            Self::Fault(error) => error.span.start,
        }
    }

    fn cells(&self) -> usize {
        if let Self::Row(row) = self { row.cells.len() } else { 1 }
    }
}

/// A queue of a text's items. It reads ahead by more cells than the largest board has.
pub struct Items<'a> {
    unread: Tokens<'a>,
    previous_line: Option<Tokens<'a>>,
    queue: VecDeque<Item<'a>>,
    queued_cells: usize,
    /// How many brackets are open.
    depth: usize,
    /// The row that is being read.
    row: RowBuilder<'a>,
    /// Whether a list of rows has ended since the last row.
    has_list_ended: bool,
    /// The lines since the last row that are a table's frame or a comment.
    filler_lines: usize,
}

impl<'a> Items<'a> {
    pub fn new(text: Tokens<'a>) -> Self {
        let mut items = Self {
            unread: text,
            previous_line: None,
            queue: VecDeque::new(),
            queued_cells: 0,
            depth: 0,
            row: RowBuilder::default(),
            has_list_ended: false,
            filler_lines: 0,
        };
        items.read_ahead();
        items
    }

    pub fn get(&self, index: usize) -> Option<&Item<'a>> {
        self.queue.get(index)
    }

    pub fn row(&self, index: usize) -> Option<&BoardRow<'a>> {
        if let Item::Row(row) = self.get(index)? { Some(row) } else { None }
    }

    /// Up to `count` rows, from the item at `start` on.
    pub fn rows(&self, start: usize, count: usize) -> impl Iterator<Item = &BoardRow<'a>> + Clone {
        (start..start + count).map_while(|index| self.row(index))
    }

    pub fn has_break_before(&self, index: usize) -> bool {
        match self.get(index) {
            Some(Item::Row(row)) => row.follows_break,
            Some(Item::Fault(_)) => false,
            Some(Item::Board(..) | Item::Title(_)) | None => true,
        }
    }

    /// How many rows at the front are of one run.
    pub fn run_length(&self) -> usize {
        let run = self.row(0).map(|row| row.run);
        self.queue.partition_point(|item| matches!(item, Item::Row(row) if Some(row.run) == run))
    }

    pub fn pop(&mut self) -> Option<Item<'a>> {
        let item = self.queue.pop_front()?;
        self.queued_cells -= item.cells();
        self.read_ahead();
        Some(item)
    }

    pub fn push_front(&mut self, item: Item<'a>) {
        self.queued_cells += item.cells();
        self.queue.push_front(item);
    }

    fn push(&mut self, item: Item<'a>) {
        self.queued_cells += item.cells();
        self.queue.push_back(item);
    }

    fn read_ahead(&mut self) {
        while self.queued_cells <= 2 * MAX_POSITIONS || self.queue.len() < 3 {
            let Some(mut line) = framing::line_or_comment(&mut self.unread) else {
                return self.end_row();
            };
            let whole_line = line.with_tabs_before();
            let mut found = game::find(&line);
            if found.is_none()
                && let Some(error) = game::damaged_id(&line, || self.neighbouring_lines())
            {
                self.end_row();
                self.push(Item::Fault(error));
                continue;
            }
            while let Some(game) = found {
                self.read_line(line.part(line.span().start..game.start));
                self.end_row();
                let start = game.start;
                let board = game.read(&mut line, &mut self.unread);
                self.push(board.map_or_else(Item::Fault, |board| Item::Board(start, board.into())));
                found = game::find(&line);
            }
            self.read_line(line.with_tabs_before());
            self.previous_line = Some(whole_line);
        }
    }

    fn neighbouring_lines(&self) -> [Option<Tokens<'a>>; 2] {
        [self.previous_line.clone(), self.unread.clone().line().map(|next| next.with_tabs_before())]
    }

    fn read_line(&mut self, line: Tokens<'a>) {
        let item = match line::classify(line.clone(), self.depth > 0, || self.neighbouring_lines())
        {
            Line::Data(data) => return self.read_data(data),
            Line::Filler => {
                self.filler_lines += 1;
                return;
            }
            Line::Title => Item::Title(line),
            Line::Faulty(error) => Item::Fault(error),
        };
        self.end_row();
        self.push(item);
    }

    fn read_data(&mut self, data: Tokens<'a>) {
        let is_only_spaced = is_only_spaced(&data, || self.neighbouring_lines());
        let mut is_quote_at_start = None;
        for symbol in symbols(data) {
            match symbol {
                Symbol::Word(word) if word.text.len() >= ROW_WORD => {
                    self.end_row();
                    self.row.add(word, self.depth >= 2);
                    self.end_row();
                }
                Symbol::Word(word) => self.row.add(word, self.depth >= 2),
                Symbol::Delimiter => self.row.delimiters += usize::from(!is_only_spaced),
                Symbol::RowEnd => self.end_row(),
                Symbol::Open => {
                    self.end_row();
                    self.depth += 1;
                }
                Symbol::Close => {
                    // A list that ends with no cells of its own is a list of rows.
                    self.has_list_ended |= self.row.is_empty();
                    self.end_row();
                    self.depth = self.depth.saturating_sub(1);
                }
                Symbol::Quote => match is_quote_at_start.take() {
                    None => is_quote_at_start = Some(self.row.is_empty()),
                    // Quotes around more than a cell, as in `"0 0 1"` or `"001"`, hold a row.
                    Some(true) if self.row.has_several_cells() => self.end_row(),
                    Some(_) => {}
                },
            }
        }
        // A list within a list is one row, however many lines it takes.
        if self.depth < 2 {
            self.end_row();
        }
    }

    fn end_row(&mut self) {
        match mem::take(&mut self.row).finish() {
            Some(Ok(mut row)) => {
                self.place_in_run(&mut row);
                self.push(Item::Row(row));
            }
            Some(Err(error)) => self.push(Item::Fault(error)),
            None => {}
        }
    }

    /// Relates `row` to the one before it, which is still queued.
    fn place_in_run(&mut self, row: &mut BoardRow<'a>) {
        let filler_lines = mem::take(&mut self.filler_lines);
        let has_list_ended = mem::take(&mut self.has_list_ended);
        let Some(Item::Row(last)) = self.queue.back() else { return };
        let between = self.unread.part(last.span.end..row.span.start).rest();
        let line_ends = |end: u8| between.iter().filter(|&&byte| byte == end).count();
        let spacing = line_ends(b'\n').max(line_ends(b'\r')).saturating_sub(filler_lines).max(1);
        // In a file with an empty line after every row, only a wider gap is a break.
        row.follows_break = has_list_ended || last.spacing.is_some_and(|usual| spacing > usual);
        if !row.follows_break && (row.cells.len() == last.cells.len() || row.fields == last.fields)
        {
            row.run = last.run;
            row.spacing = Some(spacing);
        }
        row.numbers = last.numbers.end..last.numbers.end + row.numbers.len();
    }
}
