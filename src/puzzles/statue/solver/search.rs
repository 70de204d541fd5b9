//! Finding the triples.
//!
//! Some piece covers the figure's first cell, with its own first cell; then some piece covers the
//! first cell still bare. So two shapes fix two placements, and the third piece is whatever
//! remains. That rest is never built. Its area, its centre of mass and its fingerprint are all the
//! figure's less the two pieces', and moving the fingerprint to the centre of mass gives a key
//! that does not depend on where the rest lies.
//!
//! ```text
//! A A B B B      rest = figure - A - B
//! A . . B .      key  = fingerprint(rest), moved so that its centre is at the origin
//! . . . . .      one look-up proposes the third piece and its place
//! ```
//!
//! A proposal counts once it is confirmed on the cells, and each set of three kinds is confirmed
//! only once, however many pieces and placements share it.

use std::collections::BTreeMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::bloom_filter::BloomFilter;
use super::divisor::Divisor;
use super::fingerprint::{Fingerprint, POWERS, Powers};
use super::letters::EMPTY;
use super::problem::{FEW_CELLS, FEW_SHAPES};
use super::shape_index::{Kinds, Placement, Shape, ShapeIndex, ways};
use super::verify::Verifier;
use crate::grid::{Point, Symmetry};
use crate::search::{Event, Observer, SolveContext, Stopped};

/// Why the search did something.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    OnFirstCell,
    OnFirstBareCell,
    SticksOut,
    Mismatch,
    NothingLeft,
    NoSuchArea { piece: u16, area: i32 },
    NoSuchRest,
    Rest,
    TooFewCopies,
    CountedBefore,
    Unconfirmed,
    Fits { triples: u32 },
}

/// For each set of kinds that makes the figure, the first way that it does.
pub type FoundTriples = BTreeMap<Kinds, [Placement; 3]>;

/// Runs the search on all threads, with an observer of its own for each first shape.
pub fn in_parallel<O: Observer<Placement, Note> + Default + Send>(
    shape_index: &ShapeIndex,
    context: &SolveContext,
) -> Result<(FoundTriples, Vec<O>), Stopped> {
    let search = Search::new(shape_index, context);
    let context = context.serial_if(
        shape_index.shapes.len() < FEW_SHAPES && shape_index.figure.measure.area < FEW_CELLS / 10,
    );
    let observers = context.map(shape_index.shapes.len(), |first| {
        let mut observer = O::default();
        search.open_with(first, &mut observer).map(|()| observer)
    })?;
    Ok((std::mem::take(&mut search.found()), observers))
}

/// The same search on one thread, so that one observer sees it in order.
pub fn in_order(
    shape_index: &ShapeIndex,
    context: &SolveContext,
    observer: &mut impl Observer<Placement, Note>,
) -> Result<(), Stopped> {
    let search = Search::new(shape_index, context);
    (0..shape_index.shapes.len()).try_for_each(|first| {
        context.check_cancelled()?;
        search.open_with(first, observer)
    })
}

/// What is known of the uncovered part of the figure.
#[derive(Clone, Copy)]
struct Rest {
    area: i64,
    moments: [i64; 2],
}

struct Search<'a> {
    shape_index: &'a ShapeIndex,
    powers: &'static Powers,
    figure: Shape,
    /// The pieces' different areas, sorted.
    areas: Vec<Divisor>,
    /// Each shape's moments about its first cell.
    anchored_moments: Vec<[i64; 2]>,
    /// Each shape's key and index, sorted.
    keys: Vec<(Fingerprint, u16)>,
    /// Filters on the shapes' [`centre_offset`]s and keys.
    /// Nearly every look-up ends at one of them.
    known_offsets: BloomFilter,
    known_keys: BloomFilter,
    verifier: Verifier<'a>,
    found: Mutex<FoundTriples>,
}

impl<'a> Search<'a> {
    fn new(shape_index: &'a ShapeIndex, context: &SolveContext) -> Self {
        let mut areas: Vec<i64> = shape_index.kinds.iter().map(|kind| kind.area as i64).collect();
        areas.sort_unstable();
        areas.dedup();
        let areas = areas.into_iter().map(Divisor::new).collect();
        let area = |shape: &Shape| shape_index.kinds[shape.kind].area as i64;
        let anchored = |shape: &Shape| {
            let [rows, columns] = shape.moments;
            [rows, columns - area(shape) * shape.first.0 as i64]
        };
        let anchored_moments = shape_index.shapes.iter().map(anchored).collect();
        let powers = &*POWERS;
        let key = |shape: &Shape| {
            let centre = centre(shape.moments, area(shape));
            powers.back(shape.fingerprint, centre.row, centre.column)
        };
        let mut keys: Vec<_> = shape_index.shapes.iter().map(key).zip(0..).collect();
        keys.sort_unstable();
        let offset = |shape: &Shape| centre_offset(shape.moments, Divisor::new(area(shape)));
        let known_offsets = BloomFilter::new(shape_index.shapes.iter().map(offset));
        let known_keys = BloomFilter::new(keys.iter().map(|(key, _)| key.0.into()));
        let figure = shape_index.figure.shape(Symmetry::IDENTITY);
        let verifier = Verifier::new(shape_index, context.simd);
        Self {
            shape_index,
            powers,
            figure,
            areas,
            anchored_moments,
            keys,
            known_offsets,
            known_keys,
            verifier,
            found: Mutex::default(),
        }
    }

    fn found(&self) -> MutexGuard<'_, FoundTriples> {
        self.found.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Searches every way in which the shape `first` covers the figure's first cell.
    fn open_with(
        &self,
        first: usize,
        observer: &mut impl Observer<Placement, Note>,
    ) -> Result<(), Stopped> {
        let placement = self.anchored(first, Point::new(0, self.figure.first.0));
        if !self.is_inside(placement) {
            return observer.observe(Event::Reject(placement, Note::SticksOut));
        }
        if !self.verifier.may_match(placement) {
            return observer.observe(Event::Reject(placement, Note::Mismatch));
        }
        observer.observe(Event::Try(placement, Note::OnFirstCell))?;
        match self.first_bare_cell(placement) {
            Some(cell) => self.continue_from(placement, cell, observer)?,
            None => observer.observe(Event::DeadEnd(Note::NothingLeft))?,
        }
        observer.observe(Event::Backtrack)
    }

    /// Tries every second shape on `cell`.
    fn continue_from<O: Observer<Placement, Note>>(
        &self,
        first: Placement,
        cell: Point,
        observer: &mut O,
    ) -> Result<(), Stopped> {
        let area = self.shape_index.figure.measure.area as i64;
        let rest = self.less(Rest { area, moments: self.figure.moments }, first);
        let letter = self.shape_index.figure.letters.at(cell);
        for (index, kind) in self.shape_index.kinds.iter().enumerate() {
            let taken = usize::from(index == self.shape_index.shape(first).kind);
            let Some(&(piece, _)) = kind.members.get(taken) else { continue };
            let area = rest.area - kind.area as i64;
            let Ok(third) = self.areas.binary_search_by_key(&area, |area| area.value) else {
                let note = Note::NoSuchArea { piece: piece as u16, area: area as i32 };
                observer.observe(Event::DeadEnd(note))?;
                continue;
            };
            let third_area = self.areas[third];
            let rows = rest.moments[0] - (kind.area * cell.row) as i64;
            let columns = rest.moments[1] - (kind.area * cell.column) as i64;
            for shape in kind.shapes.clone() {
                let own = self.anchored_moments[shape];
                let offset = centre_offset([rows - own[0], columns - own[1]], third_area);
                let may_finish = self.known_offsets.may_contain(offset);
                // This rules out nearly every shape. Only an observer needs to know why.
                if !may_finish && !O::ENABLED {
                    continue;
                }
                let second = self.anchored(shape, cell);
                if !self.is_inside(second) {
                    observer.observe(Event::Reject(second, Note::SticksOut))?;
                } else if self.shape_index.shapes[shape].first.1 != letter {
                    observer.observe(Event::Reject(second, Note::Mismatch))?;
                } else {
                    observer.observe(Event::Try(second, Note::OnFirstBareCell))?;
                    if !may_finish
                        || !self.finish([first, second], self.less(rest, second), observer)?
                    {
                        observer.observe(Event::DeadEnd(Note::NoSuchRest))?;
                    }
                    observer.observe(Event::Backtrack)?;
                }
            }
        }
        Ok(())
    }

    /// Looks for a piece that is `rest`. Returns false if none is proposed.
    fn finish(
        &self,
        [first, second]: [Placement; 2],
        rest: Rest,
        observer: &mut impl Observer<Placement, Note>,
    ) -> Result<bool, Stopped> {
        let mut proposed = false;
        // Pieces that overlap leave nonsense, whose centre may be anywhere.
        let middle = centre(rest.moments, rest.area);
        if self.figure.size.contains(middle) {
            let fingerprint = self
                .figure
                .fingerprint
                .minus(self.fingerprint(first))
                .minus(self.fingerprint(second));
            for &(_, shape) in
                self.with_key(self.powers.back(fingerprint, middle.row, middle.column))
            {
                let candidate = &self.shape_index.shapes[usize::from(shape)];
                let own = centre(candidate.moments, rest.area);
                let offset = |middle: usize, own: usize| (middle as i64 - own as i64) as i16;
                let top = offset(middle.row, own.row);
                let left = offset(middle.column, own.column);
                let third = Placement { shape, top, left };
                if self.shape_index.kinds[candidate.kind].area as i64 == rest.area
                    && self.is_inside(third)
                {
                    proposed = true;
                    observer.observe(Event::Force(third, Note::Rest))?;
                    observer.observe(self.judge([first, second, third]))?;
                }
            }
        }
        Ok(proposed)
    }

    #[inline(always)]
    fn with_key(&self, key: Fingerprint) -> &[(Fingerprint, u16)] {
        if !self.known_keys.may_contain(key.0.into()) {
            return &[];
        }
        let from = &self.keys[self.keys.partition_point(|&(other, _)| other < key)..];
        &from[..from.partition_point(|&(other, _)| other == key)]
    }

    /// Confirms and records three placements whose areas add up.
    fn judge(&self, placements: [Placement; 3]) -> Event<Placement, Note> {
        let [first, second, third] = placements;
        let mut kinds = placements.map(|placement| self.shape_index.shape(placement).kind as u16);
        kinds.sort_unstable();
        let triples = ways(self.shape_index, kinds);
        if triples == 0 {
            return Event::DeadEnd(Note::TooFewCopies);
        }
        // The earliest first shape wins, whichever thread gets there first.
        let is_known = |found: &FoundTriples| {
            found.get(&kinds).is_some_and(|first_way| first_way[0].shape <= first.shape)
        };
        if is_known(&self.found()) {
            return Event::Info(Note::CountedBefore);
        }
        let pairs = [(first, second), (first, third), (second, third)];
        let confirmed = placements.into_iter().all(|placement| self.verifier.matches(placement))
            && pairs.into_iter().all(|(one, other)| self.verifier.are_apart(one, other));
        if !confirmed {
            return Event::DeadEnd(Note::Unconfirmed);
        }
        let mut found = self.found();
        if !is_known(&found) {
            found.insert(kinds, placements);
        }
        Event::Found(triples, Note::Fits { triples: triples as u32 })
    }

    /// `shape` with its first cell on `cell`.
    #[inline(always)]
    fn anchored(&self, shape: usize, cell: Point) -> Placement {
        let left = cell.column as i16 - self.shape_index.shapes[shape].first.0 as i16;
        Placement { shape: shape as u16, top: cell.row as i16, left }
    }

    #[inline(always)]
    fn is_inside(&self, placement: Placement) -> bool {
        let size = self.shape_index.shape(placement).size;
        let room = self.figure.size;
        let fits =
            |start: i16, length: usize, room: usize| start >= 0 && start as usize + length <= room;
        fits(placement.top, size.rows, room.rows)
            && fits(placement.left, size.columns, room.columns)
    }

    #[inline(always)]
    fn less(&self, rest: Rest, placement: Placement) -> Rest {
        let shape = self.shape_index.shape(placement);
        let area = self.shape_index.kinds[shape.kind].area as i64;
        let step = |axis: usize, shift: i16| {
            rest.moments[axis] - shape.moments[axis] - area * i64::from(shift)
        };
        Rest { area: rest.area - area, moments: [step(0, placement.top), step(1, placement.left)] }
    }

    #[inline(always)]
    fn fingerprint(&self, placement: Placement) -> Fingerprint {
        let Point { row, column } = placement.corner();
        self.powers.forward(self.shape_index.shape(placement).fingerprint, row, column)
    }

    /// The first cell of the figure that a piece in its top row leaves bare, if the piece matches.
    fn first_bare_cell(&self, placement: Placement) -> Option<Point> {
        let figure = &self.shape_index.figure;
        let shape = self.shape_index.shape(placement);
        let piece = self.shape_index.piece(shape);
        let covered_in =
            |row| if row < shape.size.rows { piece.measure.in_row(shape.symmetry, row) } else { 0 };
        let mut rows = 0..self.figure.size.rows;
        let row =
            rows.find(|&row| figure.measure.in_row(Symmetry::IDENTITY, row) > covered_in(row))?;
        let is_bare = |(column, &letter): (usize, &u8)| {
            let within = Point::new(row, column.wrapping_sub(placement.corner().column));
            letter != EMPTY
                && !(shape.size.contains(within)
                    && piece.letters.turned_at(shape.symmetry, within) != EMPTY)
        };
        Some(Point::new(row, figure.letters.row(row).iter().enumerate().position(is_bare)?))
    }
}

/// The cell that holds the centre of mass. Negative moments give one far outside any grid.
#[inline(always)]
fn centre([rows, columns]: [i64; 2], area: i64) -> Point {
    Point::new((rows as u64 / area as u64) as usize, (columns as u64 / area as u64) as usize)
}

/// Where the centre of mass lies within its cell, as one number. Moving a piece does not change it.
#[inline(always)]
fn centre_offset([rows, columns]: [i64; 2], area: Divisor) -> u64 {
    area.remainder(rows) << 32 | area.remainder(columns)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Size};
    use crate::puzzles::statue::solver::letters::Letters;
    use crate::puzzles::statue::solver::problem::{Piece, Statue};
    use crate::testing::{assert_stops_midway, context};

    #[test]
    fn it_stops_when_it_is_cancelled_midway() {
        let strip = |width| {
            Piece::new(&Letters::of(&Grid::filled(Size::new(1, width), b'a')), context().simd)
        };
        let statue = Statue { figure: strip(30), pieces: (1..20).map(strip).collect() };
        let shapes = ShapeIndex::new(&statue, &context()).unwrap();
        assert_stops_midway(|context, observer| in_order(&shapes, context, observer));
    }
}
