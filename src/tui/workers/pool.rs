//! Threads that solve every case, starting from the one that the user is looking at.
//!
//! Each case first gets a short slice of time, so that a hard one cannot hold up the rest. When
//! nothing else waits, those that need more get one long slice. After that, and once the user has
//! stopped at it, a case is left to the previewer. Last of all comes the lookahead on larger boards.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{mem, thread};

use super::event::{
    EventSink, FileId, FileVersion, LookaheadRequest, WorkerEvent, catch_panic, meter_for,
};
use crate::puzzle::{Case, InputFile};
use crate::search::{CancelToken, SolveContext, Stopped};
use crate::tui::progress::Progress;

const SHORT_SLICE: Duration = Duration::from_millis(100);
const LONG_SLICE: Duration = Duration::from_secs(30);
/// A case that is left this soon was only on the way to another, and keeps its long slice.
const PASSING: Duration = Duration::from_millis(400);
/// For each larger board. Nobody has asked for it, so it should not keep a core busy for long.
const LOOKAHEAD_SLICE: Duration = Duration::from_secs(10);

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
    /// The cases that wait for their long slice, and those that are in it.
    slow: BTreeSet<(FileId, usize)>,
    running: HashMap<(FileId, usize), CancelToken>,
    focus: (FileId, usize),
    /// The selected case and since when it is, if that cost it its long slice.
    taken_over: Option<((FileId, usize), Instant)>,
    /// The newest request, with its token once it has been taken.
    lookahead: Option<(LookaheadRequest, Option<CancelToken>)>,
}

enum Job {
    Block(Range<usize>),
    Slow(usize),
    Lookahead(LookaheadRequest),
}

impl Queue {
    fn next(&mut self) -> Option<(FileVersion, SolveContext, Job)> {
        if let Some((id, last)) = take_from(&mut self.waiting, self.focus) {
            let (version, context) = self.files[&id].clone();
            let start = last - last % block_size(version.file.cases);
            return Some((version, context, Job::Block(start..last + 1)));
        }
        self.slow.remove(&self.focus);
        let Some((id, index)) = take_from(&mut self.slow, self.focus) else {
            let (request, token) = self.lookahead.as_mut().filter(|(_, token)| token.is_none())?;
            let context = self.files.get(&request.version.id)?.1.with_own_token();
            *token = Some(context.cancel.clone());
            return Some((request.version.clone(), context, Job::Lookahead(request.clone())));
        };
        let (version, context) = &self.files[&id];
        let context = context.with_own_token();
        self.running.insert((id, index), context.cancel.clone());
        Some((version.clone(), context, Job::Slow(index)))
    }

    /// Stops the lookahead, to be taken again when no case waits.
    fn interrupt_lookahead(&mut self) {
        self.lookahead
            .iter_mut()
            .filter_map(|(_, token)| token.take())
            .for_each(|token| token.cancel());
    }
}

/// The first from `focus` on, going round the end.
fn take_from(
    rows: &mut BTreeSet<(FileId, usize)>,
    focus: (FileId, usize),
) -> Option<(FileId, usize)> {
    let next = *rows.range(focus..).next().or(rows.first())?;
    rows.take(&next)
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
        // Long slices make way, and start again later.
        for (row, token) in mem::take(&mut queue.running) {
            token.cancel();
            queue.slow.insert(row);
        }
        queue.interrupt_lookahead();
        queue.slow.retain(|&(file, _)| file != id);
        queue.taken_over.take_if(|((file, _), _)| *file == id);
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
        }
        self.shared.filled.notify_all();
    }

    pub fn look_ahead(&self, request: Option<LookaheadRequest>) {
        let mut queue = self.shared.lock();
        queue.interrupt_lookahead();
        queue.lookahead = request.map(|request| (request, None));
        self.shared.filled.notify_one();
    }

    pub fn focus(&self, id: FileId, case: usize) {
        let mut queue = self.shared.lock();
        queue.focus = (id, case);
        if let Some((row, _)) =
            queue.taken_over.take().filter(|(_, since)| since.elapsed() < PASSING)
        {
            queue.slow.insert(row);
            queue.interrupt_lookahead();
            self.shared.filled.notify_one();
        }
        let running = queue.running.remove(&(id, case)).inspect(CancelToken::cancel);
        if queue.slow.remove(&(id, case)) || running.is_some() {
            queue.taken_over = Some(((id, case), Instant::now()));
        }
    }
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self) -> (FileVersion, SolveContext, Job) {
        let mut queue = self.lock();
        loop {
            if let Some(job) = queue.next() {
                return job;
            }
            queue = self.filled.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
    }

    fn put_off(&self, row: (FileId, usize), context: &SolveContext) {
        let mut queue = self.lock();
        if !context.cancel.is_cancelled() && row != queue.focus {
            queue.slow.insert(row);
            queue.interrupt_lookahead();
            self.filled.notify_one();
        }
    }
}

fn work(shared: &Shared, send: &EventSink) {
    // On Linux a thread has a priority of its own, so keys can come before solving.
    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(10);
    loop {
        let (version, context, job) = shared.take();
        let Ok(Ok(file)) = catch_panic(|| version.file.load(&context)) else { continue };
        let worker = Worker { shared, send, file: &file, version: &version, context: &context };
        match job {
            Job::Block(block) => worker.solve_block(block),
            Job::Slow(index) => worker.solve_slow(index),
            Job::Lookahead(request) => worker.look_ahead(request),
        }
    }
}

/// A thread of the pool, during one job.
struct Worker<'a> {
    shared: &'a Shared,
    send: &'a EventSink,
    file: &'a InputFile,
    version: &'a FileVersion,
    context: &'a SolveContext,
}

impl Worker<'_> {
    fn tell(&self, start: usize, cases: Vec<Progress>) {
        (self.send)(WorkerEvent::Advanced(self.version.clone(), start, cases));
    }

    fn solve_block(&self, block: Range<usize>) {
        let Self { shared, file, version, context, .. } = *self;
        self.tell(block.start, vec![Progress::STARTED; block.len()]);
        let is_sliced = file.puzzle.has_long_searches();
        let slice = if is_sliced { context.sliced(SHORT_SLICE) } else { context.clone() };
        let (mut start, mut cases) = (block.start, Vec::new());
        for index in block.clone() {
            let Ok(progress) = attempt(file.case(index), &slice, context) else { break };
            let is_slow = matches!(progress, Progress::Paused(_));
            cases.push(match progress {
                // The previewer goes on with it.
                Progress::Paused(known) if shared.lock().focus == (version.id, index) => {
                    Progress::Solving(known)
                }
                progress => progress,
            });
            if is_slow || index + 1 == block.end {
                self.tell(mem::replace(&mut start, index + 1), mem::take(&mut cases));
            }
            if is_slow {
                shared.put_off((version.id, index), context);
            }
        }
    }

    fn solve_slow(&self, index: usize) {
        let Self { shared, send, file, version, context } = *self;
        let meter = meter_for(version, index, send);
        let slice = SolveContext { meter: Some(meter.clone()), ..context.sliced(LONG_SLICE) };
        let progress = attempt(file.case(index), &slice, context);
        let mut queue = shared.lock();
        if !context.cancel.is_cancelled() {
            queue.running.remove(&(version.id, index));
        }
        if progress.is_ok() || queue.focus != (version.id, index) {
            self.tell(index, vec![progress.unwrap_or(Progress::Paused(meter.get()))]);
        }
    }

    fn look_ahead(&self, request: LookaheadRequest) {
        let (case, slice) = (self.file.case(request.case), self.context.sliced(LOOKAHEAD_SLICE));
        match catch_panic(|| {
            slice.within_limit(|context| case.answer_on_board(request.side, context))
        }) {
            Ok(Ok(answer)) => (self.send)(WorkerEvent::LookedAhead(request, answer.ok())),
            Ok(Err(Stopped)) => {}
            Err(panic) => (self.send)(WorkerEvent::Panicked(panic)),
        }
    }
}

/// A case that outlasts its `slice` is undecided only if that was the `whole` search limit.
fn attempt(
    case: &dyn Case,
    slice: &SolveContext,
    whole: &SolveContext,
) -> Result<Progress, Stopped> {
    let Ok(answer) = catch_panic(|| slice.within_limit(|context| case.answer(context))) else {
        return Ok(Progress::Panicked);
    };
    Ok(match answer? {
        Ok(answer) => Progress::Solved(answer),
        Err(why) if whole.search_limit == Some(why.limit) => Progress::Undecided(why),
        Err(why) => Progress::Paused(why.known),
    })
}
