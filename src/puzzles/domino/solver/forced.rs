//! Solving as a person does: lay whatever has only one place left, and when nothing has, guess
//! where there are the fewest choices. It meets every cover, one by one.

use super::board::{Board, Place};
use super::flaw::Flaw;
use super::matrix::{Item, Matrix};
use super::note::Note;
use super::position::Position;
use crate::search::{Count, Event, Observer, SolveContext, Stopped};

pub fn count(
    board: &Board,
    context: &SolveContext,
    observer: &mut impl Observer<Place, Note>,
) -> Result<Count, Stopped> {
    if let Some(flaw) = Flaw::of(board) {
        observer.observe(Event::DeadEnd(Note::Flawed(flaw)))?;
        return Ok(Count::ZERO);
    }
    let matrix = Matrix::new(board);
    count_from(&mut Position::new(&matrix, &matrix.places), context, observer).map(Count::from)
}

fn count_from(
    position: &mut Position<'_>,
    context: &SolveContext,
    observer: &mut impl Observer<Place, Note>,
) -> Result<u64, Stopped> {
    context.check_cancelled()?;
    if !position.settle(observer)? {
        return Ok(0);
    }
    let matrix = position.matrix;
    // Dominoes are the last items. They come first here, since they are easier to follow.
    let undecided = (0..matrix.items() as Item).rev().filter(|&item| position.ways(item) > 1);
    let Some(item) = undecided.min_by_key(|&item| position.ways(item)) else {
        observer.observe(Event::Found(1, Note::Covered { covers: Some(1) }))?;
        return Ok(1);
    };
    let note = Note::Choice { need: matrix.need(item), places: position.ways(item).into() };
    let before = position.checkpoint();
    let mut covers = 0;
    for &place in &matrix.places {
        if position.is_open(place) && matrix.items_of(place).contains(&item) {
            observer.observe(Event::Try(matrix.place(place), note))?;
            position.lay(place);
            covers += count_from(position, context, observer)?;
            position.restore(before);
            observer.observe(Event::Backtrack)?;
        }
    }
    Ok(covers)
}
