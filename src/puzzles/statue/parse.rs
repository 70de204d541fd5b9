//! Reading a figure and its pieces. The rows are located first, so that the grids' cells can
//! then be checked in parallel.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x32};
use fearless_simd_macros::simd;

use super::solver::{CHUNK, EMPTY, FEW_CELLS, Letters, MAX_PIECES, MAX_SIDE, Piece, Row, Statue};
use crate::grid::{Point, Size};
use crate::input::{ParseError, Source, Token, Tokens, framing};
use crate::search::SolveContext;
use crate::text::counted;

pub fn resembles(start: Tokens<'_>) -> bool {
    let numbers = start.clone().take_while(|token| token.is_number()).take(4).count();
    let (mut rest, text) = (start.clone().skip(numbers), start.start().rest());
    let is_row = |token: Token<'_>| {
        token.text.iter().any(|byte| byte.is_ascii_alphabetic() || b".#".contains(byte))
    };
    // A domino board with a letter early on goes on with nothing but digits.
    let is_drawn = rest.next().is_some_and(is_row)
        && rest.take(7).filter(|token| token.is_number()).count() < 7;
    // A header alone is still recognised by sizes that no domino board has.
    let has_large_size =
        numbers >= 3 && start.skip(1).take(2).all(|token| (2..7).contains(&token.text.len()));
    // A domino board with a hole has no letter, and two dots in a row only among its digits.
    let pairs = || text.windows(2);
    let has_a_hole = text.contains(&b'.')
        && !text.iter().any(|byte| byte.is_ascii_alphabetic() || *byte == b'#')
        && (pairs().all(|pair| pair != b"..")
            || pairs().any(|pair| matches!(pair, [b'.', b'0'..=b'9'] | [b'0'..=b'9', b'.'])));
    (2..=3).contains(&numbers) && (is_drawn || has_large_size) && !has_a_hole
}

pub fn read(
    source: &Source,
    tokens: &mut Tokens<'_>,
    context: &SolveContext,
) -> Result<Statue, ParseError> {
    refuse_bronze(tokens.clone())?;
    let start = tokens.clone();
    // A wrong guess ends in some fault, and then every row is looked for.
    read_grids(source, tokens, true, context).or_else(|_| {
        *tokens = start;
        read_grids(source, tokens, false, context)
    })
}

fn read_grids(
    source: &Source,
    tokens: &mut Tokens<'_>,
    guesses: bool,
    context: &SolveContext,
) -> Result<Statue, ParseError> {
    let announced = tokens.take_count("pieces", MAX_PIECES)?;
    let first_letter = tokens.rest().iter().find(|byte| byte.is_ascii_alphabetic());
    let a = if first_letter.is_some_and(u8::is_ascii_uppercase) { b'A' } else { b'a' };
    let reader = Reader { source, all: tokens.clone(), a, guesses };

    let mut locations = Vec::new();
    let located = (0..=announced).try_for_each(|index| {
        if index > 0 && tokens.clone().all(framing::is_closing) {
            let (total, found, end) = (counted(announced, "piece"), index - 1, tokens.span().end);
            let message = format!(
                "fewer pieces than announced: expected {total}, but the file ends after {found}"
            );
            return Err(ParseError::new(end..end, message));
        }
        reader.locate(tokens, index, &mut locations)
    });
    // A bad cell comes before whatever went wrong in locating the rows after it.
    let check = |index| Ok(dispatch!(context.simd, simd => reader.check(simd, &locations[index])));
    let context = context.with_own_token().serial_if(source.text().len() < FEW_CELLS);
    let checked = context.map(locations.len(), check).unwrap_or_default();
    let mut pieces =
        checked.into_iter().collect::<Result<Vec<_>, ParseError>>()?.into_iter().flatten();
    located?;
    let figure = pieces.next().ok_or_else(|| tokens.unexpected("the figure"))?;
    Ok(Statue { figure, pieces: pieces.collect() })
}

/// USACO set two problems with this title and file name.
fn refuse_bronze(mut tokens: Tokens<'_>) -> Result<(), ParseError> {
    match [tokens.next(), tokens.next(), tokens.next()] {
        [Some(side), Some(pieces), Some(row)] if pieces.is_number() && row.is_made_of(b".#") => {
            let message = "this is USACO's Bronze problem \"Bull in a China Shop\" \
                           (`N K`, then square grids of `#`); expected the Platinum one \
                           (`K`, then `R C` and letters)";
            Err(ParseError::new(side.at..pieces.end(), message))
        }
        _ => Ok(()),
    }
}

/// Where a grid's rows are, before anyone has looked into them.
struct GridLocation {
    name: String,
    header: Range<usize>,
    size: Size,
    /// Fewer than the rows, if one was not where it should be.
    starts: Vec<u32>,
}

struct Reader<'a> {
    source: &'a Source,
    all: Tokens<'a>,
    /// `a` or `A`: the first letter settles the case for all the others.
    a: u8,
    /// Whether to take each row for a line with no other space, as in the contest, without looking.
    guesses: bool,
}

impl Reader<'_> {
    /// Finds the rows, looking only at their ends.
    fn locate(
        &self,
        tokens: &mut Tokens<'_>,
        index: usize,
        locations: &mut Vec<GridLocation>,
    ) -> Result<(), ParseError> {
        let name = if index == 0 { "the figure".to_owned() } else { format!("piece {index}") };
        tokens.skip_space();
        let start = tokens.span().start;
        let rows = tokens.take_count(&format!("rows of {name}"), MAX_SIDE)?;
        let columns = tokens.take_count(&format!("columns of {name}"), MAX_SIDE)?;
        let (header, size) =
            (start..tokens.span().start, Size::new(if columns == 0 { 0 } else { rows }, columns));

        tokens.skip_space();
        let length = (size.rows * (columns + 1)).saturating_sub(1);
        if self.guesses && tokens.breaks_after(length) {
            let starts =
                (tokens.span().start as u32..).step_by(columns + 1).take(size.rows).collect();
            tokens.advance(length);
            locations.push(GridLocation { name, header, size, starts });
            return Ok(());
        }

        let mut starts = Vec::with_capacity(size.rows);
        let located = (0..size.rows).try_for_each(|row| {
            tokens.skip_space();
            if !tokens.breaks_after(columns) {
                return Err(self.row_fault(tokens, Point::new(row, columns), &name));
            }
            starts.push(tokens.span().start as u32);
            tokens.advance(columns);
            Ok(())
        });
        locations.push(GridLocation { name, header, size, starts });
        located
    }

    /// Checks every cell and finds the margins. `None` for a grid that lacks rows.
    #[simd]
    fn check<S: Simd>(
        &self,
        simd: S,
        location: &GridLocation,
    ) -> Result<Option<Piece>, ParseError> {
        let GridLocation { name, header, size, starts } = location;
        let text = self.source.text().with_padding();
        let mut used_rows: Option<Range<usize>> = None;
        let mut used_columns = vec![[0; CHUNK]; size.columns.div_ceil(CHUNK)];
        for (row, start) in starts.iter().map(|&start| start as usize).enumerate() {
            let from_row = self.all.part(start..self.all.span().end);
            let scanned =
                scan(simd, Row::new(&text[start..], size.columns), self.a, &mut used_columns);

            match scanned.filter(|_| from_row.breaks_after(size.columns)) {
                Some(true) => used_rows.get_or_insert(row..row).end = row + 1,
                Some(false) => {}
                None => {
                    return Err(self.row_fault(&from_row, Point::new(row, size.columns), name));
                }
            }
        }
        if starts.len() < size.rows {
            return Ok(None);
        }

        let Some(used_rows) = used_rows else {
            return Err(ParseError::new(
                header.clone(),
                format!("{name} is empty: expected at least one letter"),
            ));
        };
        let used_columns = used_columns.as_flattened();
        let left = used_columns.iter().position(|&used| used != 0).unwrap_or(0);
        let right = used_columns.iter().rposition(|&used| used != 0).unwrap_or(0);
        let letters = Letters::new(self.source.text().clone(), starts[..].into(), size.columns)
            .cropped(
                Point::new(used_rows.start, left),
                Size::new(used_rows.len(), right + 1 - left),
            );
        Ok(Some(Piece { letters, given: *size }))
    }

    /// What is wrong with the row at `tokens`; `expected` holds its index and its length.
    #[cold]
    fn row_fault(&self, tokens: &Tokens<'_>, expected: Point, name: &str) -> ParseError {
        let row = format!("row {} of {name}", expected.row + 1);
        let Some(token) = tokens.peek().filter(|token| !token.is_number()) else {
            return tokens.unexpected(&row);
        };
        let is_stray = |cell: &u8| *cell != EMPTY && !cell.is_ascii_alphabetic();
        if let Some(index) = token.text.iter().position(is_stray) {
            return token.character(index).unexpected(&format!("a letter or `.` in {row}"));
        }
        let capitals = self.a == b'A';
        let is_other_case = |cell: &u8| *cell != EMPTY && cell.is_ascii_uppercase() != capitals;
        match token.text.iter().position(is_other_case) {
            Some(index) if token.text.len() == expected.column => {
                let case = if capitals { "capital" } else { "lower-case" };
                let error =
                    token.character(index).unexpected(&format!("a {case} letter like the first"));
                error.within(format_args!("mixed letter case in {row}"))
            }
            _ => {
                let (wanted, found) = (counted(expected.column, "cell"), token.text.len());
                ParseError::new(token.span(), format!("expected {wanted} in {row}, found {found}"))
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
    for (used, masked) in used.iter_mut().zip(row.masked(simd)) {
        *used = (u8x32::simd_from(simd, *used) | masked).to_array();
        lettered |= masked;
        // Zero for an empty cell, below 26 for a letter, and more for anything else.
        highest = highest
            .max(((masked ^ EMPTY) - first_letter) & masked.simd_ne(0).to_vector().cast_unsigned());
    }
    highest.simd_lt(26).all_true().then_some(lettered.simd_ne(0).any_true())
}
