//! One input and the output that is stored for it, kept up to date.

use std::sync::Arc;

use super::event::{FileId, FileVersion, Output, OutputSlot, WorkerEvent};
use super::file_cache::FileHandle;
use super::loader_message::{LoaderContext, ReadOptions};
use super::watched_file::WatchedFile;
use crate::files::Siblings;
use crate::input::{Origin, Role};
use crate::judge::Strictness;
use crate::search::Stopped;

pub struct WatchedInput {
    pub id: FileId,
    input: WatchedFile,
    file: Option<Arc<FileHandle>>,
    output: Option<(WatchedFile, OutputSlot)>,
    /// Whether the user named the output.
    is_given: bool,
    board: Option<usize>,
}

impl WatchedInput {
    pub fn new(
        id: FileId,
        input: WatchedFile,
        output: Option<Origin>,
        context: &LoaderContext,
    ) -> Self {
        let output = output.map(|origin| (context.watch(origin, Role::Output), OutputSlot::Stored));
        Self {
            id,
            input,
            file: None,
            is_given: output.is_some(),
            output,
            board: context.read_options.input.board,
        }
    }

    /// Makes the next refresh read everything, changed or not.
    pub fn forget(&mut self) {
        self.input.forget();
    }

    pub fn set_board(&mut self, side: usize) {
        self.board = Some(side);
        self.forget();
    }

    /// Sends whatever has changed.
    pub fn refresh(&mut self, siblings: &mut Siblings, context: &LoaderContext) {
        if let Some(text) = self.input.changed_text() {
            let file = context
                .parse(text, self.board)
                .map(|file| Arc::new(FileHandle::new(file, self.input.origin())));
            self.file = file.clone().ok();
            self.output.iter_mut().for_each(|(output, _)| output.forget());
            (context.send)(WorkerEvent::Loaded(self.id, file));
        }
        let Some(file) = &self.file else { return };
        let send = |slot, output| {
            (context.send)(WorkerEvent::Output(
                FileVersion { id: self.id, file: file.clone() },
                slot,
                output,
            ))
        };

        if let Some(input) = self.input.path().filter(|_| !self.is_given) {
            let found = match context.read_options.has_programs {
                true => siblings.answer_for(input).map(|path| (path, true)),
                false => siblings.output_for(input),
            };
            let found = found.map(|(path, is_jurys)| {
                (path, if is_jurys { OutputSlot::Jury } else { OutputSlot::Stored })
            });
            let current = self
                .output
                .as_ref()
                .and_then(|(output, slot)| Some((output.path()?.to_owned(), *slot)));
            if found != current {
                self.output = found
                    .map(|(path, slot)| (context.watch(Origin::File(path), Role::Output), slot));
                send(OutputSlot::Stored, Output::None);
            }
        }
        if let Some((output, slot)) = &mut self.output
            && let Some(text) = output.changed_text()
        {
            let ReadOptions { strictness, has_programs, .. } = context.read_options;
            let strictness = if has_programs { Strictness::Lenient } else { strictness };
            match (text, file.load(&context.solve)) {
                (Ok(text), Ok(file)) => send(*slot, Output::read(&file, text, None, strictness)),
                (Err(error), _) => send(*slot, Output::Unavailable(error.to_string().into())),
                (_, Err(Stopped)) => {}
            }
        }
    }
}
