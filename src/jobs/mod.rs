//! Work that the browser must not wait for: reading, solving, finding solutions, running programs.
//!
//! Each worker is a thread that takes orders and sends [`News`]. None is ever joined, so quitting
//! waits for nothing.

mod discover;
mod feed;
mod librarian;
mod pool;
mod program;
mod subject;
pub mod supervisor;
#[cfg(test)]
mod tests;
mod viewer;

use std::any::Any;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

pub use self::discover::{complete_path, expand_home};
pub use self::librarian::Librarian;
pub use self::pool::Pool;
pub use self::program::{Ending, Program, Run};
pub use self::subject::{OutputSource, Shelf};
#[cfg(test)]
pub use self::viewer::Desk;
pub use self::viewer::{Request, View, Viewer};
use crate::check::Replies;

use crate::input::Diagnostic;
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
    Read(Arc<Replies>, Option<Run>),
    Unavailable(String),
}

/// Where workers send their news.
pub type Post = Arc<dyn Fn(News) + Send + Sync>;

/// Runs `work`, and turns a panic into its message.
fn contained<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        message.unwrap_or("no message").to_owned()
    })
}
