//! A failure to explain, and its kind.

use std::sync::Arc;

use crate::contract::{Claim, InputFile};
use crate::judge::run::{Ending, RunReport};
use crate::judge::submission::Submission;
use crate::judge::verdict::{Judgement, Verdict};

/// The kind of a failure. It stays the same while the input is made smaller.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Symptom {
    Wrong,
    Malformed,
    Missing,
    NumbersFromZero,
    /// Every answer is right, but the exit status is not 0.
    ExitStatus,
    Crash,
    Timeout,
    Memory,
    Flood,
}

impl Symptom {
    /// The symptom of `failure`, or of the run if no case failed. `None` if nothing failed.
    pub fn of(submission: &Submission, failure: Option<&Judgement>) -> Option<Self> {
        let has_missing = || submission.claims().any(|claim| *claim == Claim::Missing);
        let ending = submission.run.as_ref().map_or(Ending::Finished, |run| run.ending);
        let cases = submission.claims().len();
        let has_case_zero = matches!(&submission.extras[..], [extra] if extra.number == 0);
        let verdict = failure.map(|failure| failure.verdict);
        // If the other answers are right under their own numbers, case 0 is only an extra one.
        let is_shifted = has_case_zero
            && submission.lacks_only_the_last()
            && (cases == 1 || verdict == Some(Verdict::Wrong));
        Some(match (ending, verdict) {
            (Ending::TimedOut, _) => Self::Timeout,
            (Ending::OutOfMemory, _) => Self::Memory,
            (Ending::Flooded, _) => Self::Flood,
            (Ending::Finished, None) => return None,
            (Ending::Crashed(_), None) if cases > 0 => Self::ExitStatus,
            (Ending::Crashed(_), None) => Self::Crash,
            // A program that answers every case and then exits with an error has not
            // crashed on one.
            (Ending::Crashed(status), _) if status.code().is_none() || has_missing() => Self::Crash,
            _ if is_shifted => Self::NumbersFromZero,
            (_, Some(Verdict::Wrong)) => Self::Wrong,
            (_, Some(Verdict::Missing)) => Self::Missing,
            (_, Some(_)) => Self::Malformed,
        })
    }

    /// A phrase such as "crashes it", for the symptoms that cut a run short.
    pub fn effect(self) -> Option<&'static str> {
        match self {
            Self::Crash => Some("crashes it"),
            Self::Timeout => Some("uses up its time"),
            Self::Memory => Some("uses up its memory"),
            Self::Flood => Some("makes it print too much"),
            _ => None,
        }
    }

    /// Whether the program had to be stopped. Such runs are slow, so few of them are made.
    pub fn is_past_a_limit(self) -> bool {
        matches!(self, Self::Timeout | Self::Memory | Self::Flood)
    }
}

#[derive(Clone)]
pub struct FailedFile {
    pub file: Arc<InputFile>,
    pub submission: Arc<Submission>,
    /// The case to explain. `None` if every case is right, and only the run failed.
    pub failure: Option<Judgement>,
    pub symptom: Symptom,
}

impl FailedFile {
    /// `None` if nothing failed.
    pub fn new(
        file: Arc<InputFile>,
        submission: Arc<Submission>,
        failure: Option<Judgement>,
    ) -> Option<Self> {
        let symptom = Symptom::of(&submission, failure.as_ref())?;
        Some(Self { file, submission, failure, symptom })
    }

    /// The failed case's index. After a crash it is a guess, since buffered output is lost.
    pub fn index(&self) -> usize {
        self.failure.as_ref().map_or(0, |failure| failure.index_among(self.file.len()))
    }

    pub fn run(&self) -> Option<&RunReport> {
        self.submission.run.as_ref()
    }

    /// Why the program would fail on any input, if known. Reducing would then wrongly blame a case.
    pub fn firm_hint(&self) -> Option<String> {
        self.run().filter(|run| run.has_firm_hint())?.hint()
    }

    /// What is wrong, on one line.
    pub fn line(&self) -> String {
        match (self.run(), &self.failure) {
            (_, Some(failure)) if self.symptom.effect().is_none() => failure.line(),
            (run, _) => run.map(RunReport::to_string).unwrap_or_default(),
        }
    }
}
