//! The list of a pair's figures, found on demand.

use std::collections::HashSet;
use std::ops::ControlFlow;

use super::search::{self, Note, PlacedTile};
use super::tile::{Figure, Tile};
use crate::grid::bits;
use crate::search::{Observer, SolveContext, Stopped};

/// The list ends here, so that asking for a huge number cannot fill the memory.
const MOST_FIGURES: u64 = 500_000;
pub struct Figures {
    pub tiles: [Tile; 2],
    pub found: Vec<Figure>,
    /// The congruence classes of `found`.
    classes: HashSet<u64>,
    pub complete: bool,
}

impl Figures {
    pub fn new(tiles: [Tile; 2], smallest: Figure) -> Self {
        let classes = HashSet::from([bits::canonical(smallest.cells())]);
        Self { tiles, found: vec![smallest], classes, complete: false }
    }

    /// The search keeps no state between calls: it starts again at the last figure's area, and
    /// passes over the figures that are known.
    pub fn extend(
        &mut self,
        wanted: u64,
        context: &SolveContext,
        observer: &mut impl Observer<PlacedTile, Note>,
    ) -> Result<(), Stopped> {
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
        Ok(())
    }
}
