//! Finding figures, smallest first.
//!
//! A figure's area is a multiple of both tiles' areas, and each multiple gets a search of its own.
//! That search lays one copy in the top row, and then mends mismatches: it takes the cell, covered
//! on one board only, that the other tile has the fewest ways to cover, and tries each of them.
//! When the boards agree, they show a figure.
//!
//! ```text
//!  left     right
//!  a a .    ? ? .      the right tile must now cover the three cells marked `?`
//!  a . .    ? . .
//! ```
//!
//! Three things keep it short:
//!
//! - *Striking out.* A cell that one tile can no longer cover is useless to the other, whose
//!   places over it go too; this repeats until nothing changes.
//! - *Symmetry.* A figure can be turned and slid until it touches the top and left edges, with its
//!   first cell in the top row's left half. Once a first copy is exhausted, it is banned with its
//!   mirror images.
//! - *Stopping early.* If no branch was cut for being too large, a larger area finds nothing new.

use std::ops::ControlFlow;

use fearless_simd::{Simd, dispatch};
use fearless_simd_macros::simd;

use super::lanes::{self, Lanes, Places};
use super::tile::{Figure, Side, Tile, common_area};
use crate::grid::bits;
use crate::search::{Event, Observer, SolveContext, Stopped};

/// One copy of a tile on its board.
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile {
    pub side: Side,
    pub cells: u64,
}

/// Why the search did something. Cells are bit indices.
#[derive(Clone, Copy, Debug)]
pub enum Note {
    NoCommonArea,
    NextArea {
        area: u32,
    },
    First,
    Cover {
        cell: u32,
        ways: u32,
    },
    TooLarge {
        area: u32,
    },
    TooSmall {
        area: u32,
    },
    /// `is_full` when the figure has all the cells that it may have.
    Uncoverable {
        side: Side,
        cell: u32,
        is_full: bool,
    },
    NoRoom {
        area: u32,
        room: u64,
    },
    OffTheEdge,
    NoneLarger,
    Agreed {
        area: u32,
    },
}

/// Hands `visit` the figures of `least_area` cells or more, smaller first, until it breaks.
/// A figure may come several times, cut or turned differently.
pub fn figures(
    tiles: [Tile; 2],
    least_area: u32,
    context: &SolveContext,
    observer: &mut impl Observer<PlacedTile, Note>,
    visit: &mut dyn FnMut(&Figure) -> ControlFlow<()>,
) -> Result<ControlFlow<()>, Stopped> {
    let step = common_area(tiles);
    if step > 64 {
        return observer.observe(Event::DeadEnd(Note::NoCommonArea)).map(ControlFlow::Continue);
    }
    // The larger tile has fewer places to start from.
    let first_side = if tiles[0].area() >= tiles[1].area() { Side::Left } else { Side::Right };
    let outcome = dispatch!(context.simd, simd => {
        let lanes = [Lanes::new(simd, tiles[0]), Lanes::new(simd, tiles[1])];
        let (figure, area, hit_area_limit) = (Figure::default(), 0, false);
        let mut search = Search { lanes, area, hit_area_limit, figure, context, observer, visit };
        search.each_area(simd, first_side, least_area.max(1).next_multiple_of(step), step)
    });
    match outcome {
        Ok(()) => Ok(ControlFlow::Continue(())),
        Err(Exit::Done) => Ok(ControlFlow::Break(())),
        Err(Exit::Stopped) => Err(Stopped),
    }
}

pub fn smallest(
    tiles: [Tile; 2],
    context: &SolveContext,
    observer: &mut impl Observer<PlacedTile, Note>,
) -> Result<Option<Figure>, Stopped> {
    let mut smallest = None;
    let _ = figures(tiles, 0, context, observer, &mut |figure| {
        smallest = Some(figure.clone());
        ControlFlow::Break(())
    })?;
    Ok(smallest)
}

enum Exit {
    Done,
    Stopped,
}

impl From<Stopped> for Exit {
    fn from(_: Stopped) -> Self {
        Self::Stopped
    }
}

#[derive(Clone, Copy)]
struct Position<S: Simd> {
    places: [Places<S>; 2],
    covered: [u64; 2],
    /// The cells that both tiles cover or still can.
    room: u64,
}

struct Search<'a, S: Simd, O> {
    lanes: [Lanes<S>; 2],
    area: u32,
    /// Whether the bound on the area has cut anything off.
    hit_area_limit: bool,
    /// The copies laid so far.
    figure: Figure,
    context: &'a SolveContext,
    observer: &'a mut O,
    visit: &'a mut dyn FnMut(&Figure) -> ControlFlow<()>,
}

impl<S: Simd, O: Observer<PlacedTile, Note>> Search<'_, S, O> {
    #[simd]
    fn each_area(&mut self, simd: S, first_side: Side, least: u32, step: u32) -> Result<(), Exit> {
        for area in (least..=64).step_by(step as usize) {
            (self.area, self.hit_area_limit) = (area, false);
            self.observer.observe(Event::Info(Note::NextArea { area }))?;
            self.each_first_copy(simd, first_side)?;
            if !self.hit_area_limit {
                return Ok(self.observer.observe(Event::Info(Note::NoneLarger))?);
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn each_first_copy(&mut self, simd: S, side: Side) -> Result<(), Exit> {
        let places = [self.lanes[0].everywhere, self.lanes[1].everywhere];
        let mut start = Position { places, covered: [0; 2], room: u64::MAX };
        // Both tiles may have cells that they cannot reach even on an empty board.
        self.strike_out(&mut start, side.other());
        // The order matters. `OffTheEdge` drops figures that could slide left, which is sound only
        // because the copies that they would then start with have been tried already.
        for cell in 0..4 {
            loop {
                self.strike_out(&mut start, side);
                let (lanes, places) = (&self.lanes[side as usize], start.places[side as usize]);
                let Some(cells) = lanes.copies(lanes.covering(places, cell)).next() else { break };
                self.observer.observe(Event::Try(PlacedTile { side, cells }, Note::First))?;
                self.lay(simd, &start, PlacedTile { side, cells })?;
                self.observer.observe(Event::Backtrack)?;
                start.places[side as usize] =
                    self.lanes[side as usize].without_images(places, cells);
            }
        }
        Ok(())
    }

    /// Adds `laid` to the position and searches on from there.
    #[simd]
    fn lay(&mut self, simd: S, before: &Position<S>, laid: PlacedTile) -> Result<(), Exit> {
        let side = laid.side as usize;
        let mut position = *before;
        position.covered[side] |= laid.cells;
        position.places[side] = self.lanes[side].avoiding(position.places[side], laid.cells);
        self.figure.copies[side].push(laid.cells);
        if position.covered[0] == position.covered[1] {
            self.agree(position.covered[0].count_ones())?;
        } else if let Some(note) = self.narrow(&mut position, laid.side) {
            self.observer.observe(Event::DeadEnd(note))?;
        } else {
            self.cover_mismatch(simd, &position)?;
        }
        self.figure.copies[side].pop();
        Ok(())
    }

    fn agree(&mut self, area: u32) -> Result<(), Exit> {
        if area < self.area {
            return Ok(self.observer.observe(Event::DeadEnd(Note::TooSmall { area }))?);
        }
        self.observer.observe(Event::Found(1, Note::Agreed { area }))?;
        if (self.visit)(&self.figure).is_break() { Err(Exit::Done) } else { Ok(()) }
    }

    /// Strikes out what a move on `side` has ruled out. Returns the reason if it is a dead end.
    #[inline(always)]
    fn narrow(&mut self, position: &mut Position<S>, side: Side) -> Option<Note> {
        let needed = position.covered[0] | position.covered[1];
        let mut dead_end = self.strike_out(position, side);
        if dead_end.is_none() && needed.count_ones() == self.area && position.room != needed {
            // The figure has its full area, so every further copy must lie within it.
            self.hit_area_limit = true;
            for (lanes, places) in self.lanes.iter().zip(&mut position.places) {
                *places = lanes.avoiding(*places, !needed);
            }
            dead_end = self.strike_out(position, side);
        }
        let room = position.room;
        dead_end
            .or((room & bits::LEFT_COLUMN == 0).then_some(Note::OffTheEdge))
            .or((room.count_ones() < self.area).then_some(Note::NoRoom { area: self.area, room }))
    }

    /// Passes lost cells back and forth between the tiles, starting from `side`.
    #[inline(always)]
    fn strike_out(&self, position: &mut Position<S>, mut side: Side) -> Option<Note> {
        let needed = position.covered[0] | position.covered[1];
        loop {
            let (this, other) = (side as usize, side.other() as usize);
            let reach = self.lanes[this].reach(position.places[this]) | position.covered[this];
            if needed & !reach != 0 {
                let (cell, is_full) =
                    ((needed & !reach).trailing_zeros(), needed.count_ones() == self.area);
                return Some(Note::Uncoverable { side, cell, is_full });
            }
            if position.room & !reach == 0 {
                return None;
            }
            position.room &= reach;
            position.places[other] = self.lanes[other].avoiding(position.places[other], !reach);
            side = side.other();
        }
    }

    /// Tries every way to cover the mismatched cell that has the fewest.
    #[inline(always)]
    fn cover_mismatch(&mut self, simd: S, position: &Position<S>) -> Result<(), Exit> {
        self.context.check_cancelled()?;
        let needed = position.covered[0] | position.covered[1];
        // Ways, side and cell share one number, so that the least is found without a branch.
        let mut least = u32::MAX;
        for side in 0..2 {
            for cell in bits::indices(needed & !position.covered[side]) {
                let ways = lanes::count(self.lanes[side].covering(position.places[side], cell));
                least = least.min(ways << 7 | (side as u32) << 6 | cell);
            }
        }
        let (ways, side, cell) = (least >> 7, Side::BOTH[least as usize >> 6 & 1], least & 63);

        let lanes = &self.lanes[side as usize];
        for cells in lanes.copies(lanes.covering(position.places[side as usize], cell)) {
            let (laid, note) = (PlacedTile { side, cells }, Note::Cover { cell, ways });
            if (needed | cells).count_ones() > self.area {
                self.hit_area_limit = true;
                self.observer.observe(Event::Reject(laid, Note::TooLarge { area: self.area }))?;
            } else if ways == 1 {
                self.observer.observe(Event::Force(laid, note))?;
                self.lay(simd, position, laid)?;
            } else {
                self.observer.observe(Event::Try(laid, note))?;
                self.lay(simd, position, laid)?;
                self.observer.observe(Event::Backtrack)?;
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::assert_stops_midway;

    #[test]
    fn it_stops_when_it_is_cancelled_midway() {
        let tiles = [Tile(0x03), Tile(0x07)];
        let visit = &mut |_: &Figure| ControlFlow::Continue(());
        assert_stops_midway(|context, observer| figures(tiles, 0, context, observer, visit));
    }
}
