//! The progress of a search, shown while it runs and when it times out.

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, mem};

use super::count::Count;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum SearchProgress {
    #[default]
    Started,
    /// The estimated share of the search tree that is done, weighting a choice's branches equally.
    Searched { percent: u8, guesses: u32 },
    /// In a search for the smallest solution: none has the size `ruled_out` or less, and one of
    /// the size `found` is known.
    Bounds { ruled_out: u16, found: Option<u16>, words: &'static SizeWords },
    /// The answer is known, and the search is for more solutions.
    Listing,
}

/// A puzzle's words for a solution and for its unit of size.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SizeWords {
    pub solution: &'static str,
    /// In the plural.
    pub unit: &'static str,
}

impl SearchProgress {
    /// For a row of a list: `37%`, `>96`.
    pub fn brief(self) -> Option<String> {
        match self {
            Self::Started | Self::Listing => None,
            Self::Searched { percent, .. } => Some(format!("{percent}%")),
            Self::Bounds { found: Some(found), .. } => Some(format!("≤{found}")),
            Self::Bounds { ruled_out, .. } => Some(format!(">{ruled_out}")),
        }
    }
}

impl fmt::Display for SearchProgress {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Started => formatter.write_str("nothing is known yet"),
            Self::Listing => {
                formatter.write_str("it is solved, but not all the solutions asked for are found")
            }
            Self::Searched { percent, guesses } => {
                write!(formatter, "about {percent}% of the branches are searched")?;
                if guesses == 0 { Ok(()) } else { write!(formatter, ", in {guesses} guesses") }
            }
            Self::Bounds { ruled_out, found, words: SizeWords { solution, unit } } => {
                write!(formatter, "no {solution} has {ruled_out} {unit} or fewer")?;
                found.map_or(Ok(()), |found| write!(formatter, ", and one has {found}"))
            }
        }
    }
}

/// The latest progress of one search, shared by its clones.
#[derive(Clone, Default)]
pub struct ProgressMeter {
    latest: Arc<Mutex<SearchProgress>>,
    listener: Option<Arc<dyn Fn(SearchProgress) + Send + Sync>>,
}

impl ProgressMeter {
    /// A meter that calls `listener` on each change, on the thread that makes the change.
    pub fn with_listener(listener: impl Fn(SearchProgress) + Send + Sync + 'static) -> Self {
        Self { latest: Arc::default(), listener: Some(Arc::new(listener)) }
    }

    pub fn get(&self) -> SearchProgress {
        *self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn set(&self, progress: SearchProgress) {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if mem::replace(&mut *latest, progress) != progress
            && let Some(listener) = &self.listener
        {
            listener(progress);
        }
    }
}

impl fmt::Debug for ProgressMeter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(formatter)
    }
}

/// A search that reached its time limit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Undecided {
    pub known: SearchProgress,
    pub limit: Duration,
}

impl Undecided {
    /// The size of a solution that is known, though perhaps not the smallest.
    pub fn found(self) -> Option<Count> {
        let SearchProgress::Bounds { found, .. } = self.known else { return None };
        found.map(Count::from)
    }
}

impl fmt::Display for Undecided {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}; stopped after {} s", self.known, self.limit.as_secs_f64())
    }
}
