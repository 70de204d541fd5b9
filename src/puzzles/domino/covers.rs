//! Reaching any cover by its number, and saying why there is none.

use serde_json::Value;

use super::board::{Board, Domino, Places};
use super::draw;
use super::search::{self, CacheEntry};
use crate::grid::bits;
use crate::puzzle::{ListLength, Outcome, Solutions};
use crate::scene::Animation;
use crate::search::{NoObserver, SearchStats, SolveContext, Stopped};

pub fn outcome(board: &Board, context: &SolveContext) -> Result<Outcome, Stopped> {
    let count = search::count(board, context, &mut NoObserver)?;
    if count == 0 {
        return reason(board, context).map(Outcome::Unsolvable);
    }
    Ok(Outcome::Solved(count, Box::new(Covers { board: *board, count, cache: Vec::new() })))
}

fn reason(board: &Board, context: &SolveContext) -> Result<String, Stopped> {
    if let Some((number, times)) = board.surplus() {
        return Ok(draw::surplus(number, times));
    }
    if let Some(domino) = Domino::all().find(|&domino| board.places_for(domino).is_empty()) {
        return Ok(format!("no two neighbouring cells show {domino}"));
    }
    let mut stats = SearchStats::default();
    search::count(board, context, &mut stats)?;
    Ok(stats.reason("cover"))
}

struct Covers {
    board: Board,
    count: u64,
    /// Kept from one cover to the next, so that listing them all recounts little.
    cache: Vec<CacheEntry>,
}

impl Covers {
    fn cover(&mut self, index: u64, context: &SolveContext) -> Result<Places, Stopped> {
        let slots = self.count.next_power_of_two().min(1 << 14);
        self.cache.resize(slots as usize, CacheEntry::default());
        let cover = search::nth(&self.board, index, &mut self.cache, context)?;
        Ok(cover.expect("every index below the count has a cover"))
    }

    /// The dominoes of `cover` that no cover can do without.
    fn shared(&self, cover: Places, context: &SolveContext) -> Result<Places, Stopped> {
        cover.each().try_fold(Places::NONE, |shared, place| {
            let others = Places::ALL.without(place);
            let without = search::count_within(&self.board, others, context, &mut NoObserver)?;
            Ok(if without == 0 { shared | place } else { shared })
        })
    }
}

impl Solutions for Covers {
    fn reach(&mut self, _: u64, _: &SolveContext) -> Result<ListLength, Stopped> {
        Ok(ListLength { known: self.count, more: false })
    }

    fn animation(
        &mut self,
        index: u64,
        before: Option<u64>,
        context: &SolveContext,
    ) -> Result<Animation, Stopped> {
        let cover = self.cover(index, context)?;
        let changed = match before {
            Some(before) => Some((before, cover.without(self.cover(before, context)?))),
            None => None,
        };
        Ok(draw::draw_cover(self.board, cover, self.shared(cover, context)?, changed))
    }

    fn json(&mut self, index: u64, context: &SolveContext) -> Result<Value, Stopped> {
        let mut halves = self.board.digits();
        for place in self.cover(index, context)?.each() {
            let cells = self.board.drawn(place.cells());
            let names = if cells & cells >> 1 == 0 { b"TB" } else { b"LR" };
            bits::points(cells).zip(names).for_each(|(point, &name)| halves[point] = name);
        }
        Ok(halves.lines().into())
    }
}
