//! What is known of a case's right answer. Every verdict is made from one of these.

use std::fmt;

use crate::search::{Count, Undecided};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Answer {
    Exact(Count),
    /// The search was stopped by `--search-limit`.
    Undecided(Undecided),
    /// No search was made, because an output shows a legal solution of this size.
    Shown(Count),
}

impl Answer {
    pub fn exact(&self) -> Option<&Count> {
        if let Self::Exact(count) = self { Some(count) } else { None }
    }

    /// The exact answer, or else the size of a solution that may not be the smallest.
    /// Either is enough to judge a claim, because a contest accepts a solution of any size.
    pub fn best_known(&self) -> Option<Count> {
        match self {
            Self::Exact(count) | Self::Shown(count) => Some(count.clone()),
            Self::Undecided(why) => why.found(),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct UndecidedCase {
    pub index: usize,
    pub why: Undecided,
}

impl fmt::Display for UndecidedCase {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "case {} is UNDECIDED: {}", self.index + 1, self.why)
    }
}

impl std::error::Error for UndecidedCase {}
