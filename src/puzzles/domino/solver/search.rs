//! Counting covers.
//!
//! A position is two bitboards of the places still live, one across and one down. Before any
//! guess, the search lays in bulk all that is forced, round after round:
//!
//! - a domino's last place, and a cell's last place;
//! - a *flip*: a 2×2 square that two dominoes must fill, and whose diagonal repeats a number.
//!   Both ways use the same two dominoes, so one way is laid and the count is doubled.
//!
//! ```text
//! 3-5        3 5
//!       or   | |      either way, 3|5 and 1|3
//! 1-3        1 3
//! ```
//!
//! When nothing is forced it tries each place of one cell. The live places alone decide what
//! remains to be done, so recent counts are kept under them in a small table. A part of the board
//! is then rarely counted again for each way of doing a part that does not affect it.

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::board::{ALL_CELLS, CELLS, Domino, DominoBoard, Places};
use super::remaining::{DominoPlaces, Neighbours};
use crate::grid::bits;
use crate::search::{Event, NoObserver, Observer, SolveContext, Stopped};

/// Why the search did something. Cells are bit indices.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    Surplus { number: u8, times: u8 },
    Choice { cell: u32, places: u32 },
    LastOfDomino,
    LastOfCell(u32),
    Flip { corner: u32 },
    Overlap,
    UsedTwice,
    Placeless(Domino),
    Stranded(u32),
    Covered { flips: u64 },
    Cached { ways: u64, flips: u64 },
}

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
    fn start(allowed: Places) -> Self {
        Self { live: allowed, laid: Places::NONE, flips: 0 }
    }

    #[inline(always)]
    fn lay(&mut self, places: Places) {
        self.laid = self.laid | places;
        self.live = self.live.without(self.live.on(places.cells()));
    }
}

pub fn count(
    board: &DominoBoard,
    context: &SolveContext,
    observer: &mut impl Observer<Places, Note>,
) -> Result<u64, Stopped> {
    count_within(board, Places::ALL, context, observer)
}

/// Counts the covers that use only `allowed` places.
pub fn count_within(
    board: &DominoBoard,
    allowed: Places,
    context: &SolveContext,
    observer: &mut impl Observer<Places, Note>,
) -> Result<u64, Stopped> {
    // A typical board makes a dozen guesses, so a larger table costs more to clear than it saves.
    let cache = &mut [CacheEntry::default(); 32];
    dispatch!(context.simd, simd => {
        if let Some((number, times)) = board.surplus() {
            return observer.observe(Event::DeadEnd(Note::Surplus { number, times })).map(|()| 0);
        }
        let mut search = Search::new(simd, board, cache, context, observer);
        search.count(simd, &Position::start(allowed), Places::NONE)
    })
}

/// The cover at `index` in the order of the search, found by counting rather than listing those
/// before it. `cache` belongs to this board, and its length is a power of two.
pub fn nth(
    board: &DominoBoard,
    index: u64,
    cache: &mut [CacheEntry],
    context: &SolveContext,
) -> Result<Option<Places>, Stopped> {
    dispatch!(context.simd, simd => {
        Search::new(simd, board, cache, context, &mut NoObserver).nth(simd, index)
    })
}

struct Search<'a, S: Simd, O> {
    board: &'a DominoBoard,
    set: DominoPlaces<S>,
    /// The top left cells of the 2×2 squares with a repeated number on a diagonal.
    flip_sites: u64,
    cache: &'a mut [CacheEntry],
    context: &'a SolveContext,
    observer: &'a mut O,
}

impl<'a, S: Simd, O: Observer<Places, Note>> Search<'a, S, O> {
    #[inline(always)]
    fn new(
        simd: S,
        board: &'a DominoBoard,
        cache: &'a mut [CacheEntry],
        context: &'a SolveContext,
        observer: &'a mut O,
    ) -> Self {
        let flip_sites = board.repeated_at(9) | board.repeated_at(7) >> 1;
        Self { board, set: DominoPlaces::new(simd, board), flip_sites, cache, context, observer }
    }

    /// The covers that extend `before` with `fresh`, not counting the flips of `before`.
    #[simd]
    fn count(&mut self, simd: S, before: &Position, fresh: Places) -> Result<u64, Stopped> {
        let Some(position) = self.propagate(*before, fresh)? else { return Ok(0) };
        let Position { live, flips, .. } = position;
        let doublings = (flips ^ before.flips).count_ones();
        if live.is_empty() {
            self.observer
                .observe(Event::Found(1 << flips.count_ones(), Note::Covered { flips }))?;
            return Ok(1 << doublings);
        }

        let hash = (live.across ^ live.down.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (hash.swap_bytes() as usize) & (self.cache.len() - 1);
        if self.cache[slot].live == live {
            let ways = self.cache[slot].ways;
            let note = Note::Cached { ways, flips };
            self.observer.observe(match ways {
                0 => Event::DeadEnd(note),
                _ => Event::Found(ways << flips.count_ones(), note),
            })?;
            return Ok(ways << doublings);
        }

        self.context.check_cancelled()?;
        let cell = self.cell_to_guess(live);
        let places = live.on(cell);
        let note = Note::Choice { cell: cell.trailing_zeros(), places: places.len() };
        let mut ways = 0;
        for place in places.each() {
            self.observer.observe(Event::Try(place, note))?;
            ways += self.count(simd, &position, place)?;
            self.observer.observe(Event::Backtrack)?;
        }
        self.cache[slot] = CacheEntry { live, ways };
        Ok(ways << doublings)
    }

    #[simd]
    fn nth(&mut self, simd: S, mut index: u64) -> Result<Option<Places>, Stopped> {
        let (mut before, mut fresh) = (Position::start(Places::ALL), Places::NONE);
        let mut turned = 0;
        'descent: while let Some(position) = self.propagate(before, fresh)? {
            for corner in bits::indices(position.flips ^ before.flips) {
                turned |= (index & 1) << corner;
                index >>= 1;
            }
            if position.live.is_empty() {
                let change = Places::across_squares(turned) | Places::down_squares(turned);
                return Ok((index == 0).then_some(position.laid ^ change));
            }
            for place in position.live.on(self.cell_to_guess(position.live)).each() {
                let ways = self.count(simd, &position, place)?;
                if index < ways {
                    (before, fresh) = (position, place);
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
    fn propagate(
        &mut self,
        mut at: Position,
        mut fresh: Places,
    ) -> Result<Option<Position>, Stopped> {
        loop {
            // A look at the cells is cheap, and often saves a pass over the dominoes.
            at.lay(fresh);
            let cornered = at.live.on(Neighbours::new(at.live).exactly_one());
            if !self.report_forced(&at, cornered, Places::NONE, 0)? {
                return Ok(None);
            }
            at.lay(cornered);

            let (covered, laid) = (at.laid.cells(), at.laid.len());
            let remaining = self.set.remaining(at.live, at.laid);
            at.live = remaining.live;
            let stranded = ALL_CELLS & !covered & !at.live.cells();
            let is_contradiction = (covered.count_ones() != 2 * laid) | (remaining.used != laid);
            if is_contradiction | (remaining.placeless != laid) | (stranded != 0) {
                self.report_dead_end(&at, stranded)?;
                return Ok(None);
            }

            let neighbours = Neighbours::new(at.live);
            let flips = neighbours.closed_squares() & self.flip_sites;
            fresh = remaining.last
                | at.live.on(neighbours.exactly_one())
                | Places::across_squares(flips);
            if fresh.is_empty() {
                return Ok(Some(at));
            }
            at.flips |= flips;
            if !self.report_forced(&at, fresh, remaining.last, flips)? {
                return Ok(None);
            }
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

    /// Tells a round's forced moves one by one. Returns false at one that contradicts another,
    /// which the next pass would find.
    #[inline(always)]
    fn report_forced(
        &mut self,
        at: &Position,
        fresh: Places,
        last: Places,
        flips: u64,
    ) -> Result<bool, Stopped> {
        if !O::ENABLED {
            return Ok(true);
        }
        let cornered = Neighbours::new(at.live).exactly_one();
        let single = fresh.without(Places::across_squares(flips)).each().map(|place| {
            let cell = (place.cells() & cornered).trailing_zeros();
            (
                place,
                if (place & last).is_empty() { Note::LastOfCell(cell) } else { Note::LastOfDomino },
            )
        });
        let paired = bits::indices(flips).flat_map(|corner| {
            Places::across_squares(1 << corner)
                .each()
                .map(move |place| (place, Note::Flip { corner }))
        });
        let mut told = at.laid;
        for (place, note) in single.chain(paired) {
            if !told.on(place.cells()).is_empty() {
                return self.observer.observe(Event::Reject(place, Note::Overlap)).map(|()| false);
            }
            if !(told & self.board.places_for(self.board.domino(place.cells()))).is_empty() {
                return self
                    .observer
                    .observe(Event::Reject(place, Note::UsedTwice))
                    .map(|()| false);
            }
            self.observer.observe(Event::Force(place, note))?;
            told = told | place;
        }
        Ok(true)
    }

    #[inline(always)]
    fn report_dead_end(&mut self, at: &Position, stranded: u64) -> Result<(), Stopped> {
        if !O::ENABLED {
            return Ok(());
        }
        let possible = at.live | at.laid;
        let placeless =
            Domino::all().find(|&domino| (self.board.places_for(domino) & possible).is_empty());
        let cell = stranded.trailing_zeros().min(CELLS as u32 - 1);
        self.observer
            .observe(Event::DeadEnd(placeless.map_or(Note::Stranded(cell), Note::Placeless)))
    }
}
