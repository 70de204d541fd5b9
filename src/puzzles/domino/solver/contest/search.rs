//! Counting the covers of a 7×8 board, which fits a word and so needs no lists.
//! The order in which it lists them is kept from release to release.
//!
//! A position is two bitboards of the places still live, one across and one down. Before any
//! guess, the search lays in bulk all that is forced, round after round:
//!
//! - a domino's last place, and a cell's last place;
//! - a *flip*: a 2×2 square that two dominoes must fill, and whose diagonal repeats a number.
//!   Both ways use the same two dominoes, so one way is laid and the count is doubled.
//!
//! When nothing is forced it tries each place of one cell. The live places alone decide what
//! remains to be done, so recent counts are kept under them in a small table. A part of the board
//! is then rarely counted again for each way of doing a part that does not affect it.

use fearless_simd::Simd;
use fearless_simd_macros::simd;

use super::bitboard::{ALL_CELLS, ContestBoard, Places};
use super::remaining::{DominoPlaces, Neighbours};
use crate::grid::bits;
use crate::search::{SolveContext, Stopped, dispatch};

/// The count for a set of live places. A newer one overwrites it.
#[derive(Clone, Copy, Default)]
pub struct CacheEntry {
    live: Places,
    ways: u64,
}

#[derive(Clone, Copy)]
struct Position {
    live: Places,
    laid: Places,
    /// The top left cell of each flip among the laid dominoes.
    flips: u64,
}

impl Position {
    const START: Self = Self { live: Places::ALL, laid: Places::NONE, flips: 0 };

    #[inline(always)]
    fn lay(&mut self, places: Places) {
        self.laid = self.laid | places;
        self.live = self.live.without(self.live.on(places.cells()));
    }
}

pub fn count(board: &ContestBoard, context: &SolveContext) -> Result<u64, Stopped> {
    // A typical board makes a dozen guesses, so a larger table costs more to clear than it saves.
    let cache = &mut [CacheEntry::default(); 32];
    dispatch!(context.simd, simd => {
        if board.has_surplus() {
            return Ok(0);
        }
        Search::new(simd, board, cache, context).count(simd, Places::ALL, Places::NONE, Places::NONE)
    })
}

/// The cover at `index` in the order of the search, found by counting rather than listing those
/// before it. `cache` belongs to this board, and its length is a power of two.
pub fn nth(
    board: &ContestBoard,
    index: u64,
    cache: &mut [CacheEntry],
    context: &SolveContext,
) -> Result<Option<Places>, Stopped> {
    dispatch!(context.simd, simd => {
        Search::new(simd, board, cache, context).nth(simd, index)
    })
}

struct Search<'a, S: Simd> {
    set: DominoPlaces<S>,
    /// The top left cells of the 2×2 squares with a repeated number on a diagonal.
    flip_sites: u64,
    cache: &'a mut [CacheEntry],
    context: &'a SolveContext,
}

impl<'a, S: Simd> Search<'a, S> {
    #[inline(always)]
    fn new(
        simd: S,
        board: &ContestBoard,
        cache: &'a mut [CacheEntry],
        context: &'a SolveContext,
    ) -> Self {
        let flip_sites = board.repeated_at(9) | board.repeated_at(7) >> 1;
        Self { set: DominoPlaces::new(simd, board), flip_sites, cache, context }
    }

    /// The covers that extend `laid` with `fresh`. Given a whole `Position`, the compiler keeps it
    /// in vector registers, which makes the search a twentieth slower.
    #[simd]
    fn count(
        &mut self,
        simd: S,
        live: Places,
        laid: Places,
        fresh: Places,
    ) -> Result<u64, Stopped> {
        let before = Position { live, laid, flips: 0 };
        let Some(Position { live, laid, flips }) = self.propagate(before, fresh) else {
            return Ok(0);
        };
        let doublings = flips.count_ones();
        if live.is_empty() {
            return Ok(1 << doublings);
        }

        let hash = (live.across ^ live.down.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (hash.swap_bytes() as usize) & (self.cache.len() - 1);
        if self.cache[slot].live == live {
            return Ok(self.cache[slot].ways << doublings);
        }

        self.context.check_cancelled()?;
        let mut ways = 0;
        for place in live.on(self.cell_to_guess(live)).each() {
            ways += self.count(simd, live, laid, place)?;
        }
        self.cache[slot] = CacheEntry { live, ways };
        Ok(ways << doublings)
    }

    #[simd]
    fn nth(&mut self, simd: S, mut index: u64) -> Result<Option<Places>, Stopped> {
        let mut before = Position::START;
        let mut fresh = Places::NONE;
        let mut turned = 0;
        'descent: while let Some(position) = self.propagate(before, fresh) {
            for corner in bits::indices(position.flips ^ before.flips) {
                turned |= (index & 1) << corner;
                index >>= 1;
            }
            if position.live.is_empty() {
                let change = Places::across_squares(turned) | Places::down_squares(turned);
                return Ok((index == 0).then_some(position.laid ^ change));
            }
            for place in position.live.on(self.cell_to_guess(position.live)).each() {
                let ways = self.count(simd, position.live, position.laid, place)?;
                if index < ways {
                    before = position;
                    fresh = place;
                    continue 'descent;
                }
                index -= ways;
            }
            break;
        }
        Ok(None)
    }

    /// Lays `fresh`, and then whatever is forced until nothing is. `None` is a dead end.
    #[inline(always)]
    fn propagate(&self, mut at: Position, mut fresh: Places) -> Option<Position> {
        loop {
            // A look at the cells is cheap, and often saves a pass over the dominoes.
            at.lay(fresh);
            at.lay(at.live.on(Neighbours::new(at.live).exactly_one()));

            let covered = at.laid.cells();
            let overlaps = covered.count_ones() != 2 * at.laid.len();
            let remaining = self.set.remaining(at.live, at.laid);
            at.live = remaining.live;
            let stranded = ALL_CELLS & !covered & !at.live.cells();
            if overlaps | remaining.has_placeless | (stranded != 0) {
                return None;
            }

            let neighbours = Neighbours::new(at.live);
            let flips = neighbours.closed_squares() & self.flip_sites;
            fresh = remaining.last
                | at.live.on(neighbours.exactly_one())
                | Places::across_squares(flips);
            if fresh.is_empty() {
                return Some(at);
            }
            at.flips |= flips;
        }
    }

    /// The first cell with two places. A square that may yet become a flip is left for that.
    #[inline(always)]
    fn cell_to_guess(&self, live: Places) -> u64 {
        let neighbours = Neighbours::new(live);
        let hopeful = Places::across_squares(neighbours.squares() & self.flip_sites).cells();
        let candidates = neighbours.exactly_two() & !hopeful;
        bits::first(if candidates == 0 { live.cells() } else { candidates })
    }
}
