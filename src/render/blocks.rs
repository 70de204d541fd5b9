//! Drawing a board in half blocks, each a square pixel.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::depth::Depth;
use super::palette::{GROUND, Paint};
use super::sample::Samples;
use super::scale::LEGIBLE_PITCH;
use super::theme::{Theme, shade};
use super::{pairs, prose};
use crate::grid::Point;
use crate::scene::{BoardStyle, Cell, Fill, Label, Mark};

pub fn draw(buffer: &mut Buffer, at: Position, samples: &Samples, theme: Theme) {
    let size = samples.cells.size();
    let pitch = samples.projection.pitch;
    let has_gaps = has_gaps(samples, theme);
    let fills =
        samples.cells.cells().iter().map(|cell| cell.fill).filter(|&fill| fill != Fill::Empty);
    let is_one_piece = fills.clone().zip(fills.skip(1)).all(|(one, next)| one == next);
    let sample_at =
        |pixel: Point| samples.cells.get(Point::new(pixel.row / pitch, pixel.column / pitch));
    for point in samples.projection.footprint().points() {
        let pixels = [2 * point.row, 2 * point.row + 1].map(|row| Point::new(row, point.column));
        let paints = pixels
            .map(|pixel| sample_at(pixel).map_or(GROUND, |_| paint_at(samples, pixel, has_gaps)));
        let cells = pixels.map(|pixel| sample_at(pixel).unwrap_or_default());
        let [top, bottom] = paints.map(|paint| theme.colour(paint));
        // If one character must represent both pixels, use the higher mark or the non-empty cell.
        let half = usize::from(cells[1].mark > cells[0].mark || cells[0].fill == Fill::Empty);
        let is_chart = samples.style == BoardStyle::Chart;
        let is_cover = samples.style == BoardStyle::Pairs && cells[half].piece != 0;
        let (symbol, style) = if !theme.has_colour() && is_cover && pitch == 1 {
            (pair_stroke(samples, pixels, cells[half], theme), Style::new())
        } else if !theme.has_colour() {
            let is_solid =
                [0, 1].map(|half| cells[half].fill != Fill::Empty && paints[half] != GROUND);
            (uncoloured(cells[half], is_solid, is_one_piece, samples, theme), Style::new())
        } else if theme.ascii {
            (theme.sign(cells[half]).filter(|_| is_chart).unwrap_or(' '), theme.on(paints[half]))
        } else if top == bottom {
            (' ', Style::new().bg(top))
        } else {
            ('▀', Style::new().fg(top).bg(bottom))
        };
        prose::put(buffer, at, point, symbol, style);
    }
    if samples.is_labelled() {
        // With gaps at pitch 3, a label fills its cell, so dimmed cells get none.
        let is_crowded = has_gaps && pitch == 3;
        for point in size.points() {
            if !is_crowded || samples.cells[point].mark != Mark::Dimmed {
                write_on(buffer, at, samples, point, theme);
            }
        }
    }
}

/// The character for two stacked cells of a `Pairs` board without colour or gaps: the sign of
/// `cell` if it needs one, or else a stroke that shows which of `cells` are in vertical pairs.
fn pair_stroke(samples: &Samples, cells: [Point; 2], cell: Cell, theme: Theme) -> char {
    let is_down = |point: Point| {
        let [up, _, _, down] = point.neighbours();
        samples.cells.size().contains(point)
            && (samples.are_joined(point, up) || samples.are_joined(point, down))
    };
    let sign = theme.sign(cell).filter(|_| cell.fill != Fill::Fixed || cell.mark != Mark::None);
    sign.unwrap_or(match cells.map(is_down) {
        [true, true] => '│',
        [true, false] => '┴',
        [false, true] => '┬',
        [false, false] => '=',
    })
}

/// The character for `cell` without colour. `is_solid` is for the top and bottom half.
fn uncoloured(
    cell: Cell,
    is_solid: [bool; 2],
    is_one_piece: bool,
    samples: &Samples,
    theme: Theme,
) -> char {
    let is_chart = samples.style == BoardStyle::Chart;
    match (is_solid, theme.sign(cell)) {
        (_, Some(sign)) if is_chart || cell.mark != Mark::None => sign,
        _ if is_chart => shade(cell),
        _ if samples.is_labelled()
            && (samples.style == BoardStyle::Squares || cell.label != Label::None) =>
        {
            ' '
        }
        ([false, false], _) => ' ',
        _ if cell.fill == Fill::Bare && samples.style != BoardStyle::Squares => '·',
        (_, Some(sign)) if samples.highest.is_some() && cell.fill != Fill::Fixed => sign,
        _ if cell.mark == Mark::Dimmed => '·',
        ([true, false], _) => '▀',
        ([false, true], _) => '▄',
        _ if cell.fill == Fill::Bare || is_one_piece || samples.style == BoardStyle::Pairs => '█',
        _ => shade(cell),
    }
}

/// Whether to leave gaps between pieces. The less colour can tell pieces apart, the smaller the
/// pitch at which gaps start.
fn has_gaps(samples: &Samples, theme: Theme) -> bool {
    let cells = samples.cells.cells();
    let least = match samples.style {
        BoardStyle::Pairs if !samples.is_labelled() => 2 + usize::from(theme.has_colour()),
        BoardStyle::Squares if cells.iter().any(|cell| cell.mark == Mark::Dimmed) => 3,
        // A label is a line high, and would fill the gap.
        BoardStyle::Squares if cells.iter().all(|cell| cell.label == Label::None) => 3,
        _ => 4,
    };
    samples.projection.pitch >= least
}

/// The colour of one pixel. With gaps, the last row and column of a cell's pixels are the gap.
fn paint_at(samples: &Samples, pixel: Point, has_gaps: bool) -> Paint {
    let pitch = samples.projection.pitch;
    let point = Point::new(pixel.row / pitch, pixel.column / pitch);
    let step = Point::new(
        usize::from(pixel.row % pitch == pitch - 1),
        usize::from(pixel.column % pitch == pitch - 1),
    );
    let cell = samples.cells[point];
    let beyond = [Point::new(step.row, 0), Point::new(0, step.column), step]
        .map(|step| samples.cells.get(point + step));
    // Squares are chequered only where that helps to count them.
    let square =
        if has_gaps || pitch == 1 { Point::default() } else { point + samples.projection.corner };
    let paint = Paint::of(cell, samples.style, square);
    if has_gaps && step != Point::default() {
        let is_one_area = cell.piece != 0 || samples.style == BoardStyle::Canvas;
        let is_inside =
            beyond.iter().all(|other| other.is_some_and(|other| other.region() == cell.region()));
        // Between two fills of one area the gap is dimmed, so that neither cell looks larger.
        let others = || beyond.into_iter().flatten();
        return if !is_one_area || !is_inside || others().any(|other| other.mark != cell.mark) {
            GROUND
        } else if others().any(|other| other.fill != cell.fill) {
            paint.dimmed()
        } else {
            paint
        };
    }
    if let (Fill::Bare, Mark::None, Label::Number(number)) = (cell.fill, cell.mark, cell.label)
        && let Some(highest) = samples.highest.filter(|_| !samples.is_labelled())
    {
        return Paint::of_number(number, highest);
    }
    if !has_gaps && !samples.is_labelled() && samples.style == BoardStyle::Pairs {
        return paint.shaded(pair_shade(samples, point));
    }
    // Touching pieces may have the same letter colour, so dim the edge between them.
    let meets_another = cell.piece != 0
        && beyond.iter().flatten().any(|other| other.piece != 0 && other.piece != cell.piece);
    if matches!(cell.fill, Fill::Letter(_)) && meets_another { paint.dimmed() } else { paint }
}

/// The shade, from 0 to 3, for a pair drawn without gaps. If it touches another pair of its colour,
/// the shade depends on its orientation and the parity of its position, so that they differ.
fn pair_shade(samples: &Samples, point: Point) -> u8 {
    let cell = samples.cells[point];
    let is_alike = |other: Cell| {
        let has_same_colour = other.fill == cell.fill || cell.mark == Mark::Dimmed;
        other.piece != cell.piece && other.mark == cell.mark && has_same_colour
    };
    let other_half = point.neighbours().into_iter().find(|&other| samples.are_joined(point, other));
    let Some(other_half) = other_half else { return 0 };
    let around = [point, other_half].into_iter().flat_map(Point::neighbours);
    if !around.filter_map(|other| samples.cells.get(other)).any(is_alike) {
        return 0;
    }
    let Point { row, column } = point.min(other_half) + samples.projection.corner;
    let is_down = point.column == other_half.column;
    let place = if is_down { row / 2 + column } else { row + column / 2 };
    u8::from(is_down) + 2 * (place % 2) as u8
}

/// Writes the label of the cell at `point`, and the sign of its mark.
fn write_on(buffer: &mut Buffer, at: Position, samples: &Samples, point: Point, theme: Theme) {
    let cell = samples.cells[point];
    let mut position = samples.projection.text_position(point);
    let paint = Paint::of(cell, samples.style, point + samples.projection.corner);
    if samples.style == BoardStyle::Pairs {
        return pairs::write_on(buffer, at, samples, point, theme);
    }
    let mut text = cell.label.to_string();
    // In colour, omit a fault's sign if the cell has a label, which is already bright and bold, or
    // if the cell above it or to its left is a fault too.
    let [up, left, ..] = point.neighbours().map(|other| samples.cells.get(other));
    let follows_a_fault = [up, left].into_iter().flatten().any(|other| other.mark == Mark::Fault);
    let is_clear = cell.mark == Mark::Fault
        && (cell.label != Label::None || follows_a_fault)
        && theme.has_colour();
    text.extend(theme.sign(cell).filter(|_| !is_clear || samples.style == BoardStyle::Chart));
    // A large cell of a chart is three columns wide, and a small one two.
    let is_large = samples.projection.pitch > LEGIBLE_PITCH;
    match samples.style {
        BoardStyle::Chart if cell.label == Label::Cursor && is_large => {
            position.column -= 1;
            text = "[ ]".to_owned();
        }
        BoardStyle::Chart if cell.label == Label::Cursor => text = cell.label.to_string(),
        BoardStyle::Chart if !is_large => text = text.repeat(2),
        BoardStyle::Squares
            if cell.fill == Fill::Empty && text.is_empty() && theme.depth <= Depth::Ansi16 =>
        {
            text.push('·')
        }
        // Without colour, copies are lettered as in the contest's output.
        BoardStyle::Squares if !theme.has_colour() => {
            let letter = if cell.piece == 0 {
                '▒'
            } else {
                char::from(b'a' + ((cell.piece - 1) % 26) as u8)
            };
            let name = cell.label.to_string().chars().next().unwrap_or(letter);
            let sign = theme.sign(cell);
            text = String::from_iter([
                sign.filter(|_| cell.piece == 0).unwrap_or(name),
                sign.unwrap_or(name),
            ]);
        }
        _ => {}
    }
    let style = match cell.mark {
        Mark::Fault if !theme.has_colour() => Style::new().bold().reversed(),
        Mark::Dimmed => theme.dim_on(paint),
        Mark::None => theme.on(paint),
        _ => theme.bold_on(paint),
    };
    prose::put_text(buffer, at, position, &text, style);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Size};
    use crate::render::scale::{DrawStyle, Projection};
    use crate::scene::Board;

    #[test]
    fn a_colour_is_dimmed_only_where_two_pieces_meet() {
        let size = Size::new(1, 3);
        let cell = |piece| Cell { piece, ..Cell::filled(Fill::Letter(0)) };
        let board =
            Board::new(BoardStyle::Canvas, Grid::from_fn(size, |at| cell(at.column as u32)));
        let samples =
            Samples::of(&board, Projection::whole(size, size, DrawStyle::Blocks, 1).unwrap());
        let own = Paint::of(cell(0), BoardStyle::Canvas, Point::default());
        let paints = [0, 1, 2].map(|column| paint_at(&samples, Point::new(0, column), false));
        assert_eq!(paints, [own, own.dimmed(), own]);
    }
}
