//! What a puzzle provides as a whole: its formats and its generator.

use std::sync::Arc;

use super::case::{Case, Cases};
use super::claim::HeadingForm;
use super::draft::DraftFormat;
use super::map::{CaseMap, MapEntries, MapKey};
use super::random::Random;
use crate::input::{ParseError, Source, Token, Tokens, limits};
use crate::search::{Count, SolveContext, Stopped};

pub trait Puzzle: InputFormat + OutputFormat + DraftFormat + Generator + Sync {
    fn name(&self) -> &'static str;

    /// The side of the board, for a puzzle in which the user chooses that.
    fn board(&self) -> Option<usize> {
        None
    }

    /// The same puzzle on a board of this `side`, if it can have one.
    fn on_board(&self, _side: usize) -> Option<&'static dyn Puzzle> {
        None
    }

    /// The lines that a case's thumbnail needs.
    fn thumbnail_lines(&self) -> u16;

    /// Whether a case within the limits on input may take longer than anyone would wait.
    fn has_long_searches(&self) -> bool {
        true
    }

    /// The chart of a file's cases, if the puzzle has one.
    fn draw_map(&self, _entries: &MapEntries, _selected: Option<MapKey>) -> Option<CaseMap> {
        None
    }

    /// Whether [`Solutions::find_all`](super::Solutions::find_all) may refuse.
    fn find_all_may_refuse(&self) -> bool {
        false
    }
}

/// The cases before the first error, and that error.
pub type Parsed = (Box<dyn Cases>, Result<(), ParseError>);

pub trait InputFormat {
    /// Whether an input that starts so is meant for this puzzle, even if it is faulty.
    fn resembles(&self, start: Tokens<'_>) -> bool;

    /// Whether a line that starts so is data rather than a title, though it starts with no count.
    fn is_data(&self, _line: Tokens<'_>) -> bool {
        false
    }

    /// Reads the cases that are there to be read, and leaves `tokens` after the last.
    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, context: &SolveContext) -> Parsed;

    /// The most cases that the contest has in a file. With only one, no count comes before it.
    fn contest_cases(&self) -> usize;

    /// An input file of these cases, each as [`Print::input_text`](super::Print) writes it.
    fn join_cases(&self, cases: &[String]) -> String {
        format!("{}\n{}", cases.len(), cases.join("\n"))
    }
}

pub trait OutputFormat {
    /// The answer in a few words: `32 covers`, `IMPOSSIBLE`.
    fn describe(&self, answer: &Count) -> String;

    /// The same for the browser's lists, where it may say more than the contest asks for.
    fn summarise(&self, answer: &Count) -> String {
        self.describe(answer)
    }

    /// Says how what a program `gave` differs from the right `answer`.
    fn contradict(&self, gave: &str, answer: &Count) -> String {
        format!("expected {answer}, got {gave}")
    }

    /// How the contest's output introduces a case.
    fn heading(&self) -> HeadingForm;

    /// What stands in the contest's output for a case that met the search limit.
    fn undecided_output(&self, number: usize) -> String;

    /// The contest's output for a case, in a few words.
    fn output_summary(&self) -> &'static str;

    /// Whether `token` is a word that starts an answer, for a puzzle whose answers are not counts.
    fn is_answer_word(&self, _token: Token<'_>) -> bool {
        false
    }

    /// Whether an answer is a count and nothing more. The other defaults suit such a puzzle.
    fn has_counts(&self) -> bool {
        true
    }

    /// What an answer starts with, for a message.
    fn answer_name(&self) -> &'static str {
        "a count"
    }

    /// Takes the answer that starts `line`, with any more of it on that line, and returns its first word.
    fn take_answer<'a>(&self, line: &mut Tokens<'a>) -> Option<Token<'a>> {
        line.skip_space();
        let (at, text) = (line.span().start, line.rest());
        line.advance(usize::from(matches!(text, [b'+' | b'-', b'0'..=b'9', ..])));
        line.take_digits().map(|digits| Token { text: &text[..digits.end() - at], at })
    }

    /// Whether the contest's judge reads ASCII line by line, rather than comparing words.
    fn is_judged_by_line(&self) -> bool {
        false
    }
}

/// The cases of one input.
pub type Generated = Result<Vec<Arc<dyn Case>>, Stopped>;

pub trait Generator {
    /// The most cases that may be asked for.
    fn max_generated(&self, _options: GenerateOptions) -> usize {
        limits::CASES
    }

    /// The highest order, for a puzzle whose cases have one. Such cases can be made unique too.
    fn most_order(&self) -> Option<u8> {
        None
    }

    /// Random cases for one input, with those that break solutions among them.
    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated;

    /// Every case there is, for a puzzle with so few.
    fn every_case(&self) -> Option<Vec<Arc<dyn Case>>> {
        None
    }

    /// The inputs that `stress` tries, without end.
    fn stress_inputs<'a>(
        &'a self,
        options: StressOptions,
        random: Random,
        context: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a>;
}

#[derive(Clone, Copy, Debug, Default)]
pub struct GenerateOptions {
    pub cases: Option<usize>,
    pub size: InputSize,
    /// `None` for the contest's.
    pub order: Option<u8>,
    /// Only cases with exactly one solution.
    pub is_unique: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum InputSize {
    #[default]
    Small,
    /// At the contest's limits.
    Max,
}

/// In this many rounds, `stress` goes from tiny inputs to the contest's limits. Then it starts again.
pub const STRESS_CYCLE: usize = 200;

#[derive(Clone, Copy, Debug)]
pub struct StressOptions {
    /// `None` for inputs that grow.
    pub size: Option<InputSize>,
    pub order: Option<u8>,
    /// Only cases with no [caveat](super::Case::caveat).
    pub without_caveats: bool,
}
