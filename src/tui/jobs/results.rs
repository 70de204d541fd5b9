//! The results of searches.

use std::ops::Deref;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::contract::{Answer, InputFile, Outcome, Puzzle};
use crate::search::{Count, SearchProgress, Undecided};

/// The result of the one job that searched a case. Every view of the case is drawn from it.
pub struct CaseResult {
    /// Holding the file keeps it in memory, along with whatever the search cached in its cases.
    pub _file: Arc<InputFile>,
    pub answer: Answer,
    /// The lines that a right program prints for the case.
    pub expected: Vec<String>,
    /// Whether the search took so long that it should not be repeated.
    pub is_worth_keeping: bool,
    /// Locked because drawing a later solution extends the list of solutions.
    pub outcome: Mutex<Outcome>,
}

impl CaseResult {
    pub fn lock_outcome(&self) -> MutexGuard<'_, Outcome> {
        self.outcome.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// A case's result on the largest board tried so far. The smaller boards have no solution.
#[derive(Clone)]
pub struct Lookahead {
    /// The file's puzzle on that board.
    pub puzzle: Arc<dyn Puzzle>,
    /// How many sizes larger that board is than the file's own.
    pub distance: usize,
    pub answer: Answer,
}

impl Lookahead {
    /// The puzzle on the board to try next, unless this one has a solution or is undecided.
    pub fn next_puzzle(&self) -> Option<Arc<dyn Puzzle>> {
        self.puzzle.board()?.larger.filter(|_| self.answer == Answer::Exact(Count::ZERO))
    }

    /// The result for the next board, if its search gives no answer.
    pub fn next_undecided(&self) -> Option<Self> {
        let why = Undecided { known: SearchProgress::Started, limit: Duration::ZERO };
        let (puzzle, distance) = (self.next_puzzle()?, self.distance + 1);
        Some(Self { puzzle, distance, answer: Answer::Undecided(why) })
    }
}

/// An `Arc` that is compared by pointer.
pub struct ByAddress<T>(pub Arc<T>);

impl<T> Clone for ByAddress<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for ByAddress<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for ByAddress<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
