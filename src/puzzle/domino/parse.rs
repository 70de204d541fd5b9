//! Reading boards in all the ways that people write them.
//!
//! Lines matter here, unlike in the contest: they tell 7 rows of 8 from 8 rows of 7, and they
//! keep one short row from shifting every number after it.

use super::board::{Board, CELLS};
use crate::input::{Fault, Token, Tokens, framing};
use crate::limits;
use crate::puzzle::file::read_announced;
use crate::text::{counted, grouped, quoted};

const A_NUMBER: &str = "a number from 0 to 6";

pub fn resembles(start: Tokens<'_>) -> bool {
    start.peek().is_some_and(|token| starts_board(token) && token.text.len() > 6)
        || start.take(2).filter(|&token| starts_board(token) || token.text == b",").count() == 2
}

fn starts_board(token: Token<'_>) -> bool {
    let is_numbers = token.text[0].is_ascii_digit() && token.is_made_of(b"0123456789,");
    is_numbers || framing::game_id(token).is_some()
}

pub fn read_boards(tokens: &mut Tokens<'_>, boards: &mut Vec<Board>) -> Result<(), Fault> {
    if has_count(tokens) {
        let announced = read_count(tokens)?;
        boards.reserve(announced.min(tokens.rest().len() / CELLS));
        return read_announced(announced, tokens, boards, read_board);
    }
    while boards.is_empty() || tokens.peek().is_some_and(|token| token.text[0].is_ascii_digit()) {
        if let (limits::CASES, Some(token)) = (boards.len(), tokens.peek()) {
            let limit = grouped(limits::CASES as u64);
            return Err(Fault::new(token.span(), format!("too many cases: the limit is {limit}")));
        }
        let number = boards.len() + 1;
        let in_case = |it: Fault| Fault::new(it.span, format!("case {number}: {}", it.message));
        boards.push(read_board(tokens).map_err(in_case)?);
    }
    Ok(())
}

/// Whether the first number is the count of boards, rather than the start of the first.
fn has_count(tokens: &Tokens<'_>) -> bool {
    let mut lines = tokens.clone().lines();
    let Some(line) = lines.next() else { return true };
    let mut runs = line.clone().take_while(|&it| !framing::is_closing(it)).flat_map(digit_runs);
    match (runs.next(), runs.next()) {
        _ if line.peek().and_then(framing::game_id).is_some() => false,
        (Some(first), Some(_)) => {
            let (second, cells) = (line.clone().nth(1), cells_on(line));
            second.and_then(framing::game_id).is_some()
                || cells > CELLS && !cells.is_multiple_of(CELLS) && first.text.len() < 7
        }
        // Seven digits are as likely a count as a row, until a like row follows.
        (Some(only), None) => match only.text.len() {
            width @ (7 | 8) => lines
                .next()
                .is_none_or(|next| next.clone().count() > 1 || cells_on(next).abs_diff(width) > 1),
            length => length < 20,
        },
        (None, _) => true,
    }
}

fn read_count(tokens: &mut Tokens<'_>) -> Result<usize, Fault> {
    let Some(run) = tokens.peek().and_then(|token| digit_runs(token).next()) else {
        return tokens.take_count("cases", limits::CASES);
    };
    let count = tokens.part(run.span()).take_count("cases", limits::CASES)?;
    tokens.advance(run.end() - tokens.span().start);
    // A spreadsheet pads the count's line with commas.
    tokens.advance(tokens.rest().iter().take_while(|&&byte| byte == b',').count());
    Ok(count)
}

/// The parts of `token` between commas.
fn digit_runs(token: Token<'_>) -> impl Iterator<Item = Token<'_>> {
    let mut at = token.at;
    token.text.split(|&byte| byte == b',').filter_map(move |text| {
        let run = Token { text, at };
        at = run.end() + 1;
        (!text.is_empty()).then_some(run)
    })
}

/// How many digits stand on `line` before any other text.
fn cells_on(line: Tokens<'_>) -> usize {
    line.flat_map(digit_runs).take_while(|run| run.is_number()).map(|run| run.text.len()).sum()
}

fn read_board(tokens: &mut Tokens<'_>) -> Result<Board, Fault> {
    if let Some(board) = read_contest_board(tokens) {
        return Ok(board);
    }
    let mut numbers = Vec::with_capacity(CELLS);
    if let Some((order, description)) = tokens.peek().and_then(framing::game_id) {
        read_game_id(order, description, &mut numbers)?;
        tokens.next();
        return Ok(board_of(&numbers, false));
    }

    let first_row = read_row(tokens, &mut numbers)?;
    let width = numbers.len();
    let wrong_length = |row: Token<'_>, expected: &str, found: usize| {
        Fault::new(row.span(), format!("expected a row of {expected} numbers, found {found}"))
    };
    if ![7, 8, CELLS].contains(&width) {
        return Err(wrong_length(first_row, "8", width));
    }
    while numbers.len() < CELLS {
        let before = numbers.len();
        let row = read_row(tokens, &mut numbers)?;
        match numbers.len() - before {
            found if found == width => {}
            8 if before == 7 => return Err(wrong_length(first_row, "8", 7)),
            found => return Err(wrong_length(row, &width.to_string(), found)),
        }
    }
    Ok(board_of(&numbers, width == 7))
}

fn board_of(numbers: &[u8], tall: bool) -> Board {
    Board::new(&std::array::from_fn(|cell| numbers[cell]), tall)
}

/// Reads a line of numbers, or one board's worth of a line that holds whole boards.
/// Returns all that it read as one token.
fn read_row<'a>(tokens: &mut Tokens<'a>, numbers: &mut Vec<u8>) -> Result<Token<'a>, Fault> {
    let is_padding = |token: Token<'_>| token.is_made_of(b",");
    while tokens.peek().is_some_and(is_padding) {
        tokens.next();
    }
    tokens.skip_space();
    let (line, before) = (tokens.clone(), numbers.len());
    if line.peek().is_none_or(framing::is_closing) {
        return Err(line.unexpected("a row of numbers"));
    }
    'line: while let Some(token) = tokens.next() {
        for run in digit_runs(token) {
            // `10` among single digits is one number; seven or more digits are a row.
            let alone = run.at == line.span().start && run == token && tokens.at_line_end();
            if run.is_number() && (2..7).contains(&run.text.len()) && !(alone && run.text.len() > 2)
            {
                return Err(run.unexpected(A_NUMBER));
            }
            push_digits(run, numbers)?;
            if before == 0 && numbers.len() >= CELLS {
                *tokens = tokens.part(run.end()..tokens.span().end);
                break 'line;
            }
        }
        if tokens.at_line_end() || tokens.peek().is_some_and(framing::is_closing) {
            break;
        }
    }
    // Some programs end each number with a comma, the last included.
    tokens.advance(tokens.rest().iter().take_while(|&&byte| byte == b',').count());
    Ok(Token {
        text: &line.rest()[..tokens.span().start - line.span().start],
        at: line.span().start,
    })
}

fn push_digits(run: Token<'_>, numbers: &mut Vec<u8>) -> Result<(), Fault> {
    match run.text.iter().position(|byte| !matches!(byte, b'0'..=b'6')) {
        Some(_) if !run.is_number() && run.text.len() < 7 => Err(run.unexpected(A_NUMBER)),
        Some(index) => Err(run.character(index).unexpected(A_NUMBER)),
        None => {
            numbers.extend(run.text.iter().map(|digit| digit - b'0'));
            Ok(())
        }
    }
}

fn read_game_id(order: Token<'_>, digits: Token<'_>, numbers: &mut Vec<u8>) -> Result<(), Fault> {
    if order.number() != Some(6) {
        let message = format!(
            "expected a Dominosa game of order 6, found one of order {}",
            quoted(order.text).trim_matches('`')
        );
        return Err(Fault::new(order.span(), message));
    }
    push_digits(digits, numbers)?;
    if numbers.len() != CELLS {
        let found = counted(numbers.len(), "digit");
        return Err(Fault::new(digits.span(), format!("expected {CELLS} digits, found {found}")));
    }
    Ok(())
}

/// The fast path: a board spaced exactly as in the contest, checked a row at a time.
#[inline]
fn read_contest_board(tokens: &mut Tokens<'_>) -> Option<Board> {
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
        Board::new(&numbers, false)
    })
}
