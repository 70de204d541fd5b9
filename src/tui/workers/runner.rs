//! The thread that builds the user's programs and runs them, one run at a time so that each is
//! timed alone. The selected file and program come first, and a change to a program's code
//! starts it again.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{mem, thread};

use super::event::{EventSink, FileId, FileVersion, Output, OutputSlot, WorkerEvent};
use crate::files::stamp;
use crate::judge::{Executable, Program, Strictness};
use crate::search::{CancelToken, SolveContext};

const POLL_INTERVAL: Duration = Duration::from_millis(150);

pub struct Runner(Arc<Shared>);

struct Shared {
    programs: Vec<Program>,
    queue: Mutex<Queue>,
    filled: Condvar,
    send: EventSink,
}

#[derive(Default)]
struct Queue {
    files: HashMap<FileId, FileVersion>,
    /// Each run that is still to be made, by its file and its program.
    waiting: BTreeSet<(FileId, usize)>,
    /// The programs that must be built before their next run.
    changed: HashSet<usize>,
    focus: (FileId, usize),
    current: Option<((FileId, usize), CancelToken)>,
}

impl Runner {
    pub fn start(
        programs: Vec<Program>,
        strictness: Strictness,
        context: &SolveContext,
        send: &EventSink,
    ) -> Self {
        let shared = Arc::new(Shared {
            programs,
            queue: Mutex::default(),
            filled: Condvar::new(),
            send: send.clone(),
        });
        if !shared.programs.is_empty() {
            let (worker, watcher, context) = (shared.clone(), shared.clone(), context.clone());
            thread::spawn(move || watcher.watch_code());
            thread::spawn(move || worker.work(strictness, &context));
        }
        Self(shared)
    }

    /// Gives up on this file's runs, and makes them again on `version` if there is one.
    pub fn replace(&self, id: FileId, version: Option<FileVersion>) {
        let mut queue = self.0.lock();
        queue.cancel_if(|(file, _)| file == id);
        queue.files.remove(&id);
        for program in 0..self.0.programs.len() {
            queue.waiting.remove(&(id, program));
            queue.waiting.extend(version.as_ref().map(|_| (id, program)));
        }
        queue.files.extend(version.map(|version| (id, version)));
        self.0.filled.notify_all();
    }

    pub fn focus(&self, file: FileId, program: usize) {
        self.0.lock().focus = (file, program);
    }

    /// A header that a source includes may have changed too.
    pub fn rebuild_all(&self) {
        self.0.lock().changed.extend(0..self.0.programs.len());
    }
}

impl Queue {
    fn cancel_if(&self, is_void: impl Fn((FileId, usize)) -> bool) {
        self.current
            .iter()
            .filter(|(run, _)| is_void(*run))
            .for_each(|(_, cancel)| cancel.cancel());
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn watch_code(&self) {
        let stamps =
            || {
                Vec::from_iter(self.programs.iter().map(|program| {
                    Vec::from_iter(program.code_files().iter().map(|path| stamp(path)))
                }))
            };
        let (mut built, mut last) = (stamps(), stamps());
        loop {
            thread::sleep(POLL_INTERVAL);
            let now = stamps();
            // A file that is still being written is left until it holds still.
            for program in (0..now.len()).filter(|&program| now[program] == last[program]) {
                if mem::replace(&mut built[program], now[program].clone()) != now[program] {
                    let mut queue = self.lock();
                    queue.cancel_if(|(_, running)| running == program);
                    queue.changed.insert(program);
                    let runs = Vec::from_iter(queue.files.keys().map(|&file| (file, program)));
                    queue.waiting.extend(runs);
                    (self.send)(WorkerEvent::Rebuilding(program));
                    self.filled.notify_all();
                }
            }
            last = now;
        }
    }

    /// The next run, and whether its program has changed.
    fn take(&self) -> (FileVersion, usize, bool, CancelToken) {
        let mut queue = self.lock();
        loop {
            let (waiting, focus) = (&queue.waiting, queue.focus);
            let next = waiting
                .get(&focus)
                .or(waiting.range((focus.0, 0)..).next())
                .or(waiting.first())
                .copied();
            if let Some(run @ (file, program)) = next {
                let cancel = CancelToken::default();
                queue.waiting.remove(&run);
                queue.current = Some((run, cancel.clone()));
                return (
                    queue.files[&file].clone(),
                    program,
                    queue.changed.remove(&program),
                    cancel,
                );
            }
            queue = self.filled.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn work(&self, strictness: Strictness, context: &SolveContext) {
        let mut builds: HashMap<usize, Result<Executable, Arc<str>>> = HashMap::new();
        let describe = |error: anyhow::Error| Arc::from(format!("{error:#}"));
        loop {
            let (version, program, has_changed, cancel) = self.take();
            if has_changed || !builds.contains_key(&program) {
                builds.remove(&program);
                let built = Executable::new(&self.programs[program], &cancel).map_err(describe);
                if built.is_err() && cancel.is_cancelled() {
                    continue;
                }
                builds.insert(program, built);
            }
            let Ok(file) = version.file.load(context) else { continue };
            let ran = builds[&program]
                .as_ref()
                .map_err(Arc::clone)
                .and_then(|executable| executable.run(&file, &cancel).map_err(describe));
            let output = ran.map_or_else(Output::Unavailable, |(run, text)| {
                Output::read(&file, text, Some(run), strictness)
            });
            // Under the lock, a void result cannot overtake the event that voids it.
            let _queue = self.lock();
            if !cancel.is_cancelled() {
                (self.send)(WorkerEvent::Output(version, OutputSlot::Program(program), output));
            }
        }
    }
}
