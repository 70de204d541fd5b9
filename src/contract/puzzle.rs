//! What a puzzle provides as a whole.

use std::sync::Arc;

use super::case::Cases;
use super::changed_rule::{ChangedRules, Inference, Observed};
use super::draft::DraftFormat;
use super::generator::Generator;
use super::map::{CaseMap, MapEntries, MapKey};
use super::random::Random;
use super::spec::Spec;
use crate::grid::Size;
use crate::input::{ParseError, Source, Token, Tokens};
use crate::scene::Scene;
use crate::search::{Count, SolveContext, Stopped};
use crate::text::counted;

/// A puzzle. Each value holds the puzzle's options, so other code need not pass them around.
pub trait Puzzle: InputFormat + DraftFormat + Generator + Send + Sync {
    fn spec(&self) -> &Spec;

    /// The rules in a few lines, with a tiny solved case as its boards.
    fn rules(&self) -> Scene;

    /// The answer in a few words: `32 covers`, `IMPOSSIBLE`.
    fn describe(&self, answer: &Count) -> String {
        counted(answer, self.spec().solution_noun)
    }

    /// Like `describe`, for the browser, where it may say more than the contest asks for.
    fn summarise(&self, answer: &Count) -> String {
        self.describe(answer)
    }

    /// Says how what a program `gave` differs from the right `answer`.
    fn contradict(&self, gave: &str, answer: &Count) -> String {
        format!("expected {answer}, got {gave}")
    }

    /// Whether `token` is a word that starts an answer, for a puzzle whose answers are not counts.
    fn is_answer_word(&self, _token: Token<'_>) -> bool {
        false
    }

    /// Consumes the part of an answer that is at the start of `line`, and returns its first word.
    fn take_answer<'a>(&self, line: &mut Tokens<'a>) -> Option<Token<'a>> {
        line.skip_space();
        let at = line.span().start;
        let text = line.rest();
        line.advance(usize::from(matches!(text, [b'+' | b'-', b'0'..=b'9', ..])));
        line.take_digits().map(|digits| Token { text: &text[..digits.end() - at], at })
    }

    /// The mistakes that a test set is chosen to catch. A change here changes a seed's test set.
    fn common_mistakes(&self) -> ChangedRules;

    /// The other mistakes that `explain` knows.
    fn uncommon_mistakes(&self) -> ChangedRules;

    /// Infers a changed rule from a program's answers, for a family of rules too large to list.
    fn infer(
        &self,
        _answers: &[Observed<'_>],
        _: &mut Random,
        _: &SolveContext,
    ) -> Result<Inference, Stopped> {
        Ok(Inference::Nothing)
    }

    /// The current board size and its neighbours, if the user can choose the size.
    fn board(&self) -> Option<BoardChoice> {
        None
    }

    /// The chart of a file's cases, if the puzzle has one.
    fn draw_map(&self, _entries: &MapEntries, _selected: Option<MapKey>) -> Option<CaseMap> {
        None
    }
}

pub struct BoardChoice {
    pub size: Size,
    pub is_the_contests: bool,
    /// The same puzzle on the next larger board, if there is one.
    pub larger: Option<Arc<dyn Puzzle>>,
    pub smaller: Option<Arc<dyn Puzzle>>,
}

pub struct Parsed<C = Box<dyn Cases>> {
    /// The cases before the first error.
    pub cases: C,
    pub outcome: Result<(), ParseError>,
    pub warnings: Vec<ParseError>,
}

pub trait InputFormat {
    /// Whether an input that begins with `start` is meant for this puzzle, even if it is malformed.
    fn resembles(&self, start: Tokens<'_>) -> bool;

    /// Whether the first line of `text` is data rather than a title, although it is not a count.
    fn is_data(&self, _text: Tokens<'_>) -> bool {
        false
    }

    /// Parses as many cases as it can, and leaves `tokens` after the last.
    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, context: &SolveContext) -> Parsed;

    /// Counts the complete items (cases or pieces) in `rest`, the text after the last announced
    /// one, and returns their noun too. Not needed if `parse` accepts input without a count.
    fn count_unannounced(&self, _: &Source, _rest: Tokens<'_>) -> (usize, &'static str) {
        (0, "case")
    }

    /// An input file of these cases, each as [`Print::input_text`](super::Print) writes it.
    fn join_cases(&self, cases: &[String]) -> String {
        format!("{}\n{}", cases.len(), cases.join("\n"))
    }
}
