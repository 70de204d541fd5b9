//! How far the solving of a case has come.

use std::sync::Arc;

use crate::contract::Answer;
use crate::search::SearchProgress;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum CaseProgress {
    /// It is in the queue for a batch.
    Waiting,
    /// A batch or its own search is working on it.
    Solving(SearchProgress),
    /// It was too slow for a batch, and no job has it now.
    Paused(SearchProgress),
    Answered(Answer),
    /// The solver panicked, with this message.
    Panicked(Arc<str>),
}

impl CaseProgress {
    pub fn answer(&self) -> Option<&Answer> {
        if let Self::Answered(answer) = self { Some(answer) } else { None }
    }

    /// Whether the case needs no more searching.
    pub fn is_final(&self) -> bool {
        matches!(self, Self::Answered(_) | Self::Panicked(_))
    }

    /// What the search had found out when it last reported.
    pub fn known(&self) -> SearchProgress {
        match self {
            Self::Solving(known) | Self::Paused(known) => *known,
            _ => SearchProgress::Started,
        }
    }
}
