//! How far the solving of a case has come.

use crate::search::{Count, SearchProgress, Undecided};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Waiting,
    Solving(SearchProgress),
    /// A long search that nobody works on. Selecting the case starts it again.
    Paused(SearchProgress),
    Undecided(Undecided),
    Solved(Count),
    /// The solver panicked.
    Panicked,
}

impl Progress {
    pub const STARTED: Self = Self::Solving(SearchProgress::Started);

    /// Two threads may report on one case, in any order.
    pub fn yields_to(&self, later: &Self) -> bool {
        match (self, later) {
            (Self::Solved(_) | Self::Panicked, _) => false,
            (Self::Undecided(_), later) => matches!(later, Self::Solved(_)),
            (Self::Waiting, _) => true,
            (_, later) => *later != Self::STARTED,
        }
    }

    /// For all but an answer.
    pub fn label(&self) -> String {
        match self {
            Self::Waiting => "waiting".to_owned(),
            Self::Solving(known) => {
                known.brief().map_or("solving…".to_owned(), |known| format!("solving {known}"))
            }
            Self::Paused(known) => {
                known.brief().map_or("paused".to_owned(), |known| format!("paused {known}"))
            }
            Self::Undecided(_) => "UNDECIDED".to_owned(),
            Self::Solved(_) | Self::Panicked => "solver failed".to_owned(),
        }
    }
}
