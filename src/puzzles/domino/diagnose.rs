//! Witnesses and experiments for a board.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::case::DominoCase;
use super::listed;
use super::mistakes::{MISTAKES, Mistake, each_cover};
use super::solver::plain::Cells;
use super::solver::{Board, Covers, HOLE};
use super::witness::{Remark, draw_witness};
use crate::contract::{
    Case, Diagnose, Equivalent, ListComparison, Lists, PrintStatements, Role, Solve, Witness,
};
use crate::grid::{Grid, Symmetry};
use crate::input::{ParseError, Tokens};
use crate::search::{Count, SolveContext, Stopped};

fn nth_cover(
    board: &Board,
    index: usize,
    context: &SolveContext,
) -> Result<Option<Vec<Cells>>, Stopped> {
    let mut covers = Covers::new(board.clone(), context)?;
    if covers.count <= index.into() {
        return Ok(None);
    }
    Ok(Some(covers.get(&index.into(), context)?.into_iter().map(|place| place.cells()).collect()))
}

impl Diagnose for DominoCase {
    fn answer_under(&self, rule: usize, context: &SolveContext) -> Result<Option<Count>, Stopped> {
        let board = self.board();
        let mistake = MISTAKES[rule];
        if matches!(mistake, Mistake::DoublesTwice) {
            // Every cover has every double.
            return Ok(Some(self.count(context)? << (board.order.0 + 1)));
        }
        let mut count = 0_u64;
        each_cover(&board, Some(mistake), context, &mut |_| {
            count += 1;
            ControlFlow::Continue(())
        })?;
        Ok(Some(count.into()))
    }

    fn witness(&self, rule: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let board = self.board();
        let mistake = MISTAKES[rule];
        let rules = Some(mistake).filter(|mistake| mistake.role() == Role::Invented);
        let mut witness = None;
        each_cover(&board, rules, context, &mut |cover| {
            let culprits = mistake.culprits(&board, cover);
            if culprits.is_empty() {
                return ControlFlow::Continue(());
            }
            witness = Some(draw_witness(&board, cover, mistake.remark(&board, &culprits)));
            ControlFlow::Break(())
        })?;
        Ok(witness)
    }

    fn missed(&self, index: usize, context: &SolveContext) -> Result<Option<Witness>, Stopped> {
        let board = self.board();
        let cover = nth_cover(&board, index, context)?;
        Ok(cover.map(|cover| draw_witness(&board, &cover, Remark::MISSED)))
    }

    /// A cover's dominoes, each turned to have its low number first, and then its high one.
    fn easier_cases(&self, context: &SolveContext) -> Result<Vec<Arc<dyn Case>>, Stopped> {
        let board = self.board();
        let Some(cover) = nth_cover(&board, 0, context)? else { return Ok(Vec::new()) };
        let sorted = |is_low_first: bool| {
            let mut board = board.clone();
            for &[first, second] in &cover {
                let numbers = [board.numbers[first], board.numbers[second]];
                if (numbers[0] < numbers[1]) != is_low_first {
                    [board.numbers[second], board.numbers[first]] = numbers;
                }
            }
            Arc::new(Self::from(board)) as _
        };
        Ok(vec![sorted(true), sorted(false)])
    }

    fn lists(&self) -> Option<&dyn Lists> {
        Some(self)
    }

    fn equivalents(&self) -> Vec<Equivalent> {
        let board = self.board();
        let with = |change: &str, numbers: Grid<u8>| Equivalent {
            change: change.to_owned(),
            case: Arc::new(Self::from(Board { numbers, order: board.order })),
        };
        let mut equivalents = Vec::new();
        for symmetry in Symmetry::ALL.into_iter().filter(|symmetry| !symmetry.transposes()) {
            let change = match (symmetry.flips_rows(), symmetry.flips_columns()) {
                (false, false) => continue,
                (true, false) => "the rows reversed",
                (false, true) => "the columns reversed",
                (true, true) => "the board turned 180°",
            };
            equivalents.push(with(change, board.numbers.turned(symmetry)));
        }
        let reversed = Grid::from_fn(board.numbers.size(), |point| match board.numbers[point] {
            HOLE => HOLE,
            number => board.order.0 - number,
        });
        equivalents.push(with(&format!("each n made {} - n", board.order), reversed));
        equivalents
    }
}

impl Lists for DominoCase {
    fn print_statements(&self) -> PrintStatements {
        listed::PRINT_STATEMENTS
    }

    fn compare(
        &self,
        entries: &[Tokens<'_>],
        context: &SolveContext,
    ) -> Result<Result<ListComparison, ParseError>, Stopped> {
        listed::compare(&self.board(), entries, context)
    }
}
