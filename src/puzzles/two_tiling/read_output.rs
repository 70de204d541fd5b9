//! Reading a program's verdict and picture, among whatever else it printed.

use super::print::LABELS;
use super::rules::{self, Picture};
use super::solver::{Side, Tile};
use crate::grid::bits;
use crate::input::{Token, Tokens};
use crate::puzzle::{Claim, FormatDeviation, ParsedClaim};
use crate::search::Count;
use crate::text::counted;

/// Eight rows of two boards.
const HALVES: usize = 16;

/// In capitals, which a debug line would hardly have. It may touch its heading.
pub fn is_exact_verdict(token: Token<'_>) -> bool {
    token.text.ends_with(b"POSSIBLE")
}

pub fn is_verdict(token: Token<'_>) -> bool {
    [&b"POSSIBLE"[..], b"IMPOSSIBLE"].iter().any(|word| token.text.eq_ignore_ascii_case(word))
}

/// A program's picture, and for each board the cells at fault.
pub struct Drawn {
    pub picture: Picture,
    pub at_fault: [u64; 2],
}

/// The reading, and as much of the picture as there is.
pub fn read(tiles: [Tile; 2], section: Tokens<'_>) -> (ParsedClaim, Option<Drawn>) {
    let mut rest = section.clone();
    let Some(verdict) = rest.find(|&token| is_verdict(token)) else {
        return (ParsedClaim::garbled(&section, "POSSIBLE or IMPOSSIBLE"), None);
    };
    let mut deviation = match section.peek() {
        Some(first) if first != verdict => Some((FormatDeviation::OtherText, first.at)),
        _ => verdict
            .text
            .iter()
            .any(u8::is_ascii_lowercase)
            .then_some((FormatDeviation::Spelling, verdict.at)),
    };
    if verdict.starts_with_word("im") {
        return (
            ParsedClaim { claim: Claim::Answer(Count::ZERO), end: verdict.end(), deviation },
            None,
        );
    }

    // Another verdict means that the next case has lost its heading.
    let next_verdict = rest.clone().find(|&token| is_exact_verdict(token));
    let halves =
        find_halves(rest.part(verdict.end()..next_verdict.map_or(rest.span().end, |it| it.at)));
    let mut picture = [[b'.'; 64]; 2];
    for (index, half) in halves.iter().take(HALVES).enumerate() {
        let row = &mut picture[index % 2][index / 2 * 8..][..8];
        row.iter_mut().zip(&half.cells).for_each(|(cell, &label)| *cell = label);
    }
    let end = halves.last().map_or(verdict.end(), |half| half.end);
    if halves.iter().any(|half| half.respaced) {
        deviation = deviation.or(Some((FormatDeviation::Spelling, verdict.end())));
    } else if rest.part(verdict.end()..end).count() != halves.len() {
        let is_other = |token: &Token<'_>| halves.iter().all(|half| half.end != token.end());
        deviation =
            deviation.or(rest.find(is_other).map(|token| (FormatDeviation::OtherText, token.at)));
    }
    let (claim, at_fault) = match size_fault(&halves) {
        Some(message) => (Claim::malformed("bad size", message), misshapen_rows(&halves)),
        None => {
            let violations = rules::violations(tiles, &picture);
            (rules::claim(&violations), Side::BOTH.map(|side| rules::at_fault(&violations, side)))
        }
    };
    (
        ParsedClaim { claim, end, deviation },
        (!halves.is_empty()).then_some(Drawn { picture, at_fault }),
    )
}

/// For each board, the rows that are missing or of the wrong length.
fn misshapen_rows(halves: &[Half]) -> [u64; 2] {
    [0, 1].map(|side| {
        let is_faulty =
            |row: &usize| halves.get(2 * row + side).is_none_or(|it| it.cells.len() != 8);
        (0..8).filter(is_faulty).fold(0, |cells, row| cells | bits::TOP_ROW << (8 * row))
    })
}

/// One board's part of a row.
#[derive(Clone)]
struct Half {
    /// A byte for each character.
    cells: Vec<u8>,
    end: usize,
    /// It was not written as one word.
    respaced: bool,
}

/// How surely a line belongs to the picture.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Likeness {
    /// Two boards' rows, of labels and dots alone.
    Exact,
    /// Of the right size, with other characters, or spaced otherwise.
    RightSize,
    /// One board's row, alone on its line.
    Lone,
    /// Like a row, but of the wrong size.
    Rough,
}

/// The picture's rows. Doubtful lines count only when the picture is incomplete without them,
/// so that a debug line is not taken for a row, nor a faulty row for a debug line.
fn find_halves(rest: Tokens<'_>) -> Vec<Half> {
    let lines: Vec<_> = rest.lines().filter_map(classify).take(4 * HALVES).collect();
    let up_to = |doubt| {
        let admitted = lines.iter().filter(move |(likeness, _)| *likeness <= doubt);
        admitted.flat_map(|(_, halves)| halves.iter().cloned())
    };
    let doubts = [Likeness::Exact, Likeness::RightSize, Likeness::Lone];
    let enough = doubts.into_iter().find(|&doubt| up_to(doubt).count() >= HALVES);
    let mut halves: Vec<Half> = up_to(enough.unwrap_or(Likeness::Rough)).collect();
    // Two words of eight letters look like a full row, but a picture has no need of a ninth.
    let is_wordy =
        |row: &[Half]| row.iter().all(|half| half.cells.iter().all(u8::is_ascii_alphabetic));
    while halves.len() >= HALVES + 2 && is_wordy(&halves[halves.len() - 2..]) {
        halves.truncate(halves.len() - 2);
    }
    halves
}

fn classify(line: Tokens<'_>) -> Option<(Likeness, Vec<Half>)> {
    let is_cell = |byte: &u8| *byte == b'.' || LABELS.contains(byte);
    let half = |token: Token<'_>| {
        // A character of several bytes is still one cell.
        let cells = token.text.iter().take(64).filter(|byte| !matches!(byte, 0x80..0xc0)).copied();
        Half { cells: cells.collect(), end: token.end(), respaced: false }
    };
    let mut halves: Vec<Half> = line.take(4 * HALVES).map(half).collect();
    // On one line with the picture there may be words after it.
    if halves.len() > HALVES && halves[..HALVES].iter().all(|half| half.cells.len() == 8) {
        halves.truncate(halves.iter().take_while(|half| half.cells.len() == 8).count());
    }
    let cells: Vec<u8> = halves.iter().flat_map(|half| half.cells.iter().copied()).collect();
    let strays = cells.iter().filter(|byte| !is_cell(byte)).count();
    let all_of_length = |length| halves.iter().all(|half| half.cells.len() == length);

    let likeness = if all_of_length(8) {
        match (halves.len() % 2, strays) {
            (0, 0) => Likeness::Exact,
            (0, _) => Likeness::RightSize,
            _ => Likeness::Lone,
        }
    } else if cells.len() == 16 && strays == 0 && (all_of_length(1) || all_of_length(16)) {
        let end = halves.last()?.end;
        halves =
            cells.chunks(8).map(|it| Half { cells: it.to_vec(), end, respaced: true }).collect();
        Likeness::RightSize
    } else if halves.len() <= 2 && strays <= 2 && (cells.contains(&b'.') || cells.len() > 12) {
        Likeness::Rough
    } else {
        return None;
    };
    Some((likeness, halves))
}

fn size_fault(halves: &[Half]) -> Option<String> {
    if let Some(index) = halves.iter().position(|half| half.cells.len() != 8) {
        let (side, row) = (Side::BOTH[index % 2], index / 2 + 1);
        let cells = counted(halves[index].cells.len(), "cell");
        return Some(format!("{side} board: row {row} has {cells}, and must have 8"));
    }
    let rows = counted(halves.len() / 2, "row");
    match halves.len() {
        HALVES => None,
        0 => Some("POSSIBLE must be followed by a picture of 8 rows".to_owned()),
        length if length % 2 == 1 => {
            Some(format!("the picture has {rows} and a half, and must have 8"))
        }
        _ => Some(format!("the picture has {rows}, and must have 8")),
    }
}
