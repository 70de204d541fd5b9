//! What the loader is asked to do, and what it needs to do it.

use std::sync::mpsc::Sender;

use super::event::{EventSink, FileId, Output, catch_panic};
use super::watched_file::{Text, WatchedFile};
use crate::input::{Diagnostic, Origin, Role};
use crate::judge::{Program, Strictness};
use crate::puzzle::{InputFile, Puzzle};
use crate::puzzles::parse_input;
use crate::search::{CancelToken, SolveContext};

pub enum Command {
    /// No input at all means the samples.
    Open(Vec<Origin>, OutputSource),
    Reload,
    /// A stream has arrived.
    StreamRead,
    Ran(FileId, CancelToken, Output),
}

/// How every file is to be read.
#[derive(Clone, Copy)]
pub struct ReadOptions {
    pub puzzle: Option<&'static dyn Puzzle>,
    pub strictness: Strictness,
}

#[derive(Clone)]
pub enum OutputSource {
    Beside,
    Given(Origin),
    Program(Program),
}

/// What all inputs share.
pub struct LoaderContext {
    pub read_options: ReadOptions,
    pub solve: SolveContext,
    pub send: EventSink,
    pub commands: Sender<Command>,
}

impl LoaderContext {
    pub fn watch(&self, origin: Origin, role: Role) -> WatchedFile {
        let commands = self.commands.clone();
        WatchedFile::new(origin, role, move || _ = commands.send(Command::StreamRead))
    }

    pub fn parse(&self, text: Text) -> Result<InputFile, Diagnostic> {
        let source = text?;
        let name = source.name().to_owned();
        catch_panic(|| parse_input(source, self.read_options.puzzle, &self.solve)).unwrap_or_else(
            |panic| Err(Diagnostic::of_file(name, format!("tilescope failed on it: {panic}"))),
        )
    }
}
