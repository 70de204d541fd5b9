//! The first step: from text to rows of cells.

use std::collections::VecDeque;
use std::mem;
use std::ops::Range;

use super::game;
use super::line::{self, Line};
use super::symbols::{Symbol, is_only_spaced, symbols};
use crate::input::{ParseError, Token, Tokens, framing};
use crate::puzzles::domino::case::DominoCase;
use crate::puzzles::domino::solver::MAX_POSITIONS;

/// A word of this length is a row that runs together, whatever else is on its line.
const ROW_WORD: usize = 7;

#[derive(Clone, Copy)]
pub struct Cell {
    /// `None` for a hole.
    pub number: Option<u32>,
    /// Its offset in the source.
    pub at: u32,
}

impl Cell {
    pub fn of(word: Token<'_>) -> Self {
        Self { number: word.number().map(|number| number as u32), at: word.at as u32 }
    }
}

#[derive(Clone, Default)]
pub struct Row<'a> {
    /// From the first field that is not empty to the last.
    pub cells: Vec<Cell>,
    /// The empty fields before `cells`, and all fields, as a spreadsheet would count them.
    pub indent: usize,
    pub fields: usize,
    /// If the row is one word, its characters are the `cells`, but it may also be one number.
    pub word: Option<Token<'a>>,
    pub span: Range<usize>,
    /// Whether an empty line, a title or the end of a list parts it from the row before.
    pub follows_break: bool,
    /// Whether it is a list within a list, so that the outer one is a whole board.
    pub is_nested: bool,
    /// Rows of one width with no break between them are a *run*, and share this number.
    pub run: usize,
    /// How many numbers the file has before this row, and up to its end.
    pub numbers: Range<usize>,
}

pub enum Item<'a> {
    Row(Row<'a>),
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
    row: Row<'a>,
    words: usize,
    /// The delimiters since the last word.
    delimiters: usize,
    /// A word such as `1.5`, which is a row by itself but no cell.
    dotted: Option<Token<'a>>,
    last: LastRow,
}

/// What decides whether the next row continues a run.
#[derive(Default)]
struct LastRow {
    cells: usize,
    fields: usize,
    end: usize,
    run: usize,
    numbers: usize,
    /// The line ends before it, unless it is the first of its run.
    spacing: Option<usize>,
    is_followed_by_break: bool,
    /// How many lines since then count for nothing.
    filler_lines: usize,
}

impl<'a> Items<'a> {
    pub fn new(text: Tokens<'a>) -> Self {
        let last = LastRow { end: text.span().start, ..LastRow::default() };
        let mut items = Self {
            unread: text,
            previous_line: None,
            queue: VecDeque::new(),
            queued_cells: 0,
            depth: 0,
            row: Row::default(),
            words: 0,
            delimiters: 0,
            dotted: None,
            last,
        };
        items.read_ahead();
        items
    }

    pub fn get(&self, index: usize) -> Option<&Item<'a>> {
        self.queue.get(index)
    }

    pub fn row(&self, index: usize) -> Option<&Row<'a>> {
        if let Item::Row(row) = self.get(index)? { Some(row) } else { None }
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
        self.last.is_followed_by_break = !matches!(item, Item::Row(_));
        self.queued_cells += item.cells();
        self.queue.push_back(item);
    }

    fn read_ahead(&mut self) {
        while self.queued_cells <= 2 * MAX_POSITIONS || self.queue.len() < 3 {
            let Some(mut line) = framing::line_or_comment(&mut self.unread) else {
                return self.end_row();
            };
            let whole_line = line.with_tabs_before();
            if let Some(error) = game::damaged_id(&line, || self.neighbouring_lines()) {
                self.end_row();
                self.push(Item::Fault(error));
                continue;
            }
            while let Some(game) = game::find(&line) {
                self.read_line(line.part(line.span().start..game.start));
                self.end_row();
                let start = game.start;
                let board = game.read(&mut line, &mut self.unread);
                self.push(board.map_or_else(Item::Fault, |board| Item::Board(start, board.into())));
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
                self.last.filler_lines += 1;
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
        let mut words_before_quote = None;
        for symbol in symbols(data) {
            match symbol {
                Symbol::Word(word) if word.text.len() >= ROW_WORD => {
                    self.end_row();
                    self.add_word(word);
                    self.end_row();
                }
                Symbol::Word(word) => self.add_word(word),
                Symbol::Delimiter => self.delimiters += usize::from(!is_only_spaced),
                Symbol::RowEnd => self.end_row(),
                Symbol::Open => {
                    self.end_row();
                    self.depth += 1;
                }
                Symbol::Close => {
                    // A list that ends with no cells of its own is a list of rows.
                    let ends_board = self.words == 0;
                    self.end_row();
                    self.last.is_followed_by_break |= ends_board;
                    self.depth = self.depth.saturating_sub(1);
                }
                Symbol::Quote => match words_before_quote.take() {
                    None => words_before_quote = Some(self.words),
                    // Quotes around more than a cell, as in `"0 0 1"` or `"001"`, hold a row.
                    Some(0) if self.words > 1 || self.row.span.len() > 2 => self.end_row(),
                    Some(_) => {}
                },
            }
        }
        // A list within a list is one row, however many lines it takes.
        if self.depth < 2 {
            self.end_row();
        }
    }

    fn add_word(&mut self, word: Token<'a>) {
        let delimiters = mem::take(&mut self.delimiters);
        if self.words == 0 {
            self.row.indent = delimiters;
            self.row.is_nested = self.depth >= 2;
            self.row.span.start = word.at;
            self.row.cells.reserve(self.last.cells.min(MAX_POSITIONS));
        } else {
            let hole = Cell { number: None, at: word.at as u32 };
            self.row.cells.extend((1..delimiters).map(|_| hole));
        }
        if word.text.len() > 1 && !word.is_number() {
            self.dotted.get_or_insert(word);
        }
        self.row.word = (self.words == 0).then_some(word);
        self.row.cells.push(Cell::of(word));
        self.row.span.end = word.end();
        self.words += 1;
    }

    fn end_row(&mut self) {
        let mut row = mem::take(&mut self.row);
        let empty_fields = row.indent + mem::take(&mut self.delimiters);
        if mem::take(&mut self.words) == 0 {
            return;
        }
        // `10` is one cell among empty fields, or below other rows of one cell.
        let may_be_a_cell = empty_fields > 0 || self.last.cells == 1 && self.last.spacing.is_some();
        match (row.word, self.dotted.take()) {
            (Some(word), _) if word.text.len() > 2 || !may_be_a_cell => {
                row.cells = (0..word.text.len()).map(|at| Cell::of(word.character(at))).collect();
            }
            (_, Some(dotted)) => return self.push(Item::Fault(line::not_a_cell(dotted))),
            _ => {}
        }
        row.fields = row.cells.len() + empty_fields;
        self.place_in_run(&mut row);
        self.push(Item::Row(row));
    }

    fn place_in_run(&mut self, row: &mut Row<'a>) {
        let last = &self.last;
        let between = self.unread.part(last.end..row.span.start).rest();
        let line_ends = |end: u8| between.iter().filter(|&&byte| byte == end).count();
        let spacing = line_ends(b'\n').max(line_ends(b'\r'));
        let spacing = spacing.saturating_sub(last.filler_lines).max(1);
        let is_as_wide = row.cells.len() == last.cells || row.fields == last.fields;
        // In a file with an empty line after every row, only a wider gap is a break.
        let usual_spacing = last.spacing.unwrap_or(usize::MAX);
        row.follows_break = last.is_followed_by_break || spacing > usual_spacing;
        let continues = is_as_wide && !row.follows_break;
        row.run = last.run + usize::from(!continues);
        let numbers = row.cells.iter().filter(|cell| cell.number.is_some()).count();
        row.numbers = last.numbers..last.numbers + numbers;
        self.last = LastRow {
            cells: row.cells.len(),
            fields: row.fields,
            end: row.span.end,
            run: row.run,
            numbers: row.numbers.end,
            spacing: continues.then_some(spacing),
            is_followed_by_break: false,
            filler_lines: 0,
        };
    }
}
