//! The list of puzzles, and telling which one a file is for.

use std::iter;
use std::sync::Arc;

use super::domino::{DominoOptions, DominoPuzzle};
use super::statue::{StatueOptions, StatuePuzzle};
use super::two_tiling::{TwoTilingOptions, TwoTilingPuzzle};
use crate::contract::{InputFile, Parsed, Puzzle};
use crate::input::{Diagnostic, ParseError, Source, Token, Tokens, framing};
use crate::search::SolveContext;
use crate::text::{counted, listed};

const MAX_WARNINGS: usize = 5;
/// A text with more title lines than this, and prose after its data, is not taken for an input.
const MAX_USUAL_TITLES: usize = 8;

/// Each puzzle's own options. The defaults are the contests'.
#[derive(Clone, Copy, Default)]
pub struct PuzzleOptions {
    pub two_tiling: TwoTilingOptions,
    pub statue: StatueOptions,
    pub domino: DominoOptions,
}

/// Every puzzle, with its options set.
#[derive(Clone)]
pub struct Puzzles {
    /// A file belongs to the first of these that it resembles.
    all: Vec<Arc<dyn Puzzle>>,
    /// The name of the puzzle that every file is read as, whatever it resembles.
    forced: Option<&'static str>,
}

impl Default for Puzzles {
    fn default() -> Self {
        Self::new(PuzzleOptions::default())
    }
}

impl Puzzles {
    pub fn new(options: PuzzleOptions) -> Self {
        let all: Vec<Arc<dyn Puzzle>> = vec![
            Arc::new(TwoTilingPuzzle::new(options.two_tiling)),
            Arc::new(StatuePuzzle { options: options.statue }),
            Arc::new(DominoPuzzle { options: options.domino }),
        ];
        Self { all, forced: None }
    }

    /// A registry that reads every file as `puzzle`.
    pub fn only(puzzle: &Arc<dyn Puzzle>) -> Self {
        Self::default().replacing(puzzle).forcing(Some(puzzle.spec().name))
    }

    pub fn forcing(self, name: Option<&'static str>) -> Self {
        Self { forced: name, ..self }
    }

    /// Replaces the puzzle that has the same name as `puzzle`.
    pub fn replacing(mut self, puzzle: &Arc<dyn Puzzle>) -> Self {
        for own in &mut self.all {
            if own.spec().name == puzzle.spec().name {
                *own = puzzle.clone();
            }
        }
        self
    }

    pub fn names(&self) -> Vec<&'static str> {
        self.all.iter().map(|puzzle| puzzle.spec().name).collect()
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &dyn Puzzle> {
        self.all.iter().map(|puzzle| &**puzzle)
    }

    pub fn by_name(&self, name: &str) -> Option<&Arc<dyn Puzzle>> {
        self.all.iter().find(|puzzle| puzzle.spec().name == name)
    }

    /// Fails if the text gives no case at all; a later error is kept with the cases before it.
    pub fn parse(&self, source: Source, context: &SolveContext) -> Result<InputFile, Diagnostic> {
        source.ensure_text().map_err(|error| source.diagnose(error))?;
        let (titles, mut tokens) = self.titles_and_body(&source);
        let all = tokens.clone();
        // A byte in another encoding, up to the end of the failing line, is the likeliest cause.
        let explain = |error: ParseError| {
            let line = all.part(error.span.start..all.span().end.max(error.span.start)).line();
            let span = all.span().start..line.map_or(all.span().end, |line| line.span().end);
            source.diagnose(source.malformed_byte(span).unwrap_or(error))
        };
        // An output given as input causes misleading parse errors, so check for that first.
        let refuse = |error| explain(self.output_in_disguise(&source).unwrap_or(error));
        let puzzle = self.recognise(&tokens).map_err(refuse)?.clone();
        let Parsed { cases, outcome, warnings } = puzzle.parse(&source, &mut tokens, context);
        let leftover = framing::leftover(tokens.clone()).filter(|_| outcome.is_ok()).map(|word| {
            ParseError::new(word.span(), describe_leftover(&*puzzle, &source, tokens, context))
        });
        if cases.len() == 0
            && let Some(error) = outcome.clone().err().or(leftover.clone())
        {
            return Err(refuse(error));
        }
        let error = outcome.err().map(explain);
        let about_titles = titles.lines().filter_map(|line| framing::title_warning(&line));
        let mut warnings = first_few(about_titles.chain(warnings).collect());
        warnings.extend(leftover);
        let warnings = warnings.into_iter().map(|warning| source.diagnose(warning)).collect();
        Ok(InputFile { puzzle, source, cases, error, warnings })
    }

    /// Whether `start`, the beginning of a file, is worth opening as an input.
    pub fn resembles_an_input(&self, start: &Source) -> bool {
        if start.ensure_text().is_err() || self.resembles_an_output(start) {
            return false;
        }
        let (mut titles, body) = self.titles_and_body(start);
        let titles = iter::from_fn(|| framing::line_or_comment(&mut titles));
        let is_word = |token: &Token<'_>| token.text.iter().any(u8::is_ascii_alphabetic);
        let has_more_prose = || body.clone().lines().any(|line| line.filter(is_word).count() > 1);
        self.recognise(&body).is_ok() && (titles.count() <= MAX_USUAL_TITLES || !has_more_prose())
    }

    pub fn resembles_an_output(&self, start: &Source) -> bool {
        self.output_in_disguise(start).is_some()
    }

    pub(super) fn titles_and_body<'a>(&self, source: &'a Source) -> (Tokens<'a>, Tokens<'a>) {
        let is_data = |text: Tokens<'_>| self.all.iter().any(|puzzle| puzzle.is_data(text.clone()));
        framing::titles_and_body(source.tokens(), is_data)
    }

    fn output_in_disguise(&self, source: &Source) -> Option<ParseError> {
        let is_answer_word =
            |token: Token<'_>| self.all.iter().any(|puzzle| puzzle.is_answer_word(token));
        framing::output_in_disguise(source.tokens(), is_answer_word)
    }

    fn recognise(&self, start: &Tokens<'_>) -> Result<&Arc<dyn Puzzle>, ParseError> {
        let forced = self.forced.and_then(|name| self.by_name(name));
        let resembled = || self.all.iter().find(|puzzle| puzzle.resembles(start.clone()));
        if let Some(puzzle) = forced.or_else(resembled) {
            return Ok(puzzle);
        }
        let expected = format!("an input for one of {}", listed(self.names()));
        // Every puzzle starts with a number, so that is not what is wrong.
        let Some(token) = start.clone().take(4).find(|token| !token.is_number()).or(start.peek())
        else {
            return Err(ParseError::new(
                0..0,
                format!("expected {expected}, but the file is empty"),
            ));
        };
        let error = token.unexpected(&expected);
        let message = format!("{}; if it is one, name it with --puzzle", error.message);
        Err(ParseError { message, ..error })
    }
}

/// The warning that `rest` is ignored, with how many complete items it holds: cases of further
/// inputs, as in concatenated files, or else items beyond the announced count.
fn describe_leftover(
    puzzle: &dyn Puzzle,
    source: &Source,
    rest: Tokens<'_>,
    context: &SolveContext,
) -> String {
    let mut unread = rest.clone();
    let mut cases = 0;
    while unread.peek().is_some() {
        let parsed = puzzle.parse(source, &mut unread, context);
        cases += parsed.cases.len();
        if parsed.outcome.is_err() || parsed.cases.len() == 0 {
            break;
        }
    }
    let (count, noun) =
        if cases > 0 { (cases, "case") } else { puzzle.count_unannounced(source, rest) };
    let message = "the text left over after the last case is ignored";
    match count {
        0 => message.to_owned(),
        _ => format!("{message}, though it holds {}", counted(count, &format!("more {noun}"))),
    }
}

/// Keeps the first few warnings, and replaces the rest with one that counts them.
fn first_few(mut warnings: Vec<ParseError>) -> Vec<ParseError> {
    if warnings.len() > MAX_WARNINGS + 1 {
        let rest = warnings.split_off(MAX_WARNINGS);
        let message = format!("from here on, {} not shown", counted(rest.len(), "more warning"));
        warnings.push(ParseError::new(rest[0].span.clone(), message));
    }
    warnings
}
