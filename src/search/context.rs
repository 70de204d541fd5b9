//! What a solver may use of the machine: threads, vector instructions, and time until cancelled.

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::{Duration, Instant};
use std::{fmt, iter, panic, thread};

use fearless_simd::Level;
use rayon::prelude::*;

use super::progress::{ProgressMeter, SearchProgress, Undecided};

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

/// The right to start one more thread beside the pool's. All searches share fewer than it has.
struct HelperPermit;

static HELPERS: AtomicUsize = AtomicUsize::new(0);

impl HelperPermit {
    fn take() -> Option<Self> {
        let (permit, others) = (Self, HELPERS.fetch_add(1, Ordering::Relaxed));
        (others + 1 < rayon::current_num_threads()).then_some(permit)
    }
}

impl Drop for HelperPermit {
    fn drop(&mut self) {
        HELPERS.fetch_sub(1, Ordering::Relaxed);
    }
}

/// No answer depends on any of these settings.
#[derive(Clone, Debug)]
pub struct SolveContext {
    pub is_parallel: bool,
    pub simd: Level,
    pub cancel: CancelToken,
    /// The time that [`within_limit`](Self::within_limit) gives a search.
    pub search_limit: Option<Duration>,
    pub meter: Option<ProgressMeter>,
    pub deadline: Option<Instant>,
}

impl Default for SolveContext {
    fn default() -> Self {
        Self {
            is_parallel: true,
            simd: Level::new(),
            cancel: CancelToken::default(),
            search_limit: None,
            meter: None,
            deadline: None,
        }
    }
}

impl SolveContext {
    /// The same machine, for work that is cancelled on its own.
    pub fn with_own_token(&self) -> Self {
        Self { cancel: CancelToken::default(), ..self.clone() }
    }

    /// The same context on one thread, if the work `is_small`: a thread takes 0.1 ms to start.
    pub fn serial_if(&self, is_small: bool) -> Self {
        Self { is_parallel: self.is_parallel && !is_small, ..self.clone() }
    }

    #[inline]
    pub fn check_cancelled(&self) -> Result<(), Stopped> {
        let is_late = self.deadline.is_some_and(|deadline| Instant::now() >= deadline);
        if is_late || self.cancel.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }

    pub fn report(&self, progress: SearchProgress) {
        self.meter.iter().for_each(|meter| meter.set(progress));
    }

    /// The same, with a search limit of `slice` at most.
    pub fn sliced(&self, slice: Duration) -> Self {
        let limit = self.search_limit.map_or(slice, |limit| limit.min(slice));
        Self { search_limit: Some(limit), ..self.clone() }
    }

    /// Runs the `search` for one case, until the search limit.
    #[inline]
    pub fn within_limit<T>(
        &self,
        search: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<Result<T, Undecided>, Stopped> {
        let Some(limit) = self.search_limit else { return search(self).map(Ok) };
        let meter = self.meter.clone().unwrap_or_default();
        let deadline = Instant::now().checked_add(limit);
        match search(&Self { deadline, meter: Some(meter.clone()), ..self.clone() }) {
            Ok(result) => Ok(Ok(result)),
            Err(Stopped) => {
                self.check_cancelled()?;
                Ok(Err(Undecided { known: meter.get(), limit }))
            }
        }
    }

    /// Runs `task` for each index below `count`, in parallel, and returns the results in order.
    pub fn map<T: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        let task = |index| self.check_cancelled().and_then(|()| task(index));
        if self.is_parallel && count > 1 {
            (0..count).into_par_iter().with_max_len(1).map(task).collect()
        } else {
            (0..count).map(task).collect()
        }
    }

    /// Like [`map`](Self::map), in the order of the indices, for work within one case. A thread of
    /// the pool would take up other cases while it waited, and this one's time limit would run on.
    pub fn map_on_own_threads<T: Send>(
        &self,
        count: usize,
        task: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let next = AtomicUsize::new(0);
        let work = || {
            let indices = iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed));
            Vec::from_iter(
                indices.take_while(|&index| index < count).map(|index| (index, task(index))),
            )
        };
        let mut results = thread::scope(|scope| {
            // If the system refuses a thread, the others do its share.
            let spawn = |permit: HelperPermit| {
                let help = move || (work(), permit).0;
                thread::Builder::new().spawn_scoped(scope, help).ok()
            };
            let helpers = Vec::from_iter((1..count).map_while(|_| spawn(HelperPermit::take()?)));
            let mut results = work();
            for helper in helpers {
                results.extend(helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic)));
            }
            results
        });
        results.sort_by_key(|&(index, _)| index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    /// Like [`map`](Self::map) for many small tasks, which are handed out in blocks.
    pub fn map_blocks<T: Send>(
        &self,
        indices: Range<usize>,
        task: impl Fn(Range<usize>) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        const BLOCKS: usize = 256;
        let size = (indices.len() / BLOCKS).max(1);
        self.map(indices.len().div_ceil(size), |block| {
            let start = indices.start + block * size;
            task(start..indices.end.min(start + size))
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cancelling_stops_the_remaining_tasks() {
        let (context, done) = (SolveContext::default(), AtomicUsize::new(0));
        let result = context.map(1_000, |_| {
            context.cancel.cancel();
            Ok(done.fetch_add(1, Ordering::Relaxed))
        });
        assert_eq!(result, Err(Stopped));
        assert!(done.into_inner() <= rayon::current_num_threads());
    }
}
