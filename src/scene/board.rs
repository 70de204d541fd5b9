//! A grid of cells with pieces on it.

use std::num::NonZero;

use crate::grid::{Grid, Point, Size};

/// How many colours pieces may take: a domino and its six neighbours.
pub const PIECE_COLOURS: u8 = 7;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub title: String,
    /// For an inset, a word on how it is used, or what stands in for it when it is left out.
    pub note: String,
    pub cells: Grid<Cell>,
    /// The row and column that the user knows the top left cell by.
    pub origin: Point,
    /// A board of fixed squares, which makes no sense scaled down, rather than a free canvas.
    pub chequered: bool,
}

impl Board {
    pub fn canvas(title: impl Into<String>, cells: Grid<Cell>) -> Self {
        let (note, origin) = (String::new(), Point::default());
        Self { title: title.into(), note, cells, origin, chequered: false }
    }

    pub fn chequered(title: impl Into<String>, size: Size) -> Self {
        Self { chequered: true, ..Self::canvas(title, Grid::filled(size, Cell::default())) }
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// Draws `pieces`, so that two that touch differ in colour. Each gets the colour that it
    /// `prefers` where it can.
    pub fn lay<P: IntoIterator<Item = Point>>(
        &mut self,
        pieces: impl IntoIterator<Item = P>,
        prefers: impl Fn(usize) -> usize,
    ) {
        for (cells, piece) in pieces.into_iter().zip(1..) {
            cells.into_iter().for_each(|point| self.cells[point].piece = piece);
        }
        // Connected parts make a planar map, which the colours always suffice for.
        let mut parts = self.cells.parts(|cell| NonZero::new(cell.piece));
        parts.sort_by_key(|part| self.cells[part[0]].piece);
        self.colour_apart(&parts, &prefers);
    }

    /// Earlier parts keep their colour unless there is no other way, so a picture stays steady as
    /// pieces are added.
    fn colour_apart(&mut self, parts: &[Vec<Point>], prefers: &dyn Fn(usize) -> usize) -> bool {
        let Some((part, later)) = parts.split_first() else { return true };
        let first = prefers(self.cells[part[0]].piece as usize - 1);
        (first..first + usize::from(PIECE_COLOURS)).any(|colour| {
            let fill = Fill::Piece((colour % usize::from(PIECE_COLOURS)) as u8);
            let mut around = part.iter().flat_map(|point| point.neighbours());
            if around.any(|point| self.cells.get(point).is_some_and(|cell| cell.fill == fill)) {
                return false;
            }
            part.iter().for_each(|&point| self.cells[point].fill = fill);
            self.colour_apart(later, prefers) || {
                part.iter().for_each(|&point| self.cells[point].fill = Fill::Empty);
                false
            }
        })
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Point>, mark: Mark) {
        cells.into_iter().for_each(|point| self.cells[point].mark = mark);
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Cells of one piece share a number from 1, and are outlined together. Zero is no piece.
    pub piece: u32,
    pub fill: Fill,
    /// A printable ASCII character to write on the cell, or zero.
    pub glyph: u8,
    pub mark: Mark,
    pub stability: Stability,
}

impl Cell {
    /// Equal for cells with no edge between them: of one piece, or bare, or empty.
    pub fn region(self) -> (u32, bool) {
        (self.piece, self.fill == Fill::Empty)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fill {
    #[default]
    Empty,
    /// A cell that is still to be covered.
    Bare,
    /// One of [`PIECE_COLOURS`].
    Piece(u8),
    /// The colour that a letter stands for, from 0 for `a`.
    Letter(u8),
}

/// Later marks matter more, and win where cells are merged.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    #[default]
    None,
    /// Just laid.
    Newest,
    /// What the caption speaks of.
    Focus,
    /// What is wrong.
    Fault,
}

/// How a piece stands among the other solutions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Stability {
    #[default]
    Usual,
    /// In every solution.
    Shared,
    /// Not in the solution shown before.
    Changed,
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Point, Size};

    #[test]
    fn a_board_holds_any_number_of_pieces() {
        let size = Size::new(61, 62);
        let mut board = Board::chequered("", size);
        let left_halves = size.points().step_by(2);
        board.lay(left_halves.map(|left| [left, left + Point::new(0, 1)]), |_| 0);
        assert_eq!(board.cells[Point::new(60, 61)].piece, 1_891);
        assert_eq!(board.cells.parts(|cell| Some(cell.fill)).len(), 1_891);
    }
}
