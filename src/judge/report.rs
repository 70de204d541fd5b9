//! Verdicts counted and put into lines.

use super::verdict::{Judgement, Verdict};
use crate::text::counted;

pub fn failure_line(number: u64, judgement: &Judgement) -> String {
    format!("case {number}: {}: {}", judgement.verdict.name(), judgement.message)
}

/// How many cases have each verdict.
#[derive(Clone, Copy, Debug, Default)]
pub struct VerdictCounts([usize; 4]);

impl VerdictCounts {
    pub fn of(judgements: impl Iterator<Item = (u64, Judgement)>) -> Self {
        let mut counts = [0; 4];
        judgements.for_each(|(_, judgement)| counts[judgement.verdict as usize] += 1);
        Self(counts)
    }

    pub fn add(&mut self, verdict: Verdict) {
        self.0[verdict as usize] += 1;
    }

    pub fn failed(&self) -> usize {
        self.0[1..].iter().sum()
    }

    /// The gravest verdict: wrong, malformed, missing, or else ok.
    pub fn overall(&self) -> Verdict {
        Verdict::ALL
            .into_iter()
            .find(|&verdict| verdict.is_failure() && self.0[verdict as usize] > 0)
            .unwrap_or(Verdict::Ok)
    }

    /// A line for each failure, then the summary.
    pub fn report(
        &self,
        judgements: impl Iterator<Item = (u64, Judgement)>,
    ) -> impl Iterator<Item = String> {
        let counts = self
            .0
            .into_iter()
            .zip(Verdict::ALL)
            .filter(|&(count, verdict)| count > 0 || verdict == Verdict::Ok);
        let counts: Vec<_> =
            counts.map(|(count, verdict)| format!("{count} {}", verdict.name())).collect();
        let summary =
            format!("{}: {}", counted(self.0.iter().sum::<usize>(), "case"), counts.join(", "));
        let failures = judgements.filter(|(_, judgement)| judgement.verdict.is_failure());
        failures.map(|(number, judgement)| failure_line(number, &judgement)).chain([summary])
    }
}
