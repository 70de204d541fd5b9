//! A case, as the contract wants it.

use serde_json::Value;

use super::draw;
use super::solver::{Board, Covers, NoCover, search};
use crate::grid::bits;
use crate::puzzle::{
    Case, Check, Draw, ListLength, Outcome, Print, Solutions, Solve, replay, searched_in_vain,
};
use crate::scene::Animation;
use crate::search::{Count, NoObserver, SolveContext, Stopped, saturating_u64};
use crate::text::{counted, push_number};

impl Case for Board {}

impl Solve for Board {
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

impl Print for Board {
    fn input_text(&self) -> String {
        let mut text = String::new();
        for row in self.digits().rows() {
            text.extend(row.iter().flat_map(|&digit| [char::from(digit), ' ']));
            text.pop();
            text.push('\n');
        }
        text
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

    fn describe(&self, answer: &Count) -> String {
        counted(answer, "cover")
    }
}

impl Draw for Board {
    fn draw_input(&self) -> Animation {
        draw::draw_input(self)
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        replay::record(*self, context, |board, recorder| search::count(board, context, recorder))
    }
}

impl Check for Board {}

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
        let cover = self.get(saturating_u64(index), context)?;
        let changed = match before.map(saturating_u64) {
            Some(before) => Some((before, cover.without(self.get(before, context)?))),
            None => None,
        };
        Ok(draw::draw_cover(self.board, cover, self.shared(cover, context)?, changed))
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
