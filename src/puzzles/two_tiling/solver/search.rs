//! Finding figures, smallest first.
//!
//! A figure's area is a multiple of both tiles' areas. A *pass* looks for some of those multiples
//! below each first copy, as `subtrees.rs` explains.
//!
//! - *A smaller board first.* Its figure, if it has one, bounds the area on a large board.
//! - *Upwards.* Each multiple gets a pass in turn, so the first figure is a smallest one. If no
//!   branch was cut for being too large, a larger area finds nothing new.
//! - *Downwards.* Past half the cells of a wide board, the bound on the area saves less than the
//!   repeated passes cost. So one pass looks for any figure, and each after it for a smaller one.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::note::{Areas, Note, PlacedTile};
use super::problem::Problem;
use super::subtrees::{Hooks, Listener, Searched, Subtrees, subtrees};
use super::tile::Figure;
use crate::search::{Event, Observer, SearchProgress, SearchStats, SolveContext, Stopped};

/// After this many placements, a search is long enough to start threads for.
const LEAST_SHARED: u64 = 20_000;
/// This board is searched in milliseconds, and its figure is mostly a larger board's too.
const TRIAL_BOARD: usize = 10;

pub struct Smallest {
    pub figure: Option<Figure>,
    /// What it took. With no figure, it is the same on any number of threads.
    pub stats: SearchStats,
}

pub fn smallest<O: Observer<PlacedTile, Note>>(
    problem: Problem,
    context: &SolveContext,
    observer: &mut O,
) -> Result<Smallest, Stopped> {
    let listener = &mut |event| context.check_cancelled().and_then(|()| observer.observe(event));
    let Some(mut passes) = Passes::new(problem, context, O::ENABLED.then_some(listener))? else {
        return Ok(Smallest { figure: None, stats: SearchStats::default() });
    };
    let known = passes.try_smaller_board()?;
    Ok(Smallest { figure: passes.smallest(known)?, stats: passes.stats })
}

/// Hands `visit` the figures of `least_area` cells or more, smaller first, until it breaks.
/// A figure may come several times, cut or turned differently.
pub fn figures<O: Observer<PlacedTile, Note>>(
    problem: Problem,
    least_area: u32,
    context: &SolveContext,
    observer: &mut O,
    visit: &mut dyn FnMut(Figure) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Stopped> {
    let listener = &mut |event| context.check_cancelled().and_then(|()| observer.observe(event));
    let Some(mut passes) = Passes::new(problem, context, O::ENABLED.then_some(listener))? else {
        return Ok(ControlFlow::Continue(()));
    };
    let step = problem.common_area();
    for area in (least_area.max(1).next_multiple_of(step)..=problem.cells()).step_by(step as usize)
    {
        if passes.visit_each(Areas { least: area, most: area }, visit)?.is_break() {
            return Ok(ControlFlow::Break(()));
        }
        if passes.close_exhausted()? {
            break;
        }
    }
    Ok(ControlFlow::Continue(()))
}

struct Passes<'a, 'b> {
    problem: Problem,
    subtrees: Box<dyn Subtrees>,
    /// The subtrees that the next pass must search, each with how its last search went.
    open: Vec<(usize, Searched)>,
    stats: SearchStats,
    context: &'a SolveContext,
    listener: Option<&'a mut Listener<'b>>,
}

impl<'a, 'b> Passes<'a, 'b> {
    /// `None` if there is nothing to search.
    fn new(
        problem: Problem,
        context: &'a SolveContext,
        listener: Option<&'a mut Listener<'b>>,
    ) -> Result<Option<Self>, Stopped> {
        if let Some(misfit) = problem.misfit() {
            listener.map(|listener| listener(Event::DeadEnd(Note::Misfit(misfit)))).transpose()?;
            return Ok(None);
        }
        let subtrees = subtrees(problem, context.simd);
        let open = (0..subtrees.count()).map(|index| (index, Searched::default())).collect();
        Ok(Some(Self { problem, subtrees, open, stats: SearchStats::default(), context, listener }))
    }

    fn try_smaller_board(&mut self) -> Result<Option<Figure>, Stopped> {
        let trial = Problem { board: TRIAL_BOARD, ..self.problem };
        if self.problem.board <= trial.board || trial.misfit().is_some() {
            return Ok(None);
        }
        self.report(self.problem.common_area(), None);
        self.tell(Note::Board { side: trial.board })?;
        // What that board rules out does not hold for this one.
        let context = SolveContext { meter: None, ..self.context.clone() };
        let Some(mut passes) = Passes::new(trial, &context, self.listener.as_deref_mut())? else {
            return Ok(None);
        };
        let figure = passes.smallest(None)?;
        self.stats = passes.stats;
        self.tell(Note::Board { side: self.problem.board })?;
        Ok(figure)
    }

    /// A smaller figure than the `smallest` known so far, or else that one.
    fn smallest(&mut self, mut smallest: Option<Figure>) -> Result<Option<Figure>, Stopped> {
        let (step, cells) = (self.problem.common_area(), self.problem.cells());
        let mut most = smallest.as_ref().map_or(cells / step * step, |figure| figure.area() - step);
        let mut least = step;
        while least <= most && (!self.problem.is_wide() || 2 * least <= cells) {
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
            // The subtrees before the one that has it have none at all.
            let first = self.open.iter().position(|(_, searched)| searched.is_broken_off);
            self.open.drain(..first.unwrap_or(0));
            (most, smallest) = (figure.area() - step, Some(figure));
        }
        Ok(smallest)
    }

    fn report(&self, least: u32, found: Option<&Figure>) {
        let found = found.map(|figure| figure.area() as u16);
        self.context.report(SearchProgress::Areas { ruled_out: least as u16 - 1, found });
    }

    fn tell(&mut self, note: Note) -> Result<(), Stopped> {
        self.listener.as_mut().map_or(Ok(()), |listener| listener(Event::Info(note)))
    }

    /// After a whole pass, closes the subtrees that hold no larger figure. Says if none is left.
    fn close_exhausted(&mut self) -> Result<bool, Stopped> {
        let has_more = |(_, searched): &(usize, Searched)| searched.hit_area_limit;
        // The contest's reasons count every subtree in every pass, so there all close together.
        if self.problem.is_wide() || !self.open.iter().any(has_more) {
            self.open.retain(has_more);
        }
        if self.open.is_empty() {
            self.tell(Note::NoneLarger)?;
        }
        Ok(self.open.is_empty())
    }

    /// One pass on this thread.
    fn visit_each(
        &mut self,
        areas: Areas,
        visit: &mut dyn FnMut(Figure) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stopped> {
        self.tell(Note::NextPass(areas))?;
        for (index, searched) in &mut self.open {
            let (listener, poll) =
                (self.listener.as_deref_mut(), &|| self.context.check_cancelled());
            *searched = self.subtrees.search(*index, areas, Hooks { listener, visit, poll })?;
            self.stats = self.stats.plus(searched.stats);
            if searched.is_broken_off {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// One pass, up to its first figure.
    fn find_first(&mut self, areas: Areas) -> Result<Option<Figure>, Stopped> {
        if self.context.is_parallel
            && self.listener.is_none()
            && self.stats.placements >= LEAST_SHARED
        {
            return self.find_first_on_threads(areas);
        }
        let mut first = None;
        let _ = self.visit_each(areas, &mut |figure| keep(figure, &mut first))?;
        Ok(first)
    }

    /// The same figure, with a subtree for each thread. One that finds a figure ends those after it.
    fn find_first_on_threads(&mut self, areas: Areas) -> Result<Option<Figure>, Stopped> {
        let (context, subtrees, open) = (self.context, &self.subtrees, &self.open);
        let earliest = AtomicUsize::new(usize::MAX);
        let results = context.map_on_own_threads(open.len(), |at| {
            let poll = &|| match earliest.load(Ordering::Relaxed) < at {
                true => Err(Stopped),
                false => context.check_cancelled(),
            };
            let mut first = None;
            let visit = &mut |figure| keep(figure, &mut first);
            let searched =
                subtrees.search(open[at].0, areas, Hooks { listener: None, visit, poll })?;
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
    use super::super::tile::Tile;
    use super::*;
    use crate::testing::assert_stops_midway;

    #[test]
    fn it_stops_when_it_is_cancelled_midway() {
        let problem = Problem { tiles: [Tile(0x03), Tile(0x07)], board: 10 };
        let visit = &mut |_| ControlFlow::Continue(());
        assert_stops_midway(|context, observer| figures(problem, 0, context, observer, visit));
    }
}
