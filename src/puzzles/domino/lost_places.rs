//! Places where a faulty program never lays a domino, and inferring them from its answers.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use num_bigint::BigInt;

use super::case::DominoCase;
use super::generate;
use super::layout::Layout;
use super::solver::plain::{self, Rules};
use super::solver::{Order, Place};
use super::tilings::{self, PlaceSet, all_places};
use crate::contract::{Observed, Random};
use crate::grid::Size;
use crate::search::{NoObserver, SolveContext, Stopped};

/// Boards with more covers than this are not used as evidence.
const MAX_COVERS: u32 = 200;
/// Each batch is planned from the answers to those before, so small ones need fewer boards.
const BOARDS_PER_BATCH: usize = 12;

#[derive(Clone, Copy)]
pub enum LostPlaces {
    /// The places along one row or column, or those that reach into it from the one before. `index`
    /// is `None` for the last line, whatever the board's size.
    Line {
        is_row: bool,
        is_along: bool,
        index: Option<usize>,
    },
    Upright,
    /// Arbitrary places, on the contest's board only.
    Set(PlaceSet),
}

impl LostPlaces {
    pub fn lines() -> Vec<Self> {
        let size = Order::CONTEST.size();
        let mut lines = Vec::new();
        for (is_row, length) in [(true, size.rows), (false, size.columns)] {
            for is_along in [true, false] {
                let before_the_last = (usize::from(!is_along)..length - 1).map(Some);
                let indices = [None].into_iter().chain(before_the_last);
                lines.extend(indices.map(|index| Self::Line { is_row, is_along, index }));
            }
        }
        lines
    }

    /// The sets that have a short description.
    fn named() -> impl Iterator<Item = Self> {
        Self::lines().into_iter().chain([Self::Upright])
    }

    pub fn contains(self, place: Place, size: Size) -> bool {
        match self {
            Self::Line { is_row, is_along, index } => {
                let [first, second] =
                    place.cells().map(|cell| if is_row { cell.row } else { cell.column });
                let last = if is_row { size.rows - 1 } else { size.columns - 1 };
                second == index.unwrap_or(last) && (first == second) == is_along
            }
            Self::Upright => place.is_down,
            Self::Set(set) => set.contains(place),
        }
    }

    pub fn on_the_contests_board(self) -> PlaceSet {
        PlaceSet::of(|place| self.contains(place, Order::CONTEST.size()))
    }

    pub fn summary(self) -> String {
        match self {
            Self::Line { is_row, is_along, index } => {
                let (noun, direction) = if is_row { ("row", "down") } else { ("column", "across") };
                let line = match index {
                    Some(index) => format!("{noun} {}", index + 1),
                    None => format!("the last {noun}"),
                };
                if is_along {
                    format!("no domino lies along {line}")
                } else {
                    format!("no domino reaches {direction} into {line}")
                }
            }
            Self::Upright => "no domino lies upright".to_owned(),
            Self::Set(set) => {
                let describe = |Place { first, is_down }: Place| {
                    format!("{} from {first}", if is_down { "down" } else { "across" })
                };
                let places: Vec<String> = set.places().map(describe).collect();
                format!("no domino lies {}", places.join("; or "))
            }
        }
    }
}

/// What a program's answers imply, assuming that its only fault is never using some places.
pub struct PlaceEvidence {
    /// The places of the covers that it found.
    found: PlaceSet,
    /// The covers that it missed.
    missed: Vec<PlaceSet>,
}

impl PlaceEvidence {
    /// `None` if no set of lost places could give these answers.
    pub fn of(answers: &[Observed<'_>], context: &SolveContext) -> Result<Option<Self>, Stopped> {
        let mut evidence = Self { found: PlaceSet::default(), missed: Vec::new() };
        let mut short_counts = Vec::new();
        for &Observed { case, right, claimed } in answers {
            let case = case.as_own::<DominoCase>();
            if !(BigInt::ZERO..=right.clone().into()).contains(claimed) {
                return Ok(None);
            }
            if !case.is_the_contests() || *right > MAX_COVERS.into() {
                continue;
            }
            let covers = covers_of(case, context)?;
            if *claimed == covers.len().into() {
                evidence.found = covers.into_iter().fold(evidence.found, PlaceSet::union);
                continue;
            }
            if *claimed == BigInt::ZERO {
                evidence.missed.extend(&covers);
            }
            short_counts.push((covers, claimed));
        }
        let is_possible = short_counts.iter().all(|(covers, claimed)| {
            let must_find = covers.iter().filter(|cover| cover.without(evidence.found).is_empty());
            BigInt::from(must_find.count()) <= **claimed
        });
        Ok((is_possible && !short_counts.is_empty()).then_some(evidence))
    }

    fn doubtful(&self) -> PlaceSet {
        PlaceSet::of(|place| !self.found.contains(place))
    }

    /// Boards with one cover each, on which the evidence so far does not predict the answer.
    pub fn questions(
        &self,
        random: &mut Random,
        context: &SolveContext,
    ) -> Result<Vec<DominoCase>, Stopped> {
        let tilings = if self.found.is_empty() {
            self.tilings_to_find_one(random)
        } else {
            self.tilings_to_test_each_place(random)
        };
        let board = |tiling: PlaceSet| {
            let layout = Layout::on(Order::CONTEST, tiling.places(), random);
            generate::with_one_cover(layout, random, context)
        };
        tilings.into_iter().map(board).collect()
    }

    /// For each named set that could explain every missed cover, a tiling that avoids the set.
    fn tilings_to_find_one(&self, random: &mut Random) -> Vec<PlaceSet> {
        let mut tilings = Vec::new();
        for lost in LostPlaces::named().map(LostPlaces::on_the_contests_board) {
            if self.missed.iter().chain(&tilings).all(|cover| cover.meets(lost)) {
                let tiling = tilings::avoiding(lost, None, random);
                tilings.extend((!tiling.meets(lost)).then_some(tiling));
            }
        }
        tilings
    }

    /// For some doubtful places, a tiling with that place and as few other doubtful ones as
    /// possible.
    fn tilings_to_test_each_place(&self, random: &mut Random) -> Vec<PlaceSet> {
        let doubtful = self.doubtful();
        let mut places: Vec<Place> = doubtful.places().collect();
        random.shuffle(&mut places);
        let mut tilings: Vec<PlaceSet> = Vec::new();
        for place in places {
            let tiling = tilings::avoiding(doubtful, Some(place), random);
            let at_stake = tiling.without(self.found).len();
            let is_as_good = |other: &PlaceSet| {
                other.contains(place) && other.without(self.found).len() <= at_stake
            };
            if !self.missed.iter().chain(&tilings).any(is_as_good) {
                tilings.push(tiling);
            }
            if tilings.len() == BOARDS_PER_BATCH {
                break;
            }
        }
        tilings
    }

    /// A small set of doubtful places that intersects every missed cover. `None` if a named set
    /// explains the misses too, or if the program found no cover at all.
    pub fn unnamed_set(&self) -> Option<LostPlaces> {
        let explains = |lost: PlaceSet| {
            !lost.meets(self.found) && self.missed.iter().all(|cover| cover.meets(lost))
        };
        if self.found.is_empty()
            || LostPlaces::named().any(|lost| explains(lost.on_the_contests_board()))
        {
            return None;
        }
        let mut unexplained: Vec<PlaceSet> =
            self.missed.iter().map(|cover| cover.without(self.found)).collect();
        let mut lost = Vec::new();
        // A missed cover with one doubtful place proves it lost, so start with those with fewest.
        while let Some(cover) = unexplained.iter().copied().min_by_key(|cover| cover.len()) {
            let covers_with =
                |place: Place| unexplained.iter().filter(|cover| cover.contains(place)).count();
            let place = cover.places().min_by_key(|&place| Reverse(covers_with(place)))?;
            unexplained.retain(|cover| !cover.contains(place));
            lost.push(place);
        }
        Some(LostPlaces::Set(lost.into_iter().collect()))
    }
}

pub fn single_places() -> impl Iterator<Item = LostPlaces> {
    all_places().map(|place| LostPlaces::Set(PlaceSet::from_iter([place])))
}

fn covers_of(case: &DominoCase, context: &SolveContext) -> Result<Vec<PlaceSet>, Stopped> {
    let mut covers = Vec::new();
    plain::each_cover(&case.board(), Rules::TRUE, context, &mut NoObserver, &mut |cover| {
        covers.push(cover.iter().copied().map(Place::of).collect());
        ControlFlow::Continue(())
    })?;
    Ok(covers)
}
