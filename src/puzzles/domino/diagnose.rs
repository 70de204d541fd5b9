//! Simpler boards, new boards and missed covers.

use std::iter;
use std::sync::Arc;

use super::case::DominoCase;
use super::layout::Layout;
use super::solver::plain::Cells;
use super::solver::{Board, Covers, Order};
use super::witness::{Remark, draw_witness};
use super::{generate, listed};
use crate::contract::{
    Case, CaseStream, Diagnose, ListComparison, Lists, PrintStatements, Random, SizeSeries, Solve,
    Witness,
};
use crate::input::{ParseError, Tokens};
use crate::search::{Count, SolveContext, Stopped};

/// Enough boards that a mistake which loses 1 cover in 20 shows with a probability of about 95%.
const SIMPLEST_BOARDS: usize = 70;
/// The changed boards that one step of shrinking chooses from.
const NUDGES: usize = 24;
const NUDGES_FOR_MORE_COVERS: usize = 1_000;
/// A plain program takes too long on new boards of a higher order.
const MAX_NEW_ORDER: u8 = 9;

impl DominoCase {
    /// `None` if new boards would have another shape than this, or be too large.
    fn order_of_new_boards(&self) -> Option<Order> {
        let Board { numbers, order } = self.board();
        (numbers.size() == order.size() && order.0 <= MAX_NEW_ORDER).then_some(order)
    }

    /// An endless stream of variations of this board, each with two dominoes of its first cover
    /// exchanged. It is empty if the board has no cover.
    fn nudged(&self, context: &SolveContext) -> impl Iterator<Item = Self> + use<> {
        let board = self.board();
        let cover = nth_cover(&board, 0, context).ok().flatten();
        let layout = cover.map(|pairs| Layout { board, pairs });
        let mut random = Random::new(1);
        iter::from_fn(move || {
            let layout = layout.as_ref()?;
            Some(layout.nudged(&layout.pairs, &mut random).board.into())
        })
    }
}

fn nth_cover(
    board: &Board,
    index: usize,
    context: &SolveContext,
) -> Result<Option<Vec<Cells>>, Stopped> {
    let mut covers = Covers::new(board.clone(), context)?;
    if covers.count <= index.into() {
        return Ok(None);
    }
    Ok(Some(covers.get(&index.into(), context)?.into_iter().map(|place| place.cells()).collect()))
}

impl Diagnose for DominoCase {
    /// A board with no cover is as simple as a board with one.
    fn difficulty(&self, context: &SolveContext) -> Result<Count, Stopped> {
        Ok(self.count(context)?.max(1_u8.into()))
    }

    fn simplest_cases<'a>(&'a self, context: &'a SolveContext) -> CaseStream<'a> {
        let mut random = Random::new(1);
        Box::new((0..SIMPLEST_BOARDS).map_while(move |index| {
            let layout = Layout::new(self.order_of_new_boards()?, &mut random);
            // Every board of order 1 that has a set's numbers has a cover.
            let case = if index % 8 == 2 && layout.board.order.0 > 1 {
                generate::with_no_cover(layout, &mut random, context)
            } else {
                generate::with_one_cover(layout, &mut random, context)
            };
            Some(Arc::new(case.ok()?) as _)
        }))
    }

    fn shrink<'a>(&'a self, context: &'a SolveContext) -> CaseStream<'a> {
        let is_small = self.board().order.0 <= MAX_NEW_ORDER;
        let mut cases: Vec<Self> = Vec::new();
        if is_small {
            cases.extend(self.nudged(context).take(NUDGES));
        }
        cases.sort_by_cached_key(|case| case.count(context).ok());
        Box::new(cases.into_iter().map(|case| Arc::new(case) as _))
    }

    /// Every fourth case is a variation of this board, so that some have a similarly large count.
    fn other_cases<'a>(&'a self, context: &'a SolveContext) -> CaseStream<'a> {
        let order = self.order_of_new_boards();
        let mut nudged = self.nudged(context);
        let mut random = Random::new(2);
        Box::new((0_usize..).map_while(move |index| {
            let new = order.map(|order| Self::from(Layout::new(order, &mut random).board));
            let close = if index % 4 == 0 || new.is_none() { nudged.next() } else { None };
            Some(Arc::new(close.or(new)?) as Arc<dyn Case>)
        }))
    }

    /// Each board comes from the one before, by exchanging dominoes until it has far more covers.
    fn scale<'a>(&'a self, context: &'a SolveContext) -> Option<SizeSeries<'a>> {
        let mut random = Random::new(1);
        let mut layout = Layout::new(self.order_of_new_boards()?, &mut random);
        let mut covers = 0;
        let more_covers = move || {
            let wanted = 8 * covers;
            for _ in 0..NUDGES_FOR_MORE_COVERS {
                let next = layout.nudged(&layout.pairs, &mut random);
                let case = Self::from(next.board.clone());
                let count = usize::try_from(case.count(context).ok()?).ok()?;
                if count >= covers {
                    (layout, covers) = (next, count);
                }
                if count > wanted {
                    return Some((count, Arc::new(case) as Arc<dyn Case>));
                }
            }
            None
        };
        let cases = Box::new(iter::from_fn(more_covers).take(5));
        Some(SizeSeries { title: "on new boards".to_owned(), unit: "covers", cases })
    }

    fn missed(&self, index: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let board = self.board();
        let cover = nth_cover(&board, index, context)?;
        Ok(cover.map(|cover| draw_witness(&board, &cover, Remark::MISSED)))
    }

    fn lists(&self) -> Option<&dyn Lists> {
        Some(self)
    }
}

impl Lists for DominoCase {
    fn print_statements(&self) -> PrintStatements {
        listed::PRINT_STATEMENTS
    }

    fn compare(
        &self,
        entries: &[Tokens<'_>],
        context: &SolveContext,
    ) -> Result<Result<ListComparison, ParseError>, Stopped> {
        listed::compare(&self.board(), entries, context)
    }
}
