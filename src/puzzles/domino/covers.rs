//! Reaching any cover by its number, and saying why there is none.

use serde_json::Value;

use super::board::{Board, Domino, Places};
use super::draw;
use super::search::{self, Memory};
use crate::grid::bits;
use crate::puzzle::{Evidence, Extent, Solutions};
use crate::scene::Film;
use crate::search::{Engine, Stopped, Tally, Unwatched};

pub fn evidence(board: &Board, engine: &Engine) -> Result<Evidence, Stopped> {
    let count = search::count(board, engine, &mut Unwatched)?;
    if count == 0 {
        return reason(board, engine).map(Evidence::Unsolvable);
    }
    Ok(Evidence::Solved(count, Box::new(Covers { board: *board, count, memory: Vec::new() })))
}

fn reason(board: &Board, engine: &Engine) -> Result<String, Stopped> {
    if let Some((number, times)) = board.surplus() {
        return Ok(draw::surplus(number, times));
    }
    if let Some(domino) = Domino::all().find(|&domino| board.places_for(domino).is_empty()) {
        return Ok(format!("no two neighbouring cells show {domino}"));
    }
    let mut tally = Tally::default();
    search::count(board, engine, &mut tally)?;
    Ok(tally.reason("cover"))
}

struct Covers {
    board: Board,
    count: u64,
    /// Kept from one cover to the next, so that listing them all recounts little.
    memory: Vec<Memory>,
}

impl Covers {
    fn cover(&mut self, index: u64, engine: &Engine) -> Result<Places, Stopped> {
        let slots = self.count.next_power_of_two().min(1 << 14);
        self.memory.resize(slots as usize, Memory::default());
        let cover = search::nth(&self.board, index, &mut self.memory, engine)?;
        Ok(cover.expect("every index below the count has a cover"))
    }

    /// The dominoes of `cover` that no cover can do without.
    fn shared(&self, cover: Places, engine: &Engine) -> Result<Places, Stopped> {
        cover.each().try_fold(Places::NONE, |shared, place| {
            let others = Places::ALL.without(place);
            let without = search::count_within(&self.board, others, engine, &mut Unwatched)?;
            Ok(if without == 0 { shared | place } else { shared })
        })
    }
}

impl Solutions for Covers {
    fn reach(&mut self, _: u64, _: &Engine) -> Result<Extent, Stopped> {
        Ok(Extent { known: self.count, more: false })
    }

    fn film(&mut self, index: u64, before: Option<u64>, engine: &Engine) -> Result<Film, Stopped> {
        let cover = self.cover(index, engine)?;
        let changed = match before {
            Some(before) => Some((before, cover.without(self.cover(before, engine)?))),
            None => None,
        };
        Ok(draw::cover_film(self.board, cover, self.shared(cover, engine)?, changed))
    }

    fn json(&mut self, index: u64, engine: &Engine) -> Result<Value, Stopped> {
        let mut halves = self.board.digits();
        for place in self.cover(index, engine)?.each() {
            let cells = self.board.drawn(place.cells());
            let names = if cells & cells >> 1 == 0 { b"TB" } else { b"LR" };
            bits::points(cells).zip(names).for_each(|(point, &name)| halves[point] = name);
        }
        Ok(halves.lines().into())
    }
}
