//! An output for a file, or why there is none.

use std::sync::Arc;

use crate::files::{Stamp, StoredOutput};
use crate::judge::{CompileError, Submission};

#[derive(Clone, Default)]
pub enum Output {
    #[default]
    None,
    /// The program has not finished yet.
    Running,
    Read(Arc<Submission>),
    Unavailable(Arc<OutputError>),
}

impl From<Submission> for Output {
    fn from(submission: Submission) -> Self {
        Self::Read(Arc::new(submission.shortened()))
    }
}

pub struct OutputError {
    pub summary: String,
    /// A compiler's messages, if there are any.
    pub details: Vec<String>,
}

impl OutputError {
    pub fn new(summary: String) -> Arc<Self> {
        Arc::new(Self { summary, details: Vec::new() })
    }

    pub fn of_error(error: anyhow::Error) -> Arc<Self> {
        match error.downcast::<CompileError>() {
            Ok(CompileError { summary, messages }) => {
                Arc::new(Self { summary, details: with_first_error_in_view(messages) })
            }
            Err(error) => Self::new(format!("{error:#}")),
        }
    }
}

/// Moves what comes before the first error to the end, if it would push that error out of sight.
fn with_first_error_in_view(mut messages: Vec<String>) -> Vec<String> {
    const MAX_LINES_BEFORE: usize = 4;
    let is_error = |line: &String| {
        ["error:", "error["].iter().any(|word| line.to_ascii_lowercase().contains(word))
    };
    if let Some(first) = messages.iter().position(is_error).filter(|&at| at > MAX_LINES_BEFORE) {
        messages.extend([String::new(), "Before the first error:".to_owned()]);
        messages.rotate_left(first);
    }
    messages
}

/// An output's path, and its stamp when it was read.
#[derive(Clone, PartialEq, Eq)]
pub struct SeenOutput {
    pub file: StoredOutput,
    pub stamp: Stamp,
}
