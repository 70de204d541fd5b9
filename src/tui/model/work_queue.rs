//! The work that waits for a job. Each queue is in the order of the files, so that work can start
//! from wherever the user is.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::tui::jobs::{CaseId, FileId, FilePart};

#[derive(Default)]
pub struct WorkQueue {
    pub loads: BTreeSet<(FileId, FilePart)>,
    /// The blocks of cases that need a batch. Each is keyed by its last case, so that a range
    /// search from any case finds the block that contains it.
    pub blocks: BTreeSet<CaseId>,
    /// The cases that were too slow for a batch.
    pub slow: BTreeSet<CaseId>,
    /// The runs to make, as a file and a program index.
    pub runs: BTreeSet<(FileId, usize)>,
}

impl WorkQueue {
    /// The block that contains case `index`, in a file with `cases` cases. A small file has a block
    /// for each case, so that all threads share it.
    pub fn block_of(index: usize, cases: usize) -> Range<usize> {
        let size = (cases / 256).clamp(1, 1_024);
        let start = index - index % size;
        start..cases.min(start + size)
    }

    pub fn add_block_of(&mut self, case: CaseId, cases: usize) {
        self.blocks.insert(CaseId { index: Self::block_of(case.index, cases).end - 1, ..case });
    }

    pub fn add_all_blocks(&mut self, file: FileId, cases: usize) {
        let mut index = 0;
        while index < cases {
            self.add_block_of(CaseId { file, index }, cases);
            index = Self::block_of(index, cases).end;
        }
    }

    /// Drops all work on the current reading of `file`.
    pub fn forget(&mut self, file: FileId) {
        let cases = CaseId { file, index: 0 }..CaseId { file: file + 1, index: 0 };
        self.loads.remove(&(file, FilePart::Output));
        remove_range(&mut self.blocks, cases.clone());
        remove_range(&mut self.slow, cases);
        remove_range(&mut self.runs, (file, 0)..(file + 1, 0));
    }
}

fn remove_range<T: Copy + Ord>(set: &mut BTreeSet<T>, range: Range<T>) {
    while let Some(&item) = set.range(range.clone()).next() {
        set.remove(&item);
    }
}

/// Removes the first item at or after `start`, wrapping around.
pub fn take_next<T: Copy + Ord>(queue: &mut BTreeSet<T>, start: T) -> Option<T> {
    let next = *queue.range(start..).next().or(queue.first())?;
    queue.take(&next)
}
