//! Exit codes.

use std::io::{self, ErrorKind};

use crate::judge::{RunReport, Verdict};

/// Exit codes: testlib's, and Kattis's two.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Ok = 0,
    Wrong = 1,
    Malformed = 2,
    Failed = 3,
    KattisAccepted = 42,
    KattisRejected = 43,
}

/// For a report whose exit code stands even if nobody reads it to its end.
pub fn ignoring_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

impl Exit {
    /// A `run` that failed is wrong whatever it printed.
    pub fn of(verdict: Verdict, run: Option<&RunReport>) -> Self {
        match verdict {
            _ if run.is_some_and(RunReport::failed) => Self::Wrong,
            Verdict::Ok => Self::Ok,
            Verdict::Wrong => Self::Wrong,
            Verdict::Malformed | Verdict::Missing => Self::Malformed,
        }
    }
}
