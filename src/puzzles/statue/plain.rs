//! Statues as plain grids, for the generator and the shrinker to cut and change.

use super::letters::EMPTY;
use crate::grid::{Grid, Point, Size};

pub type LetterGrid = Grid<u8>;

pub const FEWEST_PIECES: usize = 4;

#[derive(Clone)]
pub struct PlainStatue {
    pub figure: LetterGrid,
    pub pieces: Vec<LetterGrid>,
}

impl PlainStatue {
    pub fn grids(&self) -> impl Iterator<Item = &LetterGrid> {
        std::iter::once(&self.figure).chain(&self.pieces)
    }

    pub fn grids_mut(&mut self) -> impl Iterator<Item = &mut LetterGrid> {
        std::iter::once(&mut self.figure).chain(&mut self.pieces)
    }

    pub fn text(&self) -> String {
        let mut text = format!("{}\n", self.pieces.len());
        for grid in self.grids() {
            text += &format!("{} {}\n", grid.size().rows, grid.size().columns);
            text.extend(grid.lines().into_iter().map(|line| line + "\n"));
        }
        text
    }
}

pub fn lettered(grid: &LetterGrid) -> impl Iterator<Item = Point> {
    grid.size().points().filter(|&point| grid[point] != EMPTY)
}

/// `grid` without its margins; `None` if it has no letter.
pub fn trimmed(grid: &LetterGrid) -> Option<LetterGrid> {
    let (first, last) = lettered(grid).map(|it| (it, it)).reduce(|(first, last), (it, _)| {
        let left = first.column.min(it.column);
        (Point::new(first.row, left), Point::new(it.row, last.column.max(it.column)))
    })?;
    let size = Size::new(last.row - first.row + 1, last.column - first.column + 1);
    Some(Grid::from_fn(size, |point| grid[first + point]))
}

/// Copies the letters of `grid` onto `onto`, from `corner`.
pub fn paste(grid: &LetterGrid, onto: &mut LetterGrid, corner: Point) {
    lettered(grid).for_each(|point| onto[corner + point] = grid[point]);
}

/// `grids` next to each other, from left to right.
pub fn side_by_side(grids: &[LetterGrid]) -> LetterGrid {
    let sizes = grids.iter().map(LetterGrid::size);
    let rows = sizes.clone().map(|size| size.rows).max().unwrap_or(0);
    let mut whole = Grid::filled(Size::new(rows, sizes.map(|size| size.columns).sum()), EMPTY);
    let mut corner = Point::default();
    for grid in grids {
        paste(grid, &mut whole, corner);
        corner.column += grid.size().columns;
    }
    whole
}
