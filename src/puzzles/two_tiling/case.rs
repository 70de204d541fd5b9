//! A case, as the contract wants it.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use super::print::{describe_misfit, labelled, pair_text, tile_grid};
use super::solver::search::{self, Smallest};
use super::solver::{CONTEST_BOX, Figure, Figures, Problem, Side, Tile};
use super::{draw, read_output};
use crate::grid::Grid;
use crate::input::{Token, Tokens};
use crate::puzzle::{
    Case, Check, Draft, Draw, MapKey, Outcome, ParsedClaim, Print, Solve, record, searched_in_vain,
};
use crate::scene::Animation;
use crate::search::{Count, NoObserver, SolveContext, Stopped, saturating_u64};
use crate::text::push_number;

pub struct Pair {
    pub problem: Problem,
    /// The side of the box that the input draws each tile in.
    pub box_side: usize,
    /// Shared with the file's congruent pairs.
    pub cache: Arc<PairCache>,
}

/// Results shared by congruent pairs, each computed once.
#[derive(Default)]
pub struct PairCache {
    smallest: OnceLock<Smallest>,
    classes: OnceLock<MapKey>,
}

impl Pair {
    pub fn new(problem: Problem, box_side: usize) -> Self {
        Self { problem, box_side, cache: Arc::default() }
    }

    fn grids(&self) -> [Grid<u8>; 2] {
        self.problem.tiles.map(|tile| tile_grid(tile, self.box_side))
    }

    fn search(&self, context: &SolveContext) -> Result<&Smallest, Stopped> {
        if let Some(smallest) = self.cache.smallest.get() {
            return Ok(smallest);
        }
        let smallest = search::smallest(self.problem, context, &mut NoObserver)?;
        Ok(self.cache.smallest.get_or_init(|| smallest))
    }

    fn smallest(&self, context: &SolveContext) -> Result<Option<&Figure>, Stopped> {
        Ok(self.search(context)?.figure.as_ref())
    }
}

impl Case for Pair {
    fn draft(&self) -> Draft {
        self.grids().into_iter().collect()
    }

    fn broken_promise(&self) -> Option<(usize, String)> {
        let ([left, right], side) = (self.problem.tiles.map(Tile::class), self.box_side);
        if side != CONTEST_BOX {
            let message =
                format!("the contest's tiles are in boxes of 3×3, and these in {side}×{side}");
            return Some((0, message));
        }
        (left == right)
            .then(|| (0, "the contest's two tiles differ, and these are congruent".to_owned()))
    }
}

impl Solve for Pair {
    fn answer(&self, context: &SolveContext) -> Result<Count, Stopped> {
        Ok(self.smallest(context)?.map_or(0, Figure::area).into())
    }

    fn answer_on_board(&self, board: usize, context: &SolveContext) -> Result<Count, Stopped> {
        Self::new(Problem { board, ..self.problem }, self.box_side).answer(context)
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        let (problem, Smallest { figure, stats }) = (self.problem, self.search(context)?);
        Ok(match (figure, problem.misfit()) {
            (Some(figure), _) => {
                let figures = Figures::new(problem, figure.clone());
                Outcome::Solved(figure.area().into(), Box::new(figures))
            }
            (None, Some(misfit)) => Outcome::Unsolvable(describe_misfit(problem, misfit)),
            (None, None) => {
                Outcome::Unsolvable(searched_in_vain(*stats, "figure that fits the board"))
            }
        })
    }
}

impl Print for Pair {
    fn input_text(&self) -> String {
        let [left, right] = self.grids();
        pair_text(&left, &right)
    }

    fn write_output(
        &self,
        number: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        out.extend(b"Case #");
        push_number(out, number as u64);
        let Some(figure) = self.smallest(context)? else {
            out.extend(b": IMPOSSIBLE\n");
            return Ok(());
        };
        out.extend(b": POSSIBLE\n");
        let [left, right] = Side::BOTH.map(|side| labelled(figure, side, self.problem.size()));
        for (left, right) in left.rows().zip(right.rows()) {
            [left, b" ", right, b"\n"].into_iter().for_each(|part| out.extend(part));
        }
        Ok(())
    }

    fn answer_json(&self, answer: &Count) -> Value {
        match saturating_u64(answer) {
            0 => json!({ "possible": false }),
            area => json!({ "possible": true, "area": area }),
        }
    }
}

impl Draw for Pair {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_input(self.problem, self.box_side))
    }

    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<crate::scene::Board>, Stopped> {
        Ok(draw::draw_thumbnail(self.problem, self.smallest(context)?))
    }

    fn map_key(&self) -> Option<MapKey> {
        Some(*self.cache.classes.get_or_init(|| self.problem.tiles.map(Tile::class)))
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        record(self.problem, context, |&problem, recorder| {
            search::smallest(problem, context, recorder)
        })
    }

    fn draw_output(&self, verdict: Token<'_>, rest: Tokens<'_>) -> Option<Animation> {
        Some(draw::draw_output(self.problem, read_output::read(self.problem, verdict, rest).1?))
    }
}

impl Check for Pair {
    fn read_claim(&self, verdict: Token<'_>, rest: Tokens<'_>) -> ParsedClaim {
        read_output::read(self.problem, verdict, rest).0
    }
}
