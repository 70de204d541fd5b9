//! Statues as plain grids, for the generator and the shrinker to cut and change.

use super::letters::EMPTY;
use crate::grid::{Grid, Point, Size};

pub type Sheet = Grid<u8>;

pub const FEWEST_PIECES: usize = 4;

#[derive(Clone)]
pub struct Draft {
    pub figure: Sheet,
    pub pieces: Vec<Sheet>,
}

impl Draft {
    pub fn sheets(&self) -> impl Iterator<Item = &Sheet> {
        std::iter::once(&self.figure).chain(&self.pieces)
    }

    pub fn sheets_mut(&mut self) -> impl Iterator<Item = &mut Sheet> {
        std::iter::once(&mut self.figure).chain(&mut self.pieces)
    }

    pub fn text(&self) -> String {
        let mut text = format!("{}\n", self.pieces.len());
        for sheet in self.sheets() {
            text += &format!("{} {}\n", sheet.size().rows, sheet.size().columns);
            text.extend(sheet.lines().into_iter().map(|line| line + "\n"));
        }
        text
    }
}

pub fn lettered(sheet: &Sheet) -> impl Iterator<Item = Point> {
    sheet.size().points().filter(|&point| sheet[point] != EMPTY)
}

/// `sheet` without its margins; `None` if it has no letter.
pub fn trimmed(sheet: &Sheet) -> Option<Sheet> {
    let (first, last) = lettered(sheet).map(|it| (it, it)).reduce(|(first, last), (it, _)| {
        let left = first.column.min(it.column);
        (Point::new(first.row, left), Point::new(it.row, last.column.max(it.column)))
    })?;
    let size = Size::new(last.row - first.row + 1, last.column - first.column + 1);
    Some(Grid::from_fn(size, |point| sheet[first + point]))
}

/// Copies the letters of `sheet` onto `onto`, from `corner`.
pub fn paste(sheet: &Sheet, onto: &mut Sheet, corner: Point) {
    lettered(sheet).for_each(|point| onto[corner + point] = sheet[point]);
}

/// `sheets` next to each other, from left to right.
pub fn side_by_side(sheets: &[Sheet]) -> Sheet {
    let sizes = sheets.iter().map(Sheet::size);
    let rows = sizes.clone().map(|size| size.rows).max().unwrap_or(0);
    let mut whole = Grid::filled(Size::new(rows, sizes.map(|size| size.columns).sum()), EMPTY);
    let mut corner = Point::default();
    for sheet in sheets {
        paste(sheet, &mut whole, corner);
        corner.column += sheet.size().columns;
    }
    whole
}
