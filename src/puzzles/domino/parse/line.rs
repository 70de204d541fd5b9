//! Telling whether a line is data, a title, or data with a fault in it.

use super::symbols::{OPENING, Symbol, symbols};
use crate::input::{ParseError, REPLACEMENT, Token, Tokens, framing};
use crate::puzzles::domino::solver::Order;

/// A lone number with this many digits is no count, year or seed.
pub const MANY_DIGITS: usize = 20;

pub enum Line<'a> {
    /// Cells and punctuation, without the line's label or comment.
    Data(Tokens<'a>),
    Title,
    /// A table's frame, such as `|---|---|`, or a comment within a list. It parts no rows.
    Filler,
    Faulty(ParseError),
}

/// The `neighbours` are the lines before and after.
pub fn classify<'a>(
    line: Tokens<'a>,
    is_in_list: bool,
    neighbours: impl FnOnce() -> [Option<Tokens<'a>>; 2],
) -> Line<'a> {
    if line.rest().iter().all(|byte| matches!(byte, b'0'..=b'9' | b' ' | b'.' | b',' | b'\t')) {
        return Line::Data(line);
    }
    if line.rest().iter().all(|byte| b"|+-:= ".contains(byte))
        && matches!(line.rest(), [b'|' | b'+', _, ..])
        && line.rest().contains(&b'-')
    {
        return Line::Filler;
    }
    let is_comment = matches!(line.rest(), [b'#', ..] | [b'/', b'/' | b'*', ..]);
    if is_comment {
        return if is_in_list { Line::Filler } else { Line::Title };
    }
    let line = without_comment(line, is_in_list);
    let after_label = after_label(&line);
    let content = after_label.clone().unwrap_or(line);
    let contents = Contents::of(&content);
    if let Some(stray) = contents.first_stray {
        // `7 x 8` is a size. The boards that are three cells wide have smaller numbers.
        let is_size = contents.cells == 2 && contents.highest > 2;
        let is_slip = contents.cells > contents.strays && !is_size
            || contents.digits >= 6 && contents.strays <= (contents.digits / 10).max(1)
            || contents.longest_cell >= MANY_DIGITS;
        return if is_slip { Line::Faulty(not_a_cell(stray)) } else { Line::Title };
    }
    // `Seed: 12345`, `Date: 2024 01 05` and `(1)` are too short to be boards, and no rows of one.
    let is_like = |other: Tokens<'_>| {
        let other = Contents::of(&self::after_label(&other).unwrap_or(other));
        other.cells == contents.cells && other.longest_cell.max(2) == contents.longest_cell.max(2)
    };
    let is_brief = match contents.cells {
        0 => after_label.is_some(),
        1 => contents.digits < MANY_DIGITS && (after_label.is_some() || contents.opened > 0),
        2 => contents.digits < 6 && after_label.is_some(),
        3..6 if after_label.is_some() && contents.opened == 0 => {
            contents.digits < MANY_DIGITS && !neighbours().into_iter().flatten().any(is_like)
        }
        _ => false,
    };
    if is_brief && !is_in_list && contents.opened <= contents.closed {
        Line::Title
    } else {
        Line::Data(content)
    }
}

pub fn not_in_the_set(word: Token<'_>, order: Order) -> ParseError {
    word.unexpected(&format!("a number from 0 to {order}"))
}

pub fn not_a_cell(word: Token<'_>) -> ParseError {
    let stray = word.text.iter().position(|byte| !matches!(byte, b'0'..=b'9' | b'.'));
    // In a row that runs together, each character is a cell.
    let culprit = stray.filter(|_| word.text.len() >= 7).map_or(word, |at| word.character(at));
    culprit.unexpected("a number, or `.` for a hole")
}

#[derive(Default)]
struct Contents<'a> {
    /// The words that are made of digits and dots.
    cells: usize,
    longest_cell: usize,
    highest: u64,
    digits: usize,
    /// The first of the other words, and how many of their bytes are not digits.
    first_stray: Option<Token<'a>>,
    strays: usize,
    opened: usize,
    closed: usize,
}

impl<'a> Contents<'a> {
    fn of(text: &Tokens<'a>) -> Self {
        let mut contents = Self::default();
        for symbol in symbols(text.clone()) {
            match symbol {
                Symbol::Word(word) => contents.add(word),
                Symbol::Open => contents.opened += 1,
                Symbol::Close => contents.closed += 1,
                Symbol::Delimiter | Symbol::RowEnd | Symbol::Quote => {}
            }
        }
        contents
    }

    fn add(&mut self, word: Token<'a>) {
        let digits = word.text.iter().filter(|byte| byte.is_ascii_digit()).count();
        self.digits += digits;
        if word.is_made_of(b"0123456789.") {
            self.cells += 1;
            self.longest_cell = self.longest_cell.max(digits);
            self.highest = self.highest.max(word.number().unwrap_or(0));
            return;
        }
        self.first_stray.get_or_insert(word);
        // A byte in another encoding among digits is most likely a space.
        let replaced = memchr::memmem::find_iter(word.text, REPLACEMENT).count();
        self.strays += word.text.len() - digits - if digits > 1 { 3 * replaced } else { 0 };
    }
}

/// Comments are looked for only in code: inside a list, or after a bracket.
fn without_comment(line: Tokens<'_>, is_in_list: bool) -> Tokens<'_> {
    let text = line.rest();
    let start = (0..text.len()).find(|&at| text[at] == b'#' || text[at..].starts_with(b"//"));
    match start {
        Some(at) if is_in_list || text[..at].iter().any(|byte| OPENING.contains(byte)) => {
            line.part(line.span().start..line.span().start + at)
        }
        _ => line,
    }
}

/// What follows `name =`, `Monday:` or the words before a list.
fn after_label<'a>(line: &Tokens<'a>) -> Option<Tokens<'a>> {
    let text = line.rest();
    let after = |sign: u8| memchr::memchr(sign, text).map(|at| at + 1);
    let ends = [after(b'='), after(b':'), text.iter().position(|byte| OPENING.contains(byte))];
    let is_label = |&end: &usize| {
        let has_letter = String::from_utf8_lossy(&text[..end]).chars().any(char::is_alphabetic);
        has_letter && !framing::could_be_data(&text[..end])
    };
    let end = ends.into_iter().flatten().find(is_label)?;
    Some(line.part(line.span().start + end..line.span().end))
}
