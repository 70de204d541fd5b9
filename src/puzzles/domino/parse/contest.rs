//! Reading a board of 7 rows of 8, or 8 of 7.
//!
//! Lines matter here, unlike in the contest: they tell the two apart, and they keep one short row
//! from shifting every number after it. Empty lines do not.

use std::ops::Range;

use super::fields::{digits, field, gap, has_larger_numbers, is_row, not_in_the_set, wrong_length};
use crate::input::{ParseError, Token, Tokens, framing};
use crate::puzzles::domino::solver::Order;
use crate::puzzles::domino::solver::contest::{CELLS, ContestBoard};

/// Whether what comes next has the contest's numbers, but for a slip or two.
pub fn is_meant(tokens: &Tokens<'_>) -> bool {
    let text = tokens.start().rest();
    let has_holes = tokens
        .start()
        .any(|token| token.text.split(|&byte| byte == b',').any(|field| field == b"."));
    text.is_empty() || text.contains(&b'6') && !has_larger_numbers(tokens) && !has_holes
}

pub fn read(tokens: &mut Tokens<'_>) -> Result<ContestBoard, ParseError> {
    let mut numbers = Vec::with_capacity(CELLS);
    let first_row = read_row(tokens, &mut numbers)?;
    let width = numbers.len();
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
    Ok(ContestBoard::new(&std::array::from_fn(|cell| numbers[cell]), width == 7))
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
            return Err(not_in_the_set(run, Order::CONTEST));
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
        return Err(not_in_the_set(run.character(index), Order::CONTEST));
    }
    numbers.extend(run.text.iter().map(|digit| digit - b'0'));
    Ok(())
}

/// The fast path: a board spaced exactly as in the contest, checked a row at a time.
#[inline]
pub fn read_exact(tokens: &mut Tokens<'_>) -> Option<ContestBoard> {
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
        ContestBoard::new(&numbers, false)
    })
}

/// The first board that lacks rows, if empty lines part the boards.
pub fn short_board(rows: Tokens<'_>) -> Option<(usize, ParseError)> {
    let mut paragraphs: Vec<(Tokens<'_>, usize)> = Vec::new();
    let mut last_end = None;
    for line in rows.clone().lines().filter(|line| is_row(&line.start())) {
        let gap = gap(&rows.part(last_end.unwrap_or(line.span().start)..line.span().end));
        last_end = Some(line.span().end);
        match paragraphs.last_mut().filter(|_| gap < 2) {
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
