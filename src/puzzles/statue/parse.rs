//! Reading a figure and its pieces. The rows are located first, so that the grids' cells can
//! then be checked in parallel.

use std::ops::Range;

use fearless_simd::Level;

use super::solver::{EMPTY, FEW_CELLS, Letters, MAX_PIECES, MAX_SIDE, Piece, Statue};
use crate::grid::{Point, Size};
use crate::input::{ParseError, Source, Token, Tokens, framing};
use crate::search::SolveContext;
use crate::text::counted;

pub fn resembles(start: Tokens<'_>) -> bool {
    let numbers = start.clone().take_while(|token| token.is_number()).take(4).count();
    let mut rest = start.clone().skip(numbers);
    let text = start.start().rest();
    let is_row = |token: Token<'_>| {
        token.text.iter().any(|byte| byte.is_ascii_alphabetic() || b".#".contains(byte))
    };
    // After an early stray letter, a domino board continues with only digits.
    let is_drawn = rest.next().is_some_and(is_row)
        && rest.take(7).filter(|token| token.is_number()).count() < 7;
    // A header alone is still recognised by sizes that no domino board has.
    let mut sizes = start.clone();
    sizes.next();
    let has_large_size = numbers >= 3
        && sizes.line().is_some_and(|line| {
            line.take(2).filter(|side| (2..7).contains(&side.text.len())).count() == 2
        });
    // The first cell that is not empty shows a letter in a statue, and a digit on a domino board.
    let mut cells = start.skip(numbers).flat_map(|token| token.text);
    let first_cell = cells.find(|byte| byte.is_ascii_alphanumeric() || **byte == b'#');
    let is_numbered = first_cell.is_some_and(u8::is_ascii_digit)
        && !text.iter().any(|byte| byte.is_ascii_alphabetic() || *byte == b'#');
    (2..=3).contains(&numbers) && (is_drawn || has_large_size) && !is_numbered
}

pub fn read(
    source: &Source,
    tokens: &mut Tokens<'_>,
    context: &SolveContext,
) -> Result<Statue, ParseError> {
    refuse_bronze(tokens.clone())?;
    let start = tokens.clone();
    // Try the contest's exact layout first. If that fails, locate each row individually.
    read_grids(source, tokens, true, context).or_else(|_| {
        *tokens = start;
        read_grids(source, tokens, false, context)
    })
}

fn read_grids(
    source: &Source,
    tokens: &mut Tokens<'_>,
    assumes_contest_layout: bool,
    context: &SolveContext,
) -> Result<Statue, ParseError> {
    let announced = tokens.take_count("pieces", MAX_PIECES)?;
    let first_letter = tokens.rest().iter().find(|byte| byte.is_ascii_alphabetic());
    let a = if first_letter.is_some_and(u8::is_ascii_uppercase) { b'A' } else { b'a' };
    let reader = GridReader { source, all: tokens.clone(), a, assumes_contest_layout };

    let mut locations = Vec::new();
    let located = (0..=announced).try_for_each(|index| {
        if index > 0 && tokens.clone().all(framing::is_closing) {
            return Err(framing::fewer_than_announced(tokens, announced, "piece", index - 1));
        }
        reader.locate(tokens, index, &mut locations)
    });
    // Report a bad cell in preference to an error in locating later rows.
    let check = |index| Ok(reader.check(&locations[index], context.simd));
    let context = context.with_own_token().serial_if(source.text().len() < FEW_CELLS);
    let checked = context.map(locations.len(), check).unwrap_or_default();
    let mut pieces =
        checked.into_iter().collect::<Result<Vec<_>, ParseError>>()?.into_iter().flatten();
    located?;
    let figure = pieces.next().ok_or_else(|| tokens.unexpected("the figure"))?;
    Ok(Statue { figure, pieces: pieces.collect() })
}

/// The number of complete grids at the start of `rest`.
pub fn count_grids(source: &Source, mut rest: Tokens<'_>) -> usize {
    let reader = GridReader { source, all: rest.clone(), a: b'a', assumes_contest_layout: false };
    let mut grids = Vec::new();
    let is_whole = |_: &usize| {
        reader.locate(&mut rest, 1, &mut grids).is_ok()
            && grids
                .pop()
                .and_then(|grid| grid.starts.first().copied())
                .is_some_and(|start| !source.text()[start as usize].is_ascii_digit())
    };
    (0..).take_while(is_whole).count()
}

/// Rejects input for USACO's Bronze problem, which has the same title and file name.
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

/// The position of a grid's rows in the text, before their cells are checked.
struct GridLocation {
    name: String,
    header: Range<usize>,
    size: Size,
    /// The offset of each row. It stops short at the first row that could not be located.
    starts: Vec<u32>,
}

struct GridReader<'a> {
    source: &'a Source,
    all: Tokens<'a>,
    /// `a` or `A`: every letter must have the same case as the file's first letter.
    a: u8,
    /// Whether to assume that rows are one byte apart, as in the contest, instead of scanning.
    assumes_contest_layout: bool,
}

impl GridReader<'_> {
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
        let header = start..tokens.span().start;
        let size = Size::new(if columns == 0 { 0 } else { rows }, columns);

        tokens.skip_space();
        let length = (size.rows * (columns + 1)).saturating_sub(1);
        if self.assumes_contest_layout && tokens.breaks_after(length) {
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

    /// Measures a grid and checks every cell. `None` for a grid that lacks rows.
    fn check(&self, location: &GridLocation, level: Level) -> Result<Option<Piece>, ParseError> {
        let GridLocation { name, header, size, starts } = location;
        let letters = Letters::new(self.source.text().clone(), starts[..].into(), size.columns);
        let piece = Piece::new(&letters, level);
        let alphabet = self.a..self.a + 26;
        let is_allowed = |cell: &u8| *cell == EMPTY || alphabet.contains(cell);
        let are_all_allowed = piece.measure.has_only(&alphabet);
        for (row, &start) in starts.iter().enumerate() {
            let from_row = self.all.part(start as usize..self.all.span().end);
            let has_stray = !are_all_allowed && !letters.row(row).iter().all(is_allowed);
            if has_stray || !from_row.breaks_after(size.columns) {
                return Err(self.row_fault(&from_row, Point::new(row, size.columns), name));
            }
        }
        if starts.len() < size.rows {
            return Ok(None);
        }
        if piece.measure.area == 0 {
            let message = format!("{name} is empty: expected at least one letter");
            return Err(ParseError::new(header.clone(), message));
        }
        Ok(Some(piece))
    }

    /// The error for the row at `tokens`. `expected` holds the row's index and required length.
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
                let wanted = counted(expected.column, "cell");
                let found = token.text.len();
                ParseError::new(token.span(), format!("expected {wanted} in {row}, found {found}"))
            }
        }
    }
}
