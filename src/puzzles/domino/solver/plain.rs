//! Plain backtracking, as a student first writes it: at the first bare cell try a domino across,
//! then down, and undo. It is slow, and serves to be watched and to imitate mistaken programs.

use std::ops::ControlFlow;

use super::board::{Board, HOLE, Place};
use super::note::{Need, Note};
use crate::grid::{Grid, Point, Size};
use crate::search::{Count, Event, Observer, SolveContext, Stopped};

/// The two cells of a domino, in reading order. Under false rules they need not be neighbours.
pub type Cells = [Point; 2];

#[derive(Clone, Copy)]
pub struct Rules<'a> {
    /// Whether a domino may lie from the end of a row to the start of the next.
    pub wraps: bool,
    /// Whether 2|5 and 5|2 are different dominoes.
    pub is_ordered: bool,
    /// Whether a domino may be laid any number of times.
    pub reuses: bool,
    /// Whether a domino's second cell may be covered already.
    pub overlaps: bool,
    /// Whether it takes the board for covered once it reaches the last row.
    pub ends_a_row_early: bool,
    /// Whether it leaves a cell as soon as it meets a used domino there.
    pub stops_at_used: bool,
    pub undo: Undo,
    pub tries_down_first: bool,
    pub is_allowed: &'a dyn Fn(Cells) -> bool,
}

/// What taking a domino back restores.
#[derive(Clone, Copy)]
pub struct Undo {
    /// For its numbers as they lie, and the other way round.
    pub frees: [bool; 2],
    /// For its first cell, and for its second.
    pub uncovers: [bool; 2],
}

impl Rules<'_> {
    pub const TRUE: Self = Self {
        wraps: false,
        is_ordered: false,
        reuses: false,
        overlaps: false,
        ends_a_row_early: false,
        stops_at_used: false,
        undo: Undo { frees: [true; 2], uncovers: [true; 2] },
        tries_down_first: false,
        is_allowed: &|_| true,
    };
}

pub type Visit<'a> = dyn FnMut(&[Cells]) -> ControlFlow<()> + 'a;

pub fn count(
    board: &Board,
    rules: Rules<'_>,
    context: &SolveContext,
    observer: &mut impl Observer<Place, Note>,
) -> Result<Count, Stopped> {
    let mut count = 0_u64;
    each_cover(board, rules, context, observer, &mut |_| {
        count += 1;
        ControlFlow::Continue(())
    })?;
    Ok(count.into())
}

pub fn each_cover(
    board: &Board,
    rules: Rules<'_>,
    context: &SolveContext,
    observer: &mut impl Observer<Place, Note>,
    visit: &mut Visit<'_>,
) -> Result<(), Stopped> {
    let numbers = usize::from(board.order.0) + 1;
    let mut search = Search {
        board,
        rules,
        is_covered: board.numbers.cells().iter().map(|&number| number == HOLE).collect(),
        used_at: Grid::filled(Size::new(numbers, numbers), None),
        laid: Vec::new(),
        calls: 0,
        context,
        observer,
    };
    search.cover_from(0, visit).map(drop)
}

struct Search<'a, O> {
    board: &'a Board,
    rules: Rules<'a>,
    /// In reading order.
    is_covered: Vec<bool>,
    /// By a domino's two numbers in either order, the cell where it lies.
    used_at: Grid<Option<Point>>,
    laid: Vec<Cells>,
    calls: u32,
    context: &'a SolveContext,
    observer: &'a mut O,
}

impl<O: Observer<Place, Note>> Search<'_, O> {
    fn cover_from(
        &mut self,
        start: usize,
        visit: &mut Visit<'_>,
    ) -> Result<ControlFlow<()>, Stopped> {
        let columns = self.board.numbers.size().columns;
        let end = self.is_covered.len() - if self.rules.ends_a_row_early { columns } else { 0 };
        let Some(first) = (start..end).find(|&cell| !self.is_covered[cell]) else {
            self.observer.observe(Event::Found(1, Note::Covered { covers: Some(1) }))?;
            return Ok(visit(&self.laid));
        };
        if self.calls.is_multiple_of(1_024) {
            self.context.check_cancelled()?;
        }
        self.calls = self.calls.wrapping_add(1);
        let point = |cell: usize| Point::new(cell / columns, cell % columns);
        let may_go_across = self.rules.wraps && columns > 1 || !(first + 1).is_multiple_of(columns);
        let mut is_enclosed = true;
        for is_down in [self.rules.tries_down_first, !self.rules.tries_down_first] {
            let second = first + if is_down { columns } else { 1 };
            let is_free = |&is_covered: &bool| {
                !is_covered || self.rules.overlaps && self.board.numbers[point(second)] != HOLE
            };
            if !is_down && !may_go_across || !self.is_covered.get(second).is_some_and(is_free) {
                continue;
            }
            is_enclosed = false;
            let cells = [first, second].map(point);
            let place = Place { first: cells[0], is_down };
            let [one, other] = cells.map(|cell| usize::from(self.board.numbers[cell]));
            let (domino, reversed) = (Point::new(one, other), Point::new(other, one));
            if let Some(at) = self.used_at[domino].filter(|_| !self.rules.reuses) {
                self.observer.observe(Event::Reject(place, Note::Used(at)))?;
                if self.rules.stops_at_used {
                    break;
                }
            } else if (self.rules.is_allowed)(cells) {
                self.observer.observe(Event::Try(place, Note::FirstCell))?;
                self.used_at[domino] = Some(cells[0]);
                if !self.rules.is_ordered {
                    self.used_at[reversed] = Some(cells[0]);
                }
                self.is_covered[first] = true;
                self.is_covered[second] = true;
                self.laid.push(cells);
                if self.cover_from(first + 1, visit)?.is_break() {
                    return Ok(ControlFlow::Break(()));
                }
                self.laid.pop();
                let Undo { frees, uncovers } = self.rules.undo;
                self.is_covered[first] = !uncovers[0];
                self.is_covered[second] = !uncovers[1];
                self.used_at[domino].take_if(|_| frees[0]);
                self.used_at[reversed].take_if(|_| frees[1]);
                self.observer.observe(Event::Backtrack)?;
            }
        }
        if is_enclosed {
            self.observer.observe(Event::DeadEnd(Note::NoPlace(Need::Cell(point(first)))))?;
        }
        Ok(ControlFlow::Continue(()))
    }
}
