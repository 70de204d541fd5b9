//! The counts of parts that have been searched.

use std::sync::{Mutex, MutexGuard, PoisonError};

use rustc_hash::FxHashMap;

use super::matrix::PlaceId;
use crate::search::Count;

/// A full cache is emptied. `docs/input.md` states this limit.
const MAX_BYTES: usize = 64 << 20;
/// An entry's share of the table at its emptiest, and of the allocator's overhead.
const ENTRY_BYTES: usize = 160;

/// A part's open places, in order, decide its count. All threads of a search share one cache.
#[derive(Default)]
pub struct PartCache(Mutex<Entries>);

#[derive(Default)]
struct Entries {
    counts: FxHashMap<Box<[PlaceId]>, Count>,
    bytes: usize,
}

impl PartCache {
    fn entries(&self) -> MutexGuard<'_, Entries> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn get(&self, part: &[PlaceId]) -> Option<Count> {
        self.entries().counts.get(part).cloned()
    }

    pub fn insert(&self, part: &[PlaceId], count: Count) {
        let bytes = ENTRY_BYTES + size_of_val(part) + count.bits() as usize / 8;
        let mut entries = self.entries();
        if entries.bytes + bytes > MAX_BYTES {
            entries.counts.clear();
            entries.bytes = 0;
        }
        entries.bytes += bytes;
        entries.counts.insert(part.into(), count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_forgets_the_older_parts() {
        let cache = PartCache::default();
        let part = |first| vec![first; 1 << 20];
        for first in 0..40 {
            cache.insert(&part(first), first.into());
        }
        let kept: usize = cache.entries().counts.keys().map(|part| size_of_val(&**part)).sum();
        assert!(kept <= MAX_BYTES);
        assert_eq!((cache.get(&part(0)), cache.get(&part(39))), (None, Some(39_u8.into())));
    }
}
