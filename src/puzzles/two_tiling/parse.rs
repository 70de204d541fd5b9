//! Reading pairs of tiles.

use std::collections::HashMap;
use std::sync::Arc;

use super::case::Pair;
use super::solver::{FRAME, Side, Tile};
use crate::grid::bits;
use crate::input::{ParseError, Token, Tokens, limits};
use crate::puzzle::read_announced;
use crate::text::{counted, quoted};

const ALPHABET: &[u8] = b".@#";

fn is_row(token: Token<'_>) -> bool {
    token.text.len() > 1 && token.is_made_of(ALPHABET)
}

pub fn resembles(mut start: Tokens<'_>) -> bool {
    // A faulty row or two is a fault to report, not another puzzle.

    let is_row_of_cells = |token: Token<'_>| is_row(token) && !token.is_made_of(b".");
    start.next();
    start.peek().is_some_and(|token| {
        is_row(token) || !token.is_number() && start.take(6).any(is_row_of_cells)
    })
}

pub fn is_data(line: Tokens<'_>) -> bool {
    let [first, second] = [0, 1].map(|index| line.clone().nth(index));
    first.is_some_and(|token| token.is_number() || is_row(token)) && second.is_some_and(is_row)
}

pub fn read_pairs(tokens: &mut Tokens<'_>, pairs: &mut Vec<Pair>) -> Result<(), ParseError> {
    let announced = tokens.take_count("cases", limits::CASES)?;
    // A long file must repeat itself, and congruent pairs have the same figures.
    let mut answers = HashMap::new();
    read_announced(announced, tokens, pairs, |tokens| {
        let tiles = read_tiles(tokens)?;
        let cache = Arc::clone(answers.entry(tiles.map(Tile::class)).or_default());
        Ok(Pair { tiles, cache })
    })
}

fn read_tiles(tokens: &mut Tokens<'_>) -> Result<[Tile; 2], ParseError> {
    let mut cells = [0; 2];
    let mut spans = [0..0, 0..0];
    for row in 0..FRAME.rows {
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
            cells[side as usize] |= read_row(token)? << (8 * row);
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

fn read_row(token: Token<'_>) -> Result<u64, ParseError> {
    if let Some(index) = token.text.iter().position(|byte| !ALPHABET.contains(byte)) {
        return Err(token.character(index).unexpected("`@` or `.`"));
    }
    if token.text.len() != FRAME.columns {
        let (row, length) = (quoted(token.text), counted(token.text.len(), "cell"));
        return Err(ParseError::new(
            token.span(),
            format!("expected a row of 3 cells, but {row} has {length}"),
        ));
    }
    Ok(token.text.iter().rev().fold(0, |cells, &byte| cells << 1 | u64::from(byte != b'.')))
}
