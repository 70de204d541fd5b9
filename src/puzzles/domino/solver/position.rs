//! Which places are laid and which are struck out, with all that this forces.

use super::board::Place;
use super::matrix::{Item, Matrix, MatrixRow, NO_PLACE, PlaceId};
use super::note::Note;
use crate::search::{Event, Observer, Stopped};

/// An item's places that are not struck out: their number, and above that the sum of their IDs.
/// When one place is left, the sum is its ID.
#[derive(Clone, Copy, Default)]
struct PlaceTally(u32);

impl PlaceTally {
    #[inline(always)]
    fn add(&mut self, place: PlaceId) {
        self.0 = self.0.wrapping_add(u32::from(place) << 16 | 1);
    }

    #[inline(always)]
    fn remove(&mut self, place: PlaceId) {
        self.0 = self.0.wrapping_sub(u32::from(place) << 16 | 1);
    }

    #[inline(always)]
    fn ways(self) -> u16 {
        self.0 as u16
    }

    #[inline(always)]
    fn last_place(self) -> PlaceId {
        (self.0 >> 16) as PlaceId
    }
}

/// A state that [`Position::restore`] can return to.
#[derive(Clone, Copy)]
pub struct Checkpoint {
    struck: usize,
    laid: usize,
}

/// A list with room for all that it can hold, so that a push can be conditional without a branch.
struct Stack {
    places: Vec<PlaceId>,
    length: usize,
}

impl Stack {
    fn new(most: usize) -> Self {
        Self { places: vec![NO_PLACE; most + 1], length: 0 }
    }

    fn since(&self, start: usize) -> &[PlaceId] {
        &self.places[start..self.length]
    }

    #[inline(always)]
    fn push_if(&mut self, condition: bool, place: PlaceId) {
        self.places[self.length] = place;
        self.length += usize::from(condition);
    }
}

pub struct Position<'a> {
    pub matrix: &'a Matrix,
    /// For each place, whether it is neither laid nor struck out.
    is_open: Vec<bool>,
    tallies: Vec<PlaceTally>,
    struck: Stack,
    /// How many of `struck` have been subtracted from the tallies.
    tallied: usize,
    laid: Stack,
    /// Places that are the last of an item, and are yet to be laid.
    forced: Stack,
}

impl<'a> Position<'a> {
    /// Only `places` are open.
    pub fn new(matrix: &'a Matrix, places: &[PlaceId]) -> Self {
        let mut is_open = vec![false; matrix.rows.len()];
        let mut tallies = vec![PlaceTally::default(); matrix.items()];
        for &place in places {
            is_open[usize::from(place)] = true;
            for &item in &matrix.items_of(place) {
                tallies[usize::from(item)].add(place);
            }
        }
        let mut forced = Stack::new(2 * matrix.items());
        for tally in &tallies {
            forced.push_if(tally.ways() == 1, tally.last_place());
        }
        let struck = Stack::new(places.len());
        let laid = Stack::new(matrix.dominoes);
        Self { matrix, is_open, tallies, struck, tallied: 0, laid, forced }
    }

    #[inline]
    pub fn is_open(&self, place: PlaceId) -> bool {
        self.is_open[usize::from(place)]
    }

    #[inline]
    pub fn ways(&self, item: Item) -> u16 {
        self.tallies[usize::from(item)].ways()
    }

    /// Visits each open place that shares an item with `place`, and some that are not open.
    #[inline(always)]
    pub fn for_each_rival(&self, place: PlaceId, visit: impl FnMut(PlaceId)) {
        for_each_rival(self.matrix, &self.tallies, place, visit);
    }

    /// Whether every cell and every domino has a place.
    pub fn is_complete(&self) -> bool {
        self.tallies.iter().filter(|tally| tally.ways() > 0).count() == 3 * self.matrix.dominoes
    }

    /// For a settled position, where each item's last place is the one that is laid.
    pub fn is_struck(&self, place: PlaceId) -> bool {
        let tally = self.tallies[usize::from(self.matrix.items_of(place)[0])];
        !self.is_open(place) && (tally.ways(), tally.last_place()) != (1, place)
    }

    pub fn checkpoint(&self) -> Checkpoint {
        Checkpoint { struck: self.struck.length, laid: self.laid.length }
    }

    pub fn struck_since(&self, checkpoint: Checkpoint) -> &[PlaceId] {
        self.struck.since(checkpoint.struck)
    }

    /// How many places have been laid or struck out.
    pub fn closed_since(&self, checkpoint: Checkpoint) -> usize {
        self.struck.length - checkpoint.struck + self.laid.length - checkpoint.laid
    }

    pub fn restore(&mut self, checkpoint: Checkpoint) {
        for &place in self.struck.since(checkpoint.struck) {
            self.is_open[usize::from(place)] = true;
            for &item in &self.matrix.items_of(place) {
                self.tallies[usize::from(item)].add(place);
            }
        }
        for &place in self.laid.since(checkpoint.laid) {
            self.is_open[usize::from(place)] = true;
        }
        self.struck.length = checkpoint.struck;
        self.laid.length = checkpoint.laid;
        self.tallied = checkpoint.struck;
    }

    /// Rules out an open place. [`settle`](Self::settle) must follow.
    #[inline(always)]
    pub fn strike(&mut self, place: PlaceId) {
        let was_open = std::mem::take(&mut self.is_open[usize::from(place)]);
        self.struck.push_if(was_open, place);
    }

    /// Lays an open place. [`settle`](Self::settle) must follow.
    #[inline(always)]
    pub fn lay(&mut self, place: PlaceId) {
        self.is_open[usize::from(place)] = false;
        self.laid.push_if(true, place);
        self.strike_rivals(place);
    }

    #[inline(always)]
    fn strike_rivals(&mut self, place: PlaceId) {
        let is_open = &mut self.is_open[..];
        let struck = &mut self.struck.places[..];
        let mut length = self.struck.length;
        for_each_rival(self.matrix, &self.tallies, place, |rival| {
            struck[length] = rival;
            length += usize::from(std::mem::take(&mut is_open[usize::from(rival)]));
        });
        self.struck.length = length;
    }

    /// Lays what is forced, round after round. Returns false at a dead end.
    pub fn settle<O: Observer<Place, Note>>(&mut self, observer: &mut O) -> Result<bool, Stopped> {
        loop {
            let fresh = self.tallied;
            if !self.tally_struck() {
                self.forced.length = 0;
                if O::ENABLED {
                    let items = self
                        .struck
                        .since(fresh)
                        .iter()
                        .flat_map(|&place| self.matrix.items_of(place));
                    let empty =
                        items.filter(|&item| self.ways(item) == 0).max().unwrap_or_default();
                    observer.observe(Event::DeadEnd(Note::NoPlace(self.matrix.need(empty))))?;
                }
                return Ok(false);
            }
            if self.forced.length == 0 {
                return Ok(true);
            }
            for index in 0..std::mem::take(&mut self.forced.length) {
                let place = self.forced.places[index];
                if !self.is_open(place) {
                    continue;
                }
                if O::ENABLED {
                    let items = self.matrix.items_of(place).into_iter();
                    let item = items.filter(|&item| self.ways(item) == 1).max().unwrap_or_default();
                    let note = Note::LastPlace(self.matrix.need(item));
                    observer.observe(Event::Force(self.matrix.place(place), note))?;
                }
                self.lay(place);
            }
        }
    }

    /// Takes newly struck places from the tallies. Returns false if an item has none left.
    #[inline(always)]
    fn tally_struck(&mut self) -> bool {
        let tallies = &mut self.tallies[..];
        let forced = &mut self.forced.places[..];
        let mut length = self.forced.length;
        let mut is_alive = true;
        for &place in self.struck.since(self.tallied) {
            for &item in &self.matrix.items_of(place) {
                let mut tally = tallies[usize::from(item)];
                tally.remove(place);
                tallies[usize::from(item)] = tally;
                is_alive &= tally.ways() != 0;
                forced[length] = tally.last_place();
                length += usize::from(tally.ways() == 1);
            }
        }
        self.tallied = self.struck.length;
        self.forced.length = length;
        is_alive
    }

    /// Appends to `list` the open places that a chain of shared items leads to from `first`.
    /// They count as closed until they are [reopened](Self::reopen). No part has more than `open`.
    #[inline]
    pub fn take_part(&mut self, first: PlaceId, open: usize, list: &mut Vec<PlaceId>) {
        // The end of `struck` serves as the queue of a breadth-first search.
        let start = self.struck.length;
        self.strike(first);
        let mut visited = start;
        while visited < self.struck.length && self.struck.length - start < open {
            self.strike_rivals(self.struck.places[visited]);
            visited += 1;
        }
        list.extend(self.struck.since(start));
        self.struck.length = start;
    }

    #[inline]
    pub fn reopen(&mut self, places: &[PlaceId]) {
        for &place in places {
            self.is_open[usize::from(place)] = true;
        }
    }
}

/// [`Position::for_each_rival`], for a `visit` that changes the position's other fields.
#[inline(always)]
fn for_each_rival(
    matrix: &Matrix,
    tallies: &[PlaceTally],
    place: PlaceId,
    mut visit: impl FnMut(PlaceId),
) {
    for &rival in &matrix.overlapping(place) {
        visit(rival);
    }
    let MatrixRow { items: [_, _, domino], mut next } = matrix.rows[usize::from(place)];
    let tally = tallies[usize::from(domino)];
    // Less `place`, the sum of IDs is the one other place, or else `NO_PLACE`.
    if tally.ways() <= 2 {
        return visit(tally.last_place().wrapping_sub(place));
    }
    while next != place {
        visit(next);
        next = matrix.rows[usize::from(next)].next;
    }
}
