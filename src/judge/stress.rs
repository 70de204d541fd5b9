//! Trying a program on generated cases, and shrinking a failure.

use std::iter;
use std::ops::Range;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::Result;

use super::assessment::Answers;
use super::file_verdict::FileVerdict;
use super::reader::Strictness;
use super::run::{Ending, Executable, RunReport};
use super::submission::Submission;
use super::verdict::{Judgement, Verdict};
use crate::contract::{Case, InputFile, MistakeKind, Puzzle};
use crate::search::SolveContext;

/// Shrinking starts no run after this long, which matters when each run ends in a time-out.
const SHRINKING_TIME: Duration = Duration::from_secs(45);

pub struct Tester<'a> {
    pub puzzle: Arc<dyn Puzzle>,
    pub program: &'a Executable,
    pub strictness: Strictness,
    pub context: &'a SolveContext,
}

/// One run of the program, judged.
pub struct Trial {
    pub cases: Vec<Arc<dyn Case>>,
    pub file: Arc<InputFile>,
    pub submission: Submission,
    pub verdict: FileVerdict,
    /// The failed cases, wrong ones first.
    pub failures: Vec<Judgement>,
    /// The indices of the cases with these verdicts, in order.
    pub right: Vec<usize>,
    pub wrong: Vec<usize>,
}

/// What must stay the same while a failure shrinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Failure {
    Run(Ending),
    Case(MistakeKind),
}

impl Trial {
    pub fn run(&self) -> &RunReport {
        self.submission.run.as_ref().expect("a trial's output comes from a run")
    }

    pub fn failure(&self) -> Option<Failure> {
        match self.run().ending {
            Ending::Finished => self.failures.first()?.kind.map(Failure::Case),
            ending => Some(Failure::Run(ending)),
        }
    }

    pub fn caveat(&self) -> Option<String> {
        self.cases.iter().find_map(|case| case.caveat())
    }

    /// The case most likely to blame.
    pub fn suspect(&self) -> usize {
        let number = self.failures.first().map_or(1, |failure| failure.number);
        number.clamp(1, self.cases.len() as u64) as usize - 1
    }
}

impl Tester<'_> {
    pub fn trial(&self, cases: Vec<Arc<dyn Case>>) -> Result<Trial> {
        let file = Arc::new(InputFile::from_cases(self.puzzle.clone(), cases.clone()));
        let submission =
            Submission::of_program(&file, self.program, self.strictness, &self.context.cancel)?;
        let mut answers = Answers::new(&file, None);
        let assessment = answers.assess(&file, &submission, self.context)?;
        let verdict = assessment.verdict();
        let right = assessment.cases_with(Verdict::Ok);
        let wrong = assessment.cases_with(Verdict::Wrong);
        let mut failures = Vec::from_iter(assessment.failures());
        failures.sort_by_key(|failure| failure.verdict != Verdict::Wrong);
        // Shrinking a case may solve it again, with no limit.
        if let Some(case) = answers.undecided().next() {
            return Err(case.into());
        }
        Ok(Trial { cases, file, submission, verdict, failures, right, wrong })
    }

    /// The smallest trial found that fails as `trial` does. `progress` hears of each smaller one.
    pub fn shrink(&self, mut trial: Trial, mut progress: impl FnMut(&Trial)) -> Result<Trial> {
        let failure = trial.failure();
        let deadline = Instant::now() + SHRINKING_TIME;
        loop {
            progress(&trial);
            // A counter-example that every statement allows stays one.
            let has_caveat = trial.caveat().is_some();
            let mut smaller = None;
            let heaviest = weight(&trial.cases);
            for cases in self.candidates(&trial).take_while(|_| Instant::now() < deadline) {
                if weight(&cases) < heaviest
                    && (has_caveat || cases.iter().all(|case| case.caveat().is_none()))
                    && let attempt = self.trial(cases)?
                    && attempt.failure() == failure
                {
                    smaller = Some(attempt);
                    break;
                }
            }
            match smaller {
                Some(smaller) => trial = smaller,
                None => return Ok(trial),
            }
        }
    }

    /// One case alone, if that will do. A program that carries state from case to case needs
    /// several, and then they are dropped one by one.
    fn candidates<'a>(
        &self,
        trial: &'a Trial,
    ) -> Box<dyn Iterator<Item = Vec<Arc<dyn Case>>> + 'a> {
        let cases = &trial.cases;
        let suspect = trial.suspect();
        if cases.len() == 1 {
            return Box::new(trial.file.case(0).shrink(self.context).map(|case| vec![case]));
        }
        let half = cases.len() / 2;
        let parts = [suspect..suspect + 1, 0..half, half..cases.len(), 0..suspect + 1];
        // Long runs of cases go first, then shorter ones, down to single cases.
        let lengths = iter::successors(Some(half.div_ceil(2)), |&length| {
            (length > 1).then(|| length.div_ceil(2))
        });
        let runs = lengths.flat_map(move |length| {
            (0..cases.len())
                .step_by(length)
                .map(move |start| start..cases.len().min(start + length))
        });
        let without = |run: Range<usize>| [&cases[..run.start], &cases[run.end..]].concat();
        Box::new(parts.into_iter().map(|part| cases[part].to_vec()).chain(runs.map(without)))
    }
}

/// Every step lowers this, so shrinking ends: bytes first, then what is drawn on them.
fn weight(cases: &[Arc<dyn Case>]) -> (usize, usize) {
    let text = String::from_iter(cases.iter().map(|case| case.input_text()));
    (text.len(), text.bytes().filter(|&byte| byte != b'.').count())
}
