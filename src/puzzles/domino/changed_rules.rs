//! Covering a board as a program with a known mistake would.

use std::collections::HashSet;
use std::ops::ControlFlow;
use std::sync::Arc;

use num_bigint::BigInt;

use super::case::DominoCase;
use super::layout::Layout;
use super::lost_places::{LostPlaces, PlaceEvidence, single_places};
use super::solver::plain::{self, Cells, Rules, Undo, Visit};
use super::solver::{Board, Order, Place};
use super::tilings::{self, PlaceSet};
use super::witness::{Remark, are_apart, draw_witness, is_laid_twice, named};
use crate::contract::{
    Case, Cause, ChangedRule, Inference, Observed, Random, Witness, WitnessRole, shared_cases,
};
use crate::grid::Symmetry;
use crate::search::{Count, NoObserver, SolveContext, Stopped};

/// Plain backtracking is fast up to this order, and up to this many covers.
const MAX_QUICK_ORDER: u8 = 8;
const MAX_QUICK_COVERS: u32 = 2_000;

#[derive(Clone, Copy)]
pub enum DominoRule {
    RowWrap,
    DoublesTwice,
    /// Each of 2|5 and 5|2 may be laid once. Taking one back may free the other too.
    OrderedPairs {
        frees_both: bool,
    },
    /// Only 2|5 is known, and never 5|2; or the other way round.
    OneWayRound {
        is_low_first: bool,
    },
    Misses(LostPlaces),
    Reuses,
    Overlaps,
    EndsARowEarly,
    /// Backtracking does not undo everything. The result depends on which direction is tried first.
    MissingUndo {
        undo: Undo,
        tries_down_first: bool,
    },
    StopsAtUsed {
        tries_down_first: bool,
    },
    SwapsSides,
}

impl DominoRule {
    pub fn common() -> Vec<Self> {
        let mut rules =
            vec![Self::RowWrap, Self::DoublesTwice, Self::OrderedPairs { frees_both: false }];
        rules.extend([true, false].map(|is_low_first| Self::OneWayRound { is_low_first }));
        rules.extend(LostPlaces::lines().into_iter().map(Self::Misses));
        rules
    }

    pub fn uncommon() -> Vec<Self> {
        let mut rules = vec![
            Self::Reuses,
            Self::Overlaps,
            Self::EndsARowEarly,
            Self::SwapsSides,
            Self::OrderedPairs { frees_both: true },
            Self::Misses(LostPlaces::Upright),
        ];
        rules.extend([false, true].map(|tries_down_first| Self::StopsAtUsed { tries_down_first }));
        rules.extend(single_places().map(Self::Misses));
        for (frees, uncovers) in [
            ([false, false], [true, true]),
            ([true, false], [true, true]),
            ([false, true], [true, true]),
            ([true, true], [true, false]),
            ([true, true], [false, false]),
        ] {
            let undo = Undo { frees, uncovers };
            rules.extend(
                [false, true].map(|tries_down_first| Self::MissingUndo { undo, tries_down_first }),
            );
        }
        rules
    }

    fn loses(self, board: &Board, cells: Cells) -> bool {
        match self {
            Self::OneWayRound { is_low_first } => {
                let [first, second] = cells.map(|cell| board.numbers[cell]);
                first != second && (first < second) != is_low_first
            }
            Self::Misses(lost) => lost.contains(Place::of(cells), board.numbers.size()),
            _ => false,
        }
    }

    /// Calls `visit` on each cover that a program with this mistake counts.
    fn each_cover(
        self,
        board: &Board,
        context: &SolveContext,
        visit: &mut Visit<'_>,
    ) -> Result<(), Stopped> {
        let rules = Rules { is_allowed: &|cells| !self.loses(board, cells), ..Rules::TRUE };
        let rules = match self {
            Self::RowWrap => Rules { wraps: true, ..rules },
            Self::OrderedPairs { frees_both } => {
                let undo = Undo { frees: [true, frees_both], ..rules.undo };
                Rules { is_ordered: true, undo, ..rules }
            }
            Self::StopsAtUsed { tries_down_first } => {
                Rules { stops_at_used: true, tries_down_first, ..rules }
            }
            Self::Overlaps => Rules { overlaps: true, ..rules },
            Self::EndsARowEarly => Rules { ends_a_row_early: true, ..rules },
            Self::Reuses => Rules { reuses: true, ..rules },
            Self::MissingUndo { undo, tries_down_first } => {
                Rules { undo, tries_down_first, ..rules }
            }
            _ => rules,
        };
        plain::each_cover(board, rules, context, &mut NoObserver, visit)
    }

    /// Replaces a double with a domino that this rule cannot lay. A program that confuses that
    /// domino with the double matches this rule on complete sets, but finds a cover here.
    fn spoil_a_double(self, layout: &mut Layout, random: &mut Random) {
        let numbers = &layout.board.numbers;
        let mut doubles = layout.pairs.clone();
        doubles.retain(|&[one, other]| numbers[one] == numbers[other]);
        loop {
            let &[one, other] = random.pick(&doubles);
            let mut spoilt = layout.board.clone();
            spoilt.numbers[*random.pick(&[one, other])] =
                random.within(0..=Order::CONTEST.0.into()) as u8;
            if self.loses(&spoilt, [one.min(other), one.max(other)]) {
                layout.board = spoilt;
                return;
            }
        }
    }

    /// The first true cover that is not among those that such a program finds.
    fn first_missed(
        self,
        board: &Board,
        context: &SolveContext,
    ) -> Result<Option<Witness>, Stopped> {
        let mut found = HashSet::new();
        self.each_cover(board, context, &mut |cover| {
            found.insert(cover.to_vec());
            ControlFlow::Continue(())
        })?;
        let mut missed = None;
        plain::each_cover(board, Rules::TRUE, context, &mut NoObserver, &mut |cover| {
            if found.contains(cover) {
                return ControlFlow::Continue(());
            }
            missed = Some(draw_witness(board, cover, Remark::MISSED));
            ControlFlow::Break(())
        })?;
        Ok(missed)
    }

    /// What to point out in a `cover`: the dominoes on which this rule and the true ones disagree.
    fn remark(self, board: &Board, cover: &[Cells]) -> Option<Remark> {
        if let Self::EndsARowEarly = self {
            let has_gaps = 2 * cover.len() < board.cells().count();
            let (culprits, detail) = (Vec::new(), String::new());
            return has_gaps.then_some(Remark {
                role: WitnessRole::Invented,
                culprits,
                detail,
                meaning: "bare",
            });
        }
        let is_culprit = |&cells: &Cells| match self {
            Self::RowWrap => are_apart(cells),
            Self::DoublesTwice => board.numbers[cells[0]] == board.numbers[cells[1]],
            Self::OrderedPairs { .. } | Self::Reuses => is_laid_twice(board, cover, cells),
            _ => self.loses(board, cells),
        };
        let culprits: Vec<Cells> = cover.iter().copied().filter(is_culprit).collect();
        if culprits.is_empty() {
            return None;
        }
        let named = named(board, &culprits);
        let (role, detail, meaning) = match self {
            Self::RowWrap => (
                WitnessRole::Invented,
                format!("It lays {named} from the end of one row to the start of the next."),
                "not neighbours",
            ),
            Self::OrderedPairs { .. } | Self::Reuses => {
                (WitnessRole::Invented, format!("It lays {named} more than once."), "laid again")
            }
            Self::DoublesTwice => {
                (WitnessRole::Repeated, "Each double doubles the count.".to_owned(), "doubles")
            }
            _ => (WitnessRole::Missed, format!("It never lays {named} like this."), "never laid"),
        };
        Some(Remark { role, culprits, detail, meaning })
    }
}

impl ChangedRule for DominoRule {
    fn describe(&self) -> (Cause, String) {
        let (cause, summary) = match *self {
            Self::RowWrap => (Cause::RowWrap, "a domino may run off the end of a row"),
            Self::DoublesTwice => (Cause::DoublesTwice, "it lays each double in two ways"),
            Self::OrderedPairs { .. } => {
                (Cause::OrderedPairs, "it takes 2|5 and 5|2 for different dominoes")
            }
            Self::OneWayRound { is_low_first: true } => {
                (Cause::OrderedPairs, "it lays a domino only with its low number first")
            }
            Self::OneWayRound { is_low_first: false } => {
                (Cause::OrderedPairs, "it lays a domino only with its high number first")
            }
            Self::Misses(lost) => return (Cause::MissesPlaces, lost.summary()),
            Self::Reuses => (Cause::ReusesPiece, "it may lay a domino that is already used"),
            Self::Overlaps => (Cause::OverlapsPieces, "it may lay a domino on a covered cell"),
            Self::EndsARowEarly => (Cause::LeavesGaps, "it lets cells of the last row stay bare"),
            Self::StopsAtUsed { .. } => (
                Cause::StopsTrying,
                "once a domino is used, it does not try the cell's other place",
            ),
            // These mistakes cannot be distinguished by a program's answers.
            Self::MissingUndo { .. } => (
                Cause::MissingUndo,
                "it loses covers that need a second try, as when a domino is not taken back or a \
                 count is overwritten",
            ),
            Self::SwapsSides => {
                (Cause::SwapsRowsAndColumns, "it reads a board with rows and columns swapped")
            }
        };
        (cause, summary.to_owned())
    }

    fn predict(
        &self,
        case: &dyn Case,
        right: &Count,
        context: &SolveContext,
    ) -> Result<Option<BigInt>, Stopped> {
        let case = case.as_own::<DominoCase>();
        let mut board = case.board();
        match self {
            // Every cover has every double.
            Self::DoublesTwice => return Ok(Some((right << (board.order.0 + 1)).into())),
            Self::Reuses => return Ok(case.is_the_contests().then(|| tilings::count().into())),
            Self::Misses(LostPlaces::Set(_)) if !case.is_the_contests() => return Ok(None),
            Self::SwapsSides => board.numbers = board.numbers.with_sides_swapped(),
            _ => {}
        }
        let mut count = 0_u64;
        self.each_cover(&board, context, &mut |_| {
            count += 1;
            ControlFlow::Continue(())
        })?;
        Ok(Some(count.into()))
    }

    fn is_quick(&self, case: &dyn Case, right: &Count) -> bool {
        let order = case.as_own::<DominoCase>().board().order;
        let max_order = match self {
            Self::DoublesTwice | Self::Reuses => return true,
            Self::RowWrap | Self::OneWayRound { .. } | Self::Misses(_) => MAX_QUICK_ORDER,
            // These may search far more than the true rules do.
            _ => Order::CONTEST.0,
        };
        order.0 <= max_order && *right <= MAX_QUICK_COVERS.into()
    }

    fn witness(&self, case: &dyn Case, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let board = case.as_own::<DominoCase>().board();
        if let Self::MissingUndo { .. } | Self::StopsAtUsed { .. } = self {
            return self.first_missed(&board, context);
        }
        let mut witness = None;
        let visit = &mut |cover: &[Cells]| {
            witness = self.remark(&board, cover).map(|remark| draw_witness(&board, cover, remark));
            if witness.is_some() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        };
        match self {
            Self::RowWrap | Self::OrderedPairs { .. } | Self::Reuses | Self::EndsARowEarly => {
                self.each_cover(&board, context, visit)?;
            }
            Self::DoublesTwice | Self::OneWayRound { .. } | Self::Misses(_) => {
                plain::each_cover(&board, Rules::TRUE, context, &mut NoObserver, visit)?;
            }
            _ => {}
        }
        Ok(witness)
    }

    fn borderline_case(&self, like: &dyn Case, random: &mut Random) -> Option<Arc<dyn Case>> {
        if !like.as_own::<DominoCase>().is_the_contests() {
            return None;
        }
        let board = match *self {
            Self::Misses(lost) => {
                let lost = lost.on_the_contests_board();
                let wanted = Some(any_of(lost, random)).filter(|_| random.one_in(2));
                board_on(tilings::avoiding(lost, wanted, random), random)
            }
            // Such a program fails only if a cover needs the direction that it tries second.
            Self::MissingUndo { tries_down_first, .. } | Self::StopsAtUsed { tries_down_first } => {
                let has_other_try = |Place { first, is_down }: Place| {
                    Order::CONTEST.size().contains(Place { first, is_down: !is_down }.cells()[1])
                };
                let second_tries =
                    PlaceSet::of(|place| place.is_down != tries_down_first && has_other_try(place));
                let wanted = Some(any_of(second_tries, random)).filter(|_| !random.one_in(4));
                board_on(tilings::avoiding(second_tries, wanted, random), random)
            }
            Self::OneWayRound { .. } => {
                let mut layout = Layout::new(Order::CONTEST, random);
                let mut turned = layout.pairs.clone();
                turned.retain(|&[one, other]| {
                    self.loses(&layout.board, [one.min(other), one.max(other)])
                });
                let leaves_one = random.one_in(3);
                for &[one, other] in turned.iter().skip(leaves_one.into()) {
                    layout.swap(one, other);
                }
                if !leaves_one && random.one_in(2) {
                    self.spoil_a_double(&mut layout, random);
                }
                layout.board
            }
            Self::SwapsSides => {
                let board = Layout::new(Order::CONTEST, random).board;
                Board {
                    numbers: board.numbers.turned(Symmetry::TRANSPOSE).with_sides_swapped(),
                    ..board
                }
            }
            _ => return None,
        };
        Some(Arc::new(DominoCase::from(board)))
    }
}

fn any_of(set: PlaceSet, random: &mut Random) -> Place {
    *random.pick(&set.places().collect::<Vec<Place>>())
}

fn board_on(tiling: PlaceSet, random: &mut Random) -> Board {
    Layout::on(Order::CONTEST, tiling.places(), random).board
}

/// Works out a set of lost places that is not among the known rules.
pub fn infer(
    answers: &[Observed<'_>],
    random: &mut Random,
    context: &SolveContext,
) -> Result<Inference, Stopped> {
    let Some(evidence) = PlaceEvidence::of(answers, context)? else {
        return Ok(Inference::Nothing);
    };
    let questions = evidence.questions(random, context)?;
    Ok(match evidence.unnamed_set() {
        _ if !questions.is_empty() => Inference::Ask(shared_cases(questions)),
        Some(lost) => Inference::Rule(Arc::new(DominoRule::Misses(lost))),
        None => Inference::Nothing,
    })
}
