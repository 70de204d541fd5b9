//! What every puzzle provides. The rest of the program knows puzzles through these traits alone.

use std::ops::Range;

use serde_json::Value;

use super::claim::{HeadingForm, ParsedClaim, read_count};
use super::random::Random;
use crate::input::{ParseError, Source, Token, Tokens, limits};
use crate::scene::Animation;
use crate::search::{SolveContext, Stopped};

/// The number that a case comes to, such as a count or an area. Zero means no solution.
pub type Answer = u64;

/// A puzzle's file formats and its generator.
pub trait Puzzle: Sync {
    fn name(&self) -> &'static str;

    /// Whether an input that starts so is meant for this puzzle, even if it is faulty.
    fn resembles(&self, start: Tokens<'_>) -> bool;

    /// Whether a line that starts so is this puzzle's data rather than a title, though it does not
    /// start with a count.
    fn is_data(&self, _line: Tokens<'_>) -> bool {
        false
    }

    /// Reads the cases that are there to be read, and leaves `tokens` after the last.
    fn parse(&self, source: &Source, tokens: &mut Tokens<'_>, context: &SolveContext) -> Parsed;

    /// An input file with these cases, each as [`Case::text`] writes it.
    fn compose(&self, cases: &[String]) -> String {
        format!("{}\n{}", cases.len(), cases.join("\n"))
    }

    /// How the contest's output introduces a case.
    fn heading(&self) -> HeadingForm;

    /// The contest's output for a case, in a few words.
    fn output_format(&self) -> &'static str;

    /// Whether `token` is a word that starts an answer, for a puzzle whose answers are not counts.
    fn is_verdict(&self, _token: Token<'_>) -> bool {
        false
    }

    /// Whether a program's answer could start with `token`.
    fn opens_answer(&self, token: Token<'_>) -> bool {
        token.is_integer()
    }

    /// Whether [`Solutions::reach_all`] may refuse.
    fn lists_may_be_endless(&self) -> bool {
        false
    }

    /// The most that a [`GenerateOptions`] may ask for.
    fn most_generated(&self) -> usize {
        limits::CASES
    }

    /// Random cases for one input, with those that break solutions among them.
    fn generate(
        &self,
        options: GenerateOptions,
        random: &mut Random,
        context: &SolveContext,
    ) -> Generated;

    /// Every case there is, for a puzzle with so few.
    fn every_case(&self) -> Option<Vec<String>> {
        None
    }

    /// The inputs that `stress` tries, without end.
    fn rounds<'a>(
        &'a self,
        size: InputSize,
        mut random: Random,
        context: &'a SolveContext,
    ) -> Box<dyn Iterator<Item = Generated> + 'a> {
        let options = GenerateOptions { cases: None, size };
        Box::new(std::iter::repeat_with(move || self.generate(options, &mut random, context)))
    }
}

/// The cases before the first fault, and that fault.
pub type Parsed = (Box<dyn Cases>, Result<(), ParseError>);

pub type Generated = Result<Vec<String>, Stopped>;

#[derive(Clone, Copy, Debug)]
pub struct GenerateOptions {
    pub cases: Option<usize>,
    pub size: InputSize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum InputSize {
    /// Small enough to check by eye
    Small,
    /// At the contest's limits
    Max,
}

/// One question of a puzzle.
pub trait Case: Send + Sync {
    fn solve(&self, context: &SolveContext) -> Result<Answer, Stopped>;

    /// A few words for a list: `32 covers`, `IMPOSSIBLE`.
    fn describe(&self, answer: Answer) -> String;

    /// The fields that state `answer` in JSON.
    fn answer_json(&self, answer: Answer) -> Value {
        serde_json::json!({ "count": answer })
    }

    /// Solves the case and appends the contest's output for it.
    fn write_output(
        &self,
        number: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped>;

    /// The case in the contest's input format.
    fn text(&self) -> String;

    /// The case as given.
    fn draw_input(&self) -> Animation;

    /// Solves the case and keeps what backs the answer.
    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped>;

    /// Solves the case and records how.
    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped>;

    /// Reads a program's answer from the start of `section`, by the rules alone.
    fn read_claim(&self, section: Tokens<'_>) -> ParsedClaim {
        read_count(section)
    }

    /// The picture that a program drew in `section`, with its mistakes marked.
    fn draw_output(&self, _section: Tokens<'_>) -> Option<Animation> {
        None
    }

    /// Says how the answer that a program `gave` differs from the `truth`.
    fn contradict(&self, gave: &str, truth: Answer) -> String {
        format!("expected {truth}, got {gave}")
    }

    /// Valid cases a little simpler than this one, boldest first.
    fn simpler(&self, _engine: &SolveContext) -> Box<dyn Iterator<Item = String> + '_> {
        Box::new(std::iter::empty())
    }
}

/// A file's cases, stored side by side rather than boxed one by one.
pub trait Cases: Send + Sync {
    fn indices(&self) -> Range<usize>;
    fn case(&self, index: usize) -> &dyn Case;
}

impl<C: Case> Cases for Vec<C> {
    fn indices(&self) -> Range<usize> {
        0..self.len()
    }

    fn case(&self, index: usize) -> &dyn Case {
        &self[index]
    }
}

pub enum Outcome {
    Solved(Answer, Box<dyn Solutions>),
    /// Why there is no solution, as a clause.
    Unsolvable(String),
}

impl Outcome {
    pub fn answer(&self) -> Answer {
        match self {
            Self::Solved(answer, _) => *answer,
            Self::Unsolvable(_) => 0,
        }
    }
}

/// A case's solutions, in a fixed order. There is at least one.
pub trait Solutions: Send {
    /// Searches until `wanted` solutions are known, or all are.
    fn reach(&mut self, wanted: u64, context: &SolveContext) -> Result<ListLength, Stopped>;

    /// Finds every solution and counts them, or says why that is of no use.
    fn reach_all(&mut self, context: &SolveContext) -> Result<Result<u64, String>, Stopped> {
        Ok(Ok(self.reach(u64::MAX, context)?.known))
    }

    /// A known solution, laid piece by piece. It may mark what differs from the one shown `before`.
    fn animation(
        &mut self,
        index: u64,
        before: Option<u64>,
        context: &SolveContext,
    ) -> Result<Animation, Stopped>;

    fn json(&mut self, index: u64, context: &SolveContext) -> Result<Value, Stopped>;
}

/// How many solutions are known, and whether there may be more.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ListLength {
    pub known: u64,
    pub more: bool,
}
