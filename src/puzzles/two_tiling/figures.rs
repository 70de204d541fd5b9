//! The list of a pair's figures, found on demand, and the reason when there are none.

use std::collections::HashSet;
use std::ops::ControlFlow;

use serde_json::{Value, json};

use super::draw;
use super::search::{self, Note, PlacedTile};
use super::tile::{Figure, Side, Tile, common_area};
use crate::grid::bits;
use crate::puzzle::{ListLength, Solutions};
use crate::scene::Animation;
use crate::search::{Event, NoObserver, Observer, SearchStats, SolveContext, Stopped};
use crate::text::grouped;

/// The list ends here, so that asking for a huge number cannot fill the memory.
const MOST_FIGURES: u64 = 500_000;
/// A whole list is refused if it is longer than this, or takes more steps to complete.
const MOST_IN_WHOLE_LIST: u64 = 10_000;
const MOST_STEPS_FOR_WHOLE_LIST: u64 = 50_000_000;

pub fn reason(tiles: [Tile; 2], context: &SolveContext) -> Result<String, Stopped> {
    if common_area(tiles) > 64 {
        return Ok(draw::no_common_area(tiles));
    }
    let mut stats = SearchStats::default();
    search::smallest(tiles, context, &mut stats)?;
    Ok(stats.reason("figure that fits the board"))
}

pub struct Figures {
    tiles: [Tile; 2],
    found: Vec<Figure>,
    /// The congruence classes of `found`.
    classes: HashSet<u64>,
    complete: bool,
}

impl Figures {
    pub fn new(tiles: [Tile; 2], smallest: Figure) -> Self {
        let classes = HashSet::from([bits::canonical(smallest.cells())]);
        Self { tiles, found: vec![smallest], classes, complete: false }
    }

    /// The search keeps no state between calls: it starts again at the last figure's area, and
    /// passes over the figures that are known.
    fn extend(
        &mut self,
        wanted: u64,
        context: &SolveContext,
        observer: &mut impl Observer<PlacedTile, Note>,
    ) -> Result<ListLength, Stopped> {
        let wanted = wanted.min(MOST_FIGURES) as usize;
        if !self.complete && self.found.len() < wanted {
            let area = self.found.last().map_or(0, Figure::area);
            let flow = search::figures(self.tiles, area, context, observer, &mut |figure| {
                if self.classes.insert(bits::canonical(figure.cells())) {
                    self.found.push(figure.clone());
                }
                if self.found.len() < wanted {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            self.complete = flow.is_continue();
        }
        Ok(ListLength { known: self.found.len() as u64, more: !self.complete })
    }
}

/// Stops a search after so many steps.
struct StepLimit(u64);

impl Observer<PlacedTile, Note> for StepLimit {
    fn observe(&mut self, _: Event<PlacedTile, Note>) -> Result<(), Stopped> {
        self.0 = self.0.checked_sub(1).ok_or(Stopped)?;
        Ok(())
    }
}

impl Solutions for Figures {
    fn reach(&mut self, wanted: u64, context: &SolveContext) -> Result<ListLength, Stopped> {
        self.extend(wanted, context, &mut NoObserver)
    }

    fn reach_all(&mut self, context: &SolveContext) -> Result<Result<u64, String>, Stopped> {
        let step_limit = &mut StepLimit(MOST_STEPS_FOR_WHOLE_LIST);
        let extent = self.extend(MOST_IN_WHOLE_LIST + 1, context, step_limit);
        context.check_cancelled()?;
        Ok(match extent {
            Ok(ListLength { known, more: false }) => Ok(known),
            Ok(_) => Err(format!("it has more than {} figures", grouped(MOST_IN_WHOLE_LIST))),
            Err(Stopped) => Err(format!(
                "{} steps of search found {} figures, and not the last",
                grouped(MOST_STEPS_FOR_WHOLE_LIST),
                grouped(self.found.len() as u64)
            )),
        })
    }

    fn animation(
        &mut self,
        index: u64,
        _: Option<u64>,
        _: &SolveContext,
    ) -> Result<Animation, Stopped> {
        Ok(draw::draw_figure(self.tiles, &self.found[index as usize], self.found[0].area()))
    }

    fn json(&mut self, index: u64, _: &SolveContext) -> Result<Value, Stopped> {
        let [left, right] =
            Side::BOTH.map(|side| self.found[index as usize].labelled(side).lines());
        Ok(json!({ "left": left, "right": right }))
    }
}
