//! A parsed input file.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::case::{Case, Cases};
use super::outcome::UndecidedCase;
use super::traits::Puzzle;
use crate::input::{Diagnostic, ParseError, Source, Tokens, framing};
use crate::search::{Count, SolveContext, Stopped, Undecided};
use crate::text::counted;

pub struct InputFile {
    pub puzzle: &'static dyn Puzzle,
    pub source: Source,
    pub cases: Box<dyn Cases>,
    /// What ended the reading early. The cases before it are sound.
    pub error: Option<Diagnostic>,
    pub warning: Option<Diagnostic>,
}

impl InputFile {
    /// A file of generated cases.
    pub fn from_cases(puzzle: &'static dyn Puzzle, cases: Vec<Arc<dyn Case>>) -> Self {
        let texts = Vec::from_iter(cases.iter().map(|case| case.input_text()));
        let source = Source::new("the generated input", puzzle.join_cases(&texts));
        Self { puzzle, source, cases: Box::new(cases), error: None, warning: None }
    }

    /// The file, if all of it could be read.
    pub fn whole(mut self) -> Result<Self, Diagnostic> {
        self.error.take().map_or(Ok(self), Err)
    }

    pub fn len(&self) -> usize {
        self.cases.len()
    }

    pub fn case(&self, index: usize) -> &dyn Case {
        self.cases.case(index)
    }

    /// The right answer of every case.
    pub fn solve(&self, context: &SolveContext) -> Result<RightAnswers, Stopped> {
        self.solve_unproven(None, |_| None, context)
    }

    /// The same for the case at `only`, if given, and with no search where an answer is `proven`.
    pub fn solve_unproven(
        &self,
        only: Option<usize>,
        proven: impl Fn(usize) -> Option<Count> + Sync,
        context: &SolveContext,
    ) -> Result<RightAnswers, Stopped> {
        let cases = only.map_or(0..self.len(), |index| index..index + 1);
        let answer = |index| {
            if let Some(answer) = proven(index) {
                return Ok(Ok(answer));
            }
            let answer = context.within_limit(|context| self.case(index).answer(context))?;
            Ok(answer.or_else(|why| why.found().ok_or(why)))
        };
        let blocks = context
            .map_blocks(cases.clone(), |block| block.map(answer).collect::<Result<Vec<_>, _>>())?;
        Ok(RightAnswers {
            first: cases.start,
            counts: blocks.concat(),
            is_whole_file: only.is_none(),
        })
    }

    /// What to give a program: the file itself if its lines are the contest's, and otherwise the
    /// same cases written cleanly.
    pub fn for_a_program(&self) -> Cow<'_, [u8]> {
        fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(|&byte| byte == b'\n')
                .map(<[u8]>::trim_ascii_end)
                .filter(|line| !line.is_empty())
        }
        let cases: Vec<String> =
            (0..self.len()).map(|index| self.case(index).input_text()).collect();
        let (given, clean) = (&self.source.text()[..], self.puzzle.join_cases(&cases).into_bytes());
        if !given.contains(&b'\r') && lines(given).eq(lines(&clean)) {
            given.into()
        } else {
            clean.into()
        }
    }

    /// One case as an input file of its own.
    pub fn extract(&self, index: usize) -> String {
        self.puzzle.join_cases(&[self.case(index).input_text()])
    }
}

impl fmt::Debug for InputFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} ({})", self.source.name(), counted(self.len(), "case"))
    }
}

/// Reads the `announced` number of cases into `cases`, or says that there are fewer.
pub fn read_announced<C>(
    announced: usize,
    tokens: &mut Tokens<'_>,
    cases: &mut Vec<C>,
    mut read: impl FnMut(&mut Tokens<'_>) -> Result<C, ParseError>,
) -> Result<(), ParseError> {
    while cases.len() < announced {
        let before = tokens.clone();
        cases.push(read(tokens).map_err(|error| {
            let (number, total) = (cases.len() + 1, counted(announced, "case"));
            let ran_out = before.part(error.span.start..before.span().end).all(framing::is_closing);
            if before.clone().all(framing::is_closing) {
                let found = cases.len();
                let message = format!(
                    "fewer cases than announced: expected {total}, but the file ends after {found}"
                );
                ParseError { message, ..error }
            } else if ran_out {
                error.within(format_args!("case {number} of the announced {total}"))
            } else {
                error.within(format_args!("case {number}"))
            }
        })?);
    }
    Ok(())
}

/// What outputs are judged by. Any figure will do for that, so an area need not be the smallest.
#[derive(Clone, Debug)]
pub struct RightAnswers {
    /// The index of the first case.
    pub first: usize,
    pub counts: Vec<Result<Count, Undecided>>,
    pub is_whole_file: bool,
}

impl RightAnswers {
    pub fn undecided(&self) -> impl Iterator<Item = UndecidedCase> {
        let cases = self.counts.iter().zip(self.first..);
        cases.filter_map(|(answer, index)| {
            Some(UndecidedCase { index, why: *answer.as_ref().err()? })
        })
    }
}
