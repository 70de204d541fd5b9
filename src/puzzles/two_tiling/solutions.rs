//! The `Solutions` trait for a pair's figures.

use serde_json::Value;

use super::draw;
use super::print::figure_json;
use super::solver::{Figures, Note, PlacedTile};
use crate::contract::{ListLength, Solutions};
use crate::scene::{Animation, Board};
use crate::search::{Count, Event, NoObserver, Observer, SolveContext, Stopped, saturating_u64};
use crate::text::grouped;

/// A whole list is refused if it is longer than this, or takes more steps to complete.
const MAX_IN_WHOLE_LIST: u64 = 10_000;
const MAX_STEPS_FOR_WHOLE_LIST: u64 = 50_000_000;

/// Stops a search when this number of remaining steps runs out.
struct StepLimit(u64);

impl Observer<PlacedTile, Note> for StepLimit {
    fn observe(&mut self, _: Event<PlacedTile, Note>) -> Result<(), Stopped> {
        self.0 = self.0.checked_sub(1).ok_or(Stopped)?;
        Ok(())
    }
}

impl Solutions for Figures {
    fn find(&mut self, wanted: &Count, context: &SolveContext) -> Result<ListLength, Stopped> {
        self.extend(saturating_u64(wanted), context, &mut NoObserver)?;
        Ok(ListLength { known: self.found.len().into(), more: !self.complete })
    }

    fn find_all(&mut self, context: &SolveContext) -> Result<Result<Count, String>, Stopped> {
        let searched =
            self.extend(MAX_IN_WHOLE_LIST + 1, context, &mut StepLimit(MAX_STEPS_FOR_WHOLE_LIST));
        context.check_cancelled()?;
        Ok(match searched {
            Ok(()) if self.complete => Ok(self.found.len().into()),
            Ok(()) => Err(format!("it has more than {} figures", grouped(MAX_IN_WHOLE_LIST))),
            Err(Stopped) => Err(format!(
                "{} steps of search found {} figures, and not the last",
                grouped(MAX_STEPS_FOR_WHOLE_LIST),
                grouped(self.found.len() as u64)
            )),
        })
    }

    fn draw(&mut self, index: &Count, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_figure(self.problem, &self.found, saturating_u64(index) as usize))
    }

    fn draw_thumbnail(&mut self, _: &SolveContext) -> Result<Vec<Board>, Stopped> {
        Ok(draw::draw_thumbnail(self.problem, self.found.first()))
    }

    fn json(&mut self, index: &Count, _: &SolveContext) -> Result<Value, Stopped> {
        let figure = &self.found[saturating_u64(index) as usize];
        Ok(figure_json(figure, self.problem.size()))
    }
}
