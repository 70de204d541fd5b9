//! Which of a file's cases are being searched, for another thread to show.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Instant;

use super::progress::{ProgressMeter, SearchProgress};

/// Tracks the searches of a file's cases. Clones share the same state.
#[derive(Clone, Debug, Default)]
pub struct CaseWatch(Arc<Mutex<Searches>>);

#[derive(Debug, Default)]
struct Searches {
    started: Option<Instant>,
    total: usize,
    finished: usize,
    /// By the case's index.
    running: BTreeMap<usize, ProgressMeter>,
}

pub struct CaseStatus {
    pub started: Instant,
    pub total: usize,
    pub finished: usize,
    /// The index of the earliest case that is being searched, and how far that has come.
    pub earliest: Option<(usize, SearchProgress)>,
}

impl CaseWatch {
    pub(super) fn expect(&self, total: usize) {
        *self.lock() = Searches { started: Some(Instant::now()), total, ..Searches::default() };
    }

    pub(super) fn start(&self, index: usize) -> ProgressMeter {
        self.lock().running.entry(index).or_default().clone()
    }

    pub(super) fn finish(&self, index: usize) {
        let mut searches = self.lock();
        searches.running.remove(&index);
        searches.finished += 1;
    }

    /// `None` unless some of the expected cases are unfinished.
    pub fn status(&self) -> Option<CaseStatus> {
        let searches = self.lock();
        let Searches { started, total, finished, .. } = *searches;
        let earliest =
            searches.running.first_key_value().map(|(index, meter)| (*index, meter.get()));
        (finished < total).then_some(CaseStatus { started: started?, total, finished, earliest })
    }

    fn lock(&self) -> MutexGuard<'_, Searches> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
