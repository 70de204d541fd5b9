//! One input and its output, kept up to date.

use std::sync::{Arc, Mutex};
use std::thread;

use super::command::{Command, LoaderContext, OutputSource, ReadOptions};
use super::event::{FileId, Output, WorkerEvent, catch_panic};
use super::watched_file::WatchedFile;
use crate::files::Siblings;
use crate::input::{Origin, Role, Source};
use crate::judge::ParsedOutput;
use crate::puzzle::InputFile;
use crate::search::CancelToken;

pub(super) struct WatchedInput {
    id: FileId,
    input: WatchedFile,
    file: Option<Arc<InputFile>>,
    source: OutputSource,
    output: Option<WatchedFile>,
    run: CancelToken,
}

impl WatchedInput {
    pub fn new(
        id: FileId,
        input: WatchedFile,
        source: OutputSource,
        context: &LoaderContext,
    ) -> Self {
        let output = match &source {
            OutputSource::Given(origin) => Some(context.watch(origin.clone(), Role::Output)),
            OutputSource::Beside | OutputSource::Program(_) => None,
        };
        Self { id, input, file: None, source, output, run: CancelToken::default() }
    }

    /// Makes the next refresh read everything, changed or not.
    pub fn forget(&mut self) {
        self.input.forget();
    }

    /// Posts whatever has changed.
    pub fn refresh(&mut self, siblings: &mut Siblings, context: &LoaderContext) {
        if let Some(text) = self.input.changed_text() {
            let file = context.parse(text).map(Arc::new);
            self.file = file.clone().ok();
            self.output.iter_mut().for_each(WatchedFile::forget);
            self.run.cancel();
            (context.send)(WorkerEvent::Loaded(self.id, file));
            self.start_program(context);
        }
        let Some(file) = &self.file else { return };

        if let (OutputSource::Beside, Some(input)) = (&self.source, self.input.path()) {
            let beside = siblings.output_for(input);
            if beside.as_deref() != self.output.as_ref().and_then(WatchedFile::path) {
                self.output = beside.map(|path| context.watch(Origin::File(path), Role::Output));
                if self.output.is_none() {
                    (context.send)(WorkerEvent::Output(self.id, Output::None));
                }
            }
        }
        if let Some(text) = self.output.as_mut().and_then(|watched| watched.changed_text()) {
            let parsed_output = text
                .map_err(|error| error.to_string())
                .and_then(|text| read_output(file, text, context.read_options));
            let output = parsed_output.map_or_else(Output::Unavailable, |parsed_output| {
                Output::Read(parsed_output, None)
            });
            (context.send)(WorkerEvent::Output(self.id, output));
        }
    }

    fn start_program(&mut self, context: &LoaderContext) {
        /// A run that was cancelled must be gone before the next is timed.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let (OutputSource::Program(program), Some(file)) = (&self.source, &self.file) else {
            return;
        };
        self.run = CancelToken::default();
        (context.send)(WorkerEvent::Output(self.id, Output::Running));
        let (program, file, read_options) = (program.clone(), file.clone(), context.read_options);
        let (id, cancel, commands) = (self.id, self.run.clone(), context.commands.clone());
        thread::spawn(move || {
            let _turn = ONE_AT_A_TIME.lock();
            if cancel.is_cancelled() {
                return;
            }
            let ran = program.run(&file, &cancel).map_err(|error| format!("{error:#}"));
            let read = ran.and_then(|(run, text)| {
                Ok(Output::Read(read_output(&file, text, read_options)?, Some(run)))
            });
            let _ =
                commands.send(Command::Ran(id, cancel, read.unwrap_or_else(Output::Unavailable)));
        });
    }
}

fn read_output(
    file: &InputFile,
    text: Source,
    read_options: ReadOptions,
) -> Result<Arc<ParsedOutput>, String> {
    catch_panic(|| Arc::new(ParsedOutput::read(file, text, read_options.strictness)))
        .map_err(|panic| format!("tilescope failed on the output: {panic}"))
}
