//! What a solver may use of the machine: threads, vector instructions, and time until cancelled.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use fearless_simd::Level;

use super::progress::{ProgressMeter, SearchProgress, Undecided};
use super::threads::Threads;
use super::watch::CaseWatch;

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

/// The resources and limits of a search. No answer depends on any of them.
#[derive(Clone, Debug)]
pub struct SolveContext {
    pub threads: Threads,
    pub simd: Level,
    pub cancel: CancelToken,
    /// The time that [`within_limit`](Self::within_limit) gives a search.
    pub search_limit: Option<Duration>,
    pub meter: Option<ProgressMeter>,
    pub deadline: Option<Instant>,
    pub watch: Option<CaseWatch>,
}

impl Default for SolveContext {
    fn default() -> Self {
        Self::on(Threads::default())
    }
}

impl SolveContext {
    pub fn on(threads: Threads) -> Self {
        Self {
            threads,
            simd: Level::new(),
            cancel: CancelToken::default(),
            search_limit: None,
            meter: None,
            deadline: None,
            watch: None,
        }
    }

    /// A copy with a new cancel token, for work that is cancelled independently.
    pub fn with_own_token(&self) -> Self {
        Self { cancel: CancelToken::default(), ..self.clone() }
    }

    /// A copy that uses one thread if `is_small`, since a thread takes 0.1 ms to start.
    pub fn serial_if(&self, is_small: bool) -> Self {
        let threads = if is_small { self.threads.serial() } else { self.threads.clone() };
        Self { threads, ..self.clone() }
    }

    #[inline]
    pub fn check_cancelled(&self) -> Result<(), Stopped> {
        let is_late = self.deadline.is_some_and(is_past);
        if is_late || self.cancel.is_cancelled() { Err(Stopped) } else { Ok(()) }
    }

    pub fn report(&self, progress: SearchProgress) {
        if let Some(meter) = &self.meter {
            meter.set(progress);
        }
    }

    /// A copy whose search limit is at most `time`.
    pub fn limited_to(&self, time: Duration) -> Self {
        let limit = self.search_limit.map_or(time, |limit| limit.min(time));
        Self { search_limit: Some(limit), ..self.clone() }
    }

    /// Resets `watch` to expect `total` calls of [`search_case`](Self::search_case).
    pub fn expect_cases(&self, total: usize) {
        if let Some(watch) = &self.watch {
            watch.expect(total);
        }
    }

    /// Runs the `search` for a file's case at `index`, until the search limit.
    #[inline]
    pub fn search_case<T>(
        &self,
        index: usize,
        search: impl FnOnce(&Self) -> Result<T, Stopped>,
    ) -> Result<Result<T, Undecided>, Stopped> {
        let Some(watch) = &self.watch else { return self.within_limit(search) };
        let watched = Self { meter: Some(watch.start(index)), watch: None, ..self.clone() };
        let result = watched.within_limit(search);
        watch.finish(index);
        result
    }

    /// Runs a `search` until the search limit.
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
        self.threads.map(0..count, task).into_iter().collect()
    }

    /// Like [`map`](Self::map) for many small tasks, which are handed out in blocks.
    pub fn map_blocks<T: Send>(
        &self,
        indices: Range<usize>,
        task: impl Fn(Range<usize>) -> Result<T, Stopped> + Sync,
    ) -> Result<Vec<T>, Stopped> {
        const BLOCKS: usize = 512;
        let size = (indices.len() / BLOCKS).max(1);
        self.map(indices.len().div_ceil(size), |block| {
            let start = indices.start + block * size;
            task(start..indices.end.min(start + size))
        })
    }
}

/// Kept out of line, so that `check_cancelled` stays small enough to inline into hot loops.
#[inline(never)]
fn is_past(deadline: Instant) -> bool {
    Instant::now() >= deadline
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::AtomicUsize;

    use super::*;

    #[test]
    fn cancelling_stops_the_remaining_tasks() {
        let context = SolveContext::default();
        let done = AtomicUsize::new(0);
        let result = context.map(1_000, |_| {
            context.cancel.cancel();
            Ok(done.fetch_add(1, Ordering::Relaxed))
        });
        assert_eq!(result, Err(Stopped));
        assert!(done.into_inner() <= context.threads.count());
    }
}
