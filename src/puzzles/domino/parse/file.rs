//! A file's boards: the count, the titles between boards, and the warnings.

use super::items::{Item, Items};
use super::line::{self, Line, MANY_DIGITS};
use super::row::{BoardRow, InputCell};
use super::size_line::SizeLine;
use super::{boundary, exact, game, grid};
use crate::contract::Parsed;
use crate::input::{ParseError, Source, Token, Tokens, framing, limits};
use crate::puzzles::domino::case::DominoCase;
use crate::puzzles::domino::print::describe_surplus;
use crate::puzzles::domino::solver::contest::{CELLS, ContestBoard};
use crate::puzzles::domino::solver::{Board, Order};
use crate::text::grouped;

pub fn resembles(start: Tokens<'_>) -> bool {
    let items = Items::new(start.start());
    let is_board = |item: &Item<'_>| match item {
        Item::Row(row) => row.cells.len() > 1 && row.word.is_none_or(|word| word.text.len() > 5),
        Item::Board(..) | Item::Fault(_) => true,
        Item::Title(_) => false,
    };
    let has_two_rows = items.row(0).is_some() && items.row(1).is_some();
    has_two_rows || (0..2).filter_map(|index| items.get(index)).any(is_board)
}

pub fn is_data(mut text: Tokens<'_>) -> bool {
    let Some(line) = text.line() else { return false };
    let next = text.clone().line();
    if game::find(&line).is_some() || game::damaged_id(&line, || [None, next.clone()]).is_some() {
        return true;
    }
    let word = line.rest().trim_ascii();
    match line::classify(line, false, || [None, next]) {
        // A date or a version may look like a row that runs together, but no like row follows.
        Line::Data(_)
            if word.contains(&b'.') && word.iter().all(|b| b"0123456789.".contains(b)) =>
        {
            text.next().is_some_and(|next| next.text.len() == word.len() && word.len() > 2)
        }
        Line::Data(_) | Line::Faulty(_) => true,
        Line::Title | Line::Filler => false,
    }
}

pub fn read(source: &Source, tokens: &mut Tokens<'_>) -> Parsed<Vec<DominoCase>> {
    let end = tokens.span().end;
    if let Some(cases) = exact::read_file(tokens.clone()) {
        *tokens = tokens.part(end..end);
        return Parsed { cases, outcome: Ok(()), warnings: Vec::new() };
    }
    let text = without_ellipsis(source, tokens);
    let mut reader = BoardReader {
        items_end: text.span().end,
        items: Items::new(text),
        text: tokens.clone(),
        cases: Vec::new(),
        warnings: Vec::new(),
    };
    let outcome = reader.read_all();
    *tokens = tokens.part(reader.rest().span());
    Parsed { cases: reader.cases, outcome, warnings: reader.warnings }
}

/// The text without a closing `...`, and with the empty fields that end its last row.
fn without_ellipsis<'a>(source: &'a Source, tokens: &Tokens<'_>) -> Tokens<'a> {
    let text = tokens.rest();
    let mut lines = text.rsplit(|byte| b"\r\n".contains(byte)).filter(|line| !line.is_empty());
    let is_row = lines.next().map(<[u8]>::len) == lines.next().map(<[u8]>::len);
    let shorter =
        text.strip_suffix("…".as_bytes()).or(text.strip_suffix(b"...").filter(|_| !is_row));
    let end = tokens.span().start + shorter.unwrap_or(text).len();
    let tabs = source.text()[end..].iter().take_while(|&&byte| byte == b'\t').count();
    source.part(tokens.span().start..end + tabs)
}

struct BoardReader<'a> {
    items: Items<'a>,
    /// The offset where the items end, before any `...`.
    items_end: usize,
    text: Tokens<'a>,
    cases: Vec<DominoCase>,
    warnings: Vec<ParseError>,
}

impl<'a> BoardReader<'a> {
    fn read_all(&mut self) -> Result<(), ParseError> {
        let announced = self.take_count()?;
        while announced != Some(self.cases.len()) {
            let titles = (0..).take_while(|&at| matches!(self.items.get(at), Some(Item::Title(_))));
            let titles = titles.count();
            // Text such as `Sample output` and `32` is left over, and no start of a board.
            let is_over = match self.items.get(titles) {
                Some(Item::Row(row)) => {
                    titles > 0 && announced.is_none() && self.is_answer(row, titles)
                }
                Some(_) => false,
                None => true,
            };
            if is_over {
                return self.check_all_are_read(announced);
            }
            for _ in 0..titles {
                if let Some(Item::Title(line)) = self.items.pop() {
                    self.warnings.extend(framing::title_warning(&line));
                }
            }
            let number = self.cases.len() + 1;
            self.read_board().map_err(|error| error.within(format_args!("case {number}")))?;
        }
        Ok(())
    }

    fn is_answer(&self, row: &BoardRow<'_>, index: usize) -> bool {
        let has_like_row = self.items.row(index + 1).is_some_and(|next| next.run == row.run);
        row.word.is_some_and(|word| word.text.len() < 7) && (row.cells.len() < 3 || !has_like_row)
    }

    fn check_all_are_read(&self, announced: Option<usize>) -> Result<(), ParseError> {
        let rest = self.rest();
        match announced {
            Some(total) => {
                Err(framing::fewer_than_announced(&rest, total, "case", self.cases.len()))
            }
            None if self.cases.is_empty() => Err(rest.unexpected("a row of numbers")),
            None => Ok(()),
        }
    }

    /// The text from the first item that has not been taken.
    fn rest(&self) -> Tokens<'a> {
        let next = self.items.get(0).map_or(self.items_end, Item::start);
        let end = self.text.span().end;
        self.text.part(next.min(end)..end)
    }

    fn read_board(&mut self) -> Result<(), ParseError> {
        if self.items.row(0).is_some_and(holds_contest_boards) {
            self.split_into_contest_boards();
        }
        let start = self.items.get(0).map_or(0, Item::start);
        if self.cases.len() == limits::CASES {
            let limit = grouped(limits::CASES as u64);
            let message = format!("too many cases: the limit is {limit}");
            return Err(ParseError::new(start..start, message));
        }
        let (case, length) = match self.items.get(0) {
            Some(Item::Row(first)) => {
                let (board, length) = self.board_of_rows(first)?;
                (DominoCase::from(board), length)
            }
            Some(Item::Board(_, case)) => (case.clone(), 1),
            Some(Item::Fault(error)) => return Err(error.clone()),
            Some(Item::Title(_)) | None => return Ok(()),
        };
        for _ in 0..length {
            self.items.pop();
        }
        // The contest itself has boards that are no sets.
        let surplus = match &case {
            DominoCase::Contest(board) => {
                board.tall.then(|| describe_surplus(&board.to_board())).flatten()
            }
            DominoCase::Other(board) => describe_surplus(board),
        };
        if let Some(surplus) = surplus {
            let message = format!("case {}: {surplus}", self.cases.len() + 1);
            self.warnings.push(ParseError::new(start..start, message));
        }
        self.cases.push(case);
        Ok(())
    }

    /// The board that starts at the `first` row, and how many rows it takes.
    fn board_of_rows(&self, first: &BoardRow<'_>) -> Result<(Board, usize), ParseError> {
        let bare = boundary::next_board(&self.items, first);
        // A narrow board's first row may look like a size line.
        if !bare.as_ref().is_ok_and(|board| board.is_nearly_a_set() && board.is_in_range())
            && let Some(line) = SizeLine::of(&self.items, first)
        {
            return line.read_board(&self.items).map(|(board, height)| (board, 1 + height));
        }
        let height = bare?.height;
        Ok((grid::board(self.items.rows(0, height), first.span.clone())?, height))
    }

    fn split_into_contest_boards(&mut self) {
        let Some(Item::Row(row)) = self.items.pop() else { return };
        for cells in row.cells.chunks(CELLS).rev() {
            let start = cells[0].at as usize;
            let board = contest_board(cells);
            self.items.push_front(board.map_or_else(Item::Fault, |case| Item::Board(start, case)));
        }
    }

    /// Takes the number of boards, if the file starts with it.
    fn take_count(&mut self) -> Result<Option<usize>, ParseError> {
        let Some(row) = self.items.row(0).filter(|row| self.starts_with_count(row)) else {
            return Ok(None);
        };
        let digits = self.text.part(row.span.clone()).take_digits().map_or(0..0, Token::span);
        let announced = self.text.part(digits).take_count("cases", limits::CASES)?;
        if let Some(Item::Row(mut row)) = self.items.pop().filter(|item| !is_one_word(item)) {
            row.cells.remove(0);
            self.items.push_front(Item::Row(row));
        }
        Ok(Some(announced))
    }

    fn starts_with_count(&self, row: &BoardRow<'_>) -> bool {
        let next = self.items.row(1);
        let Some(word) = row.word else {
            let is_like_the_next = next.is_some_and(|next| next.run == row.run);
            return holds_contest_boards(row) && !is_like_the_next && has_count_first(&row.cells);
        };
        let Some(number) = word.number() else { return false };
        let digits = word.text.len();
        let next_width = next.filter(|next| next.word.is_some()).map(|next| next.cells.len());
        let slack = usize::from(matches!(digits, 7 | 8));
        match next_width {
            _ if digits >= MANY_DIGITS || digits >= 6 && self.items.get(1).is_none() => false,
            // Above a row that runs together, it is one too, unless it counts the boards below.
            Some(width) if digits > 2 && width.abs_diff(digits) <= slack => {
                let rows = self.text.clone().count() as u64 - 1;
                let counts = |height: usize| number.checked_mul(height as u64) == Some(rows);
                word.text[0] != b'0' && (counts(width - 1) || counts(width + 1))
            }
            Some(2) => word.text[0] != b'0' || digits != 2,
            _ => true,
        }
    }
}

fn is_one_word(item: &Item<'_>) -> bool {
    matches!(item, Item::Row(row) if row.word.is_some())
}

/// Whether the row is one or more of the contest's boards, but for a slip or two.
fn holds_contest_boards(row: &BoardRow<'_>) -> bool {
    let is_large = |cell: &&InputCell| cell.number.is_some_and(|number| number > 6);
    row.cells.len() >= CELLS
        && row.cells.iter().all(|cell| cell.number.is_some())
        && row.cells.iter().filter(is_large).count() <= 3 * (row.cells.len() / CELLS)
}

/// On a line of whole boards, a count is the number that is too many.
fn has_count_first(cells: &[InputCell]) -> bool {
    let starts_with_a_set = |cells: &[InputCell]| {
        boundary::misfits(cells.iter().take(CELLS).filter_map(|cell| cell.number), Order::CONTEST)
            == 0
    };
    // With one number lost, a count and its boards are as long as boards alone.
    !cells.len().is_multiple_of(CELLS)
        || cells[0].number == Some((cells.len() / CELLS) as u32)
            && starts_with_a_set(&cells[1..])
            && !starts_with_a_set(cells)
}

fn contest_board(cells: &[InputCell]) -> Result<DominoCase, ParseError> {
    let mut numbers = [0; CELLS];
    for (number, &cell) in numbers.iter_mut().zip(cells) {
        *number = grid::number(cell, Order::CONTEST)?;
    }
    if cells.len() < CELLS {
        let span = cells[0].at as usize..cells[cells.len() - 1].at as usize + 1;
        let message = format!("expected a board of {CELLS} numbers, found {}", cells.len());
        return Err(ParseError::new(span, message));
    }
    Ok(DominoCase::Contest(ContestBoard::new(&numbers, false)))
}
