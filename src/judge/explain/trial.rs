//! Running the program on cases of our choice, and judging what it prints.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::evidence::Observation;
use super::failure::{FailedFile, Symptom};
use super::spacing::Spacing;
use crate::contract::{Case, InputFile, Puzzle};
use crate::input::Source;
use crate::judge::assessment::Answers;
use crate::judge::reader::Strictness;
use crate::judge::run::{Ending, Executable, RunMode};
use crate::judge::submission::Submission;
use crate::judge::verdict::Judgement;
use crate::puzzles::Puzzles;
use crate::search::SolveContext;

/// A run costs 1 unit of budget, plus 1 for each block of this many input bytes.
const BYTES_PER_UNIT: usize = 250_000;
const TIMEOUT_COST: usize = 150;
const OTHER_LIMIT_COST: usize = 25;

pub type SharedCases = Vec<Arc<dyn Case>>;

pub struct Tester<'a> {
    pub puzzle: Arc<dyn Puzzle>,
    pub program: &'a Executable,
    pub strictness: Strictness,
    pub context: &'a SolveContext,
    /// The spacing of the user's file, so that the program can read the new inputs too.
    pub spacing: Spacing,
    /// Called with the number of runs so far.
    pub progress: &'a dyn Fn(usize),
    /// The limit for the next run. It differs from the user's only while explaining a timeout.
    pub timeout: Cell<Duration>,
    pub runs: Cell<usize>,
    /// What the runs so far have cost.
    pub cost: Cell<usize>,
}

/// One run of the program, judged.
#[derive(Clone)]
pub struct Trial {
    pub cases: SharedCases,
    pub file: Arc<InputFile>,
    pub submission: Arc<Submission>,
    pub failures: Vec<Judgement>,
    pub observations: Vec<Observation>,
}

impl Trial {
    pub fn has_passed(&self) -> bool {
        self.failures.is_empty() && !self.submission.has_run_failed()
    }

    /// The run's duration. `None` if it timed out.
    pub fn time(&self) -> Option<Duration> {
        let run = self.submission.run.as_ref()?;
        (run.ending != Ending::TimedOut).then_some(run.elapsed)
    }

    /// Whether the run crashed, or exceeded the memory or output limit.
    pub fn failed_before_timeout(&self) -> bool {
        self.submission.has_run_failed() && self.time().is_some()
    }

    /// The first failure with this `symptom`.
    pub fn failure(&self, symptom: Symptom) -> Option<FailedFile> {
        let of_the_run = self.failures.is_empty().then_some(None);
        let mut failures = self.failures.iter().map(Some).chain(of_the_run);
        let failure =
            failures.find(|&failure| Symptom::of(&self.submission, failure) == Some(symptom))?;
        FailedFile::new(self.file.clone(), self.submission.clone(), failure.cloned())
    }
}

impl Tester<'_> {
    pub fn run(&self, cases: &[Arc<dyn Case>]) -> Result<Trial> {
        self.run_text(cases, self.spacing.write(&*self.puzzle, cases).into_bytes())
    }

    /// Runs the program on `text`, which must be an input with these `cases`.
    pub fn run_text(&self, cases: &[Arc<dyn Case>], text: Vec<u8>) -> Result<Trial> {
        self.runs.update(|runs| runs + 1);
        (self.progress)(self.runs.get());
        let file = self.file_of(cases, text);
        let cancel = &self.context.cancel;
        let ran = self.program.run(&file, RunMode::OwnBytes, self.timeout.get(), cancel)?;
        let cost = match ran.0.ending {
            Ending::TimedOut => TIMEOUT_COST,
            Ending::OutOfMemory | Ending::Flooded => OTHER_LIMIT_COST,
            Ending::Finished | Ending::Crashed(_) => 1,
        };
        self.cost.update(|total| total + cost + file.source.text().len() / BYTES_PER_UNIT);

        let submission = Arc::new(Submission::of_run(&file, ran, self.strictness));
        let mut answers = Answers::new(&file, None);
        let failures = answers.assess(&file, &submission, self.context)?.failures().collect();
        let observations = answers
            .known()
            .filter_map(|(index, answer)| Observation::new(&file, &submission, index, answer))
            .collect();
        Ok(Trial { cases: cases.to_vec(), file, submission, failures, observations })
    }

    /// The user's failed run as a trial. `cases` are those of its input.
    pub fn given(&self, failed: &FailedFile, cases: SharedCases) -> Trial {
        Trial {
            file: self.file_of(&cases, self.program.given(&failed.file).into_owned()),
            cases,
            submission: failed.submission.clone(),
            failures: failed.failure.iter().cloned().collect(),
            // The evidence has these already.
            observations: Vec::new(),
        }
    }

    pub fn file_of(&self, cases: &[Arc<dyn Case>], text: Vec<u8>) -> Arc<InputFile> {
        let source = Source::new("the smallest input", text);
        Arc::new(InputFile::with_source(self.puzzle.clone(), cases.to_vec(), source))
    }

    /// Returns a closure that is true until further runs have used up `cost`.
    pub fn budget(&self, cost: usize) -> impl Fn() -> bool {
        let limit = self.cost.get() + cost;
        move || self.cost.get() < limit
    }
}

/// Parses `source` again to get separately owned cases, which an `InputFile` does not lend.
pub fn cases_in(
    source: Source,
    puzzle: &Arc<dyn Puzzle>,
    context: &SolveContext,
) -> Result<SharedCases> {
    Ok(Puzzles::only(puzzle).parse(source, context)?.cases.into_shared())
}

pub fn picked(cases: &[Arc<dyn Case>], indices: &[usize]) -> SharedCases {
    indices.iter().map(|&index| cases[index].clone()).collect()
}
