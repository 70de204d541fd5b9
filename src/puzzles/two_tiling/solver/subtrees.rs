//! The search below each first copy, for a board of any width.
//!
//! It mends mismatches: it takes a cell that is covered on one board only, and tries each way for
//! the other tile to cover it. When the boards agree, they show a figure.
//!
//! ```text
//!  left     right
//!  a a .    ? ? .      the right tile must now cover the three cells marked `?`
//!  a . .    ? . .
//! ```
//!
//! - *Striking out.* A cell that one tile can no longer cover is useless to the other, whose
//!   places over it go too; this repeats until nothing changes.
//! - *The bound on the area.* Once it is reached, the places that would add a cell go too. On a
//!   wide board, bare cells that are far apart show much earlier that the figure would
//!   grow past it.
//! - *Repeats.* On a wide board, a position that has failed is not searched again: see `failed.rs`.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd};
use fearless_simd_macros::simd;

use super::bitboard::{Bitboard, Numbering};
use super::branching::{CellCosts, Choice, choose};
use super::failed::FailedPositions;
use super::note::{Areas, EventSink, Note, PlacedTile};
use super::places::Spot;
use super::position::{Copies, Position, Uncoverable};
use super::problem::{Family, Problem};
use super::tile::{Figure, Side};
use super::tree::{Start, Tree};
use crate::search::{Event, SearchStats, Stopped, dispatch};

/// The search asks whether to go on once in this many placements.
const POLL_INTERVAL: u64 = 1 << 10;

/// A position whose search took fewer placements than this is not worth remembering.
const MIN_REMEMBERED: u64 = 5;

/// What one pass looks for, and how.
#[derive(Clone, Copy)]
pub struct Pass {
    pub areas: Areas,
    /// Whether a second copy is laid against the left edge straight after the first. That makes
    /// thousands of starts, but halves a long search. The two may grow into separate figures.
    pub starts_at_both_edges: bool,
    /// Whether the pass ends at its first figure, and none is smaller than `areas`. Only then may
    /// it skip a position that has failed before.
    pub wants_one: bool,
    /// A subtree's search is put off soon after this many placements.
    pub max_placements: u64,
}

impl Pass {
    /// A pass that visits every figure of these `areas`.
    pub fn for_all(areas: Areas) -> Self {
        Self { areas, starts_at_both_edges: false, wants_one: false, max_placements: u64::MAX }
    }
}

/// The callbacks of a search. These are not generic, because each board width and each instruction
/// set has a copy of the search already.
pub struct Hooks<'a, 'b> {
    pub listener: Option<&'a mut EventSink<'b>>,
    /// Gets each figure, and may end the search.
    pub visit: &'a mut dyn FnMut(Figure) -> ControlFlow<()>,
    pub poll: &'a dyn Fn() -> Result<(), Stopped>,
}

/// How the search of a subtree went.
#[derive(Clone, Copy, Default)]
pub struct Searched {
    pub stats: SearchStats,
    /// Whether the bound on the area cut anything off.
    pub hit_area_limit: bool,
    pub end: SubtreeEnd,
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum SubtreeEnd {
    /// The pass has not come to it, or has put it off.
    #[default]
    Unfinished,
    /// `visit` ended it.
    BrokenOff,
    Finished,
}

/// The subtrees of one problem, which are numbered in the order of their first copies.
pub trait Subtrees: Sync {
    fn count(&self) -> usize;
    fn search(&self, index: usize, pass: Pass, hooks: Hooks<'_, '_>) -> Result<Searched, Stopped>;
}

/// Both tiles must fit the board.
pub fn subtrees(problem: Problem, family: Family<'_>, level: Level) -> Box<dyn Subtrees> {
    dispatch!(level, simd => match (Numbering { board: problem.board }).words() {
        1 => Box::new(Tree::<_, 1>::new(simd, problem, family)) as Box<dyn Subtrees>,
        2 => Box::new(Tree::<_, 2>::new(simd, problem, family)),
        3 => Box::new(Tree::<_, 3>::new(simd, problem, family)),
        _ => Box::new(Tree::<_, 4>::new(simd, problem, family)),
    })
}

impl<S: Simd, const W: usize> Subtrees for Tree<S, W> {
    fn count(&self) -> usize {
        self.starts.len()
    }

    fn search(&self, index: usize, pass: Pass, hooks: Hooks<'_, '_>) -> Result<Searched, Stopped> {
        (hooks.poll)()?;
        let mut search = Search {
            tree: self,
            pass,
            costs: self.location_costs.as_ref().map(CellCosts::new),
            failed: FailedPositions::default(),
            searched: Searched::default(),
            hooks,
        };
        let Start { spot, ref places, room } = self.starts[index];
        let start = Position::empty(self.simd, places, room);
        let first = LaidCopy { side: self.first_side, spot, earlier: None };
        let end = match search.try_copy(&start, &first, || Note::First) {
            Ok(()) => SubtreeEnd::Finished,
            Err(EarlyEnd::BrokenOff) => SubtreeEnd::BrokenOff,
            Err(EarlyEnd::PutOff) => SubtreeEnd::Unfinished,
            Err(EarlyEnd::Stopped) => return Err(Stopped),
        };
        Ok(Searched { end, ..search.searched })
    }
}

enum EarlyEnd {
    BrokenOff,
    PutOff,
    Stopped,
}

impl From<Stopped> for EarlyEnd {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

/// A copy, and through it all that were laid before. The list lives on the call stack.
struct LaidCopy<'a> {
    side: Side,
    spot: Spot,
    earlier: Option<&'a LaidCopy<'a>>,
}

struct Search<'a, 'b, 'c, S: Simd, const W: usize> {
    tree: &'a Tree<S, W>,
    pass: Pass,
    costs: Option<CellCosts<'a, W>>,
    failed: FailedPositions<W>,
    searched: Searched,
    hooks: Hooks<'b, 'c>,
}

impl<S: Simd, const W: usize> Search<'_, '_, '_, S, W> {
    /// [`Problem::is_wide`] as a constant, so that the contest's search has no code for the rest.
    const IS_WIDE: bool = W > 1;

    #[inline(always)]
    fn notify(&mut self, event: impl FnOnce() -> Event<PlacedTile, Note>) -> Result<(), EarlyEnd> {
        match &mut self.hooks.listener {
            Some(listener) => Ok(listener(event())?),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn dead_end(&mut self, note: impl FnOnce() -> Note) -> Result<(), EarlyEnd> {
        self.searched.stats.dead_ends += 1;
        self.notify(|| Event::DeadEnd(note()))
    }

    #[inline(always)]
    fn try_copy(
        &mut self,
        position: &Position<S, W>,
        laid: &LaidCopy<'_>,
        note: impl FnOnce() -> Note,
    ) -> Result<(), EarlyEnd> {
        let tree = self.tree;
        self.notify(|| Event::Try(tree.placed(laid.side, laid.spot), note()))?;
        self.lay(tree.simd, position, laid)?;
        self.notify(|| Event::Backtrack)
    }

    /// Adds a copy to the position and searches on from there.
    #[simd]
    fn lay(
        &mut self,
        simd: S,
        before: &Position<S, W>,
        laid: &LaidCopy<'_>,
    ) -> Result<(), EarlyEnd> {
        self.searched.stats.placements += 1;
        if self.searched.stats.placements.is_multiple_of(POLL_INTERVAL) {
            (self.hooks.poll)()?;
            if self.searched.stats.placements > self.pass.max_placements {
                self.notify(|| Event::Info(Note::PutOff))?;
                return Err(EarlyEnd::PutOff);
            }
        }
        let &LaidCopy { side, spot, .. } = laid;
        let this = side as usize;
        let mut position = *before;
        let mut cells = self.tree.lanes[this].orientations.cells(spot);
        if Self::IS_WIDE && self.tree.rotation.is_some() {
            cells = self.lay_images(side, spot)?;
        }
        position.covered[this] = before.covered[this] | cells;
        position.places[this] = self.tree.lanes[this].avoiding(before.places[this], cells);
        let needed = position.needed();
        let Pass { areas: Areas { most, .. }, starts_at_both_edges, .. } = self.pass;
        if Self::IS_WIDE && needed.count() > most {
            self.searched.hit_area_limit = true;
            self.dead_end(|| Note::TooLarge { area: most })?;
        } else if position.covered[0] == position.covered[1] {
            self.agree(laid, needed.count())?;
        } else if self.narrow(&mut position, side)? {
            if Self::IS_WIDE && starts_at_both_edges && (needed & self.tree.left_edge).is_empty() {
                self.reach_left_edge(simd, position, laid)?;
            } else {
                self.cover_mismatch(&position, laid)?;
            }
        }
        Ok(())
    }

    /// The cells of a copy and of its images.
    fn lay_images(&mut self, side: Side, spot: Spot) -> Result<Bitboard<W>, EarlyEnd> {
        let tree = self.tree;
        let orientations = &tree.lanes[side as usize].orientations;
        let mut cells = orientations.cells(spot);
        for image in tree.images(side, spot) {
            cells = cells | orientations.cells(image);
            self.notify(|| Event::Force(tree.placed(side, image), Note::Image))?;
        }
        Ok(cells)
    }

    /// Tries each cell of the left edge as the figure's highest there, and each way to cover it.
    #[simd]
    fn reach_left_edge(
        &mut self,
        simd: S,
        mut position: Position<S, W>,
        last: &LaidCopy<'_>,
    ) -> Result<(), EarlyEnd> {
        let tree = self.tree;
        let side = tree.first_side;
        let lanes = &tree.lanes[side as usize];
        for cell in tree.left_edge.indices() {
            for spot in lanes.spots(&position.places[side as usize], cell) {
                let laid = LaidCopy { side, spot, earlier: Some(last) };
                self.try_copy(&position, &laid, || Note::AtTheEdge)?;
            }
            position.avoid(&tree.lanes, side, Bitboard::shifted(1, cell));
        }
        Ok(())
    }

    fn agree(&mut self, last: &LaidCopy<'_>, area: u32) -> Result<(), EarlyEnd> {
        if area < self.pass.areas.least {
            return self.dead_end(|| Note::TooSmall { area });
        }
        self.searched.stats.found += 1;
        self.notify(|| Event::Found(1, Note::Agreed { area }))?;
        let copies =
            |side: usize| Vec::with_capacity((area / self.tree.lanes[side].area()) as usize);
        let mut figure = Figure { copies: [copies(0), copies(1)] };
        self.add_copies(last, &mut figure);
        if (self.hooks.visit)(figure).is_break() { Err(EarlyEnd::BrokenOff) } else { Ok(()) }
    }

    fn add_copies(&self, &LaidCopy { side, spot, earlier }: &LaidCopy<'_>, figure: &mut Figure) {
        if let Some(earlier) = earlier {
            self.add_copies(earlier, figure);
        }
        let copies = &mut figure.copies[side as usize];
        copies.push(self.tree.placed(side, spot).copy);
        if self.tree.rotation.is_some() {
            copies
                .extend(self.tree.images(side, spot).map(|spot| self.tree.placed(side, spot).copy));
        }
    }

    /// Strikes out what a move on `side` has ruled out. Returns false at a dead end.
    #[inline(always)]
    fn narrow(&mut self, position: &mut Position<S, W>, side: Side) -> Result<bool, EarlyEnd> {
        let tree = self.tree;
        let Areas { least, most } = self.pass.areas;
        let needed = position.needed();
        let mut is_bounded = needed.count() == most;
        let mut uncoverable = position.strike_out(&tree.lanes, side);
        if uncoverable.is_none() && is_bounded && position.room != needed {
            self.searched.hit_area_limit = true;
            position.avoid(&tree.lanes, side, !needed);
            uncoverable = position.strike_out(&tree.lanes, side);
        }
        for side in Side::BOTH {
            if !Self::IS_WIDE || uncoverable.is_some() {
                break;
            }
            match position.bound_copies(&tree.lanes[side as usize], side, most) {
                Copies::Spare => continue,
                Copies::NoneSpare => {
                    uncoverable = position.strike_out_again(tree.simd, &tree.lanes, side)
                }
                Copies::TooFew => {
                    self.searched.hit_area_limit = true;
                    return self
                        .dead_end(|| Note::TooFewCopies { side, area: most })
                        .map(|()| false);
                }
            }
            self.searched.hit_area_limit = true;
            is_bounded = true;
        }
        let room = position.room;
        let point = |cell| tree.numbering.point(cell);
        if let Some(Uncoverable { side, cell }) = uncoverable {
            self.dead_end(|| Note::Uncoverable { side, cell: point(cell), is_bounded })?;
        } else if (room & tree.left_edge).is_empty() {
            self.dead_end(|| Note::OffTheEdge)?;
        } else if room.count() < least {
            self.dead_end(|| Note::NoRoom {
                area: least,
                room: room.indices().map(point).collect(),
            })?;
        } else {
            return Ok(true);
        }
        Ok(false)
    }

    /// Tries every way to cover one mismatched cell.
    #[inline(always)]
    fn cover_mismatch(
        &mut self,
        position: &Position<S, W>,
        last: &LaidCopy<'_>,
    ) -> Result<(), EarlyEnd> {
        let tree = self.tree;
        let needed = position.needed();
        let most = self.pass.areas.most;
        let costs = self.costs.as_ref().filter(|_| Self::IS_WIDE);
        let choice @ Choice { side, cell } = choose(position, &tree.lanes, costs);
        let lanes = &tree.lanes[side as usize];
        let spots = lanes.spots(&position.places[side as usize], cell);
        let is_forced = spots.has_one();
        let remembers = Self::IS_WIDE && self.pass.wants_one && !is_forced;
        if remembers && self.failed.contains(position) {
            return self.dead_end(|| Note::FailedBefore);
        }
        let before = self.searched.stats.placements;
        let note = || {
            let ways = lanes.spots(&position.places[side as usize], cell).count() as u32;
            Note::Cover { cell: tree.numbering.point(cell), ways }
        };
        let mut tried = 0_u32;
        for spot in spots {
            tried += 1;
            let laid = LaidCopy { side, spot, earlier: Some(last) };
            if (needed | lanes.orientations.cells(spot)).count() > most {
                self.searched.hit_area_limit = true;
                self.searched.stats.placements += 1;
                self.searched.stats.dead_ends += 1;
                self.notify(|| {
                    Event::Reject(tree.placed(side, spot), Note::TooLarge { area: most })
                })?;
            } else if is_forced {
                self.notify(|| Event::Force(tree.placed(side, spot), note()))?;
                self.lay(tree.simd, position, &laid)?;
            } else {
                self.try_copy(position, &laid, note)?;
            }
        }
        let placements = self.searched.stats.placements - before;
        if let Some(costs) = self.costs.as_mut().filter(|_| Self::IS_WIDE && tried > 1) {
            costs.learn(choice, needed.count(), placements as f32 / tried as f32);
        }
        if remembers && placements > MIN_REMEMBERED {
            self.failed.insert(position);
        }
        Ok(())
    }
}
