//! What the workers report.

use std::any::Any;
use std::fmt;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::file_cache::FileHandle;
use crate::input::{Diagnostic, Source};
use crate::judge::{ParsedOutput, RunReport, Strictness};
use crate::puzzle::{Draft, InputFile, ListLength, Puzzle};
use crate::puzzles::{InputOptions, parse_input};
use crate::scene::Animation;
use crate::search::{Count, ProgressMeter, SolveContext};
use crate::tui::editor::Revision;
use crate::tui::progress::Progress;
use crate::tui::tab::Tab;

/// Files are numbered in the order in which they are listed, and never removed.
pub type FileId = usize;

#[derive(Debug)]
pub enum WorkerEvent {
    /// More files, by the names to show.
    Listed(Vec<String>),
    /// The file that the user asked for, which may have been listed before.
    Opened(FileId),
    Loaded(FileId, Result<Arc<FileHandle>, Diagnostic>),
    Output(FileVersion, OutputSlot, Output),
    /// This program's code has changed, so all of its outputs are void.
    Rebuilding(usize),
    /// News of the cases from this one on.
    Advanced(FileVersion, usize, Vec<Progress>),
    /// The answer, unless it took too long.
    LookedAhead(LookaheadRequest, Option<Count>),
    SolutionsCounted(PreviewRequest, ListLength),
    /// An animation, or the message of a panic.
    Previewed(PreviewRequest, Result<Animation, String>),
    Thumbnails(Vec<(FileVersion, usize, Vec<crate::scene::Board>)>),
    /// A case's copy, which is listed already. `None` if its file has changed meanwhile.
    Copied(Option<DraftVersion>),
    /// The last `Loaded` was of this revision.
    DraftParsed(FileId, Revision),
    DraftSaved(FileId, Revision),
    /// A worker panicked, and not over any one case.
    Panicked(String),
}

/// One reading of a file. An event about an earlier one is stale.
#[derive(Clone, Debug)]
pub struct FileVersion {
    pub id: FileId,
    pub file: Arc<FileHandle>,
}

/// A case, on a board of another `side` than its file's.
#[derive(Clone, Debug)]
pub struct LookaheadRequest {
    pub version: FileVersion,
    pub case: usize,
    pub side: usize,
}

impl PartialEq for LookaheadRequest {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.version.file, &other.version.file)
            && (self.case, self.side) == (other.case, other.side)
    }
}

/// One state of a draft.
#[derive(Clone)]
pub struct DraftVersion {
    pub id: FileId,
    pub name: String,
    pub puzzle: &'static dyn Puzzle,
    pub draft: Draft,
    pub revision: Revision,
}

impl DraftVersion {
    /// The draft as an input file.
    pub fn text(&self) -> String {
        self.puzzle.join_cases(&[self.puzzle.draft_text(&self.draft)])
    }
}

impl fmt::Debug for DraftVersion {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} at revision {}", self.name, self.revision)
    }
}

#[derive(Clone, Debug, Default)]
pub enum Output {
    #[default]
    None,
    Running,
    Read(Arc<ParsedOutput>, Option<Arc<RunReport>>),
    /// The reason, and on later lines perhaps a compiler's messages.
    Unavailable(Arc<str>),
}

impl Output {
    pub fn read(
        file: &InputFile,
        text: Source,
        run: Option<RunReport>,
        strictness: Strictness,
    ) -> Self {
        match catch_panic(|| ParsedOutput::read(file, text, strictness).trimmed()) {
            Ok(output) => Self::Read(Arc::new(output), run.map(Arc::new)),
            Err(panic) => {
                Self::Unavailable(format!("tilescope failed on the output: {panic}").into())
            }
        }
    }
}

/// Which of a file's outputs is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OutputSlot {
    /// A file that the user named, or saved beside the input.
    Stored,
    Jury,
    Program(usize),
}

/// Where workers send their events.
pub type EventSink = Arc<dyn Fn(WorkerEvent) + Send + Sync>;

/// Sends the progress of the search for one case.
pub fn meter_for(version: &FileVersion, index: usize, send: &EventSink) -> ProgressMeter {
    let (version, send) = (version.clone(), send.clone());
    ProgressMeter::telling(move |known| {
        send(WorkerEvent::Advanced(version.clone(), index, vec![Progress::Solving(known)]))
    })
}

pub fn parse_catching_panic(
    source: Source,
    options: InputOptions,
    context: &SolveContext,
) -> Result<InputFile, Diagnostic> {
    let name = source.name().to_owned();
    catch_panic(|| parse_input(source, options, context)).unwrap_or_else(|panic| {
        Err(Diagnostic::of_file(name, format!("tilescope failed on it: {panic}")))
    })
}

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
    pub tab: Tab,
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
                request.tab,
                request.solution.clone(),
                request.before.clone(),
                request.parsed_output.as_ref().map(Arc::as_ptr),
            )
        };
        self.is_same_case(other) && key(self) == key(other)
    }
}
