//! Witnesses and experiments for a pair of tiles.

use std::sync::Arc;

use serde_json::json;

use super::case::Pair;
use super::draw::{self, Piece};
use super::mistakes::{MISTAKES, Mistake, turned_in_box};
use super::print::labelled;
use super::solver::{CONTEST_BOARD, Problem, Side, Tile};
use crate::contract::{Diagnose, Equivalent, Role, Witness};
use crate::grid::{CellSet, Symmetry, bits};
use crate::scene::{Fill, LegendEntry, Scene, Tone};
use crate::search::{Count, SolveContext, Stopped};

impl Pair {
    /// The smallest figure, with what the `mistake` cannot lay marked.
    fn missed_figure(
        &self,
        mistake: Option<Mistake>,
        context: &SolveContext,
    ) -> Result<Option<Witness>, Stopped> {
        let Some(figure) = self.smallest(context)? else { return Ok(None) };
        let problem = self.problem;
        let mut scene = Scene::default();
        let mut marked = [CellSet::EMPTY; 2];
        if let Some(mistake) = mistake {
            marked = Side::BOTH.map(|side| {
                let is_lost = |&cells: &CellSet| {
                    !mistake.allows(problem, self.box_side, Piece { side, cells })
                };
                let lost: CellSet = figure.pieces(side).filter(is_lost).collect();
                lost | mistake.cells_off_the_board(problem, figure.cells())
            });
            let meaning = match mistake {
                Mistake::Turns(_) => "a copy that it never lays",
                Mistake::SmallBoard(..) => "beyond its board",
                _ => "a margin sticks out of the board",
            };
            scene.legend.push(LegendEntry::fill(Fill::Chosen, meaning));
            scene.caption.push(Tone::Plain.caption("It loses all the figures in that way."));
        }
        scene.boards = draw::draw_marked(problem, figure, marked);
        let [left, right] = Side::BOTH.map(|side| labelled(figure, side, problem.size()).lines());
        let fields = json!({ "left": left, "right": right });
        Ok(Some(Witness { role: Role::Missed, fields, pieces: Vec::new(), scene }))
    }
}

impl Diagnose for Pair {
    fn answer_under(&self, rule: usize, context: &SolveContext) -> Result<Option<Count>, Stopped> {
        let (_, _, mistake) = MISTAKES[rule];
        let only_loses = !matches!(mistake, Mistake::RowWrap);
        let is_possible = match (self.smallest(context)?, only_loses) {
            (None, true) => false,
            (Some(_), false) => true,
            _ if self.problem.misfit().is_some() => false,
            _ if self.problem.board > CONTEST_BOARD => return Ok(None),
            _ => mistake.finds_a_figure(self.problem, self.box_side, context)?,
        };
        Ok(Some(u8::from(is_possible).into()))
    }

    /// The rule loses every figure of the case, so any one will do.
    fn witness(&self, rule: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let (_, _, mistake) = MISTAKES[rule];
        self.missed_figure(Some(mistake), context)
    }

    fn missed(&self, index: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        if index == 0 { self.missed_figure(None, context) } else { Ok(None) }
    }

    fn equivalents(&self) -> Vec<Equivalent> {
        let with = |change: String, tiles: [Tile; 2]| Equivalent {
            change,
            case: Arc::new(Self::new(Problem { tiles, ..self.problem }, self.box_side)),
        };
        let [left, right] = self.problem.tiles;
        let cornered = [left, right].map(|tile| Tile(bits::cornered(tile.0)));
        let mut equivalents = vec![
            with("the tiles swapped".to_owned(), [right, left]),
            with("the tiles moved top left".to_owned(), cornered),
        ];
        for turn in Symmetry::ALL.into_iter().filter(|turn| turn.is_one_step()) {
            let turned = |tile| turned_in_box(tile, self.box_side, turn);
            equivalents.push(with(format!("the left tile {turn}"), [turned(left), right]));
            equivalents.push(with(format!("the right tile {turn}"), [left, turned(right)]));
        }
        equivalents
    }
}
