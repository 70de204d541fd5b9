//! How far the search of one board has come, over all of its threads.

use std::sync::atomic::{AtomicU8, AtomicU32, Ordering};

use crate::search::{SearchProgress, SolveContext};

const GUESSES_PER_REPORT: u32 = 100;

/// What is needed to report progress from inside a branch. It is known only in the last part of
/// a board, because the counts of all other parts must be known.
#[derive(Clone, Copy)]
pub struct Contribution {
    /// The covers of the board for each cover of the branch: the product of the other
    /// parts' counts.
    pub covers: u64,
    /// The fraction of the whole search that was finished before this branch.
    done: f32,
    /// The fraction of the whole search that this branch is taken to be.
    share: f32,
}

impl Contribution {
    pub const WHOLE: Self = Self { covers: 1, done: 0.0, share: 1.0 };

    /// Takes in further parts, whose counts multiply to `covers`.
    pub fn times(self, covers: u64) -> Self {
        Self { covers: self.covers.saturating_mul(covers), ..self }
    }

    /// The contribution of the branch at `index`, if all `branches` are equally large.
    pub fn branch(self, index: usize, branches: u32) -> Self {
        let share = self.share / branches as f32;
        Self { done: self.done + index as f32 * share, share, ..self }
    }
}

#[derive(Default)]
pub struct BoardProgress {
    percent: AtomicU8,
    guesses: AtomicU32,
}

impl BoardProgress {
    pub fn guesses(&self) -> u32 {
        self.guesses.load(Ordering::Relaxed)
    }

    /// Counts a guess. Its branch and all earlier ones are done.
    pub fn finish_guess(&self, contribution: Option<Contribution>, context: &SolveContext) {
        if let Some(Contribution { done, share, .. }) = contribution {
            self.percent.store((99.9 * (done + share)) as u8, Ordering::Relaxed);
        }
        let before = self.guesses.fetch_add(1, Ordering::Relaxed);
        if before % GUESSES_PER_REPORT == GUESSES_PER_REPORT - 1 {
            self.report(context);
        }
    }

    pub fn report(&self, context: &SolveContext) {
        let guesses = self.guesses();
        // Only the first two digits count, so that a long search reports ever less often.
        let unit = 10_u32.pow(guesses.max(10).ilog10() - 1);
        context.report(SearchProgress::Searched {
            percent: self.percent.load(Ordering::Relaxed),
            guesses: guesses / unit * unit,
        });
    }
}
