//! Counting triples as a program with a known mistake would.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::layouts::{LayingRules, Layouts, Margins};
use super::plain::{PlainStatue, grid_of, piece_of};
use super::solver::{EMPTY, MAX_PIECES, Piece, Statue, Triples};
use crate::contract::ChangedRule;
use crate::search::{SolveContext, Stopped};

/// Three pieces, in rising order.
pub type Set = [usize; 3];
/// The sets that a program counts, each with how often.
pub type Counted = BTreeMap<Set, usize>;

#[derive(Clone, Copy)]
pub enum Mistake {
    /// A set counts if it can be laid under these rules, which are stricter than the true ones.
    Restricts(LayingRules),
    IgnoresColour,
    /// A set counts once for each way to lay it under these rules.
    CountsLayouts(LayingRules),
    /// A set counts once for each order in which its pieces can take the first bare cell.
    CountsLayingOrders,
    CountsTimes(usize),
    /// The sets with a piece more than once also count, if this holds.
    Reuses(fn(Set) -> bool),
    /// Sets count as one if their pieces are congruent.
    MergesSets,
    /// Of congruent pieces, only the first is kept.
    DropsTwins,
}

const TRUE: LayingRules = LayingRules::TRUE;

/// Each with its cause and its summary.
pub const MISTAKES: [(&str, &str, Mistake); 20] = [
    (
        "no-mirror",
        "it never mirrors a piece",
        Mistake::Restricts(LayingRules { allows: |turn| !turn.mirrored, ..TRUE }),
    ),
    (
        "no-rotation",
        "it never rotates a piece",
        Mistake::Restricts(LayingRules {
            allows: |turn| !turn.transposes() && !turn.flips_rows(),
            ..TRUE
        }),
    ),
    (
        "no-rotation",
        "it never rotates a piece",
        Mistake::Restricts(LayingRules {
            allows: |turn| !turn.transposes() && !turn.flips_columns(),
            ..TRUE
        }),
    ),
    (
        "no-rotation",
        "it never rotates a piece by a quarter turn",
        Mistake::Restricts(LayingRules { allows: |turn| !turn.transposes(), ..TRUE }),
    ),
    (
        "no-rotation",
        "it never rotates or mirrors a piece",
        Mistake::Restricts(LayingRules {
            allows: |turn| !turn.mirrored && turn.quarter_turns == 0,
            ..TRUE
        }),
    ),
    (
        "keeps-margins",
        "it takes a piece's empty margins for part of it",
        Mistake::Restricts(LayingRules { margins: Margins::All, ..TRUE }),
    ),
    (
        "keeps-margins",
        "it takes a piece's top and left margins for part of it",
        Mistake::Restricts(LayingRules { margins: Margins::TopAndLeft, ..TRUE }),
    ),
    ("ignores-colour", "it takes all colours for one", Mistake::IgnoresColour),
    ("counts-repeats", "it counts a set in each of its 6 orders", Mistake::CountsTimes(6)),
    ("counts-repeats", "it counts each set three times", Mistake::CountsTimes(3)),
    ("counts-repeats", "it counts each set twice", Mistake::CountsTimes(2)),
    (
        "counts-repeats",
        "it counts a set again for each way to lay it",
        Mistake::CountsLayouts(TRUE),
    ),
    (
        "counts-repeats",
        "it counts a set again for each turn that fits",
        Mistake::CountsLayouts(LayingRules { repeats_turns: true, ..TRUE }),
    ),
    (
        "counts-repeats",
        "it counts a set again for each order that it can be laid in",
        Mistake::CountsLayingOrders,
    ),
    ("reuses-piece", "it may use a piece more than once", Mistake::Reuses(|_| true)),
    (
        "reuses-piece",
        "it may use a piece twice",
        Mistake::Reuses(|[first, _, third]| first < third),
    ),
    (
        "reuses-piece",
        "its first two pieces may be the same one",
        Mistake::Reuses(|[_, second, third]| second < third),
    ),
    (
        "reuses-piece",
        "its last two pieces may be the same one",
        Mistake::Reuses(|[first, second, _]| first < second),
    ),
    ("merges-twins", "it counts sets of congruent pieces as one", Mistake::MergesSets),
    ("merges-twins", "it keeps only one of each kind of congruent pieces", Mistake::DropsTwins),
];

pub fn changed_rules() -> Vec<ChangedRule> {
    MISTAKES.iter().map(|&(cause, summary, _)| ChangedRule::new(cause, summary)).collect()
}

pub fn true_sets(statue: &Statue, context: &SolveContext) -> Result<Vec<Set>, Stopped> {
    sets_of(&Triples::new(statue, context)?, context)
}

fn sets_of(triples: &Triples, context: &SolveContext) -> Result<Vec<Set>, Stopped> {
    let set = |index| {
        context.check_cancelled()?;
        let laid = triples.get(index);
        Ok(std::array::from_fn(|slot| laid[slot].piece))
    };
    (0..triples.count).map(set).collect()
}

impl Mistake {
    /// `None` if the statue has too many pieces for this to be worked out.
    pub fn counted(
        self,
        statue: &Statue,
        context: &SolveContext,
    ) -> Result<Option<Counted>, Stopped> {
        let once = |sets: Vec<Set>| Counted::from_iter(sets.into_iter().map(|set| (set, 1)));
        Ok(Some(match self {
            Self::Restricts(rules) => {
                by_layouts(statue, rules, context, |orders| orders.len().min(1))?
            }
            Self::CountsLayouts(rules) => {
                by_layouts(statue, rules, context, |orders| orders.len())?
            }
            Self::CountsLayingOrders => {
                by_layouts(statue, TRUE, context, |orders| BTreeSet::from_iter(orders).len())?
            }
            Self::CountsTimes(times) => {
                true_sets(statue, context)?.into_iter().map(|set| (set, times)).collect()
            }
            Self::IgnoresColour => once(true_sets(&in_one_colour(statue, context)?, context)?),
            Self::Reuses(_) if 3 * statue.pieces.len() > MAX_PIECES => return Ok(None),
            Self::Reuses(allows) => {
                // With three copies of each piece, the true rules let a piece come three times.
                let pieces =
                    statue.pieces.iter().flat_map(|piece| vec![piece.clone(); 3]).collect();
                let sets = true_sets(&Statue { figure: statue.figure.clone(), pieces }, context)?;
                once(
                    sets.into_iter()
                        .map(|set| set.map(|copy| copy / 3))
                        .filter(|&set| allows(set))
                        .collect(),
                )
            }
            Self::MergesSets | Self::DropsTwins => {
                let triples = Triples::new(statue, context)?;
                let mut first_twin = vec![0; statue.pieces.len()];
                for kind in &triples.shape_index.kinds {
                    for &(piece, _) in &kind.members {
                        first_twin[piece] = kind.members[0].0;
                    }
                }
                let mut seen = HashSet::new();
                let mut sets = sets_of(&triples, context)?;
                sets.retain(|set| {
                    let mut kinds = set.map(|piece| first_twin[piece]);
                    kinds.sort_unstable();
                    if matches!(self, Self::DropsTwins) {
                        kinds == *set
                    } else {
                        seen.insert(kinds)
                    }
                });
                once(sets)
            }
        }))
    }
}

/// Counts each true set so many `times`, given the order of the pieces in each of its layouts.
fn by_layouts(
    statue: &Statue,
    rules: LayingRules,
    context: &SolveContext,
    times: impl Fn(Vec<Vec<usize>>) -> usize,
) -> Result<Counted, Stopped> {
    let pieces = context.map(statue.pieces.len(), |index| Ok(grid_of(&statue.pieces[index])))?;
    let plain = PlainStatue { figure: grid_of(&statue.figure), pieces };
    let layouts = Layouts::new(&plain);
    let mut counted = Counted::new();
    for set in true_sets(statue, context)? {
        let layouts = layouts.of(&set, rules, context)?;
        let orders = layouts.iter().map(|layout| layout.iter().map(|laid| laid.piece).collect());
        counted.insert(set, times(orders.collect()));
    }
    Ok(counted)
}

fn in_one_colour(statue: &Statue, context: &SolveContext) -> Result<Statue, Stopped> {
    let recoloured = |piece: &Piece| {
        let mut grid = grid_of(piece);
        for cell in grid.cells_mut() {
            *cell = if *cell == EMPTY { EMPTY } else { b'a' };
        }
        piece_of(&grid)
    };
    let pieces = context.map(statue.pieces.len(), |index| Ok(recoloured(&statue.pieces[index])))?;
    Ok(Statue { figure: recoloured(&statue.figure), pieces })
}
