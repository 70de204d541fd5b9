//! The list of puzzles, and telling which one a file is for.

use crate::input::{Diagnostic, ParseError, Source, Token, Tokens, framing};
use crate::puzzle::{InputFile, Puzzle};
use crate::search::SolveContext;
use crate::text::listed;
use super::domino::DominoPuzzle;
use super::statue::StatuePuzzle;
use super::two_tiling::TwoTilingPuzzle;

/// A file belongs to the first of these that it resembles.
pub const PUZZLES: [&dyn Puzzle; 3] = [&TwoTilingPuzzle, &StatuePuzzle, &DominoPuzzle];

pub fn puzzle_named(name: &str) -> Option<&'static dyn Puzzle> {
    PUZZLES.into_iter().find(|puzzle| puzzle.name() == name)
}

/// Fails if the text gives no case at all; a later fault is kept in `error`.
pub fn parse_input(
    source: Source,
    puzzle: Option<&'static dyn Puzzle>,
    context: &SolveContext,
) -> Result<InputFile, Diagnostic> {
    let locate = |fault: ParseError| Diagnostic::new(&source, fault);
    // An output given as input fails in many ways, and none of them says what happened.
    let refuse = |fault| locate(output_in_disguise(&source).unwrap_or(fault));
    source.ensure_text().map_err(locate)?;
    let mut tokens = body(&source);
    let puzzle = puzzle.map_or_else(|| recognise(&tokens), Ok).map_err(refuse)?;
    let (cases, outcome) = puzzle.parse(&source, &mut tokens, context);
    let (error, warning) = match outcome {
        Ok(()) => (None, framing::leftover(tokens)),
        Err(fault) => (Some(fault), None),
    };
    if cases.indices().is_empty()
        && let Some(fault) = error.clone().or(warning.clone())
    {
        return Err(refuse(fault));
    }
    let (error, warning) = (error.map(locate), warning.map(locate));
    Ok(InputFile { puzzle, source, cases, error, warning })
}

/// Whether `start`, the beginning of a file, is worth opening as an input.
pub fn resembles_an_input(start: &Source) -> bool {
    start.ensure_text().is_ok()
        && output_in_disguise(start).is_none()
        && recognise(&body(start)).is_ok()
}

fn body(source: &Source) -> Tokens<'_> {
    framing::body(source.tokens(), |line| PUZZLES.iter().any(|puzzle| puzzle.is_data(line.clone())))
}

fn output_in_disguise(source: &Source) -> Option<ParseError> {
    let is_verdict = |token: Token<'_>| PUZZLES.iter().any(|puzzle| puzzle.is_verdict(token));
    framing::output_in_disguise(source.tokens(), is_verdict)
}

fn recognise(start: &Tokens<'_>) -> Result<&'static dyn Puzzle, ParseError> {
    PUZZLES.into_iter().find(|puzzle| puzzle.resembles(start.clone())).ok_or_else(|| {
        let expected = format!("an input for one of {}", listed(PUZZLES.map(Puzzle::name)));
        // Every puzzle starts with a number, so that is not what is wrong.
        match start.clone().take(4).find(|token| !token.is_number()).or(start.peek()) {
            Some(token) => {
                let fault = token.unexpected(&expected);
                ParseError {
                    message: format!("{}; if it is one, name it with --puzzle", fault.message),
                    ..fault
                }
            }
            None => ParseError::new(0..0, format!("expected {expected}, but the file is empty")),
        }
    })
}
