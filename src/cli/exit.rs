//! Exit codes.

use std::io::{self, ErrorKind};

use crate::judge::FileVerdict;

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

/// Treats a closed pipe as success, so that the command still exits with its verdict's code.
pub fn ignoring_closed_pipe(printed: io::Result<()>) -> io::Result<()> {
    printed.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

pub fn is_closed_pipe(error: &io::Error) -> bool {
    error.kind() == ErrorKind::BrokenPipe
}

impl From<FileVerdict> for Exit {
    fn from(verdict: FileVerdict) -> Self {
        match verdict {
            FileVerdict::Ok => Self::Ok,
            FileVerdict::Missing | FileVerdict::Malformed => Self::Malformed,
            FileVerdict::Unbuilt | FileVerdict::Invalid => Self::Failed,
            _ => Self::Wrong,
        }
    }
}
