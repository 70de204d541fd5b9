//! One verdict for a whole file.

use super::run::{Ending, RunReport};
use super::tally::Tally;
use super::verdict::Verdict;

/// From the mildest to the gravest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FileVerdict {
    Ok,
    Missing,
    Malformed,
    Wrong,
    Crashed,
    Memory,
    Timeout,
    /// The program does not compile.
    Unbuilt,
    /// Nothing can be said: the input is faulty, the program cannot be started, or a case that the
    /// verdict needs is undecided.
    Invalid,
}

impl FileVerdict {
    /// `None` while a pending case could still turn out wrong. A failed run is judged by how it
    /// ended, whatever it printed.
    pub fn of(tally: &Tally, run: Option<&RunReport>) -> Option<Self> {
        let has = |verdict: Verdict| tally.count(verdict) > 0;
        Some(match run.map_or(Ending::Finished, |run| run.ending) {
            _ if has(Verdict::Undecided) => Self::Invalid,
            Ending::Crashed(_) => Self::Crashed,
            Ending::TimedOut => Self::Timeout,
            Ending::OutOfMemory => Self::Memory,
            Ending::Flooded => Self::Wrong,
            Ending::Finished if has(Verdict::Wrong) => Self::Wrong,
            Ending::Finished if tally.pending() > 0 => return None,
            Ending::Finished if has(Verdict::Malformed) => Self::Malformed,
            Ending::Finished if has(Verdict::Missing) => Self::Missing,
            Ending::Finished => Self::Ok,
        })
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Ok => "ok",
            Self::Missing => "missing",
            Self::Malformed => "malformed",
            Self::Wrong => "wrong",
            Self::Crashed => "crashed",
            Self::Memory => "memory",
            Self::Timeout => "timeout",
            Self::Unbuilt => "unbuilt",
            Self::Invalid => "invalid",
        }
    }
}
