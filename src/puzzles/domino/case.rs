//! A case, as the contract wants it.

use std::io::Write;

use super::solver::contest::{self, ContestBoard};
use super::solver::{Board, Covers, Flaw, search};
use super::{draw, edit, print};
use crate::puzzle::{Case, Check, Draft, Draw, Outcome, Print, Solve, record, searched_in_vain};
use crate::scene::{self, Animation};
use crate::search::{Count, NoObserver, SearchStats, SolveContext, Stopped};
use crate::text::push_number;

/// A file may hold a million of the contest's boards, so they take no allocation.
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
    pub fn board(&self) -> Board {
        match self {
            Self::Contest(board) => board.to_board(),
            Self::Other(board) => Board::clone(board),
        }
    }
}

impl Case for DominoCase {
    fn draft(&self) -> Draft {
        edit::draft(&self.board())
    }

    fn broken_promise(&self) -> Option<(usize, String)> {
        if matches!(self, Self::Contest(board) if !board.tall) {
            return None;
        }
        let shape = draw::shape(&self.board());
        Some((0, format!("the contest's boards have 7 rows of 8, and this has {shape}")))
    }
}

impl Solve for DominoCase {
    fn answer(&self, context: &SolveContext) -> Result<Count, Stopped> {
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
        let mut stats = SearchStats::default();
        search::count(&covers.board, context, &mut stats)?;
        Ok(Outcome::Unsolvable(searched_in_vain(stats, "cover")))
    }
}

impl Print for DominoCase {
    fn input_text(&self) -> String {
        print::board_text(&self.board().numbers)
    }

    fn write_output(
        &self,
        number: usize,
        context: &SolveContext,
        out: &mut Vec<u8>,
    ) -> Result<(), Stopped> {
        let count = self.answer(context)?;
        out.extend(b"Case #");
        push_number(out, number as u64);
        out.push(b'\n');
        match u64::try_from(&count) {
            Ok(count) => push_number(out, count),
            Err(_) => _ = write!(out, "{count}"),
        }
        out.push(b'\n');
        Ok(())
    }
}

impl Draw for DominoCase {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(draw::draw_input(&self.board()))
    }

    fn draw_thumbnail(&self, context: &SolveContext) -> Result<Vec<scene::Board>, Stopped> {
        let mut covers = Covers::new(self.board(), context)?;
        let (mut cover, mut shared) = Default::default();
        if covers.count != Count::ZERO {
            (cover, shared) = (covers.get(&Count::ZERO, context)?, covers.shared(context)?);
        }
        Ok(vec![draw::pattern(&covers.board, &cover, &shared)])
    }

    fn draw_search(&self, context: &SolveContext) -> Result<Animation, Stopped> {
        record(self.board(), context, |board, recorder| search::count(board, context, recorder))
    }
}

impl Check for DominoCase {}
