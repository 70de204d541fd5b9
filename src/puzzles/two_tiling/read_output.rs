//! Reading a program's verdict and picture, among whatever else it printed.

use std::sync::Arc;

use super::drawn::Drawn;
use super::find_rows::{Half, find_halves};
use super::solver::{BOARDS, Problem, Side};
use super::violations::{self, Picture};
use crate::contract::{Claim, FormatDeviation, ParsedClaim};
use crate::grid::{CellSet, Grid, Point, Size};
use crate::input::{Token, Tokens};
use crate::search::Count;
use crate::text::counted;

/// Whether `token` ends in a verdict in capitals, which debug output rarely does. The verdict may
/// be joined to its heading.
pub fn is_exact_verdict(token: Token<'_>) -> bool {
    token.text.ends_with(b"POSSIBLE")
}

/// Takes a verdict in any letter case, and a picture that follows on the same line.
pub fn take_verdict<'a>(line: &mut Tokens<'a>, board: usize) -> Option<Token<'a>> {
    line.skip_space();
    let start = Token { text: line.rest(), at: line.span().start };
    let word = ["POSSIBLE", "IMPOSSIBLE"].into_iter().find(|word| start.starts_with_word(word))?;
    line.advance(word.len());
    let halves = line.clone().take(2 * board).take_while(|half| half.text.len() == board);
    if let Some(last) = halves.skip(2 * board - 1).last().filter(|_| word == "POSSIBLE") {
        line.advance(last.end() - line.span().start);
    }
    Some(Token { text: &start.text[..word.len()], ..start })
}

/// The claim, and as much of the picture as there is.
pub fn read(
    problem: Problem,
    box_side: usize,
    verdict: Token<'_>,
    rest: Tokens<'_>,
) -> ParsedClaim {
    let misspelt = verdict
        .text
        .iter()
        .any(u8::is_ascii_lowercase)
        .then_some((FormatDeviation::Spelling, verdict.at));
    if verdict.starts_with_word("im") {
        let claim = Claim::Answer(Count::ZERO);
        return ParsedClaim { claim, picture: None, end: verdict.end(), deviation: misspelt };
    }
    let halves = find_halves(problem, rest.clone());
    let picture: Picture = [0, 1].map(|side| {
        let cell =
            |Point { row, column }| halves.get(2 * row + side).map(|half| half.cells[column]);
        Grid::from_fn(problem.size(), |point| cell(point).unwrap_or(b'.'))
    });
    let (claim, mistakes) = match size_fault(&halves, problem.board) {
        Some(message) => (Claim::malformed(message), vec![misshapen_rows(&halves, problem.size())]),
        None => {
            let violations = violations::violations(problem.tiles, &picture);
            (
                violations::claim(&picture, &violations),
                violations.iter().map(|violation| violation.cells).collect(),
            )
        }
    };
    let end = halves.last().map_or(verdict.end(), |half| half.span.end);
    let deviation = misspelt.or_else(|| layout_deviation(rest.part(verdict.end()..end), &halves));
    let picture =
        (!halves.is_empty()).then(|| Arc::new(Drawn { problem, box_side, picture, mistakes }) as _);
    ParsedClaim { claim, picture, end, deviation }
}

/// The first place where `text` departs from the picture alone with one row per line.
fn layout_deviation(mut text: Tokens<'_>, halves: &[Half]) -> Option<(FormatDeviation, usize)> {
    halves.iter().enumerate().find_map(|(index, half)| {
        let is_new_line = text.at_line_end();
        let word = text.next()?;
        match word.span() {
            span if span.end <= half.span.start => Some((FormatDeviation::OtherText, word.at)),
            span if span != half.span => Some((FormatDeviation::Spelling, word.at)),
            _ => (is_new_line != index.is_multiple_of(2))
                .then_some((FormatDeviation::Layout, word.at)),
        }
    })
}

/// For each board, the rows that are missing or of the wrong length.
fn misshapen_rows(halves: &[Half], size: Size) -> [CellSet; 2] {
    [0, 1].map(|side| {
        let is_faulty = |point: &Point| {
            halves.get(2 * point.row + side).is_none_or(|half| half.length != size.columns)
        };
        size.points().filter(is_faulty).collect()
    })
}

fn size_fault(halves: &[Half], board: usize) -> Option<String> {
    let rows = halves.len() / 2;
    if rows != board && BOARDS.contains(&rows) && halves.iter().all(|half| half.length == rows) {
        return Some(format!(
            "the picture is {rows}×{rows}, and must be {board}×{board} unless you give --board {rows}"
        ));
    }
    if let Some(index) = halves.iter().position(|half| half.length != board) {
        let side = Side::BOTH[index % 2];
        let row = index / 2 + 1;
        let cells = counted(halves[index].length, "cell");
        return Some(format!("{side} board: row {row} has {cells}, and must have {board}"));
    }
    let rows = counted(rows, "row");
    match halves.len() {
        length if length == 2 * board => None,
        0 => Some(format!("POSSIBLE must be followed by a picture of {board} rows")),
        length if length % 2 == 1 => {
            Some(format!("the picture has {rows} and a half, and must have {board}"))
        }
        _ => Some(format!("the picture has {rows}, and must have {board}")),
    }
}
