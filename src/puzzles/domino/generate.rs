//! Random boards, steered towards no cover, one, or very many.

use super::case::DominoCase;
use super::layout::Layout;
use super::solver::{Covers, Order, Place};
use crate::contract::{GenerateOptions, InputSize, Random, Solve};
use crate::grid::Point;
use crate::search::{Count, SolveContext, Stopped};

pub const CONTEST_CASES: usize = 50;

/// What kind of boards to generate. These options do not affect parsing.
#[derive(Clone, Copy)]
pub struct DominoOptions {
    pub order: Order,
    /// Only boards with exactly one cover.
    pub is_unique: bool,
}

impl Default for DominoOptions {
    fn default() -> Self {
        Self { order: Order::CONTEST, is_unique: false }
    }
}

#[derive(Clone, Copy)]
enum BoardKind {
    Plain,
    /// Each number appears as often as in a full set, but there is no cover.
    NoCover,
    /// One cell is changed, so the numbers do not match a full set.
    Miscounted,
    Unique,
    ManyCovers,
}

pub fn boards(
    options: GenerateOptions,
    DominoOptions { order, is_unique }: DominoOptions,
    random: &mut Random,
    context: &SolveContext,
) -> Result<Vec<DominoCase>, Stopped> {
    use BoardKind::{ManyCovers, Miscounted, NoCover, Plain, Unique};
    let cases =
        options.cases.unwrap_or(if options.size == InputSize::Max { CONTEST_CASES } else { 10 });
    // Hill-climbing towards many covers is slow, so a very large file gets fewer steps a board.
    let climb = if options.size == InputSize::Max { 3_000 } else { 300 } * CONTEST_CASES;
    let climb = (climb * Order::CONTEST.cells() / order.cells() / cases.max(CONTEST_CASES)).max(20);
    let mut kinds =
        [Plain, Plain, Plain, Plain, Plain, Plain, NoCover, Miscounted, Unique, ManyCovers];
    let mut boards = Vec::new();
    for case in 0..cases {
        if case % kinds.len() == 0 {
            random.shuffle(&mut kinds);
        }
        let kind = if is_unique { Unique } else { kinds[case % kinds.len()] };
        let layout = steered(Layout::new(order, random), kind, climb, random, context)?;
        boards.push(layout.board.into());
    }
    Ok(boards)
}

pub fn with_one_cover(
    layout: Layout,
    random: &mut Random,
    context: &SolveContext,
) -> Result<DominoCase, Stopped> {
    Ok(steered(layout, BoardKind::Unique, 0, random, context)?.board.into())
}

pub fn with_no_cover(
    layout: Layout,
    random: &mut Random,
    context: &SolveContext,
) -> Result<DominoCase, Stopped> {
    Ok(steered(layout, BoardKind::NoCover, 0, random, context)?.board.into())
}

fn steered(
    mut layout: Layout,
    kind: BoardKind,
    climb: usize,
    random: &mut Random,
    context: &SolveContext,
) -> Result<Layout, Stopped> {
    let covers = |layout: &Layout| DominoCase::from(layout.board.clone()).count(context);
    let order = layout.board.order;
    let any_cell = |random: &mut Random| {
        let cell = random.below(order.cells());
        let columns = order.size().columns;
        Point::new(cell / columns, cell % columns)
    };
    match kind {
        BoardKind::Plain => {}
        BoardKind::NoCover => {
            while covers(&layout)? != Count::ZERO {
                layout.swap(any_cell(random), any_cell(random));
            }
        }
        BoardKind::Miscounted => {
            let number = &mut layout.board.numbers[any_cell(random)];
            *number = (*number + random.within(1..=order.0.into()) as u8) % (order.0 + 1);
        }
        BoardKind::Unique => {
            let mut count = covers(&layout)?;
            let mut movable = worth_moving(&layout, context)?;
            while count > 1_u8.into() {
                // Some tilings of a tiny board have two covers, however the dominoes are dealt.
                let next = if order.0 < Order::CONTEST.0 && random.one_in(20) {
                    Layout::new(order, random)
                } else {
                    layout.nudged(&movable, random)
                };
                let fewer = covers(&next)?;
                if fewer <= count || random.one_in(20) {
                    movable = worth_moving(&next, context)?;
                    layout = next;
                    count = fewer;
                }
            }
        }
        BoardKind::ManyCovers => {
            let mut count = covers(&layout)?;
            for _ in 0..climb {
                let next = layout.nudged(&layout.pairs, random);
                let more = covers(&next)?;
                if more >= count {
                    layout = next;
                    count = more;
                }
            }
        }
    }
    Ok(layout)
}

/// The dominoes worth moving to reduce the number of covers: all of them on a small board, and on a
/// large one only those that are not in every cover.
fn worth_moving(layout: &Layout, context: &SolveContext) -> Result<Vec<[Point; 2]>, Stopped> {
    if layout.board.order.0 <= Order::CONTEST.0 {
        return Ok(layout.pairs.clone());
    }
    let shared = Covers::new(layout.board.clone(), context)?.shared(context)?;
    let place = |[one, other]: [Point; 2]| Place::of([one.min(other), one.max(other)]);
    Ok(layout
        .pairs
        .iter()
        .copied()
        .filter(|&pair| shared.binary_search(&place(pair)).is_err())
        .collect())
}
