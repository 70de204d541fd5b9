//! One input and its output, kept up to date.

use std::sync::mpsc::Sender;
use std::sync::{Arc, Mutex};
use std::thread;

use super::event::{FileId, News, Output, Post, contained};
use super::loader::Order;
use super::watched_file::{Feed, Text};
use crate::files::Siblings;
use crate::input::{Diagnostic, Origin, Role, Source};
use crate::judge::{Program, Replies, Strictness};
use crate::puzzle::{InputFile, Puzzle};
use crate::puzzles::parse_input;
use crate::search::{Cancel, Engine};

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

/// What all subjects share.
pub(super) struct Context {
    pub shelf: Shelf,
    pub engine: Engine,
    pub post: Post,
    pub orders: Sender<Order>,
}

impl Context {
    pub fn feed(&self, origin: Origin, role: Role) -> Feed {
        let orders = self.orders.clone();
        Feed::new(origin, role, &self.engine, move || _ = orders.send(Order::Look))
    }

    fn parse(&self, text: Text) -> Result<InputFile, Diagnostic> {
        let source = text?;
        let name = source.name().to_owned();
        contained(|| parse_input(source, self.shelf.puzzle, &self.engine)).unwrap_or_else(|panic| {
            Err(Diagnostic::of_file(name, format!("tilescope failed on it: {panic}")))
        })
    }
}

pub(super) struct Subject {
    id: FileId,
    input: Feed,
    file: Option<Arc<InputFile>>,
    source: OutputSource,
    output: Option<Feed>,
    run: Cancel,
}

impl Subject {
    pub fn new(id: FileId, input: Feed, source: OutputSource, context: &Context) -> Self {
        let output = match &source {
            OutputSource::Given(origin) => Some(context.feed(origin.clone(), Role::Output)),
            OutputSource::Beside | OutputSource::Program(_) => None,
        };
        Self { id, input, file: None, source, output, run: Cancel::default() }
    }

    /// Makes the next look read everything, changed or not.
    pub fn forget(&mut self) {
        self.input.forget();
    }

    /// Posts whatever has changed.
    pub fn look(&mut self, siblings: &mut Siblings, context: &Context) {
        if let Some(text) = self.input.news(&context.engine) {
            let file = context.parse(text).map(Arc::new);
            self.file = file.clone().ok();
            self.output.iter_mut().for_each(Feed::forget);
            self.run.cancel();
            (context.post)(News::Loaded(self.id, file));
            self.start_program(context);
        }
        let Some(file) = &self.file else { return };

        if let (OutputSource::Beside, Some(input)) = (&self.source, self.input.path()) {
            let beside = siblings.output_for(input);
            if beside.as_deref() != self.output.as_ref().and_then(Feed::path) {
                self.output = beside.map(|path| context.feed(Origin::File(path), Role::Output));
                if self.output.is_none() {
                    (context.post)(News::Output(self.id, Output::None));
                }
            }
        }
        if let Some(text) = self.output.as_mut().and_then(|feed| feed.news(&context.engine)) {
            let replies = text
                .map_err(|it| it.to_string())
                .and_then(|it| read_replies(file, it, context.shelf));
            let output =
                replies.map_or_else(Output::Unavailable, |replies| Output::Read(replies, None));
            (context.post)(News::Output(self.id, output));
        }
    }

    fn start_program(&mut self, context: &Context) {
        /// A run that was cancelled must be gone before the next is timed.
        static ONE_AT_A_TIME: Mutex<()> = Mutex::new(());
        let (OutputSource::Program(program), Some(file)) = (&self.source, &self.file) else {
            return;
        };
        self.run = Cancel::default();
        (context.post)(News::Output(self.id, Output::Running));
        let (program, file, shelf) = (program.clone(), file.clone(), context.shelf);
        let (id, cancel, orders) = (self.id, self.run.clone(), context.orders.clone());
        thread::spawn(move || {
            let _turn = ONE_AT_A_TIME.lock();
            if cancel.is_cancelled() {
                return;
            }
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
