//! One output for a file, with a running count of its verdicts.

use std::sync::Arc;

use crate::judge::{RunReport, Submission, Tally, Verdict};
use crate::tui::jobs::Output;

#[derive(Clone, Default)]
pub struct JudgedOutput {
    pub output: Output,
    pub is_jurys: bool,
    /// Updated as answers arrive, so that drawing a frame need not visit every case.
    pub tally: Tally,
}

impl JudgedOutput {
    pub fn submission(&self) -> Option<&Arc<Submission>> {
        if let Output::Read(submission) = &self.output { Some(submission) } else { None }
    }

    pub fn run(&self) -> Option<&RunReport> {
        self.submission()?.run.as_ref()
    }

    /// The output's name without its folder.
    pub fn file_name(&self) -> Option<&str> {
        self.submission()?.name.rsplit('/').next()
    }
}

pub fn sign(verdict: Verdict) -> char {
    match verdict {
        Verdict::Ok => '✓',
        Verdict::Wrong => '✗',
        Verdict::Malformed => '!',
        Verdict::Missing => '?',
        Verdict::Undecided => '-',
    }
}
