//! What the workers report.

use std::any::Any;
use std::ops::Range;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use crate::input::Diagnostic;
use crate::judge::{ParsedOutput, RunReport};
use crate::puzzle::{InputFile, ListLength};
use crate::scene::Animation;
use crate::search::Count;
use crate::tui::tab::Tab;

/// Files are numbered in the command in which they are listed, and never removed.
pub type FileId = usize;

#[derive(Debug)]
pub enum WorkerEvent {
    /// More files, by the names to show.
    Listed(Vec<String>),
    /// The file that the user asked for, which may have been listed before.
    Opened(FileId),
    Loaded(FileId, Result<Arc<InputFile>, Diagnostic>),
    /// The output for a file, as it was last loaded.
    Output(FileId, Output),
    Solving(FileVersion, Range<usize>),
    /// Outcomes from this case on. `None` is a case whose solver panicked.
    Solved(FileVersion, usize, Vec<Option<Count>>),
    Reached(PreviewRequest, ListLength),
    /// An animation, or the message of a panic.
    Previewed(PreviewRequest, Result<Animation, String>),
    Thumbnails(Vec<(FileVersion, usize, Vec<crate::scene::Board>)>),
    /// A worker panicked, and not over any one case.
    Panicked(String),
}

/// One reading of a file. WorkerEvent about an earlier one is stale.
#[derive(Clone, Debug)]
pub struct FileVersion {
    pub id: FileId,
    pub file: Arc<InputFile>,
}

#[derive(Clone, Debug, Default)]
pub enum Output {
    #[default]
    None,
    Running,
    Read(Arc<ParsedOutput>, Option<RunReport>),
    Unavailable(String),
}

/// Where workers send their events.
pub type EventSink = Arc<dyn Fn(WorkerEvent) + Send + Sync>;

/// Runs `work`, and turns a panic into its message.
pub fn catch_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    panic::catch_unwind(AssertUnwindSafe(work)).map_err(|panic: Box<dyn Any + Send>| {
        let message =
            panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
        message.unwrap_or("no message").to_owned()
    })
}

#[derive(Clone, Debug)]
pub struct PreviewRequest {
    pub version: FileVersion,
    pub case: usize,
    pub view: Tab,
    pub solution: Count,
    /// The solution that was shown before.
    pub before: Option<Count>,
    /// For the Output view.
    pub parsed_output: Option<Arc<ParsedOutput>>,
}

impl PreviewRequest {
    pub fn is_same_case(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.version.file, &other.version.file) && self.case == other.case
    }
}

impl PartialEq for PreviewRequest {
    fn eq(&self, other: &Self) -> bool {
        let key = |request: &Self| {
            (
                request.view,
                request.solution.clone(),
                request.before.clone(),
                request.parsed_output.as_ref().map(Arc::as_ptr),
            )
        };
        self.is_same_case(other) && key(self) == key(other)
    }
}
