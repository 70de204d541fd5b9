//! Reading pairs of tiles.

use std::collections::HashMap;

use super::Pair;
use super::tile::{FRAME, Side, Tile};
use crate::grid::bits;
use crate::input::{Fault, Token, Tokens};
use crate::limits;
use crate::puzzle::file::read_announced;
use crate::text::{counted, quoted};

const ALPHABET: &[u8] = b".@#";

pub fn resembles(start: Tokens<'_>) -> bool {
    // One stray character in the first row is a fault to report, not another puzzle.
    start.take(2).any(|token| {
        let drawn = token.text.iter().filter(|byte| ALPHABET.contains(byte)).count();
        drawn > 1 && drawn + 1 >= token.text.len()
    })
}

pub fn read_pairs(tokens: &mut Tokens<'_>, pairs: &mut Vec<Pair>) -> Result<(), Fault> {
    let announced = tokens.take_count("cases", limits::CASES)?;
    // A long file must repeat itself, and congruent pairs have the same figures.
    let mut answers = HashMap::new();
    read_announced(announced, tokens, pairs, |tokens| {
        let tiles = read_tiles(tokens)?;
        let smallest = answers.entry(tiles.map(Tile::class)).or_default();
        Ok(Pair { tiles, smallest: Clone::clone(smallest) })
    })
}

fn read_tiles(tokens: &mut Tokens<'_>) -> Result<[Tile; 2], Fault> {
    let mut cells = [0; 2];
    let mut spans = [0..0, 0..0];
    for row in 0..FRAME.rows {
        for side in Side::BOTH {
            let expected = || format!("row {} of the {side} tile", row + 1);
            if side == Side::Right && tokens.at_line_end() && tokens.peek().is_some() {
                let at = tokens.span().start;
                return Err(Fault::new(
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
        return Err(Fault::new(span, format!("the {side} tile {problem}")));
    }
    Ok(cells.map(Tile))
}

fn read_row(token: Token<'_>) -> Result<u64, Fault> {
    if let Some(index) = token.text.iter().position(|byte| !ALPHABET.contains(byte)) {
        return Err(token.character(index).unexpected("`@` or `.`"));
    }
    if token.text.len() != FRAME.columns {
        let (row, length) = (quoted(token.text), counted(token.text.len(), "cell"));
        return Err(Fault::new(
            token.span(),
            format!("expected a row of 3 cells, but {row} has {length}"),
        ));
    }
    Ok(token.text.iter().rev().fold(0, |cells, &byte| cells << 1 | u64::from(byte != b'.')))
}
