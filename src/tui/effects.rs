//! Carrying out the effects that need a thread or a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;

use super::case_list::Row;
use super::message::Message;
use super::state::Event;
use super::workers::{
    DraftVersion, EventSink, FILE_CHANGED, FileId, FileList, FileVersion, LatestOnly, Loader,
    LookaheadRequest, Pool, PreviewRequest, ReadOptions, Runner, WorkerEvent, start_drafter,
    start_previewer, start_thumbnailer,
};
use crate::files::{complete_path, expand_home, save};
use crate::input::Origin;
use crate::judge::Program;
use crate::render::Theme;
use crate::scene::{Caption, Tone};
use crate::search::{SolveContext, Stopped};
use crate::text::{counted, path_name, printable};

/// Terminals drop or choke on much longer clipboard sequences.
const MOST_COPIED_BYTES: usize = 500_000;

pub struct Options {
    /// None at all opens the samples.
    pub inputs: Vec<Origin>,
    pub programs: Vec<Program>,
    pub output: Option<Origin>,
    pub read_options: ReadOptions,
    pub first_case: usize,
    pub theme: Theme,
    pub has_mouse: bool,
}

pub struct Effects {
    loader: Loader,
    files: FileList,
    drafter: Sender<DraftVersion>,
    pool: Pool,
    runner: Runner,
    previewer: LatestOnly<PreviewRequest>,
    pub thumbnailer: LatestOnly<Vec<(FileVersion, usize)>>,
    messages: Sender<Message>,
}

impl Effects {
    /// Starts the workers, and the reading of the first files.
    pub fn start(options: &Options, context: &SolveContext, messages: &Sender<Message>) -> Self {
        let sender = messages.clone();
        let send: EventSink =
            Arc::new(move |event| _ = sender.send(Message::Event(Event::Worker(event))));
        let files = FileList::new(&send);
        let loader = Loader::start(options.read_options, &files, context, &send);
        loader.open(options.inputs.clone(), options.output.clone());
        let (pool, previewer) = (
            Pool::start(rayon::current_num_threads(), context, &send),
            start_previewer(context, &send),
        );
        Self {
            loader,
            files,
            drafter: start_drafter(context, &send),
            pool,
            runner: Runner::start(
                options.programs.clone(),
                options.read_options.strictness,
                context,
                &send,
            ),
            previewer,
            thumbnailer: start_thumbnailer(context, &send),
            messages: messages.clone(),
        }
    }

    pub fn solve(&self, id: FileId, version: Option<FileVersion>) {
        self.runner.replace(id, version.clone());
        self.pool.replace(id, version);
    }

    pub fn reload(&self) {
        self.runner.rebuild_all();
        self.loader.reload();
    }

    pub fn focus(&self, row: Row, program: usize) {
        self.pool.focus(row.file, row.index);
        self.loader.focus(row.file);
        self.runner.focus(row.file, program);
    }

    pub fn show(&mut self, request: Option<PreviewRequest>) {
        self.previewer.request(request);
    }

    pub fn look_ahead(&self, request: Option<LookaheadRequest>) {
        self.pool.look_ahead(request);
    }

    pub fn set_board(&self, id: FileId, side: usize) {
        self.loader.set_board(id, side);
    }

    /// A path that does not exist was mistyped, and is not worth a row in the list.
    pub fn open(&self, typed: String) {
        let (loader, messages) = (self.loader.clone(), self.messages.clone());
        let path = expand_home(&typed);
        thread::spawn(move || match path.metadata() {
            Ok(_) => loader.open(vec![Origin::File(path)], None),
            Err(error) => {
                let notice =
                    Tone::Bad.caption(format!("Cannot open {}: {error}", printable(typed)));
                let _ = messages.send(Message::Event(Event::Notice(notice)));
            }
        });
    }

    pub fn complete(&self, typed: String) {
        self.run(move || {
            let (text, choices) = complete_path(&typed);
            Message::Event(Event::Completed { typed, text, choices })
        });
    }

    pub fn save(&self, version: FileVersion, case: usize, name: String) {
        self.with_case(version, case, move |text| {
            let (name, what) =
                (format!("{}-case-{}", plain_stem(&name), case + 1), format!("case {}", case + 1));
            notice(save_as(&name, &what, &text).unwrap_or_else(|failure| failure))
        });
    }

    pub fn copy(&self, version: FileVersion, case: usize) {
        self.with_case(version, case, clipboard);
    }

    pub fn open_pasted(&self, text: String) {
        self.loader.paste(text);
    }

    pub fn copy_to_edit(&self, version: FileVersion, case: usize, name: &str) {
        let (files, name) =
            (self.files.clone(), format!("{}-{}-draft", plain_stem(name), case + 1));
        self.run(move || {
            let copy = version.file.load(&SolveContext::default()).ok().map(|file| {
                let (puzzle, draft) = (file.puzzle, file.case(case).draft());
                DraftVersion { id: files.add(vec![name.clone()]), name, puzzle, draft, revision: 0 }
            });
            Message::Event(Event::Worker(WorkerEvent::Copied(copy)))
        });
    }

    pub fn parse_draft(&self, draft: DraftVersion) {
        let _ = self.drafter.send(draft);
    }

    pub fn save_draft(&self, draft: DraftVersion) {
        let messages = self.messages.clone();
        self.run(move || match save_as(&draft.name, "the draft", &draft.text()) {
            Ok(success) => {
                let saved = WorkerEvent::DraftSaved(draft.id, draft.revision);
                let _ = messages.send(Message::Event(Event::Worker(saved)));
                notice(success)
            }
            Err(failure) => notice(failure),
        });
    }

    pub fn copy_draft(&self, draft: DraftVersion) {
        self.run(move || clipboard(draft.text()));
    }

    /// Hands `task` the case as an input of its own.
    fn with_case(
        &self,
        version: FileVersion,
        case: usize,
        task: impl FnOnce(String) -> Message + Send + 'static,
    ) {
        self.run(move || match version.file.load(&SolveContext::default()) {
            Ok(file) => task(file.extract(case)),
            Err(Stopped) => notice(Tone::Bad.caption(FILE_CHANGED)),
        });
    }

    fn run(&self, task: impl FnOnce() -> Message + Send + 'static) {
        let messages = self.messages.clone();
        thread::spawn(move || messages.send(task()).ok());
    }
}

fn notice(caption: Caption) -> Message {
    Message::Event(Event::Notice(caption))
}

/// A file's name without its folder, its extension, or any character that a shell would mind.
fn plain_stem(name: &str) -> String {
    let stem = Path::new(name).file_stem().unwrap_or_default().to_string_lossy();
    stem.chars()
        .filter(|&character| character.is_alphanumeric() || "-_.".contains(character))
        .collect()
}

/// Saves `text` in the current folder, and says how that went.
fn save_as(stem: &str, what: &str, text: &str) -> Result<Caption, Caption> {
    let wanted = PathBuf::from(format!("{stem}.in"));
    match save::to_new_file(&wanted, text) {
        Ok(path) => {
            Ok(Tone::Good
                .caption(format!("Saved {what} as {}", path_name(Path::new(".").join(path)))))
        }
        Err(error) => Err(Tone::Bad.caption(format!("Cannot save {}: {error}", path_name(wanted)))),
    }
}

fn clipboard(text: String) -> Message {
    match text.len() {
        ..=MOST_COPIED_BYTES => Message::Clipboard(text),
        length => {
            let text = format!("{} are too many to copy; x saves a file.", counted(length, "byte"));
            notice(Tone::Bad.caption(text))
        }
    }
}
