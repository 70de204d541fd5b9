//! Numbered cells joined in pairs: their numbers, or pips where there is room, and a divider.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::palette::Paint;
use super::prose;
use super::sample::Samples;
use super::scale::DrawStyle;
use super::theme::Theme;
use crate::grid::{Point, Size};
use crate::scene::{Cell, Fill, Label, Mark};

const MIN_PITCH_FOR_PIPS: usize = 8;

/// The positions of `number`'s pips on a 3×3 grid. `None` unless `highest` is known and at most 9.
pub fn pips(number: u8, highest: Option<u8>) -> Option<impl Iterator<Item = Point>> {
    /// An octal digit for each row.
    const PATTERNS: [u16; 10] = [0, 0o020, 0o104, 0o124, 0o505, 0o525, 0o555, 0o575, 0o757, 0o777];
    let pattern = *PATTERNS.get(..=usize::from(highest?))?.get(usize::from(number))?;
    Some(
        Size::new(3, 3)
            .points()
            .filter(move |pip| pattern >> (8 - 3 * pip.row - pip.column) & 1 == 1),
    )
}

/// Writes the number or pips of the cell at `point`, and its divider if the other half of its pair
/// is to the right or below.
pub fn write_on(buffer: &mut Buffer, at: Position, samples: &Samples, point: Point, theme: Theme) {
    let cell = samples.cells[point];
    let projection = samples.projection;
    let Label::Number(number) = cell.label else { return };
    let middle = projection.text_position(point);
    let pitch = projection.pitch;
    let paint = Paint::of(cell, samples.style, point);
    let ink = match (cell.piece, cell.mark) {
        (0, Mark::None | Mark::Dimmed) if projection.method == DrawStyle::Outline => Style::new(),
        (_, Mark::Fault) if !theme.has_colour() => Style::new().bold().reversed(),
        _ if cell.fill == Fill::Chosen && !theme.has_colour() => Style::new().bold().reversed(),
        (_, Mark::Dimmed) => theme.dim_on(paint),
        _ => theme.bold_on(paint),
    };
    let mut write = |position: Point, text: &str, style: Style| {
        prose::put_text(buffer, at, position, text, style)
    };

    match pips(number, samples.highest).filter(|_| cell.piece != 0 && pitch >= MIN_PITCH_FOR_PIPS) {
        Some(pips) => {
            for pip in pips {
                write(
                    middle + Point::new(pip.row, 2 * pip.column) - Point::new(1, 2),
                    "●",
                    ink.not_bold(),
                );
            }
        }
        None => {
            // An unpaired cell has no divider for its sign, so the sign follows the number.
            let is_alone =
                !point.neighbours().iter().any(|&other| samples.are_joined(point, other));
            let sign = theme.sign(cell).filter(|_| is_alone && !theme.has_colour());
            let indent = usize::from(number > 9 && pitch > 2);
            write(
                middle - Point::new(0, indent),
                &format!("{number}{}", sign.into_iter().collect::<String>()),
                ink,
            );
        }
    }

    let [up, _, right, down] = point.neighbours().map(|other| samples.are_joined(point, other));
    let faint = theme.on(paint).fg(theme.colour(paint.faint_ink()));
    let height = pitch.div_ceil(2);
    let reach = pitch.saturating_sub(4) / 2;
    let edges = match pitch {
        // With no gaps, the column after the number serves as both the right and bottom edge.
        2 => [Point::new(0, 1); 2],
        _ => [
            Point::new(0, (pitch + usize::from(projection.method == DrawStyle::Outline)) / 2),
            Point::new(height.div_ceil(2), 0),
        ],
    };
    for (edge, _) in edges.into_iter().zip(cell.is_cut_off).filter(|&(_, is_cut)| is_cut) {
        let fault = Paint::of(Cell { mark: Mark::Fault, ..cell }, samples.style, point);
        write(middle + edge, "×", theme.bold_on(fault));
    }
    if pitch == 2 {
        // There are no gaps, so a stroke after the number points to the other half.
        let stroke =
            [(up, "╵"), (right, "─"), (down, "╷")].into_iter().find(|&(is_joined, _)| is_joined);
        if let Some((_, stroke)) = stroke {
            write(middle + Point::new(0, 1), stroke, theme.on(paint));
        }
    } else if !theme.has_colour() {
        // Without colour, the piece's sign is written in place of the divider.
        let edge = if right {
            Point::new(0, pitch.div_ceil(2))
        } else {
            Point::new(height.div_ceil(2), 0)
        };
        let sign = theme.sign(cell).filter(|_| right || down);
        write(middle + edge, &sign.into_iter().collect::<String>(), ink.not_bold());
    } else if right {
        let top = point.row * height + usize::from(projection.method == DrawStyle::Outline);
        let rows = (height - 1).max(1);
        let column = middle.column + pitch.div_ceil(2);
        for row in top..top + rows {
            write(Point::new(row, column), "│", faint);
        }
    } else if down {
        let row = (point.row + 1) * height - usize::from(projection.method == DrawStyle::Blocks);
        write(Point::new(row, middle.column - reach), &"─".repeat(2 * reach + 1), faint);
    }
}
