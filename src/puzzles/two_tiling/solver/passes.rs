//! The order of the passes over one problem's subtrees, as `search.rs` describes it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::note::{Areas, EventSink, Note};
use super::problem::{Family, Problem};
use super::subtrees::{Hooks, Pass, Searched, SubtreeEnd, Subtrees, subtrees};
use super::tile::Figure;
use crate::search::{Event, SearchProgress, SearchStats, SizeWords, SolveContext, Stopped};

/// After this many placements, a search is worth the cost of setting up threads and, on a wide
/// board, a second start, the symmetric passes and the short searches.
pub const MIN_LONG: u64 = 20_000;
/// Each subtree's short search may take the placements so far, divided by this. With some 25
/// subtrees, all of them take about as long as the earlier passes, which is little beside this one.
const SHORT_SEARCH_DIVISOR: u64 = 16;
/// The largest area that gets a pass of its own on a wide board.
const MAX_UPWARDS: u32 = 100;
/// This board is searched in milliseconds, and its figure is mostly a larger board's too.
const TRIAL_BOARD: usize = 10;

static WORDS: SizeWords = SizeWords { solution: "figure", unit: "cells" };

pub struct Passes<'a, 'b> {
    problem: Problem,
    subtrees: Box<dyn Subtrees>,
    /// The subtrees that the passes must still search, each with how it has gone in this one.
    open: Vec<(usize, Searched)>,
    pub stats: SearchStats,
    context: &'a SolveContext,
    listener: Option<&'a mut EventSink<'b>>,
}

impl<'a, 'b> Passes<'a, 'b> {
    /// `None` if there is nothing to search.
    pub fn new(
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

    pub fn of_family(
        problem: Problem,
        family: Family<'_>,
        context: &'a SolveContext,
        listener: Option<&'a mut EventSink<'b>>,
    ) -> Self {
        let subtrees = subtrees(problem, family, context.simd);
        let open = (0..subtrees.count()).map(|index| (index, Searched::default())).collect();
        Self { problem, subtrees, open, stats: SearchStats::default(), context, listener }
    }

    pub fn try_smaller_board(&mut self) -> Result<Option<Figure>, Stopped> {
        let trial = Problem { board: TRIAL_BOARD, ..self.problem };
        if self.problem.board <= trial.board || trial.misfit().is_some() {
            return Ok(None);
        }
        self.report(self.problem.common_area(), None);
        self.note(Note::Board { side: trial.board })?;
        // What that board rules out does not hold for this one.
        let context = SolveContext { meter: None, ..self.context.clone() };
        let listener = self.listener.as_deref_mut();
        let mut passes = Passes::of_family(trial, Family::All, &context, listener);
        let figure = passes.smallest(None, &|_| {})?;
        self.stats = passes.stats;
        self.note(Note::Board { side: self.problem.board })?;
        Ok(figure)
    }

    /// The smallest figure. `smallest` is the best one known so far.
    pub fn smallest(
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
            // A finished subtree has no figure of up to `most` cells, and `most` only falls.
            self.open.retain(|(_, searched)| searched.end != SubtreeEnd::Finished);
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

    pub fn start_pass(&mut self, areas: Areas) -> Result<(), Stopped> {
        for (_, searched) in &mut self.open {
            *searched = Searched::default();
        }
        self.note(Note::NextPass(areas))
    }

    /// After a whole pass, closes the subtrees that hold no larger figure. True if none is left.
    pub fn close_exhausted(&mut self) -> Result<bool, Stopped> {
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

    /// Searches the unfinished subtrees on this thread.
    pub fn visit_each(
        &mut self,
        pass: Pass,
        visit: &mut dyn FnMut(Figure) -> ControlFlow<()>,
    ) -> Result<ControlFlow<()>, Stopped> {
        for (index, searched) in unfinished(&mut self.open) {
            let listener = self.listener.as_deref_mut();
            let poll = &|| self.context.check_cancelled();
            *searched = self.subtrees.search(*index, pass, Hooks { listener, visit, poll })?;
            self.stats = self.stats.plus(searched.stats);
            if searched.end == SubtreeEnd::BrokenOff {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    /// One pass, up to its first figure.
    fn find_first(&mut self, areas: Areas) -> Result<Option<Figure>, Stopped> {
        self.start_pass(areas)?;
        let is_long = self.problem.is_wide() && self.stats.placements >= MIN_LONG;
        let pass = Pass { starts_at_both_edges: is_long, wants_one: true, ..Pass::for_all(areas) };
        if is_long {
            if let Some(figure) = self.find_symmetric(areas)? {
                return Ok(Some(figure));
            }
            let max_placements = self.stats.placements / SHORT_SEARCH_DIVISOR;
            if let Some(figure) = self.search_open(Pass { max_placements, ..pass })? {
                return Ok(Some(figure));
            }
        }
        self.search_open(pass)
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

    /// The first figure in the unfinished subtrees.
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
        let open: Vec<_> = unfinished(&mut self.open).collect();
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
        for ((_, searched), result) in open.into_iter().zip(results) {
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

fn unfinished(open: &mut [(usize, Searched)]) -> impl Iterator<Item = &mut (usize, Searched)> {
    open.iter_mut().filter(|(_, searched)| searched.end == SubtreeEnd::Unfinished)
}

/// Stores `figure`, and ends the search.
pub fn keep(figure: Figure, slot: &mut Option<Figure>) -> ControlFlow<()> {
    *slot = Some(figure);
    ControlFlow::Break(())
}
