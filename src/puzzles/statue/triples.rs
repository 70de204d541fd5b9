//! From sets of kinds to sets of pieces: counting them, and reaching one by its number.

use std::collections::HashMap;
use std::sync::Arc;

use serde_json::{Value, json};

use super::letters::{EMPTY, Letters};
use super::solver::{PlacedPiece, Placement, ShapeIndex};
use super::{Statue, draw, search};
use crate::puzzle::{ListLength, Solutions};
use crate::scene::Animation;
use crate::search::{NoObserver, SearchStats, SolveContext, Stopped};
use crate::text::counted;

/// The kinds of three pieces, sorted.
pub type Kinds = [u16; 3];

/// How many sets of pieces have these kinds.
pub fn ways(shape_index: &ShapeIndex, kinds: Kinds) -> u64 {
    let members = |kind: u16| shape_index.kinds[usize::from(kind)].members.len();
    kinds.chunk_by(u16::eq).map(|same| choose(members(same[0]), same.len())).product()
}

fn choose(from: usize, take: usize) -> u64 {
    (0..take).fold(1, |ways, taken| ways * from.saturating_sub(taken) as u64 / (taken as u64 + 1))
}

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

impl Triples {
    pub fn find(statue: &Statue, context: &SolveContext) -> Result<Self, Stopped> {
        let shape_index = Arc::new(ShapeIndex::new(statue, context)?);
        let (mut groups, mut count) = (Vec::new(), 0);
        for (kinds, placements) in search::in_parallel::<NoObserver>(&shape_index, context)?.0 {
            groups.push((count, kinds, placements));
            count += ways(&shape_index, kinds);
        }
        Ok(Self { shape_index, groups, count })
    }

    /// The pieces of the triple at `index`, in the file's order.
    pub fn get(&self, index: u64) -> Vec<PlacedPiece> {
        let (start, kinds, placements) =
            self.groups[self.groups.partition_point(|it| it.0 <= index) - 1];
        let mut rank = index - start;
        let mut laid = Vec::new();
        for same in kinds.chunk_by(u16::eq).rev() {
            let kind = usize::from(same[0]);
            let members = self.shape_index.kinds[kind].members.len();
            let choices = choose(members, same.len());
            let places =
                placements.into_iter().filter(|&it| self.shape_index.shape(it).kind == kind);
            let chosen = nth_choice(members, same.len(), rank % choices);
            laid.extend(
                places.zip(chosen).map(|(place, member)| self.shape_index.laid(place, member)),
            );
            rank /= choices;
        }
        laid.sort_by_key(|it| it.piece);
        laid
    }

    /// The simplest reason why there is no triple.
    pub fn reason(&self, context: &SolveContext) -> Result<String, Stopped> {
        let ShapeIndex { figure, pieces, .. } = &*self.shape_index;
        if pieces.len() < 3 {
            return Ok(format!("a triple needs 3 pieces, and the file has {}", pieces.len()));
        }
        let areas: Vec<_> = pieces.iter().map(|piece| [piece.measure.area as i64]).collect();
        if !three_add_up(&areas, [figure.measure.area as i64]) {
            let area = counted(figure.measure.area, "cell");
            return Ok(format!("no three pieces have the figure's area, {area}"));
        }
        let colours =
            context.map(pieces.len(), |index| Ok(colour_counts(&pieces[index].letters)))?;
        if !three_add_up(&colours, colour_counts(&figure.letters)) {
            return Ok("no three pieces have the figure's colour counts".to_owned());
        }
        let (_, all_stats) = search::in_parallel::<SearchStats>(&self.shape_index, context)?;
        Ok(all_stats
            .into_iter()
            .fold(SearchStats::default(), SearchStats::plus)
            .reason("three pieces that fit"))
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

impl Solutions for Triples {
    fn reach(&mut self, _: u64, _: &SolveContext) -> Result<ListLength, Stopped> {
        Ok(ListLength { known: self.count, more: false })
    }

    fn animation(
        &mut self,
        index: u64,
        _: Option<u64>,
        context: &SolveContext,
    ) -> Result<Animation, Stopped> {
        Ok(draw::draw_triple(self.shape_index.clone(), self.get(index), context.simd))
    }

    fn json(&mut self, index: u64, _: &SolveContext) -> Result<Value, Stopped> {
        let describe = |laid: PlacedPiece| {
            let corner = laid.placement.corner() + self.shape_index.figure.letters.origin();
            json!({
                "piece": laid.piece + 1,
                "mirrored": laid.turn.mirrored,
                "quarter_turns": laid.turn.quarter_turns,
                "row": corner.row + 1,
                "column": corner.column + 1,
            })
        };
        Ok(self.get(index).into_iter().map(describe).collect())
    }
}
