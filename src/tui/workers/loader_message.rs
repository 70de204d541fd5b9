//! What the loader is asked to do, and what it needs to do it.

use std::sync::mpsc::Sender;

use super::event::{EventSink, FileId, parse_catching_panic};
use super::file_list::FileList;
use super::watched_file::{Contents, WatchedFile};
use crate::input::{Diagnostic, Origin, Role};
use crate::judge::Strictness;
use crate::puzzle::InputFile;
use crate::puzzles::InputOptions;
use crate::search::SolveContext;

pub enum LoaderMessage {
    /// No input at all means the samples. The second is the output of a single input.
    Open(Vec<Origin>, Option<Origin>),
    Paste(String),
    SetBoard(FileId, usize),
    Reload,
    /// A stream has arrived.
    StreamRead,
}

/// How every file is to be read.
#[derive(Clone, Copy)]
pub struct ReadOptions {
    pub input: InputOptions,
    pub strictness: Strictness,
    /// With programs, only the jury's answers are read from disk.
    pub has_programs: bool,
}

/// What all inputs share.
pub struct LoaderContext {
    pub read_options: ReadOptions,
    pub solve: SolveContext,
    pub send: EventSink,
    pub files: FileList,
    pub messages: Sender<LoaderMessage>,
}

impl LoaderContext {
    pub fn watch(&self, origin: Origin, role: Role) -> WatchedFile {
        let messages = self.messages.clone();
        WatchedFile::new(origin, role, move || _ = messages.send(LoaderMessage::StreamRead))
    }

    pub fn parse(&self, text: Contents, board: Option<usize>) -> Result<InputFile, Diagnostic> {
        parse_catching_panic(text?, InputOptions { board, ..self.read_options.input }, &self.solve)
    }
}
