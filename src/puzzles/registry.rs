//! The list of puzzles, and telling which one a file is for.

use super::domino::DominoPuzzle;
use super::statue::StatuePuzzle;
use super::two_tiling::TwoTilingPuzzle;
use crate::input::{Diagnostic, ParseError, Source, Token, Tokens, framing};
use crate::puzzle::{InputFile, Puzzle};
use crate::search::SolveContext;
use crate::text::listed;

/// A file belongs to the first of these that it resembles.
pub const PUZZLES: [&dyn Puzzle; 3] = [&TwoTilingPuzzle::CONTEST, &StatuePuzzle, &DominoPuzzle];

pub fn puzzle_named(name: &str) -> Option<&'static dyn Puzzle> {
    PUZZLES.into_iter().find(|puzzle| puzzle.name() == name)
}

/// What the user says about inputs, beyond what is in them.
#[derive(Clone, Copy, Default)]
pub struct InputOptions {
    /// `None` to tell it from the content.
    pub puzzle: Option<&'static dyn Puzzle>,
    pub board: Option<usize>,
}

impl InputOptions {
    pub fn of(puzzle: &'static dyn Puzzle) -> Self {
        Self { puzzle: Some(puzzle), board: None }
    }

    /// `puzzle` on the chosen board, if it has a choice.
    pub fn applied_to(self, puzzle: &'static dyn Puzzle) -> &'static dyn Puzzle {
        self.board.and_then(|side| puzzle.on_board(side)).unwrap_or(puzzle)
    }
}

/// Fails if the text gives no case at all; a later error is kept with the cases before it.
pub fn parse_input(
    source: Source,
    options: InputOptions,
    context: &SolveContext,
) -> Result<InputFile, Diagnostic> {
    source.ensure_text().map_err(|error| source.diagnose(error))?;
    let mut tokens = body(&source);
    let all = tokens.clone();
    // A byte in another encoding, up to the end of the failing line, is the likeliest cause.
    let explain = |error: ParseError| {
        let line = all.part(error.span.start..all.span().end.max(error.span.start)).line();
        let span = all.span().start..line.map_or(all.span().end, |line| line.span().end);
        source.diagnose(source.malformed_byte(span).unwrap_or(error))
    };
    // An output given as input fails in many ways, and none of them says what happened.
    let refuse = |error| explain(output_in_disguise(&source).unwrap_or(error));
    let puzzle = options.puzzle.map_or_else(|| recognise(&tokens), Ok).map_err(refuse)?;
    let puzzle = options.applied_to(puzzle);
    let (cases, parsed) = puzzle.parse(&source, &mut tokens, context);
    let warning = parsed.is_ok().then(|| framing::leftover(tokens)).flatten();
    if cases.len() == 0
        && let Some(error) = parsed.clone().err().or(warning.clone())
    {
        return Err(refuse(error));
    }
    let (error, warning) =
        (parsed.err().map(explain), warning.map(|warning| source.diagnose(warning)));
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
    let is_answer_word =
        |token: Token<'_>| PUZZLES.iter().any(|puzzle| puzzle.is_answer_word(token));
    framing::output_in_disguise(source.tokens(), is_answer_word)
}

fn recognise(start: &Tokens<'_>) -> Result<&'static dyn Puzzle, ParseError> {
    PUZZLES.into_iter().find(|puzzle| puzzle.resembles(start.clone())).ok_or_else(|| {
        let expected = format!("an input for one of {}", listed(PUZZLES.map(Puzzle::name)));
        // Every puzzle starts with a number, so that is not what is wrong.
        match start.clone().take(4).find(|token| !token.is_number()).or(start.peek()) {
            Some(token) => {
                let error = token.unexpected(&expected);
                ParseError {
                    message: format!("{}; if it is one, name it with --puzzle", error.message),
                    ..error
                }
            }
            None => ParseError::new(0..0, format!("expected {expected}, but the file is empty")),
        }
    })
}
