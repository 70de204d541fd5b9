//! A grid of cells with pieces on it.

use std::num::NonZero;

use super::cell::{Cell, Fill, Label, Mark};
use crate::grid::{Grid, Point, Size};

/// How many colours pieces may take: enough for any map, with some to spare.
pub const PIECE_COLOURS: u8 = 7;
/// These two colours are both blue, so touching pieces must not have one each.
const ALIKE: [Fill; 2] = [Fill::Piece(1), Fill::Piece(4)];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub title: String,
    /// A few words after the title, in the quiet tone.
    pub note: String,
    pub cells: Grid<Cell>,
    pub style: BoardStyle,
    pub rulers: Rulers,
    /// A small picture that goes beside the title, such as the tile that covers this board.
    pub tile: Option<Box<Board>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BoardStyle {
    /// Squares that show even when they are empty.
    Squares,
    /// Numbered squares, whose pieces are two cells with a divider between them.
    Pairs,
    /// A picture, which may be scaled down.
    Canvas,
    /// A table of coloured values, with no gaps.
    Chart,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Rulers {
    None,
    /// Numbers, offset by the top left cell's position in the user's input.
    From(Point),
    /// One label for each row, also used for the columns. A label may be empty.
    Labelled(Vec<String>),
}

impl Board {
    pub fn new(style: BoardStyle, cells: Grid<Cell>) -> Self {
        Self {
            title: String::new(),
            note: Default::default(),
            cells,
            style,
            rulers: Rulers::None,
            tile: None,
        }
    }

    pub fn empty(style: BoardStyle, size: Size) -> Self {
        Self::new(style, Grid::filled(size, Cell::default()))
    }

    pub fn titled(self, title: impl Into<String>, note: impl Into<String>) -> Self {
        Self { title: title.into(), note: note.into(), ..self }
    }

    pub fn with_rulers(self) -> Self {
        Self { rulers: Rulers::From(Point::default()), ..self }
    }

    pub fn size(&self) -> Size {
        self.cells.size()
    }

    /// The highest number on a board of pairs, if its cells are numbered.
    pub fn highest_number(&self) -> Option<u8> {
        let number =
            |cell: &Cell| if let Label::Number(number) = cell.label { Some(number) } else { None };
        let cells = (self.style == BoardStyle::Pairs).then(|| self.cells.cells())?;
        cells.iter().filter_map(number).max()
    }

    /// Draws `pieces`, so that two that touch differ in colour. Each gets the colour that it
    /// prefers where it can.
    pub fn lay<P: IntoIterator<Item = Point>>(
        &mut self,
        pieces: impl IntoIterator<Item = P>,
        preferred_colour: impl Fn(usize) -> usize,
    ) {
        for (cells, piece) in pieces.into_iter().zip(1..) {
            for point in cells {
                self.cells[point].piece = piece;
            }
        }
        self.colour_pieces(&preferred_colour);
    }

    fn colour_pieces(&mut self, preferred_colour: &dyn Fn(usize) -> usize) {
        // Colour each connected part separately: they form a planar map, so the colours suffice.
        let mut parts = self.cells.parts(|cell| NonZero::new(cell.piece));
        parts.sort_by_cached_key(|part| self.cells[part[0]].piece);
        for &point in parts.iter().flatten() {
            self.cells[point].fill = Fill::Empty;
        }
        self.colour_apart(&parts, preferred_colour);
    }

    /// Colours `parts` by backtracking, and returns whether it succeeded. Earlier parts change
    /// colour only as a last resort, so a picture stays steady as pieces are added.
    fn colour_apart(
        &mut self,
        parts: &[Vec<Point>],
        preferred_colour: &dyn Fn(usize) -> usize,
    ) -> bool {
        let Some((part, later)) = parts.split_first() else { return true };
        let first = preferred_colour(self.cells[part[0]].piece as usize - 1);
        (first..first + usize::from(PIECE_COLOURS)).any(|colour| {
            let fill = Fill::Piece((colour % usize::from(PIECE_COLOURS)) as u8);
            let mut around = part.iter().flat_map(|point| point.neighbours());
            let clashes = |cell: Cell| {
                cell.fill == fill || ALIKE.contains(&cell.fill) && ALIKE.contains(&fill)
            };
            if around.any(|point| self.cells.get(point).is_some_and(clashes)) {
                return false;
            }
            for &point in part {
                self.cells[point].fill = fill;
            }
            self.colour_apart(later, preferred_colour) || {
                for &point in part {
                    self.cells[point].fill = Fill::Empty;
                }
                false
            }
        })
    }

    pub fn mark(&mut self, cells: impl IntoIterator<Item = Point>, mark: Mark) {
        for point in cells {
            self.cells[point].mark = mark;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Point, Size};

    #[test]
    fn a_board_holds_any_number_of_pieces() {
        let size = Size::new(61, 62);
        let mut board = Board::empty(BoardStyle::Squares, size);
        let left_halves = size.points().step_by(2);
        board.lay(left_halves.map(|left| [left, left + Point::new(0, 1)]), |_| 0);
        assert_eq!(board.cells[Point::new(60, 61)].piece, 1_891);
        assert_eq!(board.cells.parts(|cell| Some(cell.fill)).len(), 1_891);
    }
}
