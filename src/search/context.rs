//! What a solver may use of the machine: threads, vector instructions, and time until cancelled.

use std::num::NonZero;
use std::ops::Range;
use std::panic::resume_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::thread::{self, Scope, ScopedJoinHandle};
use std::{fmt, io};

use fearless_simd::Level;

/// The work was given up before its end, on request.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Stopped;

impl fmt::Display for Stopped {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("the work was cancelled")
    }
}

impl std::error::Error for Stopped {}

/// A flag, shared by its clones, that asks background work to stop.
#[derive(Clone, Debug, Default)]
pub struct CancelToken(Arc<AtomicBool>);

impl CancelToken {
    pub fn cancel(&self) {
        self.0.store(true, Ordering::Relaxed);
    }

    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.0.load(Ordering::Relaxed)
    }
}

/// No answer depends on any of these settings.
#[derive(Clone, Debug)]
pub struct SolveContext {
    pub threads: usize,
    pub simd: Level,
    pub cancel: CancelToken,
}

impl SolveContext {
    /// A context with `threads` threads, or one for each core.
    pub fn new(threads: Option<NonZero<usize>>) -> Self {
        let threads = threads.or_else(|| thread::available_parallelism().ok());
        Self {
            threads: threads.map_or(1, NonZero::get),
            simd: Level::new(),
            cancel: CancelToken::default(),
        }
    }

    /// The same machine, for work that is cancelled on its own.
    pub fn fork(&self) -> Self {
        Self { cancel: CancelToken::default(), ..self.clone() }
    }

    /// The same context on one thread, if the work `is_small`: a thread takes 0.1 ms to start.
    pub fn serial_if(&self, is_small: bool) -> Self {
        Self { threads: if is_small { 1 } else { self.threads }, ..self.clone() }
    }

    #[inline]
    pub fn check_cancelled(&self) -> Result<(), Stopped> {
        if self.cancel.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }

    /// Runs `task` for each index below `count`, in parallel, and returns the results in order.
    pub fn map<T: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        let next = AtomicUsize::new(0);
        let work = || {
            let mut done = Vec::new();
            loop {
                self.check_cancelled()?;
                let index = next.fetch_add(1, Ordering::Relaxed);
                if index >= count {
                    return Ok(done);
                }
                done.push((index, task(index)?));
            }
        };
        let mut done = thread::scope(|scope| {
            // A thread that the system refuses only leaves more for the others.
            let helpers: Vec<_> = (1..self.threads.min(count))
                .filter_map(|_| spawn_elsewhere(scope, work).ok())
                .collect();
            let mut done = work()?;
            for helper in helpers {
                done.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
            }
            Ok(done)
        })?;
        done.sort_unstable_by_key(|&(index, _)| index);
        Ok(done.into_iter().map(|(_, result)| result).collect())
    }

    /// Like [`map`](Self::map) for many small tasks, which are handed out in blocks.
    /// Each block gets its share of the threads, so a lone task has them all.
    pub fn map_blocks<T: Send>(
        &self,
        indices: Range<usize>,
        task: impl Fn(Range<usize>, &Self) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        const BLOCKS_PER_THREAD: usize = 128;
        let size = (indices.len() / BLOCKS_PER_THREAD / self.threads).max(1);
        let share = Self { threads: (self.threads / indices.len().max(1)).max(1), ..self.clone() };
        self.map(indices.len().div_ceil(size), |block| {
            let start = indices.start + block * size;
            task(start..indices.end.min(start + size), &share)
        })
    }
}

/// Linux often queues a new thread behind its busy parent for milliseconds while another core
/// idles, which is most of a whole run. So the parent gives way, and the child moves itself.
#[cfg(target_os = "linux")]
fn spawn_elsewhere<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

    let taken = sched_getcpu();
    let helper = thread::Builder::new().spawn_scoped(scope, move || {
        if sched_getcpu() == taken
            && taken < CpuSet::MAX_CPU
            && let Ok(allowed) = sched_getaffinity(None)
        {
            let mut others = allowed;
            others.unset(taken);
            let _ =
                sched_setaffinity(None, &others).and_then(|()| sched_setaffinity(None, &allowed));
        }
        work()
    });
    thread::yield_now();
    helper
}

#[cfg(not(target_os = "linux"))]
fn spawn_elsewhere<'scope, T: Send + 'scope>(
    scope: &'scope Scope<'scope, '_>,
    work: impl FnOnce() -> T + Send + 'scope,
) -> io::Result<ScopedJoinHandle<'scope, T>> {
    thread::Builder::new().spawn_scoped(scope, work)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_on_any_number_of_threads() {
        for threads in [1, 2, 7] {
            let squares = SolveContext::new(NonZero::new(threads)).map(100, |n| Ok(n * n));
            assert_eq!(squares, Ok((0..100).map(|n| n * n).collect()));
        }
    }

    #[test]
    fn cancelling_stops_the_remaining_tasks() {
        let context = SolveContext::new(NonZero::new(2));
        let result = context.map(usize::MAX, |_| {
            context.cancel.cancel();
            Ok(())
        });
        assert_eq!(result, Err(Stopped));
    }
}
