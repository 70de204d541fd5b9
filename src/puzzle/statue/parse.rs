//! Reading a figure and its pieces. One pass checks each cell and finds the margins.

use std::ops::Range;

use fearless_simd::{dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::letters::{CHUNK, EMPTY, Letters, Row};
use super::{Broken, Drawing};
use crate::engine::Engine;
use crate::grid::{Point, Size};
use crate::input::{Fault, Source, Token, Tokens, framing};
use crate::limits;
use crate::text::counted;

pub fn resembles(start: Tokens<'_>) -> bool {
    let numbers = start.clone().take_while(|token| token.is_number()).take(4).count();
    let mut rest = start.clone().skip(numbers);
    let is_row = |token: Token<'_>| {
        token.text.iter().any(|it| it.is_ascii_alphabetic() || b".#".contains(it))
    };
    // A domino board with a letter early on goes on with nothing but digits.
    let is_drawn =
        rest.next().is_some_and(is_row) && rest.take(7).filter(|it| it.is_number()).count() < 7;
    // A header alone is still recognised by sizes that no domino board has.
    let has_large_size =
        numbers >= 3 && start.skip(1).take(2).all(|it| (2..7).contains(&it.text.len()));
    (2..=3).contains(&numbers) && (is_drawn || has_large_size)
}

pub fn read(source: &Source, tokens: &mut Tokens<'_>, engine: &Engine) -> Result<Broken, Fault> {
    refuse_bronze(tokens.clone())?;
    let announced = tokens.take_count("pieces", limits::PIECES)?;
    let mut reader = Reader { source, first_letter: None };
    let mut read = |tokens: &mut Tokens<'_>, name: &str| dispatch!(engine.simd, simd => reader.drawing(simd, tokens, name));
    let figure = read(tokens, "the figure")?;
    let mut pieces = Vec::new();
    while pieces.len() < announced {
        if tokens.clone().all(framing::is_closing) {
            let (total, found, end) =
                (counted(announced, "piece"), pieces.len(), tokens.span().end);
            let message = format!(
                "fewer pieces than announced: expected {total}, but the file ends after {found}"
            );
            return Err(Fault::new(end..end, message));
        }
        pieces.push(read(tokens, &format!("piece {}", pieces.len() + 1))?);
    }
    Ok(Broken { figure, pieces })
}

/// USACO set two problems with this title and file name.
fn refuse_bronze(mut tokens: Tokens<'_>) -> Result<(), Fault> {
    match [tokens.next(), tokens.next(), tokens.next()] {
        [Some(side), Some(pieces), Some(row)] if pieces.is_number() && row.is_made_of(b".#") => {
            let message = "this is USACO's Bronze problem \"Bull in a China Shop\" (`N K`, then square \
                           grids of `#`); expected the Platinum one (`K`, then `R C` and letters)";
            Err(Fault::new(side.at..pieces.end(), message))
        }
        _ => Ok(()),
    }
}

struct Reader<'a> {
    source: &'a Source,
    /// `a` or `A`, once the first letter has settled the case for all the others.
    first_letter: Option<u8>,
}

impl Reader<'_> {
    #[simd]
    fn drawing<S: Simd>(
        &mut self,
        simd: S,
        tokens: &mut Tokens<'_>,
        name: &str,
    ) -> Result<Drawing, Fault> {
        tokens.skip_space();
        let header_start = tokens.span().start;
        let rows = tokens.take_count(&format!("rows of {name}"), limits::SIDE)?;
        let columns = tokens.take_count(&format!("columns of {name}"), limits::SIDE)?;
        let header = header_start..tokens.span().start;

        let rows_to_read = if columns == 0 { 0 } else { rows };
        let mut starts = Vec::with_capacity(rows_to_read);
        let mut used_rows: Option<Range<usize>> = None;
        let mut used_columns = vec![[0; CHUNK]; columns.div_ceil(CHUNK)];
        for index in 0..rows_to_read {
            tokens.skip_space();
            let row = Row::new(tokens.rest(), columns);
            let scanned = tokens.breaks_after(columns).then(|| self.case_of(row));
            let scanned = match scanned {
                Some(first_letter) => scan(simd, row, first_letter, &mut used_columns),
                None => None,
            };
            match scanned {
                None => return Err(self.row_fault(tokens, Point::new(index, columns), name)),
                Some(true) => used_rows.get_or_insert(index..index).end = index + 1,
                Some(false) => {}
            }
            starts.push(tokens.span().start as u32);
            tokens.advance(columns);
        }

        let Some(used_rows) = used_rows else {
            return Err(Fault::new(
                header,
                format!("{name} is empty: expected at least one letter"),
            ));
        };
        let used_columns = used_columns.as_flattened();
        let left = used_columns.iter().position(|&used| used != 0).unwrap_or(0);
        let right = used_columns.iter().rposition(|&used| used != 0).unwrap_or(0);
        let letters = Letters::new(self.source.text().clone(), starts.into(), columns).cropped(
            Point::new(used_rows.start, left),
            Size::new(used_rows.len(), right + 1 - left),
        );
        Ok(Drawing { letters, given: Size::new(rows, columns) })
    }

    #[inline(always)]
    fn case_of(&mut self, row: Row<'_>) -> u8 {
        if self.first_letter.is_none() {
            let letter = row.cells().iter().find(|cell| cell.is_ascii_alphabetic());
            self.first_letter = letter.map(|it| if it.is_ascii_uppercase() { b'A' } else { b'a' });
        }
        self.first_letter.unwrap_or(b'a')
    }

    /// What is wrong with the row at `tokens`; `expected` holds its index and its length.
    #[cold]
    fn row_fault(&self, tokens: &Tokens<'_>, expected: Point, name: &str) -> Fault {
        let row = format!("row {} of {name}", expected.row + 1);
        let Some(token) = tokens.peek().filter(|token| !token.is_number()) else {
            return tokens.unexpected(&row);
        };
        let is_stray = |cell: &u8| *cell != EMPTY && !cell.is_ascii_alphabetic();
        if let Some(index) = token.text.iter().position(is_stray) {
            return token.character(index).unexpected(&format!("a letter or `.` in {row}"));
        }
        let capitals = self.first_letter == Some(b'A');
        let is_other_case = |cell: &u8| *cell != EMPTY && cell.is_ascii_uppercase() != capitals;
        match token.text.iter().position(is_other_case) {
            Some(index) if token.text.len() == expected.column => {
                let case = if capitals { "capital" } else { "lower-case" };
                let fault =
                    token.character(index).unexpected(&format!("a {case} letter like the first"));
                Fault { message: format!("mixed letter case in {row}: {}", fault.message), ..fault }
            }
            _ => {
                let (wanted, found) = (counted(expected.column, "cell"), token.text.len());
                Fault::new(token.span(), format!("expected {wanted} in {row}, found {found}"))
            }
        }
    }
}

/// Notes the columns where `row` has a letter, and says whether it has any.
/// `None` if it has anything but dots and the 26 letters from `first_letter`.
#[inline(always)]
fn scan<S: Simd>(
    simd: S,
    row: Row<'_>,
    first_letter: u8,
    used: &mut [[u8; CHUNK]],
) -> Option<bool> {
    let (mut lettered, mut highest) = (u8x32::splat(simd, 0), u8x32::splat(simd, 0));
    for (index, used) in used.iter_mut().enumerate() {
        let cells = row.chunk(simd, index);
        let unlike_empty = cells ^ EMPTY;
        *used = (u8x32::simd_from(simd, *used) | unlike_empty).to_array();
        lettered |= unlike_empty;
        // Zero for an empty cell, below 26 for a letter, and more for anything else.
        let rank = cells.simd_eq(EMPTY).select(unlike_empty, cells - first_letter);
        highest = highest.max(rank);
    }
    highest.simd_lt(26).all_true().then_some(lettered.simd_ne(0).any_true())
}
