//! The numbers along a board's top and left edges.

use std::ops::Range;

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::prose;
use super::scale::{DrawStyle, Projection};
use crate::grid::{Point, Size};
use crate::scene::{Board, Rulers};

/// The lines above a board and the columns to its left that its rulers take.
pub fn margin(board: &Board) -> Size {
    match &board.rulers {
        Rulers::None => Size::new(0, 0),
        Rulers::From(origin) => {
            Size::new(1, (origin.row + board.size().rows).to_string().len() + 1)
        }
        Rulers::Labelled(labels) => {
            Size::new(1, labels.iter().map(String::len).max().unwrap_or(0) + 1)
        }
    }
}

/// Draws the rulers above and to the left of `at`, the board's top left character.
pub fn draw(
    buffer: &mut Buffer,
    at: Position,
    board: &Board,
    projection: Projection,
    style: Style,
) {
    let Projection { corner, window, samples, .. } = projection;
    let position = |cell: Point| {
        let row = (cell.row - corner.row) * samples.rows / window.rows;
        projection.text_position(Point::new(
            row,
            (cell.column - corner.column) * samples.columns / window.columns,
        ))
    };
    let footprint = projection.footprint();
    let margin = margin(board);
    let origin = if let Rulers::From(origin) = board.rulers { origin } else { Point::default() };
    let outer = Position::new(at.x - margin.columns as u16, at.y - margin.rows as u16);

    let mut free = 0;
    let spacing = if footprint.rows >= window.rows { 1 } else { 2 };
    for (row, text) in
        labels(board, corner.row..corner.row + window.rows, origin.row, footprint.rows / spacing)
    {
        let line = position(Point::new(row, corner.column)).row;
        // At pitch 3 a row is 1.5 lines high, so only every other row starts on a line.
        let is_aligned = projection.pitch != 3
            || projection.method == DrawStyle::Outline
            || (row - corner.row).is_multiple_of(2);
        if line >= free && is_aligned {
            let text = format!("{text:>0$}", margin.columns - 1);
            prose::put_text(buffer, outer, Point::new(line + 1, 0), &text, style);
            free = line + 1;
        }
    }
    free = 0;
    let widest = (origin.column + corner.column + window.columns).to_string().len() + 1;
    for (column, text) in labels(
        board,
        corner.column..corner.column + window.columns,
        origin.column,
        footprint.columns / widest,
    ) {
        let start =
            position(Point::new(corner.row, column)).column.saturating_sub((text.len() - 1) / 2);
        if start >= free && start + text.len() <= footprint.columns {
            prose::put_text(buffer, outer, Point::new(0, margin.columns + start), &text, style);
            free = start + text.len() + 1;
        }
    }
}

/// The labels for the rows or columns in `lines`, with their indices. Numeric rulers get about
/// `most`, at round numbers.
pub fn labels(
    board: &Board,
    lines: Range<usize>,
    origin: usize,
    most: usize,
) -> Vec<(usize, String)> {
    let round_steps = (0..8).flat_map(|power| [1, 2, 5].map(|digit| digit * 10_usize.pow(power)));
    let step = round_steps.into_iter().find(|step| lines.len() / step <= most).unwrap_or(1);
    let label = |line: usize| match &board.rulers {
        Rulers::None => None,
        Rulers::From(_) => {
            (origin + line + 1).is_multiple_of(step).then(|| (origin + line + 1).to_string())
        }
        Rulers::Labelled(labels) => labels.get(line).filter(|label| !label.is_empty()).cloned(),
    };
    lines.filter_map(|line| Some((line, label(line)?))).collect()
}
