//! The messages that jobs send to the state.

use std::path::PathBuf;
use std::sync::Arc;

use super::file_cache::FileHandle;
use super::ids::{CaseId, FileId, FilePart, Revision};
use super::output::{Output, OutputError, SeenOutput};
use super::results::{CaseResult, Lookahead};
use super::supply::{ListedFile, NamedDraft, Supply};
use crate::contract::{Answer, ListLength};
use crate::files::{LeftOut, Stamp};
use crate::input::{Diagnostic, Source};
use crate::judge::{Executable, Explanation, Program};
use crate::scene::{Animation, Board, Caption};
use crate::search::SearchProgress;

pub enum Report {
    Nothing,
    Notice(Caption),

    /// The input files found, and the `folders` that were searched for them.
    Listed {
        files: Vec<ListedFile>,
        folders: Vec<PathBuf>,
        left_out: LeftOut,
    },
    /// Files and programs that have changed on disk. Programs are given by index.
    Changed {
        files: Vec<(FileId, FilePart)>,
        programs: Vec<usize>,
    },
    InputRead(FileId, Stamp, Result<Arc<FileHandle>, Diagnostic>),
    OutputRead(FileId, Option<SeenOutput>, Output),
    /// The user opened an output. The `Source` is the start of its text.
    OutputOpened(Supply, Box<Source>),

    ProgramNamed(Box<Program>),
    ProgramRefused {
        typed: String,
        reason: String,
    },
    /// A program's index, the stamps of its code files before the build, and the result.
    Built(usize, Vec<Stamp>, Result<Arc<Executable>, Arc<OutputError>>),
    Ran(FileId, usize, Output),

    /// Answers from a batch, each with its case's index.
    Answered(FileId, Vec<(usize, Answer)>),
    /// A batch gave up on this case, which needs a search of its own.
    TooSlow(CaseId, SearchProgress),
    Searching(CaseId, SearchProgress),
    Searched(CaseId, Arc<CaseResult>),
    LookedAhead(CaseId, Lookahead),

    /// The selected case's picture, and the length of its list of solutions if that was needed.
    Drawn(Animation, Option<ListLength>),
    /// The number of the program run that an explanation has reached.
    Explaining(usize),
    /// Why the selected case fails. `None` if the investigation failed.
    Explained(Option<Arc<Explanation>>),
    Thumbnails(Vec<(CaseId, Vec<Board>)>),

    DraftCopied(NamedDraft),
    /// A file was written. If it holds a draft, this names the draft and its revision.
    Saved {
        message: String,
        draft: Option<(FileId, Revision)>,
    },
    ToClipboard(String),
    /// A save or a copy could not be done.
    ExportFailed(String),
    /// The completion of `typed`, and the candidates if there are several.
    Completed {
        typed: String,
        text: String,
        choices: Vec<String>,
    },
}
