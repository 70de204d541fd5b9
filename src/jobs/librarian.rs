//! The thread that opens inputs and their outputs, and reads them again when they change.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::discover::{Siblings, inputs_in, named};
use super::feed::{Feed, Text};
use super::{FileId, News, Output, Post, Program, contained};
use crate::check::{Replies, Strictness};
use crate::engine::{Cancel, Engine};
use crate::input::{Diagnostic, Origin, Role, Source};
use crate::puzzle::{InputFile, Puzzle};
use crate::samples::SAMPLES;

const POLL_INTERVAL: Duration = Duration::from_millis(250);

/// How every file is to be read.
#[derive(Clone, Copy)]
pub struct Shelf {
    pub puzzle: Option<&'static dyn Puzzle>,
    pub strictness: Strictness,
}

#[derive(Clone)]
pub enum OutputSource {
    Beside,
    Given(Origin),
    Program(Program),
}

enum Order {
    /// No input at all means the samples.
    Open(Vec<Origin>, OutputSource),
    Reload,
    /// A stream has arrived.
    Look,
    Ran(FileId, Cancel, Output),
}

pub struct Librarian(Sender<Order>);

impl Librarian {
    pub fn start(shelf: Shelf, engine: &Engine, post: &Post) -> Self {
        let (orders, inbox) = mpsc::channel();
        let reader =
            Reader { shelf, engine: engine.clone(), post: post.clone(), orders: orders.clone() };
        thread::spawn(move || {
            let (mut subjects, mut siblings) = (Vec::<Subject>::new(), Siblings::default());
            let mut opened = Vec::new();
            loop {
                match inbox.recv_timeout(POLL_INTERVAL) {
                    Ok(Order::Open(inputs, output)) => {
                        let is_start = subjects.is_empty();
                        let first = reader.open(reader.feeds(&inputs), &output, &mut subjects);
                        first
                            .filter(|_| !is_start)
                            .into_iter()
                            .for_each(|id| (reader.post)(News::Opened(id)));
                        opened.push(inputs);
                    }
                    Ok(Order::Reload) => {
                        subjects.iter_mut().for_each(|it| it.input.forget());
                        opened
                            .iter()
                            .for_each(|inputs| reader.open_newcomers(inputs, &mut subjects));
                    }
                    Ok(Order::Ran(id, run, output)) if !run.is_cancelled() => {
                        (reader.post)(News::Output(id, output))
                    }
                    Ok(Order::Look | Order::Ran(..)) | Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => return,
                }
                siblings.refresh();
                subjects.iter_mut().for_each(|subject| reader.look_at(subject, &mut siblings));
            }
        });
        Self(orders)
    }

    pub fn open(&self, inputs: Vec<Origin>, output: OutputSource) {
        let _ = self.0.send(Order::Open(inputs, output));
    }

    /// Reads every file again, and runs the program again.
    pub fn reload(&self) {
        let _ = self.0.send(Order::Reload);
    }
}

/// An input, and where its output comes from.
struct Subject {
    id: FileId,
    input: Feed,
    /// The path with its links resolved, to tell when a file is opened twice.
    identity: Option<PathBuf>,
    file: Option<Arc<InputFile>>,
    source: OutputSource,
    output: Option<Feed>,
    run: Cancel,
}

struct Reader {
    shelf: Shelf,
    engine: Engine,
    post: Post,
    orders: Sender<Order>,
}

impl Reader {
    fn feed(&self, origin: Origin, role: Role) -> Feed {
        let orders = self.orders.clone();
        Feed::new(origin, role, &self.engine, move || _ = orders.send(Order::Look))
    }

    /// Adds the files that have appeared in the folders among `inputs`.
    fn open_newcomers(&self, inputs: &[Origin], subjects: &mut Vec<Subject>) {
        let folders = inputs.iter().filter_map(Origin::path).filter(|path| path.is_dir());
        let named = named(folders.flat_map(inputs_in).map(Origin::File).collect());
        let feeds = named.into_iter().map(|(name, origin)| (name, self.feed(origin, Role::Input)));
        self.open(feeds.collect(), &OutputSource::Beside, subjects);
    }

    /// Lists those of `feeds` that are new, and returns the first of all.
    fn open(
        &self,
        feeds: Vec<(String, Feed)>,
        source: &OutputSource,
        subjects: &mut Vec<Subject>,
    ) -> Option<FileId> {
        let (mut names, mut first) = (Vec::new(), None);
        for (name, input) in feeds {
            let identity = input.path().and_then(|path| path.canonicalize().ok());
            let known =
                subjects.iter().position(|it| identity.is_some() && it.identity == identity);
            let id = known.unwrap_or(subjects.len());
            first.get_or_insert(id);
            if known.is_none() {
                let output = match source {
                    OutputSource::Given(origin) => Some(self.feed(origin.clone(), Role::Output)),
                    OutputSource::Beside | OutputSource::Program(_) => None,
                };
                let (source, run) = (source.clone(), Cancel::default());
                subjects.push(Subject { id, input, identity, file: None, source, output, run });
                names.push(name);
            }
        }
        (self.post)(News::Listed(names));
        first
    }

    /// The files that `inputs` stand for, with their names.
    fn feeds(&self, inputs: &[Origin]) -> Vec<(String, Feed)> {
        if inputs.is_empty() {
            return SAMPLES
                .map(|(name, text)| (name.to_owned(), Feed::fixed(Ok(Source::new(name, text)))))
                .into();
        }
        let expand =
            |origin: &Origin| match origin.path().filter(|path| path.is_dir()).map(inputs_in) {
                Some(paths) if !paths.is_empty() => paths.into_iter().map(Origin::File).collect(),
                _ => vec![origin.clone()],
            };
        let feed = |origin: Origin| match origin.path().is_some_and(Path::is_dir) {
            true => Feed::fixed(Err(Diagnostic::of_file(
                origin.name(),
                "the folder has no input files",
            ))),
            false => self.feed(origin, Role::Input),
        };
        named(inputs.iter().flat_map(expand).collect())
            .into_iter()
            .map(|(name, it)| (name, feed(it)))
            .collect()
    }

    fn look_at(&self, subject: &mut Subject, siblings: &mut Siblings) {
        if let Some(text) = subject.input.news(&self.engine) {
            let file = self.parse(text).map(Arc::new);
            subject.file = file.clone().ok();
            subject.output.iter_mut().for_each(Feed::forget);
            subject.run.cancel();
            (self.post)(News::Loaded(subject.id, file));
            self.start_program(subject);
        }
        let Some(file) = &subject.file else { return };

        if let (OutputSource::Beside, Some(input)) = (&subject.source, subject.input.path()) {
            let beside = siblings.output_for(input).map(Origin::File);
            if beside.as_ref() != subject.output.as_ref().map(|feed| &feed.origin) {
                subject.output = beside.map(|origin| self.feed(origin, Role::Output));
                if subject.output.is_none() {
                    (self.post)(News::Output(subject.id, Output::None));
                }
            }
        }
        if let Some(text) = subject.output.as_mut().and_then(|feed| feed.news(&self.engine)) {
            let replies =
                text.map_err(|it| it.to_string()).and_then(|it| read_replies(file, it, self.shelf));
            let output =
                replies.map_or_else(Output::Unavailable, |replies| Output::Read(replies, None));
            (self.post)(News::Output(subject.id, output));
        }
    }

    fn parse(&self, text: Text) -> Result<InputFile, Diagnostic> {
        let source = text?;
        let name = source.name().to_owned();
        contained(|| InputFile::parse(source, self.shelf.puzzle, &self.engine)).unwrap_or_else(
            |panic| Err(Diagnostic::of_file(name, format!("tilescope failed on it: {panic}"))),
        )
    }

    fn start_program(&self, subject: &mut Subject) {
        /// A run that was cancelled must be gone before the next is timed.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let (OutputSource::Program(program), Some(file)) = (&subject.source, &subject.file) else {
            return;
        };
        subject.run = Cancel::default();
        (self.post)(News::Output(subject.id, Output::Running));
        let (program, file, shelf) = (program.clone(), file.clone(), self.shelf);
        let (id, cancel, orders) = (subject.id, subject.run.clone(), self.orders.clone());
        thread::spawn(move || {
            let _turn = ONE_AT_A_TIME.lock();
            let ran = program.run(&file, &cancel).map_err(|error| format!("{error:#}"));
            let read = ran.and_then(|(run, text)| {
                Ok(Output::Read(read_replies(&file, text, shelf)?, Some(run)))
            });
            let _ = orders.send(Order::Ran(id, cancel, read.unwrap_or_else(Output::Unavailable)));
        });
    }
}

fn read_replies(file: &InputFile, text: Source, shelf: Shelf) -> Result<Arc<Replies>, String> {
    contained(|| Arc::new(Replies::read(file, text, shelf.strictness)))
        .map_err(|panic| format!("tilescope failed on the output: {panic}"))
}
