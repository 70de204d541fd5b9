//! How many cases have each verdict.

use super::verdict::Verdict;
use crate::text::counted;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    by_verdict: [usize; Verdict::ALL.len()],
    /// The cases whose verdicts wait for a search.
    pending: usize,
}

impl Tally {
    /// `None` is a case whose verdict is pending.
    pub fn add(&mut self, verdict: Option<Verdict>) {
        *self.counter(verdict) += 1;
    }

    /// Undoes an earlier [`add`](Self::add).
    pub fn remove(&mut self, verdict: Option<Verdict>) {
        *self.counter(verdict) -= 1;
    }

    fn counter(&mut self, verdict: Option<Verdict>) -> &mut usize {
        match verdict {
            Some(verdict) => &mut self.by_verdict[verdict as usize],
            None => &mut self.pending,
        }
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.by_verdict[verdict as usize]
    }

    pub fn pending(&self) -> usize {
        self.pending
    }

    pub fn failed(&self) -> usize {
        let failures = Verdict::ALL.into_iter().filter(|verdict| verdict.is_failure());
        failures.map(|verdict| self.count(verdict)).sum()
    }

    /// `50 cases: 48 ok, 1 wrong, 1 missing`. Undecided cases are left out.
    pub fn summary(&self, name: impl Fn(Verdict) -> String) -> String {
        let mut counts = vec![format!("{} {}", self.count(Verdict::Ok), name(Verdict::Ok))];
        for verdict in Verdict::ALL {
            if verdict.is_failure() && self.count(verdict) > 0 {
                counts.push(format!("{} {}", self.count(verdict), name(verdict)));
            }
        }
        let judged = self.count(Verdict::Ok) + self.failed();
        format!("{}: {}", counted(judged, "case"), counts.join(", "))
    }
}
