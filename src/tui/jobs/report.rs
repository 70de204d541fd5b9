//! What jobs tell the state.

use std::path::PathBuf;
use std::sync::Arc;

use super::file_cache::FileHandle;
use super::ids::{CaseId, FileId, Part, Revision};
use super::output::{Output, Problem, SeenOutput};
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

    /// The files that some paths stand for, and those of the paths that are folders.
    Listed {
        files: Vec<ListedFile>,
        folders: Vec<PathBuf>,
        left_out: LeftOut,
    },
    /// These differ on disk from what the state has. Programs are given by their index.
    Changed {
        files: Vec<(FileId, Part)>,
        programs: Vec<usize>,
    },
    InputRead(FileId, Stamp, Result<Arc<FileHandle>, Diagnostic>),
    OutputRead(FileId, Option<SeenOutput>, Output),
    /// The user opened this output, which has this start.
    OutputOpened(Supply, Box<Source>),

    ProgramNamed(Box<Program>),
    ProgramRefused {
        typed: String,
        reason: String,
    },
    /// A program, with the stamps that its code had before the build.
    Built(usize, Vec<Stamp>, Result<Arc<Executable>, Arc<Problem>>),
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
    /// An explanation has come to the run with this number.
    Explaining(usize),
    /// Why the selected case fails. `None` if looking into that went wrong.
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
    /// What the path that was `typed` completes to, and the names to choose between.
    Completed {
        typed: String,
        text: String,
        choices: Vec<String>,
    },
}
