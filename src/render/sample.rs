//! Scaling a board down, so that no piece vanishes however thin it is.

use std::ops::Range;

use super::scale::{LEGIBLE_PITCH, Projection};
use crate::grid::{Grid, Point, Size};
use crate::scene::{Board, BoardStyle, Cell, Fill, Mark};

/// The part of a board that is in view, at the size that it is drawn.
pub struct Samples {
    pub cells: Grid<Cell>,
    pub projection: Projection,
    pub style: BoardStyle,
    /// The highest number on the whole board.
    pub highest: Option<u8>,
}

impl Samples {
    pub fn of(board: &Board, projection: Projection) -> Self {
        let cells = reduce(&board.cells, projection.corner, projection.window, projection.samples);
        Self { cells, projection, style: board.style, highest: board.highest_number() }
    }

    /// Whether labels are written. Over a large picture they would hide it.
    pub fn is_labelled(&self) -> bool {
        let Size { rows, columns } = self.cells.size();
        let pitch = self.projection.pitch;
        let is_plain = match self.style {
            BoardStyle::Canvas => rows * columns > if pitch < 4 { 64 } else { 200 },
            // Numbers of two digits would run together.
            BoardStyle::Pairs => {
                self.highest.is_none_or(|highest| highest > 9 && pitch <= LEGIBLE_PITCH)
            }
            BoardStyle::Squares | BoardStyle::Chart => false,
        };
        pitch >= LEGIBLE_PITCH && !is_plain && self.projection.samples == self.projection.window
    }

    /// Whether the cell at `point` and the one at `other` are of one piece.
    pub fn are_joined(&self, point: Point, other: Point) -> bool {
        self.cells
            .get(other)
            .is_some_and(|other| other.piece != 0 && other.piece == self.cells[point].piece)
    }
}

/// The cells of `window`, which starts at `corner`, reduced to `samples`.
///
/// A sample shows its commonest piece, unless it holds a thin piece, one that is the commonest in
/// no nearby sample. Several thin pieces alternate between samples. A fault always shows.
pub fn reduce(cells: &Grid<Cell>, corner: Point, window: Size, samples: Size) -> Grid<Cell> {
    if samples == window {
        return Grid::from_fn(window, |point| cells[corner + point]);
    }
    let span = |sample: usize, samples: usize, length: usize, start: usize| {
        start + sample * length / samples..start + (sample + 1) * length / samples
    };
    let mut shares = Vec::new();
    let mut blocks: Vec<Range<usize>> = Vec::new();
    for point in samples.points() {
        let start = shares.len();
        let columns = span(point.column, samples.columns, window.columns, corner.column);
        for row in span(point.row, samples.rows, window.rows, corner.row) {
            for run in cells.row(row)[columns.clone()]
                .chunk_by(|a, b| (a.piece, a.fill, a.mark) == (b.piece, b.fill, b.mark))
            {
                Share::add(&mut shares, start, run[0], run.len() as u32);
            }
        }
        blocks.push(start..shares.len());
    }

    let block = |point: Point| &shares[blocks[point.row * samples.columns + point.column].clone()];
    let commonest = Grid::from_fn(samples, |point| {
        block(point)
            .iter()
            .max_by_key(|share| share.cells)
            .map_or(Cell::default(), |share| share.cell)
    });
    Grid::from_fn(samples, |point| {
        // Look further within pieces, whose shared edges are ragged, than in empty space.
        let reach = if commonest[point].fill == Fill::Empty { 1 } else { 3 };
        let corner =
            Point::new(point.row.saturating_sub(reach), point.column.saturating_sub(reach));
        let is_seen_near = |cell: &Cell| {
            let near = Size::new(
                point.row + reach + 1 - corner.row,
                point.column + reach + 1 - corner.column,
            );
            near.points().any(|offset| {
                commonest
                    .get(corner + offset)
                    .is_some_and(|offset| offset.region() == cell.region())
            })
        };
        let cells = block(point).iter().map(|share| share.cell);
        let thin: Vec<Cell> =
            cells.clone().filter(|cell| cell.fill != Fill::Empty && !is_seen_near(cell)).collect();
        let turn = (point.row + point.column).checked_rem(thin.len()).map(|turn| thin[turn]);
        let shown = cells.clone().find(|cell| cell.mark == Mark::Fault).or(turn);
        shown.unwrap_or(commonest[point])
    })
}

/// One piece's part of a sample.
struct Share {
    /// The piece's majority fill and its highest mark.
    cell: Cell,
    cells: u32,
    /// The fill's lead in a running majority vote.
    lead: u32,
}

impl Share {
    fn add(shares: &mut Vec<Self>, start: usize, cell: Cell, count: u32) {
        let Some(share) =
            shares[start..].iter_mut().find(|share| share.cell.region() == cell.region())
        else {
            return shares.push(Self { cell, cells: count, lead: count });
        };
        share.cells += count;
        share.cell.mark = share.cell.mark.max(cell.mark);
        if share.cell.fill == cell.fill {
            share.lead += count;
        } else {
            if count > share.lead {
                share.cell.fill = cell.fill;
            }
            share.lead = share.lead.abs_diff(count);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Point, Size};
    use crate::scene::{Cell, Fill};

    fn reduced(piece_at: impl Fn(Point) -> u8) -> Grid<Cell> {
        let cell =
            |piece: u8| Cell { piece: piece.into(), fill: Fill::Piece(piece), ..Cell::default() };
        let cells = Grid::from_fn(Size::new(500, 500), |point| cell(piece_at(point)));
        reduce(&cells, Point::default(), cells.size(), Size::new(30, 30))
    }

    #[test]
    fn a_piece_one_cell_wide_is_seen_along_its_whole_length() {
        for column in [0, 123, 250, 499] {
            let samples =
                reduced(
                    |at| if at.column == column { 2 } else { 1 + 2 * u8::from(at.column > column) },
                );
            assert!(samples.rows().all(|row| row.iter().any(|cell| cell.piece == 2)));
        }
    }

    #[test]
    fn two_thin_pieces_side_by_side_are_both_seen() {
        let samples = reduced(|at| [1, 2, 3][at.column.saturating_sub(200).min(3) % 3]);
        for piece in 1..=3 {
            assert!(samples.cells().iter().any(|cell| cell.piece == piece));
        }
    }

    #[test]
    fn a_single_cell_is_seen() {
        let samples = reduced(|at| 1 + u8::from(at == Point::new(77, 333)));
        assert_eq!(samples.cells().iter().filter(|cell| cell.piece == 2).count(), 1);
    }
}
