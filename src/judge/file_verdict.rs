//! One verdict for a whole file.

use super::run::{Ending, RunReport};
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
    /// The input is faulty, or a case that the verdict needs is undecided.
    Invalid,
}

impl FileVerdict {
    /// A run that failed is judged by that, whatever it printed.
    pub fn new(cases: Verdict, run: Option<&RunReport>) -> Self {
        match (run.map(|run| run.ending), cases) {
            (Some(Ending::Crashed(_)), _) => Self::Crashed,
            (Some(Ending::TimedOut), _) => Self::Timeout,
            (Some(Ending::OutOfMemory), _) => Self::Memory,
            (Some(Ending::Flooded), _) | (_, Verdict::Wrong) => Self::Wrong,
            (_, Verdict::Malformed) => Self::Malformed,
            (_, Verdict::Missing) => Self::Missing,
            (_, Verdict::Ok) => Self::Ok,
        }
    }

    pub fn name(self) -> &'static str {
        ["ok", "missing", "malformed", "wrong", "crashed", "memory", "timeout", "invalid"]
            [self as usize]
    }
}
