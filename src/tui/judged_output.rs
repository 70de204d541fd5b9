//! One output for a file, with a running count of its verdicts.

use std::sync::Arc;

use super::workers::Output;
use crate::judge::{ParsedOutput, RunReport, Verdict, VerdictCounts};
use crate::search::Count;

#[derive(Clone, Debug, Default)]
pub struct JudgedOutput {
    pub output: Output,
    pub is_jurys: bool,
    /// Kept up, so that a frame costs the same for any number of cases.
    pub counts: VerdictCounts,
}

impl JudgedOutput {
    pub fn running() -> Self {
        Self { output: Output::Running, ..Self::default() }
    }

    pub fn parsed(&self) -> Option<&Arc<ParsedOutput>> {
        if let Output::Read(parsed, _) = &self.output { Some(parsed) } else { None }
    }

    pub fn run(&self) -> Option<&RunReport> {
        if let Output::Read(_, run) = &self.output { run.as_deref() } else { None }
    }

    /// `answer` is the right one, if it is known.
    pub fn verdict(&self, index: usize, answer: Option<&Count>) -> Option<Verdict> {
        Verdict::of(self.parsed()?.claim(index), answer)
    }
}
