//! A parsed input file.

use std::borrow::Cow;
use std::fmt;
use std::sync::Arc;

use super::answer::Answer;
use super::case::{Case, Cases};
use super::claim::HeadingForm;
use super::outcome::Outcome;
use super::puzzle::Puzzle;
use crate::input::{Diagnostic, Source};
use crate::search::{SolveContext, Stopped, Undecided};
use crate::text::{counted, push_number};

pub struct InputFile {
    pub puzzle: Arc<dyn Puzzle>,
    pub source: Source,
    pub cases: Box<dyn Cases>,
    /// The error that stopped parsing early. The cases before it are valid.
    pub error: Option<Diagnostic>,
    pub warnings: Vec<Diagnostic>,
}

impl InputFile {
    /// A file of generated cases.
    pub fn from_cases(puzzle: Arc<dyn Puzzle>, cases: Vec<Arc<dyn Case>>) -> Self {
        let texts: Vec<_> = cases.iter().map(|case| case.input_text()).collect();
        let source = Source::new("the generated input", puzzle.join_cases(&texts));
        Self::with_source(puzzle, cases, source)
    }

    /// A file whose `source` is already known to hold exactly these `cases`.
    pub fn with_source(puzzle: Arc<dyn Puzzle>, cases: Vec<Arc<dyn Case>>, source: Source) -> Self {
        Self { puzzle, source, cases: Box::new(cases), error: None, warnings: Vec::new() }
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

    /// Searches a case for its answer alone, until the search limit.
    #[inline]
    pub fn answer(&self, index: usize, context: &SolveContext) -> Result<Answer, Stopped> {
        let count = context.search_case(index, |context| self.case(index).count(context))?;
        Ok(count.map_or_else(Answer::Undecided, Answer::Exact))
    }

    /// Searches a case for its answer and its solutions, until the search limit.
    pub fn outcome(&self, index: usize, context: &SolveContext) -> Result<Outcome, Stopped> {
        let outcome = context.search_case(index, |context| self.case(index).outcome(context))?;
        Ok(outcome.unwrap_or_else(|why| self.undecided_outcome(index, why)))
    }

    /// The outcome of a search that reached its time limit, with its best solution if it has one.
    pub fn undecided_outcome(&self, index: usize, why: Undecided) -> Outcome {
        Outcome::Undecided(why, why.found().and_then(|_| self.case(index).draw_best_known()))
    }

    /// Appends the contest's output for a case that has been searched.
    pub fn write_output(
        &self,
        index: usize,
        answer: &Answer,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        let heading = self.puzzle.spec().output.heading;
        if heading != HeadingForm::None {
            out.extend(b"Case #");
            push_number(out, index as u64 + 1);
            out.extend(if heading == HeadingForm::Colon { &b": "[..] } else { b"\n" });
        }
        match answer.exact() {
            Some(count) => self.case(index).write_answer(count, context, out)?,
            None => out.extend(b"UNDECIDED\n"),
        }
        Ok(())
    }

    /// The input to feed a program: the original text if its lines are in the contest's format, and
    /// otherwise the same cases rewritten in that format.
    pub fn for_a_program(&self) -> Cow<'_, [u8]> {
        fn lines(text: &[u8]) -> impl Iterator<Item = &[u8]> {
            text.split(|&byte| byte == b'\n')
                .map(<[u8]>::trim_ascii_end)
                .filter(|line| !line.is_empty())
        }
        let cases: Vec<String> =
            (0..self.len()).map(|index| self.case(index).input_text()).collect();
        let given = &self.source.text()[..];
        let clean = self.puzzle.join_cases(&cases).into_bytes();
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
