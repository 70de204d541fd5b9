//! What a solver may use of the machine: threads, vector instructions, and time until cancelled.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use fearless_simd::Level;
use rayon::prelude::*;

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
    pub is_parallel: bool,
    pub simd: Level,
    pub cancel: CancelToken,
}

impl Default for SolveContext {
    fn default() -> Self {
        Self { is_parallel: true, simd: Level::new(), cancel: CancelToken::default() }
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
        if self.cancel.is_cancelled() { Err(Stopped) } else { Ok(()) }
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
    use std::sync::atomic::AtomicUsize;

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
