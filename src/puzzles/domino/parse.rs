//! Reading boards in all the ways that people write them.
//!
//! Lines matter here, unlike in the contest: they tell 7 rows of 8 from 8 rows of 7, and they
//! keep one short row from shifting every number after it.

use std::ops::Range;

use super::solver::{CELLS, DominoBoard, NUMBERS};
use crate::input::{ParseError, REPLACEMENT, Token, Tokens, framing, limits};
use crate::puzzle::read_announced;
use crate::text::{counted, grouped, printable};

const A_NUMBER: &str = "a number from 0 to 6";

pub fn resembles(start: Tokens<'_>) -> bool {
    let mut start = start.start();
    let has_a_row = start.clone().lines().take(2).any(is_data);
    let mut takes_number = || field(&mut start).is_some_and(Token::is_number);
    has_a_row || takes_number() && takes_number()
}

/// A game ID, or a row, even one with a slip of the finger in it. A date has two.
pub fn is_data(line: Tokens<'_>) -> bool {
    let characters = line
        .clone()
        .flat_map(|token| token.text)
        .filter(|&&byte| byte != b',' && !REPLACEMENT.contains(&byte));
    let digits = characters.clone().filter(|byte| byte.is_ascii_digit()).count();
    let strays = characters.count() - digits;
    let is_padded_count = line
        .peek()
        .is_some_and(|token| token.text[0].is_ascii_digit() && token.text.contains(&b','));
    game_id(&line).is_some()
        || digits >= 6 && strays <= (digits / 10).max(1)
        || is_padded_count && strays == 0
}

pub fn read_boards(
    tokens: &mut Tokens<'_>,
    boards: &mut Vec<DominoBoard>,
) -> Result<(), ParseError> {
    let mut rows = tokens.clone();
    if has_count(&rows) {
        rows.line();
    }
    read_every_board(tokens, boards).map_err(|error| {
        // Rows are read across empty lines, so a missing one shows only when the file runs out.
        let ran_out = rows.part(error.span.start..rows.span().end).all(framing::is_closing);
        let Some((index, error)) = short_board(rows).filter(|_| ran_out) else { return error };
        boards.truncate(index);
        error
    })
}

/// The first board that lacks rows, if empty lines part the boards.
fn short_board(rows: Tokens<'_>) -> Option<(usize, ParseError)> {
    let mut paragraphs: Vec<(Tokens<'_>, usize)> = Vec::new();
    let mut last_end = None;
    for line in rows.clone().lines().filter(|line| is_data(line.start())) {
        let gap = rows.part(last_end.unwrap_or(line.span().start)..line.span().start).rest();
        let ends = |end: u8| gap.iter().filter(|&&byte| byte == end).count();
        last_end = Some(line.span().end);
        match paragraphs.last_mut().filter(|_| ends(b'\n').max(ends(b'\r')) < 2) {
            Some((_, count)) => *count += 1,
            None => paragraphs.push((line, 1)),
        }
    }
    let height = |first: &Tokens<'_>| CELLS / digits(first).count().max(1);
    let index = paragraphs.iter().position(|(first, count)| *count != height(first))?;
    let (first, count) = &paragraphs[index];
    let message = format!(
        "case {}: expected {} rows in the board that starts here, found {count}",
        index + 1,
        height(first)
    );
    (paragraphs.len() > 1 && (2..height(first)).contains(count))
        .then(|| (index, ParseError::new(first.span(), message)))
}

fn read_every_board(
    tokens: &mut Tokens<'_>,
    boards: &mut Vec<DominoBoard>,
) -> Result<(), ParseError> {
    if has_count(tokens) {
        let count = field(&mut tokens.clone()).map_or(tokens.span(), Token::span);
        let announced = tokens.part(count).take_count("cases", limits::CASES)?;
        field(tokens);
        boards.reserve(announced.min(tokens.rest().len() / CELLS));
        return read_announced(announced, tokens, boards, read_board);
    }
    let starts_board = |line: Tokens<'_>| line.rest()[0].is_ascii_digit() || is_data(line);
    while boards.is_empty() || tokens.start().line().is_some_and(starts_board) {
        if boards.len() == limits::CASES {
            let (at, limit) = (tokens.start().span().start, grouped(limits::CASES as u64));
            return Err(ParseError::new(at..at, format!("too many cases: the limit is {limit}")));
        }
        let number = boards.len() + 1;
        let in_case = |error: ParseError| error.within(format_args!("case {number}"));
        boards.push(read_board(tokens).map_err(in_case)?);
    }
    Ok(())
}

/// Takes the next run of characters between spaces and commas, and the commas after it.
/// A run of digits is taken a board at a time.
fn field<'a>(tokens: &mut Tokens<'a>) -> Option<Token<'a>> {
    let skip_commas = |tokens: &mut Tokens<'_>| {
        tokens.advance(tokens.rest().iter().take_while(|&&byte| byte == b',').count())
    };
    while tokens.start().rest().starts_with(b",") {
        tokens.skip_space();
        skip_commas(tokens);
    }
    let token = tokens.start().next()?;
    let ends_here = |&at: &usize| {
        token.text[at] == b',' || framing::is_closing(Token { text: &token.text[at..], ..token })
    };
    let length =
        (1..token.text.len().min(CELLS)).find(ends_here).unwrap_or(token.text.len().min(CELLS));
    let field = Token { text: &token.text[..length], ..token };
    tokens.advance(field.end() - tokens.span().start);
    skip_commas(tokens);
    Some(field)
}

/// Whether the first number is the count of boards, rather than the start of the first.
fn has_count(tokens: &Tokens<'_>) -> bool {
    let mut later = tokens.clone();
    let Some(line) = later.line() else { return true };
    let mut rest = line.clone();
    match field(&mut rest) {
        _ if game_id(&line).is_some() => false,
        Some(first) if rest.start().peek().is_some() => is_count_before_boards(first, &line, &rest),
        Some(only) => is_count_alone(only, later),
        None => true,
    }
}

fn digits<'a>(text: &Tokens<'a>) -> impl Iterator<Item = &'a u8> + Clone + use<'a> {
    text.rest().iter().filter(|byte| byte.is_ascii_digit())
}

/// Seven digits are as likely a count as a row, until a like row follows.
fn is_count_alone(number: Token<'_>, mut later: Tokens<'_>) -> bool {
    let fills_the_limit = later.rest().len() > CELLS * limits::CASES;
    match number.text.len() {
        _ if number.number() == Some(limits::CASES as u64) && fills_the_limit => true,
        width @ (7 | 8) => !later.line().is_some_and(|next| {
            next.start().count() == 1 && digits(&next).count().abs_diff(width) <= 1
        }),
        width => width < 20,
    }
}

/// On a `line` of whole boards, a count is the `first` number that is too many.
fn is_count_before_boards(first: Token<'_>, line: &Tokens<'_>, rest: &Tokens<'_>) -> bool {
    let length = digits(line).count();
    if !length.is_multiple_of(CELLS) {
        return game_id(rest).is_some() || length > CELLS && first.text.len() <= 7;
    }
    // With one number lost, a count and its boards are as long as boards alone.
    let starts_with_a_set = |text: &Tokens<'_>| {
        let times = |digit: u8| digits(text).take(CELLS).filter(|&&found| found == digit).count();
        (b'0'..).take(NUMBERS).all(|digit| times(digit) <= 8)
    };
    first.number() == Some((length / CELLS) as u64)
        && starts_with_a_set(rest)
        && !starts_with_a_set(line)
}

fn read_board(tokens: &mut Tokens<'_>) -> Result<DominoBoard, ParseError> {
    if let Some(board) = read_contest_board(tokens) {
        return Ok(board);
    }
    let mut numbers = Vec::with_capacity(CELLS);
    if let Some((order, description)) = game_id(tokens) {
        read_game_id(order, description, &mut numbers)?;
        tokens.next();
        return Ok(board_of(&numbers, false));
    }

    let first_row = read_row(tokens, &mut numbers)?;
    let width = numbers.len();
    let wrong_length = |row: Range<usize>, expected: usize, found: usize| {
        ParseError::new(row, format!("expected a row of {expected} numbers, found {found}"))
    };
    match width {
        7 | 8 | CELLS => {}
        ..=16 => return Err(wrong_length(first_row, 8, width)),
        _ => {
            return Err(ParseError::new(
                first_row,
                format!("expected a board of {CELLS} numbers, found {width}"),
            ));
        }
    }
    while numbers.len() < CELLS {
        let before = numbers.len();
        let row = read_row(tokens, &mut numbers)?;
        match numbers.len() - before {
            found if found == width => {}
            8 if before == 7 => return Err(wrong_length(first_row, 8, 7)),
            found => return Err(wrong_length(row, width, found)),
        }
    }
    Ok(board_of(&numbers, width == 7))
}

fn board_of(numbers: &[u8], tall: bool) -> DominoBoard {
    DominoBoard::new(&std::array::from_fn(|cell| numbers[cell]), tall)
}

/// Reads a line of numbers, or one board's worth of a line that holds whole boards.
fn read_row(tokens: &mut Tokens<'_>, numbers: &mut Vec<u8>) -> Result<Range<usize>, ParseError> {
    let is_first_row = numbers.is_empty();
    let mut row: Option<Range<usize>> = None;
    loop {
        let mut ahead = tokens.clone();
        let Some(run) = field(&mut ahead).filter(|&run| !framing::is_closing(run)) else {
            return row.ok_or_else(|| tokens.unexpected("a row of numbers"));
        };
        *tokens = ahead;
        // `10` among single digits is one number; seven digits, or a few alone, are a row.
        let is_short_row = run.text.len() > 2 && row.is_none() && tokens.at_line_end();
        if (2..7).contains(&run.text.len()) && !is_short_row {
            return Err(run.unexpected(A_NUMBER));
        }
        push_digits(run, numbers)?;
        let start = row.map_or(run.at, |row| row.start);
        row = Some(start..run.end());
        if tokens.at_line_end() || is_first_row && numbers.len() >= CELLS {
            return Ok(start..run.end());
        }
    }
}

fn push_digits(run: Token<'_>, numbers: &mut Vec<u8>) -> Result<(), ParseError> {
    if let Some(index) = run.text.iter().position(|byte| !matches!(byte, b'0'..=b'6')) {
        return Err(run.character(index).unexpected(A_NUMBER));
    }
    numbers.extend(run.text.iter().map(|digit| digit - b'0'));
    Ok(())
}

/// Splits a Dominosa game ID that comes next, such as `6db:0153…`, into `6` and `0153…`.
fn game_id<'a>(tokens: &Tokens<'a>) -> Option<(Token<'a>, Token<'a>)> {
    let token = tokens.start().next()?;
    let digits = token.text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let options = token.text[digits..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
    let description = token.text[digits + options..].strip_prefix(b":")?;
    // Anything shorter is more likely the time of day.
    (digits > 0 && description.len() > 5).then_some((
        Token { text: &token.text[..digits], at: token.at },
        Token { text: description, at: token.end() - description.len() },
    ))
}

fn read_game_id(
    order: Token<'_>,
    digits: Token<'_>,
    numbers: &mut Vec<u8>,
) -> Result<(), ParseError> {
    if order.number() != Some(6) {
        let message = format!(
            "expected a Dominosa game of order 6, found one of order {}",
            printable(order.text)
        );
        return Err(ParseError::new(order.span(), message));
    }
    push_digits(digits, numbers)?;
    if numbers.len() != CELLS {
        let found = counted(numbers.len(), "digit");
        return Err(ParseError::new(
            digits.span(),
            format!("expected {CELLS} digits, found {found}"),
        ));
    }
    Ok(())
}

/// The fast path: a board spaced exactly as in the contest, checked a row at a time.
#[inline]
fn read_contest_board(tokens: &mut Tokens<'_>) -> Option<DominoBoard> {
    /// Four cells showing 0, each followed by a space.
    const ZEROS: u64 = u64::from_le_bytes(*b"0 0 0 0 ");
    const LAST_ZEROS: u64 = u64::from_le_bytes(*b"0 0 0 0\n");
    const ONES: u64 = 0x0001_0001_0001_0001;
    tokens.skip_space();
    let text = tokens.rest().first_chunk::<{ 2 * CELLS }>()?;
    let mut numbers = [0; CELLS];
    let mut stray = 0;
    let halves = text.as_chunks::<8>().0.iter().zip(numbers.as_chunks_mut::<4>().0);
    for (index, (half, four)) in halves.enumerate() {
        let spread = u64::from_le_bytes(*half) ^ if index % 2 == 0 { ZEROS } else { LAST_ZEROS };
        // Each 16-bit lane must be below 7: it and its successor both fit in three bits.
        stray |= (spread | spread.wrapping_add(ONES)) & !(7 * ONES);
        let pairs = (spread | spread >> 8) & 0x0000_ffff_0000_ffff;
        *four = ((pairs | pairs >> 16) as u32).to_le_bytes();
    }
    (stray == 0).then(|| {
        tokens.advance(text.len());
        DominoBoard::new(&numbers, false)
    })
}
