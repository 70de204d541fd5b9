//! A grid of cells with pieces on it.

use crate::grid::{Grid, Point, Size, bits};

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

    /// Draws `pieces` on a board of up to 8×8, so that two that touch differ in colour.
    /// Each gets the colour that it `prefers` where it can.
    pub fn lay(&mut self, pieces: &[u64], prefers: impl Fn(usize) -> usize) {
        // Connected parts make a planar map, which the colours always suffice for.
        let parts: Vec<(usize, u64)> = (pieces.iter().enumerate())
            .flat_map(|(piece, &cells)| bits::parts(cells).map(move |part| (piece, part)))
            .collect();
        let mut colours = Vec::new();
        colour_apart(&parts, &prefers, &mut colours);
        for (&(piece, cells), colour) in parts.iter().zip(colours) {
            for point in bits::points(cells) {
                self.cells[point].piece = piece as u8 + 1;
                self.cells[point].fill = Fill::Piece(colour);
            }
        }
    }

    /// Marks `cells` of a board of up to 8×8.
    pub fn mark(&mut self, cells: u64, mark: Mark) {
        bits::points(cells).for_each(|point| self.cells[point].mark = mark);
    }
}

/// Extends `colours` to all `parts`. Earlier parts keep their colour unless there is no other way,
/// so a picture stays steady as pieces are added.
fn colour_apart(
    parts: &[(usize, u64)],
    prefers: &dyn Fn(usize) -> usize,
    colours: &mut Vec<u8>,
) -> bool {
    let Some(&(piece, cells)) = parts.get(colours.len()) else { return true };
    (0..usize::from(PIECE_COLOURS)).any(|offset| {
        let colour = ((prefers(piece) + offset) % usize::from(PIECE_COLOURS)) as u8;
        let touches = |other: u64| bits::grown(cells) & other != 0;
        if parts.iter().zip(&*colours).any(|(part, &taken)| taken == colour && touches(part.1)) {
            return false;
        }
        colours.push(colour);
        let finished = colour_apart(parts, prefers, colours);
        if !finished {
            colours.pop();
        }
        finished
    })
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Cell {
    /// Cells of one piece share a number from 1, and are outlined together. Zero is no piece.
    pub piece: u8,
    pub fill: Fill,
    /// A printable ASCII character to write on the cell, or zero.
    pub glyph: u8,
    pub mark: Mark,
    pub stability: Stability,
}

impl Cell {
    /// Equal for cells with no edge between them: of one piece, or bare, or empty.
    pub fn region(self) -> (u8, bool) {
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
