//! Simple pairs, new pairs and missed figures.

use std::sync::Arc;

use super::case::Pair;
use super::print::figure_json;
use super::solver::{CONTEST_BOARD, CONTEST_BOX, Figure, Problem, Tile};
use super::{draw, generate};
use crate::contract::{Case, CaseStream, Diagnose, Random, SizeSeries, Witness, WitnessRole};
use crate::grid::CellSet;
use crate::scene::Scene;
use crate::search::{SolveContext, Stopped};

const SIMPLEST_PAIRS: usize = 70;
/// A plain program may take seconds on a pair whose proof of impossibility is longer.
const MAX_PROOF_LENGTH: u64 = 100;

impl Pair {
    /// Cases for `pairs` with this case's board and box size, each tile randomly oriented. Empty if
    /// the box is smaller than the contest's, or the board larger, where a search may take too
    /// long.
    fn in_the_same_form(&self, pairs: Vec<[Tile; 2]>, mut random: Random) -> CaseStream<'_> {
        let has_room = self.box_side >= CONTEST_BOX && self.problem.board <= CONTEST_BOARD;
        Box::new(pairs.into_iter().take_while(move |_| has_room).map(move |tiles| {
            let tiles = generate::disguised(tiles, &mut random);
            Arc::new(Self::new(Problem { tiles, ..self.problem }, self.box_side)) as _
        }))
    }
}

impl Diagnose for Pair {
    fn simplest_cases<'a>(&'a self, _: &'a SolveContext) -> CaseStream<'a> {
        let mut pairs = generate::all_pairs();
        pairs.sort_by_cached_key(|[left, right]| left.area() + right.area());
        pairs.truncate(SIMPLEST_PAIRS);
        self.in_the_same_form(pairs, Random::new(1))
    }

    /// Every pair comes twice, since a mistake may depend on how a tile lies in its box.
    fn other_cases<'a>(&'a self, context: &'a SolveContext) -> CaseStream<'a> {
        let mut random = Random::new(2);
        let pairs = self.in_the_same_form(generate::shuffled_pairs(&mut random).repeat(2), random);
        Box::new(pairs.filter(|case| {
            case.as_own::<Self>()
                .proof_length(context)
                .is_ok_and(|length| length <= MAX_PROOF_LENGTH)
        }))
    }

    /// Pairs that are possible, each with a figure at least twice as large as the one before.
    fn scale<'a>(&'a self, context: &'a SolveContext) -> Option<SizeSeries<'a>> {
        let with_area = |case: Arc<dyn Case>| {
            let area = case.as_own::<Self>().smallest(context).ok()??.area();
            Some((area as usize, case))
        };
        let pairs = self.in_the_same_form(generate::all_pairs(), Random::new(1));
        let mut pairs: Vec<(usize, Arc<dyn Case>)> = pairs.filter_map(with_area).collect();
        pairs.sort_by_cached_key(|&(area, _)| area);
        pairs.dedup_by(|(area, _), (kept, _)| *area < 2 * *kept);
        Some(SizeSeries {
            title: "on new pairs, by their figure".to_owned(),
            unit: "cells",
            cases: Box::new(pairs.into_iter()),
        })
    }

    fn missed(&self, index: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let figure = self.smallest(context)?.filter(|_| index == 0);
        Ok(figure.map(|figure| missed_figure(self.problem, figure, [CellSet::EMPTY; 2])))
    }
}

/// `marked` has the cells to point out on each board.
pub fn missed_figure(problem: Problem, figure: &Figure, marked: [CellSet; 2]) -> Witness {
    let scene = Scene { boards: draw::draw_marked(problem, figure, marked), ..Scene::default() };
    let fields = figure_json(figure, problem.size());
    Witness { role: WitnessRole::Missed, fields, pieces: Vec::new(), scene }
}
