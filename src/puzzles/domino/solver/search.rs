//! Counting the covers of any board.
//!
//! The search lays what is forced: the last place of a cell or of a domino. What is left falls
//! into *parts* that share no cell and no domino, and their counts multiply.
//!
//! - A part of four places is a *flip*, a 2×2 square that two dominoes fill either way.
//! - A large part is first weighed, as `weights.rs` explains. On a shuffled set of any order that
//!   leaves little but flips.
//! - Otherwise the search tries each place of one cell or domino, and keeps the
//!   part's count for the next time that it comes up. In a long search, idle threads take some
//!   of those places.
//!
//! ```text
//! 3-5        3 5
//!       or   | |      either way, 3|5 and 1|3
//! 1-3        1 3
//! ```

use std::ops::Range;
use std::sync::Arc;

use super::board::{Board, Place};
use super::board_progress::{BoardProgress, Contribution};
use super::branching::item_to_guess;
use super::cache::PartCache;
use super::flaw::Flaw;
use super::matrix::{Matrix, PlaceId};
use super::note::Note;
use super::position::Position;
use super::weights;
use crate::search::{
    Count, Event, NoObserver, Observer, SolveContext, Stopped, dispatch, saturating_u64,
};

/// A part with fewer places is faster to search than to weigh.
const MIN_WEIGHED: usize = 48;
/// A part with fewer places is faster to count than to look up.
const MIN_CACHED: usize = 12;
/// Threads share a search only in a part with this many places, and after this many guesses.
const MIN_SHARED_PLACES: usize = 100;
const MIN_SHARED_GUESSES: u32 = 100;

pub fn count(
    board: &Board,
    context: &SolveContext,
    observer: &mut impl Observer<Place, Note>,
) -> Result<Count, Stopped> {
    let matrix = Matrix::new(board);
    Search::new(&matrix, &matrix.places, &PartCache::default(), context, observer).count(board)
}

/// The state that a guess passes to the search below it.
#[derive(Clone, Copy)]
struct Branch {
    contribution: Option<Contribution>,
    /// A part with more places than this is not weighed. Each weighing lowers it, since weighing
    /// nearly the same places again would rule out few more.
    max_weighed: usize,
}

pub(super) struct Search<'a, O> {
    pub position: Position<'a>,
    /// Whether one cover will do. A count then tells only whether it is zero.
    pub stops_at_first: bool,
    /// A stack of lists of places: first the whole board's, then one for each part in `parts`.
    lists: Vec<PlaceId>,
    /// A stack of the parts that are being counted or wait to be, each a range of `lists`.
    parts: Vec<Range<usize>>,
    progress: Arc<BoardProgress>,
    cache: &'a PartCache,
    context: &'a SolveContext,
    observer: &'a mut O,
}

impl<'a, O: Observer<Place, Note>> Search<'a, O> {
    pub fn new(
        matrix: &'a Matrix,
        places: &[PlaceId],
        cache: &'a PartCache,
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
            progress: Arc::default(),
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
        self.progress.report(self.context);
        self.count_open(Some(Contribution::WHOLE))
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
            let place = self.lists[index];
            self.lists[length] = place;
            length += usize::from(self.position.is_open(place));
        }
        self.lists.truncate(length);
        Ok(is_alive)
    }

    fn count_open(&mut self, contribution: Option<Contribution>) -> Result<Count, Stopped> {
        let max_weighed = shrunk(self.lists.len());
        self.count_parts(0..self.lists.len(), Branch { contribution, max_weighed })
    }

    /// Splits the open places in `list` into parts, and multiplies their counts.
    fn count_parts(&mut self, list: Range<usize>, branch: Branch) -> Result<Count, Stopped> {
        let first_place = self.lists.len();
        let first_part = self.parts.len();
        let mut flips = 0;
        let places = self.lists[list.clone()].iter();
        let mut open = places.filter(|&&place| self.position.is_open(place)).count();
        for index in list {
            if self.position.is_open(self.lists[index]) {
                let start = self.lists.len();
                self.position.take_part(self.lists[index], open, &mut self.lists);
                open -= self.lists.len() - start;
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

        let mut product = Count::from(1_u8) << flips;
        let parts = first_part..self.parts.len();
        let contribution = |product: &Count| {
            branch.contribution.map(|contribution| contribution.times(saturating_u64(product)))
        };
        if parts.is_empty() {
            let covers = contribution(&product).map(|contribution| contribution.covers);
            self.report_found(covers, Note::Covered { covers })?;
        }
        for index in parts.clone() {
            let part = self.parts[index].clone();
            if O::ENABLED && parts.len() > 1 {
                let matrix = self.position.matrix;
                for &place in &self.lists[part.clone()] {
                    self.observer.observe(Event::Detail(matrix.place(place)))?;
                }
                let cell = matrix.place(self.lists[part.start]).first;
                self.observer
                    .observe(Event::Info(Note::Part { cell, places: part.len() as u32 }))?;
            }
            let contribution = contribution(&product).filter(|_| index + 1 == parts.end);
            product *= self.count_cached(part, Branch { contribution, ..branch })?;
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
        if part.len() < MIN_CACHED {
            return self.count_part(part, branch);
        }
        self.lists[part.clone()].sort_unstable();
        if let Some(count) = self.cache.get(&self.lists[part.clone()]) {
            let ways = saturating_u64(&count);
            let covers = branch.contribution.map(|contribution| contribution.times(ways).covers);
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
        if !(MIN_WEIGHED..=branch.max_weighed).contains(&part.len()) {
            return self.try_each_place(part, branch);
        }
        let before = self.position.checkpoint();
        branch.max_weighed = shrunk(part.len());
        let count = match (self.weigh(part.clone())?, self.position.closed_since(before)) {
            (false, _) => Count::ZERO,
            (true, 0) => self.try_each_place(part, branch)?,
            (true, _) => self.count_parts(part, branch)?,
        };
        self.position.restore(before);
        Ok(count)
    }

    fn weigh(&mut self, part: Range<usize>) -> Result<bool, Stopped> {
        if part.len() < MIN_WEIGHED {
            return Ok(true);
        }
        let Self { position, lists, context, observer, .. } = self;
        dispatch!(context.simd, simd => weights::strike_out(simd, position, &lists[part], context, *observer))
    }

    fn try_each_place(&mut self, part: Range<usize>, branch: Branch) -> Result<Count, Stopped> {
        let matrix = self.position.matrix;
        let item = item_to_guess(&self.position, &self.lists[part.clone()]);
        let has_item = |place: &PlaceId| matrix.items_of(*place).contains(&item);
        let places = u32::from(self.position.ways(item));
        let contribution = |index: usize| Some(branch.contribution?.branch(index, places));
        if self.is_worth_sharing(part.len()) {
            let guesses: Vec<_> =
                self.lists[part.clone()].iter().copied().filter(has_item).collect();
            let first = Branch { contribution: contribution(0), ..branch };
            return self.guess_on_threads(&guesses, part, first);
        }
        let mut sum = Count::ZERO;
        let mut tried = 0;
        for index in part.clone() {
            let place = self.lists[index];
            if !has_item(&place) {
                continue;
            }
            if O::ENABLED {
                let note = Note::Choice { need: matrix.need(item), places };
                self.observer.observe(Event::Try(matrix.place(place), note))?;
            }
            let branch = Branch { contribution: contribution(tried), ..branch };
            sum += self.guess(place, part.clone(), branch)?;
            self.observer.observe(Event::Backtrack)?;
            tried += 1;
            if self.stops_at_first && sum != Count::ZERO {
                break;
            }
        }
        Ok(sum)
    }

    /// The covers of `part` that have `place`.
    fn guess(
        &mut self,
        place: PlaceId,
        part: Range<usize>,
        branch: Branch,
    ) -> Result<Count, Stopped> {
        let before = self.position.checkpoint();
        self.position.lay(place);
        let is_alive = self.position.settle(self.observer)?;
        let count = if is_alive { self.count_parts(part, branch)? } else { Count::ZERO };
        self.position.restore(before);
        self.progress.finish_guess(branch.contribution, self.context);
        Ok(count)
    }

    fn is_worth_sharing(&self, places: usize) -> bool {
        !O::ENABLED
            && !self.stops_at_first
            && places >= MIN_SHARED_PLACES
            && self.progress.guesses() >= MIN_SHARED_GUESSES
            && self.context.threads.has_spare()
    }

    /// Searches each guess on its own thread. Only the `first` branch reports the percentage done.
    fn guess_on_threads(
        &self,
        guesses: &[PlaceId],
        part: Range<usize>,
        first: Branch,
    ) -> Result<Count, Stopped> {
        let Self { cache, context, progress, .. } = self;
        let matrix = self.position.matrix;
        let places = &self.lists[part];
        let counts = context.map(guesses.len(), |index| {
            let observer = &mut NoObserver;
            let mut search = Search::new(matrix, places, cache, context, observer);
            search.progress = Arc::clone(progress);
            let contribution = first.contribution.filter(|_| index == 0);
            search.guess(guesses[index], 0..places.len(), Branch { contribution, ..first })
        })?;
        Ok(counts.into_iter().sum())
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
            places.sort_by_cached_key(|place| (place.is_down, place.first));
            self.observer.observe(Event::Force(places[0], Note::Flip { is_first: true }))?;
            self.observer.observe(Event::Force(places[1], Note::Flip { is_first: false }))?;
        }
        Ok(())
    }
}

/// The size to which a part of `places` places must shrink before it is weighed again.
fn shrunk(places: usize) -> usize {
    places * 15 / 16
}
