//! A case, as the contract wants it.

use serde_json::Value;

use super::draw::{self, CoverInList};
use super::edit::board_text;
use super::solver::{Covers, DominoBoard, NoCover, Places, search};
use crate::grid::bits;
use crate::puzzle::{
    Case, Check, Draft, Draw, ListLength, Outcome, Print, Solutions, Solve, record,
    searched_in_vain,
};
use crate::scene::Animation;
use crate::search::{Count, NoObserver, SolveContext, Stopped, saturating_u64};
use crate::text::push_number;

impl Case for DominoBoard {
    fn draft(&self) -> Draft {
        Draft::from_iter([self.digits()])
    }

    fn broken_promise(&self) -> Option<(usize, String)> {
        self.tall.then(|| {
            (0, "the contest's boards have 7 rows of 8, and this has 8 rows of 7".to_owned())
        })
    }
}

impl Solve for DominoBoard {
    fn answer(&self, context: &SolveContext) -> Result<Count, Stopped> {
        search::count(self, context, &mut NoObserver).map(Count::from)
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        let covers = Covers::new(*self, context)?;
        if covers.count > 0 {
            return Ok(Outcome::Solved(covers.count.into(), Box::new(covers)));
        }
        Ok(Outcome::Unsolvable(match NoCover::of(self, context)? {
            NoCover::Surplus { number, times } => draw::surplus(number, times),
            NoCover::Placeless(domino) => format!("no two neighbouring cells show {domino}"),
            NoCover::Searched(stats) => searched_in_vain(stats, "cover"),
        }))
    }
}

impl Print for DominoBoard {
    fn input_text(&self) -> String {
        board_text(&self.digits())
    }

    fn write_output(
        &self,
        number: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        out.extend(b"Case #");
        push_number(out, number as u64);
        out.push(b'\n');
        push_number(out, search::count(self, context, &mut NoObserver)?);
        out.push(b'\n');
        Ok(())
    }
}

impl Draw for DominoBoard {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_input(self))
    }

    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<crate::scene::Board>, Stopped> {
        let mut covers = Covers::new(*self, context)?;
        let cover = if covers.count > 0 { covers.get(0, context)? } else { Places::NONE };
        Ok(vec![draw::pattern(self, cover, covers.shared(cover, context)?)])
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        record(*self, context, |board, recorder| search::count(board, context, recorder))
    }
}

impl Check for DominoBoard {}

impl Solutions for Covers {
    fn find(&mut self, _: &Count, _: &SolveContext) -> Result<ListLength, Stopped> {
        Ok(ListLength { known: self.count.into(), more: false })
    }

    fn draw(
        &mut self,
        index: &Count,
        before: Option<&Count>,
        context: &SolveContext,
    ) -> Result<Animation, Stopped> {
        const PAGE: u64 = 12;
        let index = saturating_u64(index);
        let numbered =
            |index: u64, covers: &mut Self| covers.get(index, context).map(|cover| (index, cover));
        let (_, cover) = numbered(index, self)?;
        let before = before.map(|before| numbered(saturating_u64(before), self)).transpose()?;
        let page = index / PAGE * PAGE..self.count.min(index / PAGE * PAGE + PAGE);
        let nearby = page.map(|index| numbered(index, self)).collect::<Result<_, _>>()?;
        let (board, count, shared) = (self.board, self.count, self.shared(cover, context)?);
        Ok(CoverInList { board, cover, index, count, shared, before, nearby }.into_animation())
    }

    fn json(&mut self, index: &Count, context: &SolveContext) -> Result<Value, Stopped> {
        let mut halves = self.board.digits();
        for place in self.get(saturating_u64(index), context)?.each() {
            let cells = self.board.drawn(place.cells());
            let names = if cells & cells >> 1 == 0 { b"TB" } else { b"LR" };
            bits::points(cells).zip(names).for_each(|(point, &name)| halves[point] = name);
        }
        Ok(halves.lines().into())
    }
}
