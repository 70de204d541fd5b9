//! Reading pairs of tiles.

use std::iter;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::case::Pair;
use super::solver::{CONTEST_BOX, MAX_BOX, Problem, Side, Tile};

use crate::grid::bits;
use crate::input::{ParseError, Token, Tokens, framing, limits};
use crate::text::{counted, quoted};

const ALPHABET: &[u8] = b".@#";

fn is_row(token: Token<'_>) -> bool {
    token.text == b"@" || token.text.len() > 1 && token.is_made_of(ALPHABET)
}

pub fn resembles(mut start: Tokens<'_>) -> bool {
    // Tolerate a few malformed rows, so that they are reported as errors in this puzzle.
    let is_row_of_cells = |token: Token<'_>| is_row(token) && !token.is_made_of(b".");
    start.next();
    start.peek().is_some_and(|token| {
        is_row(token) || !token.is_number() && start.take(6).any(is_row_of_cells)
    })
}

pub fn is_data(mut text: Tokens<'_>) -> bool {
    let Some(line) = text.line() else { return false };
    let [first, second] = [0, 1].map(|index| line.clone().nth(index));
    first.is_some_and(|token| token.is_number() || is_row(token)) && second.is_some_and(is_row)
}

pub fn read_pairs(
    tokens: &mut Tokens<'_>,
    board: usize,
    pairs: &mut Vec<Pair>,
) -> Result<(), ParseError> {
    let announced = tokens.take_count("cases", limits::CASES)?;
    let expected = announced.min(1_000);
    pairs.reserve(expected);
    // Congruent pairs have the same figures and are common in long files, so they share a cache.
    let mut answers = FxHashMap::with_capacity_and_hasher(expected, FxBuildHasher);
    while pairs.len() < announced {
        if tokens.clone().all(framing::is_closing) {
            return Err(framing::fewer_than_announced(tokens, announced, "case", pairs.len()));
        }
        let in_case = |error: ParseError| error.within(format_args!("case {}", pairs.len() + 1));
        let box_side = box_side(tokens).map_err(in_case)?;
        let tiles = read_tiles(tokens, box_side).map_err(in_case)?;
        let cache = Arc::clone(answers.entry(tiles.map(Tile::class)).or_default());
        pairs.push(Pair { problem: Problem { tiles, board }, box_side, cache });
    }
    // Leftover rows after a small box suggest three-line cases whose rows are too short.
    match (
        pairs.last(),
        tokens.peek().filter(|&token| is_row(token) && !framing::is_closing(token)),
    ) {
        (Some(&Pair { box_side, .. }), Some(row)) if box_side < CONTEST_BOX => {
            let lines = counted(box_side, "line");
            let cells = counted(box_side, "cell");
            Err(row.unexpected(&format!(
                "the file to end, as a case with rows of {cells} has {lines}"
            )))
        }
        _ => Ok(()),
    }
}

/// The number of complete pairs at the start of `rest`.
pub fn count_pairs(mut rest: Tokens<'_>) -> usize {
    let next = || box_side(&rest).and_then(|side| read_tiles(&mut rest, side)).ok();
    iter::from_fn(next).count()
}

/// The box side of the next case. If its rows do not form two squares, this is the commonest width
/// among the first rows, so that the error points at the odd ones.
fn box_side(tokens: &Tokens<'_>) -> Result<usize, ParseError> {
    let Some(first) = tokens.peek() else { return Ok(CONTEST_BOX) };
    let side = first.text.len();
    let widths = || tokens.clone().map(|token| token.text.len());
    let rows_of =
        |side: usize, among: usize| widths().take(among).filter(|&width| width == side).count();
    if side > MAX_BOX && first.is_made_of(ALPHABET) && rows_of(side, 4) == 4 {
        let message =
            format!("the limit is a box of {MAX_BOX}×{MAX_BOX}, and these rows have {side} cells");
        return Err(ParseError::new(first.span(), message));
    }
    if side == CONTEST_BOX && rows_of(side, 4) == 4 {
        return Ok(side);
    }
    let is_row_of_cells =
        |token: &Token<'_>| token.text.len() == side && token.is_made_of(ALPHABET);
    let run = tokens.clone().take(4 * MAX_BOX).take_while(is_row_of_cells).count();
    Ok(match side {
        _ if run == 2 * CONTEST_BOX && side > 1 => {
            let message = format!(
                "expected a row of 3 cells, as the case has 3 lines; with rows of {side} cells it must have {side}"
            );
            return Err(ParseError::new(first.span(), message));
        }
        ..=MAX_BOX if run >= 2 * side => side,
        _ => {
            let likelihood = |&side: &usize| (rows_of(side, 2 * CONTEST_BOX), side == CONTEST_BOX);
            (CONTEST_BOX..=MAX_BOX).max_by_key(likelihood).unwrap_or(CONTEST_BOX)
        }
    })
}

fn read_tiles(tokens: &mut Tokens<'_>, box_side: usize) -> Result<[Tile; 2], ParseError> {
    let mut cells = [0; 2];
    let mut spans = [0..0, 0..0];
    for row in 0..box_side {
        for side in Side::BOTH {
            let expected = || format!("row {} of the {side} tile", row + 1);
            if side == Side::Right && tokens.at_line_end() && tokens.peek().is_some() {
                let at = tokens.span().start;
                return Err(ParseError::new(
                    at..at,
                    format!("expected {}, but the line ends", expected()),
                ));
            }
            let token = tokens.next().ok_or_else(|| tokens.unexpected(&expected()))?;
            cells[side as usize] |= read_row(token, box_side)? << (8 * row);
            if row == 0 {
                spans[side as usize] = token.span();
            }
        }
    }
    for (side, span) in Side::BOTH.into_iter().zip(spans) {
        let problem = match bits::parts(cells[side as usize]).count() {
            0 => "is empty: expected at least one `@`",
            1 => continue,
            _ => "is disconnected: expected cells that are joined by their edges",
        };
        return Err(ParseError::new(span, format!("the {side} tile {problem}")));
    }
    Ok(cells.map(Tile))
}

fn read_row(token: Token<'_>, box_side: usize) -> Result<u64, ParseError> {
    if let Some(index) = token.text.iter().position(|byte| !ALPHABET.contains(byte)) {
        return Err(token.character(index).unexpected("`@` or `.`"));
    }
    if token.text.len() != box_side {
        let row = quoted(token.text);
        let length = counted(token.text.len(), "cell");
        return Err(ParseError::new(
            token.span(),
            format!("expected a row of {}, but {row} has {length}", counted(box_side, "cell")),
        ));
    }
    Ok(token.text.iter().rev().fold(0, |cells, &byte| cells << 1 | u64::from(byte != b'.')))
}
