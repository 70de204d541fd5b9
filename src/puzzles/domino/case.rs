//! The `Case` traits for a domino board.

use super::methods::SearchMethod;
use super::solver::contest::{self, ContestBoard};
use super::solver::{Board, Covers, Flaw, search};
use super::{draw, print};
use crate::contract::{Case, Draft, Draw, Outcome, Solve, searched_in_vain};
use crate::scene::{self, Animation, Mark, Rulers, Scene};
use crate::search::{Count, NoObserver, SearchStats, SolveContext, Stopped};

/// A board. Contest-sized ones are stored without allocation, since a file may hold a million.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DominoCase {
    Contest(ContestBoard),
    Other(Box<Board>),
}

impl From<Board> for DominoCase {
    fn from(board: Board) -> Self {
        ContestBoard::of(&board).map_or_else(|| Self::Other(Box::new(board)), Self::Contest)
    }
}

impl DominoCase {
    /// Whether it has 7 rows of 8.
    pub fn is_the_contests(&self) -> bool {
        matches!(self, Self::Contest(board) if !board.tall)
    }

    pub fn board(&self) -> Board {
        match self {
            Self::Contest(board) => board.to_board(),
            Self::Other(board) => Board::clone(board),
        }
    }
}

impl Case for DominoCase {
    fn draft(&self) -> Draft {
        Draft::from_iter([self.board().numbers])
    }

    fn constraint_violation(&self) -> Option<(usize, String)> {
        if self.is_the_contests() {
            return None;
        }
        let shape = draw::shape(&self.board());
        Some((0, format!("the contest's boards have 7 rows of 8, and this has {shape}")))
    }
}

impl Solve for DominoCase {
    fn count(&self, context: &SolveContext) -> Result<Count, Stopped> {
        match self {
            Self::Contest(board) => contest::search::count(board, context).map(Count::from),
            Self::Other(board) => search::count(board, context, &mut NoObserver),
        }
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        let covers = Covers::new(self.board(), context)?;
        if covers.count != Count::ZERO {
            return Ok(Outcome::Solved(covers.count.clone(), Box::new(covers)));
        }
        if let Some(flaw) = Flaw::of(&covers.board) {
            return Ok(Outcome::Unsolvable(print::describe_flaw(flaw, covers.board.order)));
        }
        // Search again for the statistics. An observed search uses one thread, so they never vary.
        let mut stats = SearchStats::default();
        search::count(&covers.board, context, &mut stats)?;
        Ok(Outcome::Unsolvable(searched_in_vain(stats, "cover")))
    }
}

impl Draw for DominoCase {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_input(&self.board()))
    }

    fn draw_thumbnail(&self, _: &SolveContext) -> Result<Vec<scene::Board>, Stopped> {
        Ok(vec![scene::Board { rulers: Rulers::None, ..draw::draw_board(&self.board(), []) }])
    }

    fn draw_unsolvable(&self, _: &SolveContext) -> Result<Scene, Stopped> {
        let board = self.board();
        let mut scene = draw::draw_input(&board).first_scene();
        if let Some(flaw) = Flaw::of(&board) {
            scene.boards[0].mark(flaw.cells(&board), Mark::Fault);
        }
        Ok(scene)
    }

    fn default_search_method(&self) -> usize {
        SearchMethod::default_for(self.board().order) as usize
    }

    fn draw_search(&self, method: usize, context: &SolveContext) -> Result<Animation, Stopped> {
        SearchMethod::ALL[method].draw_search(self.board(), context)
    }
}
