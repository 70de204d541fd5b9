//! From sets of kinds to sets of pieces: counting them, and reaching one by its number.

use std::collections::HashMap;
use std::sync::Arc;

use super::letters::{EMPTY, Letters};
use super::problem::Statue;
use super::search;
use super::shape_index::{Kinds, PlacedPiece, Placement, ShapeIndex, choose, ways};
use crate::search::{NoObserver, SearchStats, SolveContext, Stopped};

/// The choice at `rank`, in dictionary order, of `take` numbers below `from`.
fn nth_choice(from: usize, take: usize, mut rank: u64) -> impl Iterator<Item = usize> {
    let mut next = 0;
    (0..take).rev().map(move |later| {
        while let Some(rest) = rank.checked_sub(choose(from - next - 1, later)) {
            rank = rest;
            next += 1;
        }
        next += 1;
        next - 1
    })
}

/// Every triple, ordered by its kinds and then by its pieces. Only the kinds are stored.
pub struct Triples {
    pub shape_index: Arc<ShapeIndex>,
    /// For each set of kinds, the number of its first triple, and how it lies.
    groups: Vec<(u64, Kinds, [Placement; 3])>,
    pub count: u64,
}

/// What rules out every three pieces.
pub enum NoTriple {
    TooFewPieces(usize),
    Area(usize),
    Colours,
    Searched(SearchStats),
}

impl Triples {
    pub fn new(statue: &Statue, context: &SolveContext) -> Result<Self, Stopped> {
        let shape_index = Arc::new(ShapeIndex::new(statue, context)?);
        let mut groups = Vec::new();
        let mut count = 0;
        for (kinds, placements) in search::in_parallel::<NoObserver>(&shape_index, context)?.0 {
            groups.push((count, kinds, placements));
            count += ways(&shape_index, kinds);
        }
        Ok(Self { shape_index, groups, count })
    }

    /// The pieces of the triple at `index`, in the file's order.
    pub fn get(&self, index: u64) -> Vec<PlacedPiece> {
        let (start, kinds, placements) =
            self.groups[self.groups.partition_point(|group| group.0 <= index) - 1];
        let mut rank = index - start;
        let mut laid = Vec::new();
        for same in kinds.chunk_by(u16::eq).rev() {
            let kind = usize::from(same[0]);
            let members = self.shape_index.kinds[kind].members.len();
            let choices = choose(members, same.len());
            let places = placements
                .into_iter()
                .filter(|&placement| self.shape_index.shape(placement).kind == kind);
            let chosen = nth_choice(members, same.len(), rank % choices);
            laid.extend(
                places.zip(chosen).map(|(place, member)| self.shape_index.laid(place, member)),
            );
            rank /= choices;
        }
        laid.sort_by_cached_key(|placed| placed.piece);
        laid
    }

    /// The simplest reason why there is no triple.
    pub fn reason(&self, context: &SolveContext) -> Result<NoTriple, Stopped> {
        let ShapeIndex { figure, pieces, .. } = &*self.shape_index;
        if pieces.len() < 3 {
            return Ok(NoTriple::TooFewPieces(pieces.len()));
        }
        let areas: Vec<_> = pieces.iter().map(|piece| [piece.measure.area as i64]).collect();
        if !three_add_up(&areas, [figure.measure.area as i64]) {
            return Ok(NoTriple::Area(figure.measure.area));
        }
        let colours =
            context.map(pieces.len(), |index| Ok(colour_counts(&pieces[index].letters)))?;
        if !three_add_up(&colours, colour_counts(&figure.letters)) {
            return Ok(NoTriple::Colours);
        }
        let (_, all_stats) = search::in_parallel::<SearchStats>(&self.shape_index, context)?;
        Ok(NoTriple::Searched(
            all_stats.into_iter().fold(SearchStats::default(), SearchStats::plus),
        ))
    }
}

fn colour_counts(letters: &Letters) -> [i64; 32] {
    let mut counts = [0; 32];
    for row in 0..letters.size().rows {
        for &letter in letters.row(row).iter().filter(|&&letter| letter != EMPTY) {
            counts[usize::from(letter % 32)] += 1;
        }
    }
    counts
}

fn three_add_up<const N: usize>(counts: &[[i64; N]], total: [i64; N]) -> bool {
    let last_with: HashMap<_, _> = counts.iter().zip(0..).collect();
    (0..counts.len()).any(|second| {
        (0..second).any(|first| {
            let rest = std::array::from_fn(|at| total[at] - counts[first][at] - counts[second][at]);
            last_with.get(&rest).is_some_and(|&third| third > second)
        })
    })
}
