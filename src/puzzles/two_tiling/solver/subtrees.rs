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
//! - *The bound on the area.* Near it, the places that would take the figure past it go too.
//! - *Symmetry.* A figure can be turned and slid until it touches the top and left edges, with its
//!   first cell in the top row's left half. Each first copy is banned, with its mirror images,
//!   from the subtrees of those after it.

use std::ops::ControlFlow;

use fearless_simd::{Level, Simd, dispatch};
use fearless_simd_macros::simd;

use super::bitboard::{Bitboard, Numbering};
use super::branching::{Choice, Failures, choose};
use super::lanes::Lanes;
use super::note::{Areas, Note, PlacedTile};
use super::places::{Spot, Stored, store};
use super::position::{Position, Uncoverable};
use super::problem::Problem;
use super::tile::{Figure, Side};
use crate::grid::Point;
use crate::search::{Event, SearchStats, Stopped};

/// The search asks whether to go on once in this many placements.
const POLL_INTERVAL: u64 = 1 << 10;
/// With more cells to spare than this, few places would add too many.
const MOST_SPARE: u32 = 6;

pub type Listener<'a> = dyn FnMut(Event<PlacedTile, Note>) -> Result<(), Stopped> + 'a;

/// Whom a search reports to. These are not generic, because each board width and each instruction
/// set has a copy of the search already.
pub struct Hooks<'a, 'b> {
    pub listener: Option<&'a mut Listener<'b>>,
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
    /// Whether `visit` ended it.
    pub is_broken_off: bool,
}

/// The subtrees of one problem, which are numbered in the order of their first copies.
pub trait Subtrees: Sync {
    fn count(&self) -> usize;
    fn search(&self, index: usize, areas: Areas, hooks: Hooks<'_, '_>)
    -> Result<Searched, Stopped>;
}

/// Both tiles must fit the board.
pub fn subtrees(problem: Problem, level: Level) -> Box<dyn Subtrees> {
    let numbering = Numbering { board: problem.board };
    dispatch!(level, simd => match numbering.words() {
        1 => Box::new(Tree::<_, 1>::new(simd, problem, numbering)) as Box<dyn Subtrees>,
        2 => Box::new(Tree::<_, 2>::new(simd, problem, numbering)),
        3 => Box::new(Tree::<_, 3>::new(simd, problem, numbering)),
        _ => Box::new(Tree::<_, 4>::new(simd, problem, numbering)),
    })
}

struct Tree<S: Simd, const W: usize> {
    simd: S,
    numbering: Numbering,
    lanes: [Lanes<S, W>; 2],
    left_edge: Bitboard<W>,
    is_wide: bool,
    first_side: Side,
    starts: Vec<Start<W>>,
}

/// A first copy, and what is not struck out when it is laid.
struct Start<const W: usize> {
    spot: Spot,
    places: [Stored<W>; 2],
    room: Bitboard<W>,
}

impl<S: Simd, const W: usize> Tree<S, W> {
    #[simd]
    fn new(simd: S, problem: Problem, numbering: Numbering) -> Self {
        let [left, right] = problem.tiles;
        let lanes = [Lanes::new(simd, left, numbering), Lanes::new(simd, right, numbering)];
        // The larger tile has fewer places to start from.
        let first_side = if left.area() >= right.area() { Side::Left } else { Side::Right };
        let everywhere = lanes.each_ref().map(|lanes| lanes.orientations.everywhere());
        let mut start = Position::empty(simd, &everywhere, Bitboard::first_n(problem.cells()));
        let mut starts = Vec::with_capacity(8 * problem.board.div_ceil(2));
        // Both tiles may have cells that they cannot reach even on an empty board.
        start.strike_out(&lanes, first_side.other());
        // The order matters. `OffTheEdge` drops figures that could slide left, which is sound only
        // because the copies that they would then start with come earlier.
        for cell in 0..problem.board.div_ceil(2) {
            let own = first_side as usize;
            loop {
                start.strike_out(&lanes, first_side);
                let Some(spot) = lanes[own].spots(&start.places[own], cell).next() else { break };
                let mut places = [store(&start.places[0]), store(&start.places[1])];
                starts.push(Start { spot, places, room: start.room });
                lanes[own].orientations.remove_images(spot, &mut places[own]);
                start = Position::empty(simd, &places, start.room);
            }
        }
        let left_edge = (0..problem.board).map(|row| numbering.index(Point::new(row, 0))).collect();
        Self { simd, numbering, lanes, left_edge, is_wide: problem.is_wide(), first_side, starts }
    }

    fn placed(&self, side: Side, spot: Spot) -> PlacedTile {
        PlacedTile { side, copy: self.lanes[side as usize].orientations.placement(spot) }
    }
}

impl<S: Simd, const W: usize> Subtrees for Tree<S, W> {
    fn count(&self) -> usize {
        self.starts.len()
    }

    fn search(
        &self,
        index: usize,
        areas: Areas,
        hooks: Hooks<'_, '_>,
    ) -> Result<Searched, Stopped> {
        (hooks.poll)()?;
        let failures = self.is_wide.then(|| Box::new(Failures::new()));
        let (laid, searched) = (Vec::with_capacity(areas.most as usize), Searched::default());
        let mut search = Search { tree: self, areas, laid, failures, searched, hooks };
        let Start { spot, ref places, room } = self.starts[index];
        let start = Position::empty(self.simd, places, room);
        match search.try_copy(&start, self.first_side, spot, || Note::First) {
            Ok(()) => Ok(search.searched),
            Err(Exit::BrokenOff) => Ok(Searched { is_broken_off: true, ..search.searched }),
            Err(Exit::Stopped) => Err(Stopped),
        }
    }
}

enum Exit {
    BrokenOff,
    Stopped,
}

impl From<Stopped> for Exit {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

struct Search<'a, 'b, 'c, S: Simd, const W: usize> {
    tree: &'a Tree<S, W>,
    areas: Areas,
    laid: Vec<(Side, Spot)>,
    failures: Option<Box<Failures>>,
    searched: Searched,
    hooks: Hooks<'b, 'c>,
}

impl<S: Simd, const W: usize> Search<'_, '_, '_, S, W> {
    #[inline(always)]
    fn tell(&mut self, event: impl FnOnce() -> Event<PlacedTile, Note>) -> Result<(), Exit> {
        match &mut self.hooks.listener {
            Some(listener) => Ok(listener(event())?),
            None => Ok(()),
        }
    }

    #[inline(always)]
    fn dead_end(&mut self, note: impl FnOnce() -> Note) -> Result<(), Exit> {
        self.searched.stats.dead_ends += 1;
        self.tell(|| Event::DeadEnd(note()))
    }

    #[inline(always)]
    fn try_copy(
        &mut self,
        position: &Position<S, W>,
        side: Side,
        spot: Spot,
        note: impl FnOnce() -> Note,
    ) -> Result<(), Exit> {
        let tree = self.tree;
        self.tell(|| Event::Try(tree.placed(side, spot), note()))?;
        self.lay(tree.simd, position, side, spot)?;
        self.tell(|| Event::Backtrack)
    }

    /// Adds a copy to the position and searches on from there.
    #[simd]
    fn lay(
        &mut self,
        simd: S,
        before: &Position<S, W>,
        side: Side,
        spot: Spot,
    ) -> Result<(), Exit> {
        self.searched.stats.placements += 1;
        if self.searched.stats.placements.is_multiple_of(POLL_INTERVAL) {
            (self.hooks.poll)()?;
        }
        let (this, mut position) = (side as usize, *before);
        let cells = self.tree.lanes[this].orientations.cells(spot);
        position.covered[this] = before.covered[this] | cells;
        position.places[this] = self.tree.lanes[this].avoiding(before.places[this], cells);
        self.laid.push((side, spot));
        if position.covered[0] == position.covered[1] {
            self.agree(position.covered[0].count())?;
        } else if self.narrow(&mut position, side)? {
            self.cover_mismatch(&position)?;
        }
        self.laid.pop();
        Ok(())
    }

    fn agree(&mut self, area: u32) -> Result<(), Exit> {
        if area < self.areas.least {
            return self.dead_end(|| Note::TooSmall { area });
        }
        self.searched.stats.found += 1;
        self.tell(|| Event::Found(1, Note::Agreed { area }))?;
        let mut figure = Figure::default();
        for &(side, spot) in &self.laid {
            figure.copies[side as usize].push(self.tree.placed(side, spot).copy);
        }
        if (self.hooks.visit)(figure).is_break() { Err(Exit::BrokenOff) } else { Ok(()) }
    }

    /// Strikes out what a move on `side` has ruled out. Returns false at a dead end.
    #[inline(always)]
    fn narrow(&mut self, position: &mut Position<S, W>, side: Side) -> Result<bool, Exit> {
        let (tree, Areas { least, most }) = (self.tree, self.areas);
        let spare = most - position.needed().count();
        let is_bounded = spare <= if tree.is_wide { MOST_SPARE } else { 0 };
        let mut uncoverable = position.strike_out(&tree.lanes, side);
        if uncoverable.is_none() && is_bounded && position.bound_growth(&tree.lanes, spare) {
            self.searched.hit_area_limit = true;
            for side in [side, side.other()] {
                if uncoverable.is_none() {
                    uncoverable = position.strike_out(&tree.lanes, side);
                }
            }
        }
        let (room, point) = (position.room, |cell| tree.numbering.point(cell));
        if let Some(failure @ Uncoverable { side, cell }) = uncoverable {
            self.failures.iter_mut().for_each(|failures| failures.add(failure));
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
    fn cover_mismatch(&mut self, position: &Position<S, W>) -> Result<(), Exit> {
        let (tree, needed, most) = (self.tree, position.needed(), self.areas.most);
        let Choice { side, cell, ways } = choose(position, &tree.lanes, self.failures.as_deref());
        let (lanes, note) =
            (&tree.lanes[side as usize], || Note::Cover { cell: tree.numbering.point(cell), ways });
        for spot in lanes.spots(&position.places[side as usize], cell) {
            if (needed | lanes.orientations.cells(spot)).count() > most {
                self.searched.hit_area_limit = true;
                self.searched.stats.placements += 1;
                self.searched.stats.dead_ends += 1;
                self.tell(|| {
                    Event::Reject(tree.placed(side, spot), Note::TooLarge { area: most })
                })?;
            } else if ways == 1 {
                self.tell(|| Event::Force(tree.placed(side, spot), note()))?;
                self.lay(tree.simd, position, side, spot)?;
            } else {
                self.try_copy(position, side, spot, note)?;
            }
        }
        Ok(())
    }
}
