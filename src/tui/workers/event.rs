//! What the workers report.

use std::any::Any;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::previewer::Request;
use crate::input::Diagnostic;
use crate::judge::{Replies, RunReport};
use crate::puzzle::{Answer, Extent, InputFile};
use crate::scene::Film;

/// Files are numbered in the order in which they are listed, and never removed.
pub type FileId = usize;

#[derive(Debug)]
pub enum News {
    /// More files, by the names to show.
    Listed(Vec<String>),
    /// The file that the user asked for, which may have been listed before.
    Opened(FileId),
    Loaded(FileId, Result<Arc<InputFile>, Diagnostic>),
    /// The output for a file, as it was last loaded.
    Output(FileId, Output),
    Solving(Version, Range<usize>),
    /// Outcomes from this case on. `None` is a case whose solver panicked.
    Solved(Version, usize, Vec<Option<Answer>>),
    Reached(Request, Extent),
    /// A film, or the message of a panic.
    Exhibited(Request, Result<Film, String>),
    /// A worker panicked, and not over any one case.
    Trouble(String),
}

/// One reading of a file. News about an earlier one is stale.
#[derive(Clone, Debug)]
pub struct Version {
    pub id: FileId,
    pub file: Arc<InputFile>,
}

#[derive(Clone, Debug, Default)]
pub enum Output {
    #[default]
    None,
    Running,
    Read(Arc<Replies>, Option<RunReport>),
    Unavailable(String),
}

/// Where workers send their news.
pub type Post = Arc<dyn Fn(News) + Send + Sync>;

/// Runs `work`, and turns a panic into its message.
pub fn contained<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        message.unwrap_or("no message").to_owned()
    })
}
