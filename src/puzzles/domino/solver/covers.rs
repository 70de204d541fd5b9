//! Reaching any cover by its number, and saying why there is none.

use super::board::{Domino, DominoBoard, Places};
use super::search::{self, CacheEntry};
use crate::search::{NoObserver, SearchStats, SolveContext, Stopped};

/// The simplest reason why a board has no cover.
pub enum NoCover {
    Surplus { number: u8, times: u8 },
    Placeless(Domino),
    Searched(SearchStats),
}

impl NoCover {
    pub fn of(board: &DominoBoard, context: &SolveContext) -> Result<Self, Stopped> {
        if let Some((number, times)) = board.surplus() {
            return Ok(Self::Surplus { number, times });
        }
        if let Some(domino) = Domino::all().find(|&domino| board.places_for(domino).is_empty()) {
            return Ok(Self::Placeless(domino));
        }
        let mut stats = SearchStats::default();
        search::count(board, context, &mut stats).map(|_| Self::Searched(stats))
    }
}

pub struct Covers {
    pub board: DominoBoard,
    pub count: u64,
    /// Kept from one cover to the next, so that listing them all recounts little.
    cache: Vec<CacheEntry>,
}

impl Covers {
    pub fn new(board: DominoBoard, context: &SolveContext) -> Result<Self, Stopped> {
        Ok(Self {
            board,
            count: search::count(&board, context, &mut NoObserver)?,
            cache: Vec::new(),
        })
    }

    pub fn get(&mut self, index: u64, context: &SolveContext) -> Result<Places, Stopped> {
        let slots = self.count.next_power_of_two().min(1 << 14);
        self.cache.resize(slots as usize, CacheEntry::default());
        let cover = search::nth(&self.board, index, &mut self.cache, context)?;
        Ok(cover.expect("every index below the count has a cover"))
    }

    /// The dominoes of `cover` that no cover can do without.
    pub fn shared(&self, cover: Places, context: &SolveContext) -> Result<Places, Stopped> {
        cover.each().try_fold(Places::NONE, |shared, place| {
            let others = Places::ALL.without(place);
            let without = search::count_within(&self.board, others, context, &mut NoObserver)?;
            Ok(if without == 0 { shared | place } else { shared })
        })
    }
}
