//! Comparing the covers that a program lists with the true ones.

use std::collections::{BTreeMap, BTreeSet};

use super::solver::plain::Cells;
use super::solver::{Board, Covers, HOLE};
use super::witness::{Remark, are_apart, draw_witness, is_laid_twice, named};
use crate::contract::{ListComparison, PrintStatements, WitnessRole};
use crate::grid::{Grid, Point};
use crate::input::{ParseError, Tokens};
use crate::search::{Count, SolveContext, Stopped};

pub const PRINT_STATEMENTS: PrintStatements = PrintStatements {
    names: "id[r][c] numbers the domino on a cell",
    cpp: r#"{ string s = "solution"; for (int i = 0; i < 56; i++) s += " " + to_string(id[i / 8][i % 8]); cerr << s + "\n"; }"#,
    java: r#"{ String s = "solution"; for (int q = 0; q < 56; q++) s += " " + id[q / 8][q % 8]; System.err.println(s); }"#,
    python: r#"print("solution", *(id[i // 8][i % 8] for i in range(56)), file=sys.stderr)"#,
};

pub fn compare(
    board: &Board,
    entries: &[Tokens<'_>],
    context: &SolveContext,
) -> Result<Result<ListComparison, ParseError>, Stopped> {
    let mut times = BTreeMap::<Vec<Cells>, usize>::new();
    for entry in entries {
        match marks(board, entry) {
            Ok(marks) => *times.entry(pairs(board, &marks)).or_default() += 1,
            Err(error) => return Ok(Err(error)),
        }
    }
    let mut comparison = ListComparison::default();
    let mut true_ones = BTreeSet::new();
    for (cover, times) in &times {
        context.check_cancelled()?;
        let culprits_of = |is_culprit: &dyn Fn(Cells) -> bool| {
            cover.iter().copied().filter(|&cells| is_culprit(cells)).collect::<Vec<_>>()
        };
        let apart = culprits_of(&are_apart);
        let twice = culprits_of(&|cells| is_laid_twice(board, cover, cells));
        let invented = |culprits, detail, meaning| Remark {
            role: WitnessRole::Invented,
            culprits,
            detail,
            meaning,
        };
        let remark = if 2 * cover.len() < board.order.cells() {
            invented(Vec::new(), "Some cells are in no domino.".to_owned(), "in no domino")
        } else if !apart.is_empty() {
            let detail = format!("The halves of {} are apart.", named(board, &apart));
            invented(apart, detail, "not neighbours")
        } else if !twice.is_empty() {
            let detail = format!("It lays {} twice.", named(board, &twice));
            invented(twice, detail, "laid twice")
        } else {
            true_ones.insert(cover.clone());
            if *times == 1 {
                continue;
            }
            let detail = format!("It is listed {times} times.");
            Remark { role: WitnessRole::Repeated, detail, ..Remark::MISSED }
        };
        comparison.add(remark.role, || Ok(draw_witness(board, cover, remark)))?;
    }

    let mut covers = Covers::new(board.clone(), context)?;
    let mut index = Count::ZERO;
    while index < covers.count && comparison.wants_witness(WitnessRole::Missed) {
        let mut cover: Vec<_> =
            covers.get(&index, context)?.into_iter().map(|place| place.cells()).collect();
        cover.sort_unstable();
        if !true_ones.contains(&cover) {
            comparison
                .add(WitnessRole::Missed, || Ok(draw_witness(board, &cover, Remark::MISSED)))?;
        }
        index += 1_u8;
    }
    comparison.counts[WitnessRole::Missed as usize] = covers.count - true_ones.len();
    Ok(Ok(comparison))
}

/// Parses a listed cover into a label per cell. A label is a word or a single character; lines that
/// do not hold a whole number of rows are skipped.
fn marks<'a>(board: &Board, entry: &Tokens<'a>) -> Result<Grid<&'a [u8]>, ParseError> {
    let size = board.numbers.size();
    let positions = size.rows * size.columns;
    let mut marks = Vec::new();
    for line in entry.clone().lines() {
        let words: Vec<_> = line.map(|word| word.text).collect();
        let characters: Vec<_> = words.iter().flat_map(|word| word.chunks(1)).collect();
        marks.extend(
            [words, characters]
                .into_iter()
                .find(|row| row.len().is_multiple_of(size.columns))
                .into_iter()
                .flatten(),
        );
        if marks.len() >= positions {
            break;
        }
    }
    if marks.len() != positions {
        let at = entry.span().start;
        let message = format!(
            "expected a mark for each of {} rows of {}, and found {} in whole rows",
            size.rows,
            size.columns,
            marks.len()
        );
        return Err(ParseError::new(at..at, message));
    }
    Ok(Grid::from_fn(size, |point| marks[point.row * size.columns + point.column]))
}

/// The dominoes that `marks` shows, in reading order. Cells without a partner are left out.
fn pairs(board: &Board, marks: &Grid<&[u8]>) -> Vec<Cells> {
    let size = board.numbers.size();
    let are_halves = board.cells().all(|cell| matches!(marks[cell], b"L" | b"R" | b"T" | b"B"));
    let mut is_free = Grid::from_fn(size, |cell| board.numbers[cell] != HOLE);
    let mut cover = Vec::new();
    for first in board.cells() {
        let right = first + Point::new(0, 1);
        let below = first + Point::new(1, 0);
        let shows = |cell: &Point, mark: &[u8]| {
            *cell != first && is_free.get(*cell) == Some(true) && marks[*cell] == mark
        };
        let second = match marks[first] {
            _ if !is_free[first] => None,
            // At the end of a row, the next cell is the first of the row below.
            b"L" if are_halves => {
                let next = if size.contains(right) { right } else { Point::new(first.row + 1, 0) };
                Some(next).filter(|cell| shows(cell, b"R"))
            }
            b"T" if are_halves => Some(below).filter(|cell| shows(cell, b"B")),
            _ if are_halves => None,
            label => {
                [right, below].into_iter().chain(board.cells()).find(|cell| shows(cell, label))
            }
        };
        if let Some(second) = second {
            is_free[first] = false;
            is_free[second] = false;
            cover.push([first, second]);
        }
    }
    cover
}
