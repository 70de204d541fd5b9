//! Finding figures, smallest first.
//!
//! A figure's area is a multiple of both tiles' areas. A *pass* looks for some of those multiples
//! below each first copy, as `subtrees.rs` explains.
//!
//! - *A smaller board first.* Its figure, if it has one, bounds the area on a large board.
//! - *Upwards.* Each multiple gets a pass in turn, so the first figure is a smallest one. If no
//!   branch was cut for being too large, a larger area finds nothing new.
//! - *Downwards.* Past half of a wide board's cells, or 100, the bound on the area saves less than
//!   the repeated passes cost. So one pass looks for any figure, and each after it for
//!   a smaller one.
//! - *Symmetric figures first.* Once the search is long, each pass starts with the figures that a
//!   quarter or a half turn leaves unchanged. That search is a quarter or half as deep.
//! - *A short search below each first copy.* Figures lie unevenly: one subtree may show one at
//!   once, behind others that take far longer. So a long pass tries all briefly before any
//!   in full.

use std::ops::ControlFlow;

use super::note::{Areas, Note, PlacedTile, event_sink};
use super::passes::Passes;
use super::problem::{CopyFilter, Family, Problem};
use super::subtrees::Pass;
use super::tile::Figure;
use crate::search::{Observer, SearchStats, SolveContext, Stopped};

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
    let listener = &mut event_sink(context, observer);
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
    let listener = &mut event_sink(context, observer);
    let Some(mut passes) = Passes::new(problem, context, O::ENABLED.then_some(listener))? else {
        return Ok(ControlFlow::Continue(()));
    };
    let step = problem.common_area();
    for area in (min_area.max(1).next_multiple_of(step)..=problem.cells()).step_by(step as usize) {
        let areas = Areas { least: area, most: area };
        passes.start_pass(areas)?;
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
/// `first_cells`. Both tiles must fit the board, which must not be wide.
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

#[cfg(test)]
mod tests {
    use super::super::passes::{MIN_LONG, keep};
    use super::super::tile::{Side, Tile};
    use super::*;
    use crate::search::{Event, NoObserver};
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

    /// The list of figures has no second start, no symmetric passes and no table of
    /// failed positions.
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

    /// Counts the guesses on the boards, the figures, and the subtrees that were put off.
    #[derive(Default)]
    struct Guesses {
        laid: usize,
        figures: usize,
        put_off: usize,
    }

    impl Observer<PlacedTile, Note> for Guesses {
        fn observe(&mut self, event: Event<PlacedTile, Note>) -> Result<(), Stopped> {
            match event {
                Event::Try(_, note) => {
                    assert_eq!(self.laid == 0, matches!(note, Note::First));
                    self.laid += 1;
                }
                Event::Backtrack => self.laid -= 1,
                Event::Found(..) => self.figures += 1,
                Event::Info(Note::PutOff) => self.put_off += 1,
                _ => {}
            }
            Ok(())
        }
    }

    #[test]
    fn each_first_copy_is_shown_on_empty_boards() {
        // This pair has smaller figures than its first, and subtrees that outlast a short search.
        let problem = Problem { tiles: [Tile(0x01_0306), Tile(0x01_0507)], board: 13 };
        let mut guesses = Guesses::default();
        smallest(problem, &context(), &mut guesses, &|_| {}).unwrap();
        assert!(guesses.figures > 1 && guesses.put_off > 0);
    }

    #[test]
    fn it_stops_when_it_is_cancelled_midway() {
        let problem = Problem { tiles: [Tile(0x03), Tile(0x07)], board: 10 };
        let visit = &mut |_| ControlFlow::Continue(());
        assert_stops_midway(|context, observer| figures(problem, 0, context, observer, visit));
    }
}
