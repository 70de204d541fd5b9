//! A file's boards, each in any of the forms.

use super::count_line::has_count;
use super::fields::{field, is_row};
use super::{contest, game, rows};
use crate::input::{ParseError, Token, Tokens, framing, limits};
use crate::puzzle::read_announced;
use crate::puzzles::domino::case::DominoCase;
use crate::puzzles::domino::solver::contest::CELLS;
use crate::text::grouped;

pub fn resembles(start: Tokens<'_>) -> bool {
    let mut start = start.start();
    let has_a_board =
        start.clone().lines().take(2).any(|line| is_row(&line) || game::starts_here(&line));
    let mut takes_number = || field(&mut start).is_some_and(Token::is_number);
    has_a_board || takes_number() && takes_number()
}

/// A random seed is none: above a board, it is that board's title.
pub fn is_data(line: Tokens<'_>) -> bool {
    game::has_a_board(&line) || is_row(&line) && !game::starts_here(&line)
}

pub fn read_boards(
    tokens: &mut Tokens<'_>,
    boards: &mut Vec<DominoCase>,
) -> Result<(), ParseError> {
    let mut rows = tokens.clone();
    if has_count(&rows) {
        rows.line();
    }
    read_every_board(tokens, boards).map_err(|error| {
        // The contest's rows are read across empty lines, so a missing one shows only at the end.
        let ran_out = rows.part(error.span.start..rows.span().end).all(framing::is_closing);
        let is_contests = !boards.is_empty()
            && boards.iter().all(|board| matches!(board, DominoCase::Contest(_)));
        let short = (ran_out && is_contests).then(|| contest::short_board(rows)).flatten();
        let Some((index, error)) = short else { return error };
        boards.truncate(index);
        error
    })
}

fn read_every_board(
    tokens: &mut Tokens<'_>,
    boards: &mut Vec<DominoCase>,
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

#[inline]
fn read_board(tokens: &mut Tokens<'_>) -> Result<DominoCase, ParseError> {
    if let Some(board) = contest::read_exact(tokens) {
        return Ok(DominoCase::Contest(board));
    }
    if let Some(board) = game::read(tokens) {
        return board.map(DominoCase::from);
    }
    let (start, mut after) = (tokens.clone(), tokens.clone());
    match contest::read(&mut after) {
        // Eight rows of seven without a 6 may be a board of order 5 and the start of the next.
        Ok(board) if board.tall && board.showing(6) == 0 && rows::starts_with_a_set(tokens) => {
            rows::read(tokens).map(DominoCase::from)
        }
        Ok(board) => {
            *tokens = after;
            Ok(DominoCase::Contest(board))
        }
        Err(fault) => {
            let or_fault = |error| if contest::is_meant(&start) { fault } else { error };
            let board = rows::read_under_size_line(tokens);
            board.unwrap_or_else(|| rows::read(tokens).map_err(or_fault)).map(DominoCase::from)
        }
    }
}
