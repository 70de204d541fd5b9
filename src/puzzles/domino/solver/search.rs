//! Counting the covers of any board.
//!
//! The search lays what is forced: the last place of a cell or of a domino. What is left falls
//! into *parts* that share no cell and no domino, and their counts multiply.
//!
//! - A part of four places is a *flip*, a 2×2 square that two dominoes fill either way.
//! - A large part is first weighed, as `weights.rs` explains. On a shuffled set of any order that
//!   leaves little but flips.
//! - Otherwise the search tries each place of one cell or domino, and keeps the
//!   part's count for the next time that it comes up.
//!
//! ```text
//! 3-5        3 5
//!       or   | |      either way, 3|5 and 1|3
//! 1-3        1 3
//! ```

use std::ops::Range;

use fearless_simd::dispatch;

use super::board::{Board, Place};
use super::branching::item_to_guess;
use super::cache::PartCache;
use super::flaw::Flaw;
use super::matrix::{Matrix, PlaceId};
use super::note::Note;
use super::position::Position;
use super::weights;
use crate::search::{
    Count, Event, Observer, SearchProgress, SolveContext, Stopped, saturating_u64,
};

/// Smaller parts are searched sooner than they are weighed.
const LEAST_WEIGHED: usize = 48;
/// Smaller parts are counted sooner than they are looked up.
const LEAST_CACHED: usize = 12;
const GUESSES_PER_REPORT: u32 = 100;

pub fn count(
    board: &Board,
    context: &SolveContext,
    observer: &mut impl Observer<Place, Note>,
) -> Result<Count, Stopped> {
    let (matrix, mut cache) = (Matrix::new(board), PartCache::default());
    Search::new(&matrix, &matrix.places, &mut cache, context, observer).count(board)
}

/// What a branch means for the whole board, when all other parts are counted already.
#[derive(Clone, Copy)]
struct Stake {
    /// The covers of the board that each cover of the branch stands for.
    covers: u64,
    /// The share of the search that is done before the branch, and the branch's own.
    done: f32,
    share: f32,
}

#[derive(Clone, Copy)]
struct Branch {
    stake: Option<Stake>,
    /// Where weighing has stopped telling, it waits until the part is smaller.
    most_weighed: usize,
}

pub(super) struct Search<'a, O> {
    pub position: Position<'a>,
    /// Whether one cover will do. A count then tells only whether it is zero.
    pub stops_at_first: bool,
    /// The places that the search began with, and then those of each part on the way down.
    lists: Vec<PlaceId>,
    /// Those parts, with the ones that wait beside them.
    parts: Vec<Range<usize>>,
    /// How far the search has come.
    percent: u8,
    guesses: u32,
    cache: &'a mut PartCache,
    context: &'a SolveContext,
    observer: &'a mut O,
}

impl<'a, O: Observer<Place, Note>> Search<'a, O> {
    pub fn new(
        matrix: &'a Matrix,
        places: &[PlaceId],
        cache: &'a mut PartCache,
        context: &'a SolveContext,
        observer: &'a mut O,
    ) -> Self {
        let mut lists = Vec::with_capacity(2 * places.len());
        lists.extend(places);
        let position = Position::new(matrix, places);
        Self {
            position,
            stops_at_first: false,
            lists,
            parts: Vec::new(),
            percent: 0,
            guesses: 0,
            cache,
            context,
            observer,
        }
    }

    /// Counts the covers. What needs no guess stays laid or struck out.
    pub fn count(&mut self, board: &Board) -> Result<Count, Stopped> {
        let in_places = || (!self.position.is_complete()).then(|| Flaw::in_places(board))?;
        if let Some(flaw) = Flaw::in_counts(board).or_else(in_places) {
            return self.dead_end(Note::Flawed(flaw)).map(|()| Count::ZERO);
        }
        if !self.settle()? || !self.weigh(0..self.lists.len())? {
            return Ok(Count::ZERO);
        }
        self.report_progress();
        self.count_open(Some(Stake { covers: 1, done: 0.0, share: 1.0 }))
    }

    /// The covers that would remain after a `change`, which is then taken back.
    pub fn count_after(
        &mut self,
        change: impl FnOnce(&mut Position<'a>),
    ) -> Result<Count, Stopped> {
        let before = self.position.checkpoint();
        change(&mut self.position);
        let count =
            if self.position.settle(self.observer)? { self.count_open(None)? } else { Count::ZERO };
        self.position.restore(before);
        Ok(count)
    }

    /// Lays what is forced, and forgets the places that are not open. The search cannot go back.
    pub fn settle(&mut self) -> Result<bool, Stopped> {
        let is_alive = self.position.settle(self.observer)?;
        let mut length = 0;
        for index in 0..self.lists.len() {
            self.lists[length] = self.lists[index];
            length += usize::from(self.position.is_open(self.lists[index]));
        }
        self.lists.truncate(length);
        Ok(is_alive)
    }

    fn count_open(&mut self, stake: Option<Stake>) -> Result<Count, Stopped> {
        let most_weighed = shrunk(self.lists.len());
        self.count_parts(0..self.lists.len(), Branch { stake, most_weighed })
    }

    /// Splits the open places in `list` into parts, and multiplies their counts.
    fn count_parts(&mut self, list: Range<usize>, branch: Branch) -> Result<Count, Stopped> {
        let (first_place, first_part) = (self.lists.len(), self.parts.len());
        let mut flips = 0;
        for index in list {
            if self.position.is_open(self.lists[index]) {
                let start = self.lists.len();
                self.position.take_part(self.lists[index], &mut self.lists);
                if self.is_flip(&self.lists[start..]) {
                    flips += 1;
                    self.report_flip(start)?;
                } else {
                    self.parts.push(start..self.lists.len());
                }
            }
        }
        self.position.reopen(&self.lists[first_place..]);
        // A small part without a cover saves searching a large one.
        self.parts[first_part..].sort_by_key(Range::len);

        let (mut product, parts) = (Count::from(1_u8) << flips, first_part..self.parts.len());
        let stake = |product: &Count| {
            let covers = |stake: Stake| stake.covers.saturating_mul(saturating_u64(product));
            branch.stake.map(|stake| Stake { covers: covers(stake), ..stake })
        };
        if parts.is_empty() {
            let covers = stake(&product).map(|stake| stake.covers);
            self.report_found(covers, Note::Covered { covers })?;
        }
        for index in parts.clone() {
            let part = self.parts[index].clone();
            if O::ENABLED && parts.len() > 1 {
                let cell = self.position.matrix.place(self.lists[part.start]).first;
                self.observer
                    .observe(Event::Info(Note::Part { cell, places: part.len() as u32 }))?;
            }
            let stake = stake(&product).filter(|_| index + 1 == parts.end);
            product *= self.count_cached(part, Branch { stake, ..branch })?;
            if product == Count::ZERO {
                break;
            }
        }
        self.lists.truncate(first_place);
        self.parts.truncate(first_part);
        Ok(product)
    }

    /// Each open item has two places or more, so four places are the sides of a square.
    fn is_flip(&self, part: &[PlaceId]) -> bool {
        part.len() == 4 && self.position.ways(self.position.matrix.items_of(part[0])[2]) == 2
    }

    fn count_cached(&mut self, part: Range<usize>, branch: Branch) -> Result<Count, Stopped> {
        if part.len() < LEAST_CACHED {
            return self.count_part(part, branch);
        }
        self.lists[part.clone()].sort_unstable();
        if let Some(count) = self.cache.get(&self.lists[part.clone()]).cloned() {
            let ways = saturating_u64(&count);
            let covers = branch.stake.map(|stake| stake.covers.saturating_mul(ways));
            match ways {
                0 => self.dead_end(Note::Cached { ways, covers })?,
                _ => self.report_found(covers, Note::Cached { ways, covers })?,
            }
            return Ok(count);
        }
        let count = self.count_part(part.clone(), branch)?;
        if count == Count::ZERO || !self.stops_at_first {
            self.cache.insert(&self.lists[part], count.clone());
        }
        Ok(count)
    }

    fn count_part(&mut self, part: Range<usize>, mut branch: Branch) -> Result<Count, Stopped> {
        self.context.check_cancelled()?;
        if !(LEAST_WEIGHED..=branch.most_weighed).contains(&part.len()) {
            return self.try_each_place(part, branch);
        }
        let before = self.position.checkpoint();
        branch.most_weighed = shrunk(part.len());
        let count = match (self.weigh(part.clone())?, self.position.closed_since(before)) {
            (false, _) => Count::ZERO,
            (true, 0) => self.try_each_place(part, branch)?,
            (true, _) => self.count_parts(part, branch)?,
        };
        self.position.restore(before);
        Ok(count)
    }

    fn weigh(&mut self, part: Range<usize>) -> Result<bool, Stopped> {
        if part.len() < LEAST_WEIGHED {
            return Ok(true);
        }
        let Self { position, lists, context, observer, .. } = self;
        dispatch!(context.simd, simd => weights::strike_out(simd, position, &lists[part], context, *observer))
    }

    fn try_each_place(&mut self, part: Range<usize>, branch: Branch) -> Result<Count, Stopped> {
        let (matrix, before) = (self.position.matrix, self.position.checkpoint());
        let item = item_to_guess(&self.position, &self.lists[part.clone()]);
        let places = u32::from(self.position.ways(item));
        let mut stake =
            branch.stake.map(|stake| Stake { share: stake.share / places as f32, ..stake });
        let mut sum = Count::ZERO;
        for index in part.clone() {
            let place = self.lists[index];
            if !matrix.items_of(place).contains(&item) {
                continue;
            }
            if O::ENABLED {
                let note = Note::Choice { need: matrix.need(item), places };
                self.observer.observe(Event::Try(matrix.place(place), note))?;
            }
            self.position.lay(place);
            if self.position.settle(self.observer)? {
                sum += self.count_parts(part.clone(), Branch { stake, ..branch })?;
            }
            self.position.restore(before);
            self.observer.observe(Event::Backtrack)?;
            if let Some(stake) = &mut stake {
                stake.done += stake.share;
                self.percent = (99.9 * stake.done) as u8;
            }
            self.guesses = self.guesses.saturating_add(1);
            if self.guesses.is_multiple_of(GUESSES_PER_REPORT) {
                self.report_progress();
            }
            if self.stops_at_first && sum != Count::ZERO {
                break;
            }
        }
        Ok(sum)
    }

    fn report_progress(&self) {
        // Only the first two digits count, so that a long search reports ever less often.
        let unit = 10_u32.pow(self.guesses.max(10).ilog10() - 1);
        self.context.report(SearchProgress::Searched {
            percent: self.percent,
            guesses: self.guesses / unit * unit,
        });
    }

    fn dead_end(&mut self, note: Note) -> Result<(), Stopped> {
        self.observer.observe(Event::DeadEnd(note))
    }

    fn report_found(&mut self, covers: Option<u64>, note: Note) -> Result<(), Stopped> {
        self.observer.observe(covers.map_or(Event::Info(note), |covers| Event::Found(covers, note)))
    }

    /// Shows the flip whose places start at `start`, laid across.
    fn report_flip(&mut self, start: usize) -> Result<(), Stopped> {
        if O::ENABLED {
            let mut places =
                [0, 1, 2, 3].map(|side| self.position.matrix.place(self.lists[start + side]));
            places.sort_by_key(|place| (place.is_down, place.first));
            self.observer.observe(Event::Force(places[0], Note::Flip { is_first: true }))?;
            self.observer.observe(Event::Force(places[1], Note::Flip { is_first: false }))?;
        }
        Ok(())
    }
}

/// The size at which a part that was weighed with so many `places` is worth weighing again.
fn shrunk(places: usize) -> usize {
    places * 15 / 16
}
