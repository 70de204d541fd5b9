//! The positions that have been searched in vain, so that none is searched twice.
//!
//! Copies that are laid differently often leave the same cells to cover. What remains to be done
//! then depends only on the cells that each tile may still cover, and on the area that is used up.

use fearless_simd::Simd;
use rustc_hash::FxHashMap;

use super::bitboard::Bitboard;
use super::position::Position;

/// A full table is emptied. This many fill a hash table of about 5 MB, and more save little.
const MAX_ENTRIES: usize = 57_000;

/// For each tile, the cells that it has not covered and still may.
type OpenCells<const W: usize> = [Bitboard<W>; 2];

/// For each position, the least area that was used up when its search failed.
#[derive(Default)]
pub struct FailedPositions<const W: usize>(FxHashMap<OpenCells<W>, u32>);

impl<const W: usize> FailedPositions<W> {
    #[inline(always)]
    pub fn contains<S: Simd>(&self, position: &Position<S, W>) -> bool {
        let (open, used) = key(position);
        self.0.get(&open).is_some_and(|&least| least <= used)
    }

    #[inline(always)]
    pub fn insert<S: Simd>(&mut self, position: &Position<S, W>) {
        if self.0.len() == MAX_ENTRIES {
            self.0.clear();
        }
        let (open, used) = key(position);
        self.0.insert(open, used);
    }
}

#[inline(always)]
fn key<S: Simd, const W: usize>(position: &Position<S, W>) -> (OpenCells<W>, u32) {
    let [left, right] = position.covered;
    ([position.room & !left, position.room & !right], (left & right).count())
}
