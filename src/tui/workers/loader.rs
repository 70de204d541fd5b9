//! The thread that keeps the list of files, and looks at them in turn for changes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::event::{EventSink, FileId, WorkerEvent, catch_panic};
use super::file_list::FileList;
use super::loader_message::{LoaderContext, LoaderMessage, ReadOptions};
use super::watched_file::WatchedFile;
use super::watched_input::WatchedInput;
use crate::files::{Siblings, inputs_in, with_short_names};
use crate::input::{Diagnostic, Origin, Role, Source};
use crate::puzzles::SAMPLES;
use crate::search::SolveContext;

const POLL_INTERVAL: Duration = Duration::from_millis(250);
/// Besides the selected one. This keeps an idle browser idle, however many files it has.
const FILES_PER_POLL: usize = 500;

#[derive(Clone)]
pub struct Loader {
    messages: Sender<LoaderMessage>,
    selected: Arc<AtomicUsize>,
}

impl Loader {
    pub fn start(
        read_options: ReadOptions,
        files: &FileList,
        context: &SolveContext,
        send: &EventSink,
    ) -> Self {
        let (messages, inbox) = mpsc::channel();
        let context = LoaderContext {
            read_options,
            solve: context.clone(),
            send: send.clone(),
            files: files.clone(),
            messages: messages.clone(),
        };
        let loader = Self { messages, selected: Arc::default() };
        let selected = loader.selected.clone();
        thread::spawn(move || {
            let mut inputs = Inputs::default();
            loop {
                let message = inbox.recv_timeout(POLL_INTERVAL).ok();
                let worked = catch_panic(|| match message {
                    Some(message) => inputs.handle(message, &context),
                    None => inputs.poll(selected.load(Ordering::Relaxed), &context),
                });
                if let Err(panic) = worked {
                    (context.send)(WorkerEvent::Panicked(panic));
                }
            }
        });
        loader
    }

    pub fn open(&self, inputs: Vec<Origin>, output: Option<Origin>) {
        let _ = self.messages.send(LoaderMessage::Open(inputs, output));
    }

    pub fn paste(&self, text: String) {
        let _ = self.messages.send(LoaderMessage::Paste(text));
    }

    pub fn set_board(&self, id: FileId, side: usize) {
        let _ = self.messages.send(LoaderMessage::SetBoard(id, side));
    }

    /// Reads every file again, and runs the program again.
    pub fn reload(&self) {
        let _ = self.messages.send(LoaderMessage::Reload);
    }

    pub fn focus(&self, id: FileId) {
        self.selected.store(id, Ordering::Relaxed);
    }
}

#[derive(Default)]
struct Inputs {
    inputs: Vec<WatchedInput>,
    /// Into `inputs`, by their paths with links resolved, to tell when a file is opened twice.
    indices: HashMap<PathBuf, usize>,
    /// The folders of each request to open.
    folders: Vec<Vec<PathBuf>>,
    siblings: Siblings,
    next_polled: usize,
    pastes: usize,
}

impl Inputs {
    fn handle(&mut self, message: LoaderMessage, context: &LoaderContext) {
        match message {
            LoaderMessage::Open(inputs, output) => {
                let is_start = self.inputs.is_empty();
                if let (Some(first), false) =
                    (self.list(watched_files(&inputs, context), &output, context), is_start)
                {
                    (context.send)(WorkerEvent::Opened(first));
                }
                let folders = inputs.iter().filter_map(Origin::path).filter(|path| path.is_dir());
                self.folders.push(folders.map(Path::to_owned).collect());
            }
            LoaderMessage::Paste(text) => {
                self.pastes += 1;
                let name = format!("pasted-{}", self.pastes);
                let input = WatchedFile::fixed(Source::pasted(&name, text));
                let first = self.list(vec![(name, input)], &None, context);
                first.into_iter().for_each(|id| (context.send)(WorkerEvent::Opened(id)));
            }
            LoaderMessage::SetBoard(id, side) => {
                let Ok(index) = self.inputs.binary_search_by_key(&id, |input| input.id) else {
                    return;
                };
                self.inputs[index].set_board(side);
                return self.refresh_inputs(index..=index, context);
            }
            LoaderMessage::Reload => {
                self.inputs.iter_mut().for_each(WatchedInput::forget);
                for folders in self.folders.clone() {
                    let files =
                        folders.iter().flat_map(|folder| inputs_in(folder)).map(Origin::File);
                    self.list(named_files(files.collect(), context), &None, context);
                }
            }
            LoaderMessage::StreamRead => {}
        }
        self.refresh_inputs(0..self.inputs.len(), context);
    }

    fn poll(&mut self, selected: FileId, context: &LoaderContext) {
        let start = if self.next_polled < self.inputs.len() { self.next_polled } else { 0 };
        self.next_polled = self.inputs.len().min(start + FILES_PER_POLL);
        let selected = self.inputs.binary_search_by_key(&selected, |input| input.id).ok();
        self.refresh_inputs(selected.into_iter().chain(start..self.next_polled), context);
    }

    fn refresh_inputs(&mut self, indices: impl Iterator<Item = usize>, context: &LoaderContext) {
        self.siblings.refresh();
        for index in indices {
            if let Some(input) = self.inputs.get_mut(index) {
                input.refresh(&mut self.siblings, context);
            }
        }
    }

    /// Lists those of `watched_files` that are new, and returns the first of them all.
    fn list(
        &mut self,
        watched_files: Vec<(String, WatchedFile)>,
        output: &Option<Origin>,
        context: &LoaderContext,
    ) -> Option<FileId> {
        let (mut names, mut new, mut first) = (Vec::new(), Vec::new(), None);
        for (name, input) in watched_files {
            let next = self.inputs.len() + new.len();
            let identity = input.path().and_then(|path| path.canonicalize().ok());
            let index = identity.map_or(next, |path| *self.indices.entry(path).or_insert(next));
            if index == next {
                names.push(name);
                new.push(input);
            }
            first.get_or_insert(index);
        }
        let new = new.into_iter().zip(context.files.add(names)..);
        self.inputs
            .extend(new.map(|(input, id)| WatchedInput::new(id, input, output.clone(), context)));
        first.map(|index| self.inputs[index].id)
    }
}

/// The files that `inputs` stand for, with their names.
fn watched_files(inputs: &[Origin], context: &LoaderContext) -> Vec<(String, WatchedFile)> {
    if inputs.is_empty() {
        return SAMPLES
            .map(|(name, text)| (name.to_owned(), WatchedFile::fixed(Ok(Source::new(name, text)))))
            .into();
    }
    let expand = |origin: &Origin| match origin.path().filter(|path| path.is_dir()).map(inputs_in) {
        Some(paths) if !paths.is_empty() => paths.into_iter().map(Origin::File).collect(),
        _ => vec![origin.clone()],
    };
    named_files(inputs.iter().flat_map(expand).collect(), context)
}

fn named_files(origins: Vec<Origin>, context: &LoaderContext) -> Vec<(String, WatchedFile)> {
    let watched = |origin: Origin| match origin.path().is_some_and(Path::is_dir) {
        true => WatchedFile::fixed(Err(Diagnostic::of_file(
            origin.name(),
            "the folder has no input files",
        ))),
        false => context.watch(origin, Role::Input),
    };
    with_short_names(origins).into_iter().map(|(name, origin)| (name, watched(origin))).collect()
}
