//! Carrying out the effects that need a thread or a file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::thread;

use super::app::Event;
use super::workers::{FileId, Librarian, OutputSource, Pool, Post, Request, Version, Viewer};
use super::{Message, Options};
use crate::files::{complete_path, expand_home, save};
use crate::input::Origin;
use crate::scene::Tone;
use crate::search::Engine;
use crate::text::{counted, path_name};

/// Terminals drop or choke on much longer clipboard sequences.
const MOST_COPIED_BYTES: usize = 500_000;

pub struct Errands {
    pub librarian: Librarian,
    pool: Pool,
    viewer: Viewer,
    messages: Sender<Message>,
}

impl Errands {
    /// Starts the workers, and the reading of the first files.
    pub fn start(options: &Options, engine: &Engine, messages: &Sender<Message>) -> Self {
        let sender = messages.clone();
        let post: Post = Arc::new(move |news| _ = sender.send(Message::Event(Event::News(news))));
        let librarian = Librarian::start(options.shelf, engine, &post);
        librarian.open(options.inputs.clone(), options.output.clone());
        let (pool, viewer) = (Pool::start(engine, &post), Viewer::start(engine, &post));
        Self { librarian, pool, viewer, messages: messages.clone() }
    }

    pub fn solve(&self, id: FileId, version: Option<Version>) {
        self.pool.replace(id, version);
    }

    pub fn show(&mut self, request: Option<Request>) {
        if let Some(request) = &request {
            self.pool.focus(request.version.id, request.case);
            self.librarian.focus(request.version.id);
        }
        self.viewer.request(request);
    }

    pub fn open(&self, typed: &str) {
        self.librarian.open(vec![Origin::File(expand_home(typed))], OutputSource::Beside);
    }

    pub fn complete(&self, typed: String) {
        self.run(move || {
            let (text, choices) = complete_path(&typed);
            Message::Event(Event::Completed { typed, text, choices })
        });
    }

    pub fn save(&self, version: Version, case: usize, name: String) {
        self.run(move || {
            let stem = Path::new(&name).file_stem().unwrap_or_default().to_string_lossy();
            let stem: String =
                stem.chars().filter(|&it| it.is_alphanumeric() || "-_.".contains(it)).collect();
            let wanted = PathBuf::from(format!("{stem}-case-{}.in", case + 1));
            Message::Event(Event::Notice(
                match save::to_new_file(&wanted, &version.file.extract(case)) {
                    Ok(path) => Tone::Good.says(format!(
                        "Saved case {} as {}",
                        case + 1,
                        path_name(Path::new(".").join(path))
                    )),
                    Err(error) => {
                        Tone::Bad.says(format!("Cannot save {}: {error}", path_name(wanted)))
                    }
                },
            ))
        });
    }

    pub fn copy(&self, version: Version, case: usize) {
        self.run(move || match version.file.extract(case) {
            text if text.len() <= MOST_COPIED_BYTES => Message::Clipboard(text),
            text => {
                let size = counted(text.len(), "byte");
                Message::Event(Event::Notice(
                    Tone::Bad.says(format!("{size} are too many to copy; x saves a file.")),
                ))
            }
        });
    }

    fn run(&self, errand: impl FnOnce() -> Message + Send + 'static) {
        let messages = self.messages.clone();
        thread::spawn(move || messages.send(errand()).ok());
    }
}
