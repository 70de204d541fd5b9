//! The `Case` traits for a pair of tiles.

use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use serde_json::{Value, json};

use super::print::{describe_misfit, labelled, pair_text, tile_grid};
use super::solver::search::{self, Smallest};
use super::solver::{CONTEST_BOX, Figure, Figures, Problem, Side, Tile};
use super::{draw, read_output};
use crate::contract::{
    Answer, Case, Draft, Draw, MapKey, Outcome, ParsedClaim, Print, Solve, record, searched_in_vain,
};
use crate::grid::Grid;
use crate::input::{Token, Tokens};
use crate::scene::{Animation, Board, Scene, Tone};
use crate::search::{Count, NoObserver, SolveContext, Stopped, saturating_u64};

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
    /// The smallest figure found so far. It is kept even if the search is stopped.
    best_known: Mutex<Option<Figure>>,
    classes: OnceLock<MapKey>,
}

impl PairCache {
    fn best_known(&self) -> MutexGuard<'_, Option<Figure>> {
        self.best_known.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn offer(&self, figure: &Figure) {
        let mut best = self.best_known();
        if best.as_ref().is_none_or(|best| figure.area() < best.area()) {
            *best = Some(figure.clone());
        }
    }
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
        let on_bound = &|figure: &Figure| self.cache.offer(figure);
        let smallest = search::smallest(self.problem, context, &mut NoObserver, on_bound)?;
        Ok(self.cache.smallest.get_or_init(|| smallest))
    }

    /// How many copies were laid to prove that there is no figure. It is 0 if there is one.
    pub fn proof_length(&self, context: &SolveContext) -> Result<u64, Stopped> {
        let Smallest { figure, stats } = self.search(context)?;
        Ok(if figure.is_none() { stats.placements } else { 0 })
    }

    pub fn smallest(&self, context: &SolveContext) -> Result<Option<&Figure>, Stopped> {
        Ok(self.search(context)?.figure.as_ref())
    }
}

impl Case for Pair {
    fn draft(&self) -> Draft {
        self.grids().into_iter().collect()
    }

    fn read_claim(&self, verdict: Token<'_>, rest: Tokens<'_>) -> ParsedClaim {
        read_output::read(self.problem, self.box_side, verdict, rest)
    }

    fn constraint_violation(&self) -> Option<(usize, String)> {
        let [left, right] = self.problem.tiles.map(Tile::class);
        let side = self.box_side;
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
    fn count(&self, context: &SolveContext) -> Result<Count, Stopped> {
        Ok(self.smallest(context)?.map_or(0, Figure::area).into())
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        let problem = self.problem;
        let Smallest { figure, stats } = self.search(context)?;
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

    /// This does not search again if the pair is solved, because its figure is cached.
    fn write_answer(
        &self,
        _: &Count,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        let Some(figure) = self.smallest(context)? else {
            out.extend(b"IMPOSSIBLE\n");
            return Ok(());
        };
        out.extend(b"POSSIBLE\n");
        let [left, right] = Side::BOTH.map(|side| labelled(figure, side, self.problem.size()));
        for (left, right) in left.rows().zip(right.rows()) {
            for part in [left, b" ", right, b"\n"] {
                out.extend(part);
            }
        }
        Ok(())
    }

    fn answer_json(&self, answer: &Answer) -> Value {
        match (answer, answer.best_known().as_ref().map(saturating_u64)) {
            (_, None) => json!({}),
            (Answer::Exact(_), Some(0)) => json!({ "possible": false }),
            (Answer::Exact(_), Some(area)) => json!({ "possible": true, "area": area }),
            (_, Some(area)) => json!({ "known_area": area }),
        }
    }
}

impl Draw for Pair {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_input(self.problem, self.box_side))
    }

    fn draw_thumbnail(&self, _: &SolveContext) -> Result<Vec<Board>, Stopped> {
        Ok(draw::draw_thumbnail(self.problem, None))
    }

    fn draw_best_known(&self) -> Option<Animation> {
        Some(draw::draw_best_known(self.problem, self.cache.best_known().as_ref()?))
    }

    fn map_key(&self) -> Option<MapKey> {
        Some(*self.cache.classes.get_or_init(|| self.problem.tiles.map(Tile::class)))
    }

    fn draw_unsolvable(&self, _: &SolveContext) -> Result<Scene, Stopped> {
        Ok(draw::draw_unsolvable(self.problem))
    }

    fn draw_search(&self, _: usize, context: &SolveContext) -> Result<Animation, Stopped> {
        if let Some(misfit) = self.problem.misfit() {
            let text = format!("No search is needed: {}.", describe_misfit(self.problem, misfit));
            let caption = vec![Tone::Headline.caption(text)];
            return Ok(Animation::still(Scene { caption, ..draw::draw_unsolvable(self.problem) }));
        }
        record(self.problem, context, |&problem, recorder| {
            search::smallest(problem, context, recorder, &|_| {})
        })
    }
}
