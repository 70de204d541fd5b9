//! The counts of parts that have been searched.

use rustc_hash::FxHashMap;

use super::matrix::PlaceId;
use crate::search::Count;

/// A full cache is emptied. `docs/input.md` states this limit.
const MOST_BYTES: usize = 64 << 20;
/// An entry's share of the table at its emptiest, and of the allocator's overhead.
const ENTRY_BYTES: usize = 160;

/// A part's open places, in order, decide its count.
#[derive(Default)]
pub struct PartCache {
    counts: FxHashMap<Box<[PlaceId]>, Count>,
    bytes: usize,
}

impl PartCache {
    pub fn get(&self, part: &[PlaceId]) -> Option<&Count> {
        self.counts.get(part)
    }

    pub fn insert(&mut self, part: &[PlaceId], count: Count) {
        let bytes = ENTRY_BYTES + size_of_val(part) + count.bits() as usize / 8;
        if self.bytes + bytes > MOST_BYTES {
            self.counts.clear();
            self.bytes = 0;
        }
        self.bytes += bytes;
        self.counts.insert(part.into(), count);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_forgets_the_older_parts() {
        let (mut cache, part) = (PartCache::default(), |first| vec![first; 1 << 20]);
        (0..40).for_each(|first| cache.insert(&part(first), first.into()));
        assert!(cache.counts.keys().map(|part| size_of_val(&**part)).sum::<usize>() <= MOST_BYTES);
        assert_eq!((cache.get(&part(0)), cache.get(&part(39))), (None, Some(&39_u8.into())));
    }
}
