//! Statues in which almost any three pieces come close to fitting.

use std::collections::BTreeSet;

use super::plain_statue::{LetterGrid, PlainStatue, side_by_side};
use super::solver::EMPTY;
use crate::contract::Random;
use crate::grid::{Grid, Point, Size, Symmetry};

/// A figure side at which each of the contest's 100 pieces can still have distinct notches.
pub const SMALL_SIDE: usize = 96;
const WHOLE_THIRDS: usize = 3;

/// A figure of one colour, in three upright thirds, with six notches in the bottom of the last.
///
/// A few pieces are whole thirds, and one is the last third. Each of the others is a third with two
/// notches, so any three of them have the figure's area, and fit until the bottom row.
pub fn notched(side: usize, pieces: usize, random: &mut Random) -> PlainStatue {
    let size = Size::new(side, side / 3);
    let whole = Grid::filled(size, b'a');
    let last = with_notches(&whole, &notches(6, size, random));
    let figure = side_by_side(&[whole.clone(), whole.clone(), last.clone()]);

    let mut grids = vec![whole.clone(); WHOLE_THIRDS];
    grids.push(last);
    let mut used = BTreeSet::new();
    // A narrow third has too few places for notches, and then some pieces are the same.
    let kinds = (size.columns - 2) * (size.columns - 3) / 4;
    while grids.len() < pieces {
        let columns = notches(2, size, random);
        let mirrored = columns.iter().map(|column| size.columns - 1 - column).collect();
        if used.len() >= kinds || used.insert(columns.clone().min(mirrored)) {
            grids.push(with_notches(&whole, &columns));
        }
    }
    random.shuffle(&mut grids);
    let pieces = grids.iter().map(|grid| grid.turned(*random.pick(&Symmetry::ALL))).collect();
    PlainStatue { figure, pieces }
}

/// `count` different columns, none at a corner.
fn notches(count: usize, size: Size, random: &mut Random) -> BTreeSet<usize> {
    let mut columns: Vec<usize> = (1..size.columns - 1).collect();
    random.shuffle(&mut columns);
    columns.into_iter().take(count).collect()
}

fn with_notches(whole: &LetterGrid, columns: &BTreeSet<usize>) -> LetterGrid {
    let mut grid = whole.clone();
    for &column in columns {
        grid[Point::new(whole.size().rows - 1, column)] = EMPTY;
    }
    grid
}
