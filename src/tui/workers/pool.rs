//! Threads that solve every case, starting from the one that the user is looking at.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::event::{EventSink, FileId, FileVersion, WorkerEvent, catch_panic};
use crate::search::SolveContext;

pub struct Pool {
    shared: Arc<Shared>,
    context: SolveContext,
}

#[derive(Default)]
struct Shared {
    queue: Mutex<Queue>,
    filled: Condvar,
}

#[derive(Default)]
struct Queue {
    files: HashMap<FileId, (FileVersion, SolveContext)>,
    /// The blocks that nobody has taken, each by its file and its last case.
    waiting: BTreeSet<(FileId, usize)>,
    focus: (FileId, usize),
}

/// Small files are reported case by case, and large ones in blocks so as not to flood the screen.
fn block_size(cases: usize) -> usize {
    (cases / 256).clamp(1, 256)
}

impl Pool {
    pub fn start(threads: usize, context: &SolveContext, send: &EventSink) -> Self {
        let shared = Arc::new(Shared::default());
        for _ in 0..threads {
            let (shared, send) = (shared.clone(), send.clone());
            thread::spawn(move || work(&shared, &send));
        }
        // The workers are the parallelism. The previewer gives the selected case all the threads.
        Self { shared, context: context.serial_if(true) }
    }

    /// Gives up on whatever was being solved for this file, and solves `version` if there is one.
    pub fn replace(&self, id: FileId, version: Option<FileVersion>) {
        let mut queue = self.shared.lock();
        if let Some((_, context)) = queue.files.remove(&id) {
            context.cancel.cancel();
            queue.waiting.retain(|&(file, _)| file != id);
        }
        if let Some(version) = version {
            let (cases, size) = (version.file.cases, block_size(version.file.cases));
            queue
                .waiting
                .extend((0..cases).step_by(size).map(|start| (id, cases.min(start + size) - 1)));
            queue.files.insert(id, (version, self.context.with_own_token()));
            self.shared.filled.notify_all();
        }
    }

    pub fn focus(&self, id: FileId, case: usize) {
        self.shared.lock().focus = (id, case);
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> (FileVersion, SolveContext, Range<usize>) {
        let mut queue = self.lock();
        loop {
            let next = queue.waiting.range(queue.focus..).next().or(queue.waiting.first()).copied();
            if let Some((id, last)) = next {
                queue.waiting.remove(&(id, last));
                let (version, context) = queue.files[&id].clone();
                let start = last - last % block_size(version.file.cases);
                return (version, context, start..last + 1);
            }
            queue = self.filled.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }
}

fn work(shared: &Shared, send: &EventSink) {
    // On Linux a thread has a priority of its own, so keys can come before solving.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    loop {
        let (version, context, block) = shared.take();
        let Ok(Ok(file)) = catch_panic(|| version.file.load(&context)) else { continue };
        send(WorkerEvent::Solving(version.clone(), block.clone()));
        let solve = |index| match catch_panic(|| file.case(index).answer(&context)) {
            Ok(answer_or_stopped) => answer_or_stopped.map(Some),
            Err(_panic) => Ok(None),
        };
        if let Ok(outcomes) = block.clone().map(solve).collect() {
            send(WorkerEvent::Solved(version, block.start, outcomes));
        }
    }
}
