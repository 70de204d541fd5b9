//! Finding figures, smallest first.
//!
//! A figure's area is a multiple of both tiles' areas. A *pass* looks for some of those multiples
//! below each first copy, as `subtrees.rs` explains.
//!
//! - *A smaller board first.* Its figure, if it has one, bounds the area on a large board.
//! - *Upwards.* Each multiple gets a pass in turn, so the first figure is a smallest one. If no
//!   branch was cut for being too large, a larger area finds nothing new.
//! - *Downwards.* Past half of a wide board's cells, or 100, the bound on the area saves less than
//!   the repeated passes cost. So one pass looks for any figure, and each after it for a smaller one.
//! - *Symmetric figures first.* Once the search is long, each pass starts with the figures that a
//!   quarter or a half turn leaves unchanged. That search is a quarter or half as deep.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::note::{Areas, Note, PlacedTile};
use super::problem::{CopyFilter, Family, Problem};
use super::subtrees::{EventSink, Hooks, Pass, Searched, Subtrees, subtrees};
use super::tile::Figure;
use crate::search::{
    Event, Observer, SearchProgress, SearchStats, SizeWords, SolveContext, Stopped,
};

/// After this many placements, a search is worth the cost of setting up threads and, on a wide
/// board, a second start and the symmetric passes.
const MIN_LONG: u64 = 20_000;
/// The largest area that gets a pass of its own on a wide board.
const MAX_UPWARDS: u32 = 100;
/// This board is searched in milliseconds, and its figure is mostly a larger board's too.
const TRIAL_BOARD: usize = 10;

static WORDS: SizeWords = SizeWords { solution: "figure", unit: "cells" };

pub struct Smallest {
    pub figure: Option<Figure>,
    /// The work done. If there is no figure, it is the same on any number of threads.
    pub stats: SearchStats,
}

/// `on_bound` is called with each figure that is found before it is known to be the smallest.
pub fn smallest<O: Observer<PlacedTile, Note>>(
    problem: Problem,
    context: &SolveContext,
    observer: &mut O,
    on_bound: &dyn Fn(&Figure),
) -> Result<Smallest, Stopped> {
    let listener = &mut |event| context.check_cancelled().and_then(|()| observer.observe(event));
    let Some(mut passes) = Passes::new(problem, context, O::ENABLED.then_some(listener))? else {
        return Ok(Smallest { figure: None, stats: SearchStats::default() });
    };
    let known = passes.try_smaller_board()?;
    Ok(Smallest { figure: passes.smallest(known, on_bound)?, stats: passes.stats })
}

/// Hands `visit` the figures of `min_area` cells or more, smaller first, until it breaks.
/// A figure may come several times, cut or turned differently.
pub fn figures<O: Observer<PlacedTile, Note>>(
    problem: Problem,
    min_area: u32,
    context: &SolveContext,
    observer: &mut O,
    visit: &mut dyn FnMut(Figure) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Stopped> {
    let listener = &mut |event| context.check_cancelled().and_then(|()| observer.observe(event));
    let Some(mut passes) = Passes::new(problem, context, O::ENABLED.then_some(listener))? else {
        return Ok(ControlFlow::Continue(()));
    };
    let step = problem.common_area();
    for area in (min_area.max(1).next_multiple_of(step)..=problem.cells()).step_by(step as usize) {
        let areas = Areas { least: area, most: area };
        passes.note(Note::NextPass(areas))?;
        if passes.visit_each(Pass::for_all(areas), visit)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        if passes.close_exhausted()? {
            break;
        }
    }
    Ok(ControlFlow::Continue(()))
}

/// Whether the copies that the `filter` allows make a figure that has one of the board's
/// `first_cells`. Both tiles must fit the board.
pub fn has_figure(
    problem: Problem,
    filter: &CopyFilter<'_>,
    first_cells: usize,
    context: &SolveContext,
) -> Result<bool, Stopped> {
    let areas = Areas { least: problem.common_area(), most: problem.cells() };
    let mut passes =
        Passes::of_family(problem, Family::Filtered { filter, first_cells }, context, None);
    Ok(passes.visit_each(Pass::for_all(areas), &mut |_| ControlFlow::Break(()))?.is_break())
}

struct Passes<'a, 'b> {
    problem: Problem,
    subtrees: Box<dyn Subtrees>,
    /// The subtrees that the next pass must search, each with how its last search went.
    open: Vec<(usize, Searched)>,
    stats: SearchStats,
    context: &'a SolveContext,
    listener: Option<&'a mut EventSink<'b>>,
}

impl<'a, 'b> Passes<'a, 'b> {
    /// `None` if there is nothing to search.
    fn new(
        problem: Problem,
        context: &'a SolveContext,
        listener: Option<&'a mut EventSink<'b>>,
    ) -> Result<Option<Self>, Stopped> {
        if let Some(misfit) = problem.misfit() {
            listener.map(|listener| listener(Event::DeadEnd(Note::Misfit(misfit)))).transpose()?;
            return Ok(None);
        }
        Ok(Some(Self::of_family(problem, Family::All, context, listener)))
    }

    fn of_family(
        problem: Problem,
        family: Family<'_>,
        context: &'a SolveContext,
        listener: Option<&'a mut EventSink<'b>>,
    ) -> Self {
        let subtrees = subtrees(problem, family, context.simd);
        let open = (0..subtrees.count()).map(|index| (index, Searched::default())).collect();
        Self { problem, subtrees, open, stats: SearchStats::default(), context, listener }
    }

    fn try_smaller_board(&mut self) -> Result<Option<Figure>, Stopped> {
        let trial = Problem { board: TRIAL_BOARD, ..self.problem };
        if self.problem.board <= trial.board || trial.misfit().is_some() {
            return Ok(None);
        }
        self.report(self.problem.common_area(), None);
        self.note(Note::Board { side: trial.board })?;
        // What that board rules out does not hold for this one.
        let context = SolveContext { meter: None, ..self.context.clone() };
        let Some(mut passes) = Passes::new(trial, &context, self.listener.as_deref_mut())? else {
            return Ok(None);
        };
        let figure = passes.smallest(None, &|_| {})?;
        self.stats = passes.stats;
        self.note(Note::Board { side: self.problem.board })?;
        Ok(figure)
    }

    /// The smallest figure. `smallest` is the best one known so far.
    fn smallest(
        &mut self,
        mut smallest: Option<Figure>,
        on_bound: &dyn Fn(&Figure),
    ) -> Result<Option<Figure>, Stopped> {
        let step = self.problem.common_area();
        let cells = self.problem.cells();
        let mut most = smallest.as_ref().map_or(cells / step * step, |figure| figure.area() - step);
        let mut least = step;
        let last_upwards = if self.problem.is_wide() { MAX_UPWARDS.min(cells / 2) } else { cells };
        if let Some(figure) = &smallest {
            on_bound(figure);
        }
        while least <= most && least <= last_upwards {
            self.report(least, smallest.as_ref());
            let figure = self.find_first(Areas { least, most: least })?;
            if figure.is_some() || self.close_exhausted()? {
                return Ok(figure.or(smallest));
            }
            least += step;
        }
        while least <= most {
            self.report(least, smallest.as_ref());
            let Some(figure) = self.find_first(Areas { least, most })? else { break };
            // The subtrees before the one with this figure have no figure of any area.
            let first = self.open.iter().position(|(_, searched)| searched.is_broken_off);
            self.open.drain(..first.unwrap_or(0));
            on_bound(&figure);
            most = figure.area() - step;
            smallest = Some(figure);
        }
        Ok(smallest)
    }

    fn report(&self, least: u32, found: Option<&Figure>) {
        let found = found.map(|figure| figure.area() as u16);
        self.context.report(SearchProgress::Bounds {
            ruled_out: least as u16 - 1,
            found,
            words: &WORDS,
        });
    }

    fn note(&mut self, note: Note) -> Result<(), Stopped> {
        self.listener.as_mut().map_or(Ok(()), |listener| listener(Event::Info(note)))
    }

    /// After a whole pass, closes the subtrees that hold no larger figure. True if none is left.
    fn close_exhausted(&mut self) -> Result<bool, Stopped> {
        let has_more = |(_, searched): &(usize, Searched)| searched.hit_area_limit;
        // On the contest's board all close together, which keeps the published counts of steps.
        if self.problem.is_wide() || !self.open.iter().any(has_more) {
            self.open.retain(has_more);
        }
        if self.open.is_empty() {
            self.note(Note::NoneLarger)?;
        }
        Ok(self.open.is_empty())
    }

    /// One pass on this thread.
    fn visit_each(
        &mut self,
        pass: Pass,
        visit: &mut dyn FnMut(Figure) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stopped> {
        for (index, searched) in &mut self.open {
            let listener = self.listener.as_deref_mut();
            let poll = &|| self.context.check_cancelled();
            *searched = self.subtrees.search(*index, pass, Hooks { listener, visit, poll })?;
            self.stats = self.stats.plus(searched.stats);
            if searched.is_broken_off {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// One pass, up to its first figure.
    fn find_first(&mut self, areas: Areas) -> Result<Option<Figure>, Stopped> {
        self.note(Note::NextPass(areas))?;
        let is_long = self.problem.is_wide() && self.stats.placements >= MIN_LONG;
        if is_long && let Some(figure) = self.find_symmetric(areas)? {
            return Ok(Some(figure));
        }
        self.search_open(Pass { areas, starts_at_both_edges: is_long, wants_one: true })
    }

    fn find_symmetric(&mut self, areas: Areas) -> Result<Option<Figure>, Stopped> {
        for rotation in self.problem.rotations() {
            self.note(Note::Turns(Some(rotation.order)))?;
            let listener = self.listener.as_deref_mut();
            let mut passes = Passes::of_family(
                self.problem,
                Family::Symmetric(rotation),
                self.context,
                listener,
            );
            passes.stats = self.stats;
            let figure = passes.search_open(Pass { wants_one: true, ..Pass::for_all(areas) })?;
            self.stats = passes.stats;
            if figure.is_some() {
                return Ok(figure);
            }
        }
        self.note(Note::Turns(None))?;
        Ok(None)
    }

    /// The first figure in the open subtrees.
    fn search_open(&mut self, pass: Pass) -> Result<Option<Figure>, Stopped> {
        if self.context.threads.count() > 1
            && self.listener.is_none()
            && self.stats.placements >= MIN_LONG
        {
            return self.search_open_on_threads(pass);
        }
        let mut first = None;
        let _ = self.visit_each(pass, &mut |figure| keep(figure, &mut first))?;
        Ok(first)
    }

    /// Gives each thread a subtree at a time. A figure in one subtree stops the searches of later
    /// ones, so the result is the same as on one thread.
    fn search_open_on_threads(&mut self, pass: Pass) -> Result<Option<Figure>, Stopped> {
        let context = self.context;
        let subtrees = &self.subtrees;
        let open = &self.open;
        let earliest = AtomicUsize::new(usize::MAX);
        let results = context.threads.map(0..open.len(), |at| {
            let poll = &|| {
                if earliest.load(Ordering::Relaxed) < at {
                    Err(Stopped)
                } else {
                    context.check_cancelled()
                }
            };
            let mut first = None;
            let visit = &mut |figure| keep(figure, &mut first);
            let searched =
                subtrees.search(open[at].0, pass, Hooks { listener: None, visit, poll })?;
            if first.is_some() {
                earliest.fetch_min(at, Ordering::Relaxed);
            }
            Ok((searched, first))
        });
        for ((_, searched), result) in self.open.iter_mut().zip(results) {
            let first;
            (*searched, first) = result?;
            self.stats = self.stats.plus(searched.stats);
            if first.is_some() {
                return Ok(first);
            }
        }
        Ok(None)
    }
}

fn keep(figure: Figure, slot: &mut Option<Figure>) -> ControlFlow<()> {
    *slot = Some(figure);
    ControlFlow::Break(())
}

#[cfg(test)]
mod tests {
    use super::super::tile::{Side, Tile};
    use super::*;
    use crate::search::NoObserver;
    use crate::testing::{assert_stops_midway, context, sampled};

    /// The list of figures goes upwards through every area, so it shares none of the downward pass.
    #[test]
    fn the_downward_pass_ends_at_the_first_area_that_has_a_figure() {
        let tiles = Tile::all();
        let mut found_downwards = 0;
        for board in [9, 10] {
            for (index, &left) in tiles.iter().enumerate() {
                for &right in &tiles[index + 1..] {
                    let problem = Problem { tiles: [left, right], board };
                    let found = smallest(problem, &context(), &mut NoObserver, &|_| {}).unwrap();
                    let area = found.figure.as_ref().map(Figure::area);
                    let mut first = None;
                    let visit = &mut |figure| keep(figure, &mut first);
                    let _ = figures(problem, 0, &context(), &mut NoObserver, visit).unwrap();
                    assert_eq!(area, first.as_ref().map(Figure::area), "{problem:?}");
                    found_downwards += usize::from(2 * area.unwrap_or(0) > problem.cells());
                }
            }
        }
        assert!(found_downwards >= 20, "{found_downwards}");
    }

    /// The list of figures has no second start, no symmetric passes and no table of failed positions.
    #[test]
    fn a_long_search_finds_the_same_areas_as_the_list() {
        let tiles = Tile::all();
        for (index, &left) in tiles.iter().enumerate() {
            for &right in tiles[index + 1..].iter().step_by(2) {
                let problem = Problem { tiles: [left, right], board: 9 + index % 2 };
                let context = context();
                let Some(mut passes) = Passes::new(problem, &context, None).unwrap() else {
                    continue;
                };
                passes.stats.placements = MIN_LONG;
                let found = passes.smallest(None, &|_| {}).unwrap();
                let mut first = None;
                let visit = &mut |figure| keep(figure, &mut first);
                let _ = figures(problem, 0, &context, &mut NoObserver, visit).unwrap();
                assert_eq!(found.as_ref().map(Figure::area), first.map(|first| first.area()));
                if let Some(figure) = found {
                    assert_eq!(figure.cells().count(), figure.area(), "{problem:?}");
                    assert_eq!(figure.cells(), figure.pieces(Side::Right).collect(), "{problem:?}");
                }
            }
        }
    }

    #[derive(Default)]
    struct Repeats(usize);

    impl Observer<PlacedTile, Note> for Repeats {
        fn observe(&mut self, event: Event<PlacedTile, Note>) -> Result<(), Stopped> {
            self.0 += usize::from(matches!(event, Event::DeadEnd(Note::FailedBefore)));
            Ok(())
        }
    }

    #[test]
    fn skipping_failed_positions_loses_no_figure_and_the_list_skips_none() {
        let tiles = Tile::all();
        let mut skipped = Repeats::default();
        let pairs = tiles.iter().flat_map(|&left| tiles.iter().map(move |&right| [left, right]));
        for tiles in sampled(60, pairs.step_by(3)) {
            let problem = Problem { tiles, board: 11 };
            let found = smallest(problem, &context(), &mut skipped, &|_| {}).unwrap();
            let (mut first, mut in_list) = (None, Repeats::default());
            let visit = &mut |figure| keep(figure, &mut first);
            let _ = figures(problem, 0, &context(), &mut in_list, visit).unwrap();
            assert_eq!(found.figure.map(|found| found.area()), first.map(|first| first.area()));
            assert_eq!(in_list.0, 0);
        }
        assert!(skipped.0 > 0);
    }

    #[test]
    fn it_stops_when_it_is_cancelled_midway() {
        let problem = Problem { tiles: [Tile(0x03), Tile(0x07)], board: 10 };
        let visit = &mut |_| ControlFlow::Continue(());
        assert_stops_midway(|context, observer| figures(problem, 0, context, observer, visit));
    }
}
