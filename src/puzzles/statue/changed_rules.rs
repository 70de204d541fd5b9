//! Counting triples as a program with a known mistake would.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use std::sync::Arc;

use num_bigint::BigInt;

use super::generate;
use super::layouts::{LayingRules, Layouts, Margins};
use super::loose_fit::LooseFit;
use super::plain_statue::{
    LetterGrid, PlainStatue, grid_of, in_one_colour, lettered, paste, piece_of,
};
use super::solver::{EMPTY, MAX_PIECES, Piece, Statue, Triples};
use super::witness::draw_witness;
use crate::contract::{Case, Cause, ChangedRule, Random, Witness, WitnessRole};
use crate::grid::{Point, Size, Symmetry};
use crate::puzzles::tried_orientations::TriedOrientations;
use crate::search::{Count, SolveContext, Stopped, saturating_u64};

/// The most cells, over the input and all its triples, for which a prediction is still fast.
const MAX_QUICK_CELLS: u64 = 50_000;

/// Three piece indices, in ascending order.
pub type Set = [usize; 3];
/// The sets that a program counts, each with how often.
pub type Counted = BTreeMap<Set, usize>;

#[derive(Clone, Copy)]
pub enum StatueRule {
    Turns(TriedOrientations),
    KeepsMargins(Margins),
    IgnoresColour,
    /// A set counts once for each way to lay it.
    CountsLayouts {
        repeats_turns: bool,
    },
    /// A set counts once for each order in which its pieces can take the first bare cell.
    CountsLayingOrders,
    CountsTimes(usize),
    /// A set may repeat a piece if it passes the predicate. The string describes the mistake.
    Reuses(fn(Set) -> bool, &'static str),
    /// The loop for the third piece starts after the first piece instead of after the second.
    ThirdAfterFirst,
    /// Sets that pass the predicate are skipped. Its second argument is the number of pieces.
    Skips(fn(Set, usize) -> bool, &'static str),
    /// Sets count as one if their pieces are congruent.
    MergesSets,
    /// Of congruent pieces, only the first is kept.
    DropsTwins,
    Loose(LooseFit),
    SwapsSides,
    /// No piece may lie on the first or the last row or column of the figure's grid.
    MissesEdge {
        is_row: bool,
        is_last: bool,
    },
}

impl StatueRule {
    pub fn common() -> Vec<Self> {
        let mut rules: Vec<Self> = TriedOrientations::common().map(Self::Turns).collect();
        rules.extend([Margins::All, Margins::TopAndLeft].map(Self::KeepsMargins));
        rules.extend([6, 3, 2].map(Self::CountsTimes));
        rules.extend([false, true].map(|repeats_turns| Self::CountsLayouts { repeats_turns }));
        rules.extend([
            Self::IgnoresColour,
            Self::CountsLayingOrders,
            Self::Reuses(|_| true, "it may use a piece more than once"),
            Self::Reuses(|[i, _, k]| i < k, "it may use a piece twice"),
            Self::Reuses(|[_, j, k]| j < k, "its first two pieces may be the same one"),
            Self::Reuses(|[i, j, _]| i < j, "its last two pieces may be the same one"),
            Self::MergesSets,
            Self::DropsTwins,
        ]);
        rules
    }

    pub fn uncommon() -> Vec<Self> {
        let mut rules: Vec<Self> = TriedOrientations::uncommon().map(Self::Turns).collect();
        rules.extend(LooseFit::ALL.map(Self::Loose));
        for is_row in [true, false] {
            rules.extend([true, false].map(|is_last| Self::MissesEdge { is_row, is_last }));
        }
        rules.extend([
            Self::SwapsSides,
            Self::ThirdAfterFirst,
            Self::Skips(|[i, ..], _| i == 0, "it never uses the first piece"),
            Self::Skips(|[.., k], count| k == count - 1, "it never uses the last piece"),
            Self::Skips(
                |[_, j, _], count| j == count - 2,
                "it never uses the last two pieces together",
            ),
            Self::Skips(
                |[i, ..], count| i == count - 3,
                "it never uses the last three pieces together",
            ),
            Self::Skips(
                |[i, j, _], _| j == i + 1,
                "its second piece is never the one after its first",
            ),
            Self::Skips(
                |[_, j, k], _| k == j + 1,
                "its third piece is never the one after its second",
            ),
        ]);
        rules
    }

    /// The laying rules, if this rule only restricts how a piece may be laid.
    fn stricter_laying(self) -> Option<LayingRules> {
        match self {
            Self::Turns(orientations) => Some(LayingRules { orientations, ..LayingRules::TRUE }),
            Self::KeepsMargins(margins) => Some(LayingRules { margins, ..LayingRules::TRUE }),
            _ => None,
        }
    }
}

impl ChangedRule for StatueRule {
    fn describe(&self) -> (Cause, String) {
        let (cause, summary) = match *self {
            Self::Turns(orientations) => return orientations.describe("piece"),
            Self::KeepsMargins(Margins::TopAndLeft) => {
                (Cause::KeepsMargins, "it takes a piece's top and left margins for part of it")
            }
            Self::KeepsMargins(_) => {
                (Cause::KeepsMargins, "it takes a piece's empty margins for part of it")
            }
            Self::IgnoresColour => (Cause::IgnoresColour, "it takes all colours for one"),
            Self::CountsLayouts { repeats_turns: false } => {
                (Cause::CountsRepeats, "it counts a set again for each way to lay it")
            }
            Self::CountsLayouts { repeats_turns: true } => {
                (Cause::CountsRepeats, "it counts a set again for each turn that fits")
            }
            Self::CountsLayingOrders => (
                Cause::CountsRepeats,
                "it counts a set again for each order that it can be laid in",
            ),
            Self::CountsTimes(times) => {
                return (Cause::CountsRepeats, format!("it counts each set {times} times"));
            }
            Self::MissesEdge { is_row, is_last } => {
                let which = if is_last { "last" } else { "first" };
                let line = if is_row { "row" } else { "column" };
                return (
                    Cause::MissesEdge,
                    format!("it lays no piece on the figure's {which} {line}"),
                );
            }
            Self::Reuses(_, summary) => (Cause::ReusesPiece, summary),
            Self::ThirdAfterFirst => {
                (Cause::ReusesPiece, "its third piece may be any after the first, even the second")
            }
            Self::Skips(_, summary) => (Cause::SkipsPieces, summary),
            Self::MergesSets => (Cause::MergesTwins, "it counts sets of congruent pieces as one"),
            Self::DropsTwins => {
                (Cause::MergesTwins, "it keeps only one of each kind of congruent pieces")
            }
            Self::Loose(fit) if fit.may_overlap() => {
                (Cause::OverlapsPieces, "it lets pieces overlap")
            }
            Self::Loose(_) => (Cause::LeavesGaps, "it lets part of the figure stay bare"),
            Self::SwapsSides => {
                (Cause::SwapsRowsAndColumns, "it reads a grid with rows and columns swapped")
            }
        };
        (cause, summary.to_owned())
    }

    fn predict(
        &self,
        case: &dyn Case,
        _: &Count,
        context: &SolveContext,
    ) -> Result<Option<BigInt>, Stopped> {
        let counted = self.counted(case.as_own(), context)?;
        Ok(counted.map(|counted| counted.values().sum::<usize>().into()))
    }

    fn is_quick(&self, case: &dyn Case, right: &Count) -> bool {
        let statue = case.as_own::<Statue>();
        let laid_out = saturating_u64(right) * statue.figure.measure.area as u64;
        laid_out + statue.given_cells() as u64 <= MAX_QUICK_CELLS
    }

    fn witness(&self, case: &dyn Case, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let statue = case.as_own::<Statue>();
        let Some(counted) = self.counted(statue, context)? else { return Ok(None) };
        let first = differences(statue, counted, context)?.into_iter().next();
        let draw = |(set, role): (Set, WitnessRole)| {
            draw_witness(statue, &set, role, self.stricter_laying(), context)
        };
        let witness = first.map(draw).transpose()?;
        let is_arbitrary = matches!(self, Self::MergesSets | Self::DropsTwins);
        Ok(witness.map(|witness| if is_arbitrary { witness.among_several() } else { witness }))
    }

    fn borderline_case(&self, _: &dyn Case, random: &mut Random) -> Option<Arc<dyn Case>> {
        let mut plain = generate::broken_twice(random);
        match self {
            Self::Turns(orientations) => {
                let tried: Vec<Symmetry> = orientations.members().collect();
                for piece in &mut plain.pieces {
                    let needed = if random.one_in(4) { &Symmetry::ALL[..] } else { &tried };
                    *piece = piece.turned(random.pick(needed).inverse());
                }
            }
            Self::SwapsSides => {
                for grid in plain.grids_mut() {
                    *grid = grid.with_sides_swapped();
                }
            }
            Self::MissesEdge { .. } => {
                let [top, left, bottom, right] = [(); 4].map(|()| random.below(2));
                let Size { rows, columns } = plain.figure.size();
                let size = Size::new(top + rows + bottom, left + columns + right);
                let mut padded = LetterGrid::filled(size, EMPTY);
                paste(&plain.figure, &mut padded, Point::new(top, left));
                plain.figure = padded;
            }
            _ => return None,
        }
        Some(Arc::new(plain.to_statue()))
    }
}

/// The true sets not counted exactly once, followed by the false sets that were counted.
pub fn differences(
    statue: &Statue,
    mut counted: Counted,
    context: &SolveContext,
) -> Result<Vec<(Set, WitnessRole)>, Stopped> {
    let mut sets = true_sets(statue, context)?;
    sets.sort_unstable();
    let mut differences = Vec::new();
    for set in sets {
        match counted.remove(&set).unwrap_or(0) {
            0 => differences.push((set, WitnessRole::Missed)),
            1 => {}
            _ => differences.push((set, WitnessRole::Repeated)),
        }
    }
    differences.extend(counted.into_keys().map(|set| (set, WitnessRole::Invented)));
    Ok(differences)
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

impl StatueRule {
    /// The sets that such a program counts, or `None` if the statue is too large to work them out.
    fn counted(self, statue: &Statue, context: &SolveContext) -> Result<Option<Counted>, Stopped> {
        let once = |sets: Vec<Set>| Counted::from_iter(sets.into_iter().map(|set| (set, 1)));
        Ok(Some(match self {
            Self::Turns(_) | Self::KeepsMargins(_) => {
                let rules = self.stricter_laying().unwrap_or(LayingRules::TRUE);
                by_layouts(statue, rules, context, |orders| orders.len().min(1))?
            }
            Self::CountsLayouts { repeats_turns } => {
                let rules = LayingRules { repeats_turns, ..LayingRules::TRUE };
                by_layouts(statue, rules, context, |orders| orders.len())?
            }
            Self::CountsLayingOrders => by_layouts(statue, LayingRules::TRUE, context, |orders| {
                orders.into_iter().collect::<BTreeSet<_>>().len()
            })?,
            Self::CountsTimes(times) => {
                true_sets(statue, context)?.into_iter().map(|set| (set, times)).collect()
            }
            Self::IgnoresColour => once(true_sets(&changed(statue, in_one_colour), context)?),
            Self::SwapsSides => {
                once(true_sets(&changed(statue, LetterGrid::with_sides_swapped), context)?)
            }
            Self::Skips(is_skipped, _) => {
                let mut sets = true_sets(statue, context)?;
                sets.retain(|&set| !is_skipped(set, statue.pieces.len()));
                once(sets)
            }
            Self::MissesEdge { is_row, is_last } => {
                let figure = grid_of(&statue.figure);
                let Size { rows, columns } = figure.size();
                let edge =
                    if is_last { Point::new(rows - 1, columns - 1) } else { Point::default() };
                let is_on_edge = |cell: Point| {
                    if is_row { cell.row == edge.row } else { cell.column == edge.column }
                };
                if lettered(&figure).any(is_on_edge) {
                    return Ok(Some(Counted::new()));
                }
                once(true_sets(statue, context)?)
            }
            Self::Loose(fit) => return Ok(fit.sets(statue).map(once)),
            Self::ThirdAfterFirst => {
                let sets = Self::Reuses(|[i, j, _]| i < j, "").counted(statue, context)?;
                let times = |set @ [_, j, k]: Set| (set, if j < k { 2 } else { 1 });
                return Ok(sets.map(|sets| sets.into_keys().map(times).collect()));
            }
            Self::Reuses(..) if 3 * statue.pieces.len() > MAX_PIECES => return Ok(None),
            Self::Reuses(allows, _) => {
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

/// `times` says how often a true set counts, given the order of the pieces in each of its layouts.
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

fn changed(statue: &Statue, change: fn(&LetterGrid) -> LetterGrid) -> Statue {
    let changed = |piece: &Piece| piece_of(&change(&grid_of(piece)));
    Statue { figure: changed(&statue.figure), pieces: statue.pieces.iter().map(changed).collect() }
}
