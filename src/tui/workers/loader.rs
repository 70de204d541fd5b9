//! The thread that keeps the list of files, and looks at them in turn for changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::event::{FileId, News, Output, Post, contained};
use super::watched_file::Feed;
use super::watched_input::{Context, OutputSource, Shelf, Subject};
use crate::files::{Siblings, inputs_in, with_short_names};
use crate::input::{Diagnostic, Origin, Role, Source};
use crate::puzzles::SAMPLES;
use crate::search::{Cancel, Engine};

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// Besides the selected one. This keeps an idle browser idle, however many files it has.
const FILES_PER_POLL: usize = 500;

pub(super) enum Order {
    /// No input at all means the samples.
    Open(Vec<Origin>, OutputSource),
    Reload,
    /// A stream has arrived.
    Look,
    Ran(FileId, Cancel, Output),
}

pub struct Librarian {
    orders: Sender<Order>,
    selected: Arc<AtomicUsize>,
}

impl Librarian {
    pub fn start(shelf: Shelf, engine: &Engine, post: &Post) -> Self {
        let (orders, inbox) = mpsc::channel();
        let context =
            Context { shelf, engine: engine.clone(), post: post.clone(), orders: orders.clone() };
        let librarian = Self { orders, selected: Arc::default() };
        let selected = librarian.selected.clone();
        thread::spawn(move || {
            let mut library = Library::default();
            loop {
                let order = inbox.recv_timeout(POLL_INTERVAL).ok();
                let worked = contained(|| match order {
                    Some(order) => library.obey(order, &context),
                    None => library.poll(selected.load(Ordering::Relaxed), &context),
                });
                if let Err(panic) = worked {
                    (context.post)(News::Trouble(panic));
                }
            }
        });
        librarian
    }

    pub fn open(&self, inputs: Vec<Origin>, output: OutputSource) {
        let _ = self.orders.send(Order::Open(inputs, output));
    }

    /// Reads every file again, and runs the program again.
    pub fn reload(&self) {
        let _ = self.orders.send(Order::Reload);
    }

    pub fn focus(&self, id: FileId) {
        self.selected.store(id, Ordering::Relaxed);
    }
}

#[derive(Default)]
struct Library {
    subjects: Vec<Subject>,
    /// By their paths with links resolved, to tell when a file is opened twice.
    ids: HashMap<PathBuf, FileId>,
    /// The folders of each order to open.
    folders: Vec<Vec<PathBuf>>,
    siblings: Siblings,
    next_polled: usize,
}

impl Library {
    fn obey(&mut self, order: Order, context: &Context) {
        match order {
            Order::Open(inputs, output) => {
                let is_start = self.subjects.is_empty();
                if let (Some(first), false) =
                    (self.list(feeds(&inputs, context), &output, context), is_start)
                {
                    (context.post)(News::Opened(first));
                }
                let folders = inputs.iter().filter_map(Origin::path).filter(|path| path.is_dir());
                self.folders.push(folders.map(Path::to_owned).collect());
            }
            Order::Reload => {
                self.subjects.iter_mut().for_each(Subject::forget);
                for folders in self.folders.clone() {
                    let files =
                        folders.iter().flat_map(|folder| inputs_in(folder)).map(Origin::File);
                    self.list(
                        named_feeds(files.collect(), context),
                        &OutputSource::Beside,
                        context,
                    );
                }
            }
            Order::Ran(id, run, output) if !run.is_cancelled() => {
                (context.post)(News::Output(id, output))
            }
            Order::Ran(..) | Order::Look => {}
        }
        self.look_at(0..self.subjects.len(), context);
    }

    fn poll(&mut self, selected: FileId, context: &Context) {
        let start = if self.next_polled < self.subjects.len() { self.next_polled } else { 0 };
        self.next_polled = self.subjects.len().min(start + FILES_PER_POLL);
        self.look_at([selected].into_iter().chain(start..self.next_polled), context);
    }

    fn look_at(&mut self, ids: impl Iterator<Item = FileId>, context: &Context) {
        self.siblings.refresh();
        for id in ids {
            if let Some(subject) = self.subjects.get_mut(id) {
                subject.look(&mut self.siblings, context);
            }
        }
    }

    /// Lists those of `feeds` that are new, and returns the first of them all.
    fn list(
        &mut self,
        feeds: Vec<(String, Feed)>,
        output: &OutputSource,
        context: &Context,
    ) -> Option<FileId> {
        let (mut names, mut first) = (Vec::new(), None);
        for (name, input) in feeds {
            let (next, identity) =
                (self.subjects.len(), input.path().and_then(|it| it.canonicalize().ok()));
            let id = identity.map_or(next, |path| *self.ids.entry(path).or_insert(next));
            if id == next {
                self.subjects.push(Subject::new(id, input, output.clone(), context));
                names.push(name);
            }
            first.get_or_insert(id);
        }
        (context.post)(News::Listed(names));
        first
    }
}

/// The files that `inputs` stand for, with their names.
fn feeds(inputs: &[Origin], context: &Context) -> Vec<(String, Feed)> {
    if inputs.is_empty() {
        return SAMPLES
            .map(|(name, text)| (name.to_owned(), Feed::fixed(Ok(Source::new(name, text)))))
            .into();
    }
    let expand = |origin: &Origin| match origin.path().filter(|path| path.is_dir()).map(inputs_in) {
        Some(paths) if !paths.is_empty() => paths.into_iter().map(Origin::File).collect(),
        _ => vec![origin.clone()],
    };
    named_feeds(inputs.iter().flat_map(expand).collect(), context)
}

fn named_feeds(origins: Vec<Origin>, context: &Context) -> Vec<(String, Feed)> {
    let feed = |origin: Origin| match origin.path().is_some_and(Path::is_dir) {
        true => {
            Feed::fixed(Err(Diagnostic::of_file(origin.name(), "the folder has no input files")))
        }
        false => context.feed(origin, Role::Input),
    };
    with_short_names(origins).into_iter().map(|(name, origin)| (name, feed(origin))).collect()
}
