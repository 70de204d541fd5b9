//! An output for a file, or why there is none.

use std::sync::Arc;

use crate::files::{Stamp, StoredOutput};
use crate::judge::{CompileError, Submission};

#[derive(Clone, Default)]
pub enum Output {
    #[default]
    None,
    /// The program has yet to finish.
    Running,
    Read(Arc<Submission>),
    Unavailable(Arc<Problem>),
}

impl From<Submission> for Output {
    fn from(submission: Submission) -> Self {
        Self::Read(Arc::new(submission.shortened()))
    }
}

pub struct Problem {
    pub summary: String,
    /// A compiler's messages, if there are any.
    pub details: Vec<String>,
}

impl Problem {
    pub fn new(summary: String) -> Arc<Self> {
        Arc::new(Self { summary, details: Vec::new() })
    }

    pub fn of_error(error: anyhow::Error) -> Arc<Self> {
        match error.downcast::<CompileError>() {
            Ok(error) => Arc::new(Self { summary: error.summary, details: error.messages }),
            Err(error) => Self::new(format!("{error:#}")),
        }
    }
}

/// An output's file as it was when it was read.
#[derive(Clone, PartialEq, Eq)]
pub struct SeenOutput {
    pub file: StoredOutput,
    pub stamp: Stamp,
}
