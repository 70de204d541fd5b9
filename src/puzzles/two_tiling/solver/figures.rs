//! The list of a pair's figures, found on demand.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::note::{Note, PlacedTile};
use super::problem::Problem;
use super::search;
use super::tile::Figure;
use crate::grid::CellSet;
use crate::search::{Observer, SolveContext, Stopped};

/// The list ends here, so that asking for a huge number cannot fill the memory.
const MAX_FIGURES: u64 = 500_000;

pub struct Figures {
    pub problem: Problem,
    pub found: Vec<Figure>,
    /// The congruence classes of `found`.
    classes: HashSet<CellSet>,
    pub complete: bool,
}

impl Figures {
    pub fn new(problem: Problem, smallest: Figure) -> Self {
        let classes = HashSet::from([smallest.cells().canonical()]);
        Self { problem, found: vec![smallest], classes, complete: false }
    }

    /// The search keeps no state between calls: it starts again at the last figure's area, and
    /// passes over the figures that are known.
    pub fn extend(
        &mut self,
        wanted: u64,
        context: &SolveContext,
        observer: &mut impl Observer<PlacedTile, Note>,
    ) -> Result<(), Stopped> {
        let wanted = wanted.min(MAX_FIGURES) as usize;
        if !self.complete && self.found.len() < wanted {
            let area = self.found.last().map_or(0, Figure::area);
            let flow = search::figures(self.problem, area, context, observer, &mut |figure| {
                if self.classes.insert(figure.cells().canonical()) {
                    self.found.push(figure);
                }
                if self.found.len() < wanted {
                    ControlFlow::Continue(())
                } else {
                    ControlFlow::Break(())
                }
            })?;
            self.complete = flow.is_continue();
        }
        Ok(())
    }
}
