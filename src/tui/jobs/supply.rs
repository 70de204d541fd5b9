//! Where a file's text comes from.

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use crate::contract::{Draft, Puzzle};
use crate::files::is_stream;
use crate::input::{Diagnostic, Origin, Role, Source};
use crate::search::Threads;
use crate::text::path_name;

type Text = Result<Source, Diagnostic>;

#[derive(Clone)]
pub enum Supply {
    /// A regular file, which can be read again and may change.
    Disk(PathBuf),
    /// A pipe or a device. It is read once, which may take for ever, and the text is kept.
    Stream(Origin, Arc<OnceLock<Text>>),
    /// A sample, or a paste.
    Memory(Text),
    /// A file in memory too. Its text is written when it is read, since that can take a while.
    Draft(NamedDraft),
}

impl Supply {
    /// This looks at the disk, so only a job may call it.
    pub fn of(origin: Origin) -> Self {
        match origin {
            Origin::File(path) if !is_stream(&path) => Self::Disk(path),
            origin => Self::Stream(origin, Arc::default()),
        }
    }

    pub fn path(&self) -> Option<&Path> {
        if let Self::Disk(path) = self { Some(path) } else { None }
    }

    pub fn is_stream(&self) -> bool {
        matches!(self, Self::Stream(..))
    }

    pub fn read(&self, role: Role, threads: &Threads) -> Text {
        match self {
            // Opening a pipe would wait for a writer, and hold up every other file.
            Self::Disk(path) if is_stream(path) => {
                Err(Diagnostic::of_file(path_name(path), "it is no longer a regular file"))
            }
            Self::Disk(path) => Source::read(&Origin::File(path.clone()), role, threads),
            Self::Stream(origin, text) => {
                text.get_or_init(|| Source::read(origin, role, threads)).clone()
            }
            Self::Memory(text) => text.clone(),
            Self::Draft(draft) => Ok(Source::new(&*draft.name, draft.text())),
        }
    }
}

/// A file that is yet to be read.
pub struct ListedFile {
    pub name: String,
    pub input: Supply,
    /// The output that the user named for it.
    pub output: Option<Supply>,
    /// Its path with links resolved, to tell when it is opened twice.
    pub identity: Option<PathBuf>,
}

impl ListedFile {
    pub fn new(name: String, input: Supply) -> Self {
        Self { name, input, output: None, identity: None }
    }
}

#[derive(Clone)]
pub struct NamedDraft {
    pub name: String,
    pub puzzle: Arc<dyn Puzzle>,
    pub draft: Draft,
}

impl NamedDraft {
    /// The draft as an input file.
    pub fn text(&self) -> String {
        self.puzzle.join_cases(&[self.puzzle.draft_text(&self.draft)])
    }
}
