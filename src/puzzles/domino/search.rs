//! Counting covers.
//!
//! A position is two bitboards of the places still live, one across and one down. Before any
//! guess, the search lays in bulk all that is forced, round after round:
//!
//! - a domino's last place, and a cell's last place;
//! - a *swivel*: a 2×2 square that two dominoes must fill, and whose diagonal repeats a number.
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

use super::board::{ALL_CELLS, Board, CELLS, Domino, Places};
use super::review::{Exits, Set};
use crate::grid::bits;
use crate::search::{Engine, Event, Observer, Stopped, Unwatched};

/// Why the search did something. Cells are bit indices.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    Surplus { number: u8, times: u8 },
    Choice { cell: u32, places: u32 },
    LastOfDomino,
    LastOfCell(u32),
    Swivel { corner: u32 },
    Overlap,
    UsedTwice,
    Placeless(Domino),
    Stranded(u32),
    Covered { swivels: u64 },
    Recalled { ways: u64, swivels: u64 },
}

/// The count for a set of live places. A newer one overwrites it.
#[derive(Clone, Copy, Default)]
pub struct Memory {
    live: Places,
    ways: u64,
}

#[derive(Clone, Copy)]
struct Position {
    live: Places,
    laid: Places,
    /// The top left cell of each swivel among the laid dominoes.
    swivels: u64,
}

impl Position {
    fn start(allowed: Places) -> Self {
        Self { live: allowed, laid: Places::NONE, swivels: 0 }
    }

    #[inline(always)]
    fn lay(&mut self, places: Places) {
        self.laid = self.laid | places;
        self.live = self.live.without(self.live.on(places.cells()));
    }
}

pub fn count(
    board: &Board,
    engine: &Engine,
    observer: &mut impl Observer<Places, Note>,
) -> Result<u64, Stopped> {
    count_within(board, Places::ALL, engine, observer)
}

/// Counts the covers that use only `allowed` places.
pub fn count_within(
    board: &Board,
    allowed: Places,
    engine: &Engine,
    observer: &mut impl Observer<Places, Note>,
) -> Result<u64, Stopped> {
    // A typical board makes a dozen guesses, so a larger table costs more to clear than it saves.
    let memory = &mut [Memory::default(); 32];
    dispatch!(engine.simd, simd => {
        if let Some((number, times)) = board.surplus() {
            return observer.see(Event::DeadEnd(Note::Surplus { number, times })).map(|()| 0);
        }
        let mut search = Search::new(simd, board, memory, engine, observer);
        search.count(simd, &Position::start(allowed), Places::NONE)
    })
}

/// The cover at `index` in the order of the search, found by counting rather than listing those
/// before it. `memory` belongs to this board, and its length is a power of two.
pub fn nth(
    board: &Board,
    index: u64,
    memory: &mut [Memory],
    engine: &Engine,
) -> Result<Option<Places>, Stopped> {
    dispatch!(engine.simd, simd => {
        Search::new(simd, board, memory, engine, &mut Unwatched).nth(simd, index)
    })
}

struct Search<'a, S: Simd, O> {
    board: &'a Board,
    set: Set<S>,
    /// The top left cells of the 2×2 squares with a repeated number on a diagonal.
    swivel_sites: u64,
    memory: &'a mut [Memory],
    engine: &'a Engine,
    observer: &'a mut O,
}

impl<'a, S: Simd, O: Observer<Places, Note>> Search<'a, S, O> {
    #[inline(always)]
    fn new(
        simd: S,
        board: &'a Board,
        memory: &'a mut [Memory],
        engine: &'a Engine,
        observer: &'a mut O,
    ) -> Self {
        let swivel_sites = board.repeated_at(9) | board.repeated_at(7) >> 1;
        Self { board, set: Set::new(simd, board), swivel_sites, memory, engine, observer }
    }

    /// The covers that extend `before` with `fresh`, not counting the swivels of `before`.
    #[simd]
    fn count(&mut self, simd: S, before: &Position, fresh: Places) -> Result<u64, Stopped> {
        let Some(position) = self.settle(*before, fresh)? else { return Ok(0) };
        let Position { live, swivels, .. } = position;
        let doublings = (swivels ^ before.swivels).count_ones();
        if live.is_empty() {
            self.observer
                .see(Event::Found(1 << swivels.count_ones(), Note::Covered { swivels }))?;
            return Ok(1 << doublings);
        }

        let hash = (live.across ^ live.down.rotate_left(29)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let slot = (hash.swap_bytes() as usize) & (self.memory.len() - 1);
        if self.memory[slot].live == live {
            let ways = self.memory[slot].ways;
            let note = Note::Recalled { ways, swivels };
            self.observer.see(match ways {
                0 => Event::DeadEnd(note),
                _ => Event::Found(ways << swivels.count_ones(), note),
            })?;
            return Ok(ways << doublings);
        }

        self.engine.proceed()?;
        let cell = self.cell_to_guess(live);
        let places = live.on(cell);
        let note = Note::Choice { cell: cell.trailing_zeros(), places: places.len() };
        let mut ways = 0;
        for place in places.each() {
            self.observer.see(Event::Try(place, note))?;
            ways += self.count(simd, &position, place)?;
            self.observer.see(Event::Retreat)?;
        }
        self.memory[slot] = Memory { live, ways };
        Ok(ways << doublings)
    }

    #[simd]
    fn nth(&mut self, simd: S, mut index: u64) -> Result<Option<Places>, Stopped> {
        let (mut before, mut fresh) = (Position::start(Places::ALL), Places::NONE);
        let mut turned = 0;
        'descent: while let Some(position) = self.settle(before, fresh)? {
            for corner in bits::indices(position.swivels ^ before.swivels) {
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
    fn settle(&mut self, mut at: Position, mut fresh: Places) -> Result<Option<Position>, Stopped> {
        loop {
            // A look at the cells is cheap, and often saves a review of the dominoes.
            at.lay(fresh);
            let cornered = at.live.on(Exits::new(at.live).exactly_one());
            if !self.tell_forced(&at, cornered, Places::NONE, 0)? {
                return Ok(None);
            }
            at.lay(cornered);

            let (covered, laid) = (at.laid.cells(), at.laid.len());
            let review = self.set.review(at.live, at.laid);
            at.live = review.live;
            let stranded = ALL_CELLS & !covered & !at.live.cells();
            let is_contradiction = (covered.count_ones() != 2 * laid) | (review.used != laid);
            if is_contradiction | (review.placeless != laid) | (stranded != 0) {
                self.tell_dead_end(&at, stranded)?;
                return Ok(None);
            }

            let exits = Exits::new(at.live);
            let swivels = exits.closed_squares() & self.swivel_sites;
            fresh = review.last | at.live.on(exits.exactly_one()) | Places::across_squares(swivels);
            if fresh.is_empty() {
                return Ok(Some(at));
            }
            at.swivels |= swivels;
            if !self.tell_forced(&at, fresh, review.last, swivels)? {
                return Ok(None);
            }
        }
    }

    /// The first cell with two places. A square that may yet become a swivel is left for that.
    #[inline(always)]
    fn cell_to_guess(&self, live: Places) -> u64 {
        let exits = Exits::new(live);
        let hopeful = Places::across_squares(exits.squares() & self.swivel_sites).cells();
        let candidates = exits.exactly_two() & !hopeful;
        bits::first(if candidates == 0 { live.cells() } else { candidates })
    }

    /// Tells a round's forced moves one by one. Returns false at one that contradicts another,
    /// which the next review would find.
    #[inline(always)]
    fn tell_forced(
        &mut self,
        at: &Position,
        fresh: Places,
        last: Places,
        swivels: u64,
    ) -> Result<bool, Stopped> {
        if !O::WATCHING {
            return Ok(true);
        }
        let cornered = Exits::new(at.live).exactly_one();
        let single = fresh.without(Places::across_squares(swivels)).each().map(|place| {
            let cell = (place.cells() & cornered).trailing_zeros();
            (
                place,
                if (place & last).is_empty() { Note::LastOfCell(cell) } else { Note::LastOfDomino },
            )
        });
        let paired = bits::indices(swivels).flat_map(|corner| {
            Places::across_squares(1 << corner).each().map(move |it| (it, Note::Swivel { corner }))
        });
        let mut told = at.laid;
        for (place, note) in single.chain(paired) {
            if !told.on(place.cells()).is_empty() {
                return self.observer.see(Event::Reject(place, Note::Overlap)).map(|()| false);
            }
            if !(told & self.board.places_for(self.board.domino(place.cells()))).is_empty() {
                return self.observer.see(Event::Reject(place, Note::UsedTwice)).map(|()| false);
            }
            self.observer.see(Event::Force(place, note))?;
            told = told | place;
        }
        Ok(true)
    }

    #[inline(always)]
    fn tell_dead_end(&mut self, at: &Position, stranded: u64) -> Result<(), Stopped> {
        if !O::WATCHING {
            return Ok(());
        }
        let possible = at.live | at.laid;
        let placeless = Domino::all().find(|&it| (self.board.places_for(it) & possible).is_empty());
        let cell = stranded.trailing_zeros().min(CELLS as u32 - 1);
        self.observer.see(Event::DeadEnd(placeless.map_or(Note::Stranded(cell), Note::Placeless)))
    }
}
