//! Reaching any cover by its number, and what all covers share.

use super::board::{Board, Place};
use super::cache::PartCache;
use super::contest::search::CacheEntry;
use super::contest::{self, ContestBoard};
use super::matrix::{Matrix, PlaceId};
use super::search::Search;
use crate::search::{Count, NoObserver, SolveContext, Stopped, saturating_u64};

/// Covers are in the order of their places, whatever the search does: at the first cell where two
/// differ, the one that lies across comes first. The contest's board has an order of its own.
pub struct Covers {
    pub board: Board,
    pub count: Count,
    matrix: Matrix,
    /// In order. No cover has any other place.
    usable: Vec<PlaceId>,
    /// Both caches are kept from one cover to the next, so that listing them recounts little.
    cache: PartCache,
    contest: Option<(ContestBoard, Vec<CacheEntry>)>,
    shared: Option<Vec<Place>>,
}

impl Covers {
    pub fn new(board: Board, context: &SolveContext) -> Result<Self, Stopped> {
        let matrix = Matrix::new(&board);
        let cache = PartCache::default();
        let mut usable = matrix.places.clone();
        let contest = ContestBoard::of(&board);
        let count = match &contest {
            Some(contest) => contest::search::count(contest, context)?.into(),
            None => {
                let observer = &mut NoObserver;
                let mut search = Search::new(&matrix, &usable, &cache, context, observer);
                let count = search.count(&board)?;
                usable.retain(|&place| !search.position.is_struck(place));
                count
            }
        };
        let contest = contest.map(|contest| (contest, Vec::new()));
        Ok(Self { board, count, matrix, usable, cache, contest, shared: None })
    }

    /// The places of the cover at `index`, which is below the count, in order.
    pub fn get(&mut self, index: &Count, context: &SolveContext) -> Result<Vec<Place>, Stopped> {
        if let Some((board, cache)) = &mut self.contest {
            let slots = saturating_u64(&self.count).next_power_of_two().min(1 << 14);
            cache.resize(slots as usize, CacheEntry::default());
            let cover = contest::search::nth(board, saturating_u64(index), cache, context)?;
            return Ok(board.drawn(cover.expect("every index below the count has a cover")));
        }
        let observer = &mut NoObserver;
        let mut search = Search::new(&self.matrix, &self.usable, &self.cache, context, observer);
        let mut index = index.clone();
        search.settle()?;
        for &place in &self.usable {
            if search.position.is_open(place) {
                let ways = search.count_after(|position| position.lay(place))?;
                if index < ways {
                    search.position.lay(place);
                } else {
                    index -= ways;
                    search.position.strike(place);
                }
                search.settle()?;
            }
        }
        let laid = self.usable.iter().filter(|&&place| !search.position.is_struck(place));
        Ok(laid.map(|&place| self.matrix.place(place)).collect())
    }

    /// The places that every cover has, in order. There must be a cover.
    pub fn shared(&mut self, context: &SolveContext) -> Result<Vec<Place>, Stopped> {
        if let Some(shared) = &self.shared {
            return Ok(shared.clone());
        }
        let cover = self.get(&Count::ZERO, context)?;
        let observer = &mut NoObserver;
        let mut search = Search::new(&self.matrix, &self.usable, &self.cache, context, observer);
        search.stops_at_first = true;
        search.settle()?;
        let mut shared = Vec::new();
        for (place, id) in cover.into_iter().map(|place| (place, self.matrix.id(place))) {
            if !search.position.is_open(id) {
                shared.push(place);
            } else if search.count_after(|position| position.strike(id))? == Count::ZERO {
                shared.push(place);
                search.position.lay(id);
                search.settle()?;
            }
        }
        Ok(self.shared.insert(shared).clone())
    }
}
