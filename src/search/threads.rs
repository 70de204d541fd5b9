//! Sharing work among threads, with however many the system grants.

use std::num::NonZero;
use std::sync::atomic::{AtomicIsize, Ordering};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::{panic, thread};

use rustix::process::{Resource, getrlimit};

/// The address space to leave for each thread: glibc reserves up to this much for its heap.
const ADDRESS_SPACE_PER_THREAD: u64 = 128 << 20;

/// A number of threads, shared by this value's clones.
#[derive(Clone, Debug)]
pub struct Threads {
    count: usize,
    /// How many more threads may be started now. Nested calls of [`map`](Self::map) share it, so
    /// together they stay within `count`. It can be negative: a waiting caller lends out its own
    /// slot, and may resume before the borrower has finished.
    spare: Arc<AtomicIsize>,
}

impl Default for Threads {
    fn default() -> Self {
        Self::new(thread::available_parallelism().map_or(1, NonZero::get))
    }
}

impl Threads {
    /// Under `ulimit -v` there may be fewer than `wanted`. Starting threads until the system
    /// refuses one would leave no memory for the work.
    pub fn new(wanted: usize) -> Self {
        let address_space = getrlimit(Resource::As).current.unwrap_or(u64::MAX);
        let affordable = address_space / ADDRESS_SPACE_PER_THREAD;
        let count = affordable.min(wanted as u64).max(1) as usize;
        Self { count, spare: Arc::new(AtomicIsize::new(count as isize - 1)) }
    }

    pub fn count(&self) -> usize {
        self.count
    }

    /// Whether [`map`](Self::map) would now get a second thread.
    pub fn has_spare(&self) -> bool {
        self.count > 1 && self.spare.load(Ordering::Relaxed) > 0
    }

    /// The calling thread alone.
    pub fn serial(&self) -> Self {
        Self { count: 1, spare: self.spare.clone() }
    }

    /// Runs `task` on each item, and returns the results in order. Items are started in order too.
    pub fn map<I, T>(&self, items: I, task: impl Fn(I::Item) -> T + Sync) -> Vec<T>
    where
        I: ExactSizeIterator + Send,
        T: Send,
    {
        let helpers_wanted = items.len().min(self.count).saturating_sub(1);
        if helpers_wanted == 0 {
            return items.map(task).collect();
        }
        let mut results: Vec<_> = (0..items.len()).map(|_| None).collect();
        let queue = Mutex::new(items.zip(&mut results));
        let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        self.run_with_helpers(helpers_wanted, &|| {
            while let Some((item, result)) = next() {
                *result = Some(task(item));
            }
        });
        drop(queue);
        results.into_iter().flatten().collect()
    }

    /// Runs `work` on this thread and on up to `wanted` more. It is not generic, so that the code
    /// that starts threads is compiled once.
    fn run_with_helpers(&self, wanted: usize, work: &(dyn Fn() + Sync)) {
        thread::scope(|scope| {
            let (started, all_started) = mpsc::channel::<()>();
            let mut helpers = Vec::new();
            while helpers.len() < wanted
                && let Some(share) = self.take_share()
            {
                let started = started.clone();
                let help = move || {
                    let _share = share;
                    drop(started);
                    work();
                };
                // If the system refuses a thread, the others do its part.
                let Ok(helper) = thread::Builder::new().spawn_scoped(scope, help) else { break };
                helpers.push(helper);
            }
            // Linux often starts a thread on its parent's core, and leaves both there for
            // milliseconds. A thread that wakes from a wait is given an idle core at once.
            drop(started);
            let _ = all_started.recv();
            work();
            // This thread only waits from here on, so a helper with a long task may start another.
            let _lent = SpareChange::new(&self.spare, 1);
            for helper in helpers {
                helper.join().unwrap_or_else(|panic| panic::resume_unwind(panic));
            }
        });
    }

    fn take_share(&self) -> Option<SpareChange<'_>> {
        let share = SpareChange::new(&self.spare, -1);
        (self.spare.load(Ordering::Relaxed) >= 0).then_some(share)
    }
}

/// A change to the number of spare threads, which is undone when it is dropped.
struct SpareChange<'a> {
    spare: &'a AtomicIsize,
    by: isize,
}

impl<'a> SpareChange<'a> {
    fn new(spare: &'a AtomicIsize, by: isize) -> Self {
        spare.fetch_add(by, Ordering::Relaxed);
        Self { spare, by }
    }
}

impl Drop for SpareChange<'_> {
    fn drop(&mut self) {
        self.spare.fetch_sub(self.by, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nested_maps_keep_their_order_and_give_every_share_back() {
        let threads = Threads::new(3);
        let sums = threads.map(0..20_usize, |outer| {
            threads.map(0..outer, |inner| inner).into_iter().sum::<usize>()
        });
        assert_eq!(sums, (0..20).map(|outer| (0..outer).sum::<usize>()).collect::<Vec<_>>());
        assert_eq!(threads.spare.load(Ordering::Relaxed), threads.count() as isize - 1);
    }
}
