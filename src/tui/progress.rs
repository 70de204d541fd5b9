//! How far the solving of a case has come.

use crate::search::Count;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Progress {
    Waiting,
    Solving,
    Solved(Count),
    /// The solver panicked.
    Panicked,
}

impl Progress {
    pub fn is_settled(&self) -> bool {
        matches!(self, Self::Solved(_) | Self::Panicked)
    }
}
