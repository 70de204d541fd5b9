//! Drawing a board in coloured half blocks.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Position, Rect};
use ratatui::style::{Modifier, Style};

use super::prose;
use super::sample::Samples;
use super::scale::Projection;
use super::theme::{self, FAINT_RING, GROUND, Paint, RING, Theme};
use crate::grid::{Grid, Point, Size};
use crate::scene::{Cell, Fill, Mark, Stability};

pub fn draw(buffer: &mut Buffer, at: Position, samples: &Samples, theme: Theme) {
    let (size, pitch) = (samples.cells.size(), samples.view.pitch);
    let gap = usize::from(samples.view.method.separates(pitch));
    let pixels = Size::new(size.rows * pitch + gap, size.columns * pitch + gap);
    let pixels = Grid::from_fn(pixels, |pixel| paint_at(samples, pixel, theme));

    // Without colour, a small picture has the shade of its piece in the large one.
    let solid = |at: Point| {
        if pitch == 1 && !samples.chequered {
            theme::shade(samples.cells[Point::new(2 * at.row, at.column)])
        } else {
            '█'
        }
    };
    for point in samples.view.footprint().points() {
        let half =
            |row| pixels.get(Point::new(row, point.column)).flatten().map(|it| theme.colour(it));
        let (symbol, style) = match (half(2 * point.row), half(2 * point.row + 1)) {
            (None, None) => continue,
            (Some(_), Some(_)) if !theme.has_colour() => (solid(point), Style::new()),
            (Some(top), Some(bottom)) if top == bottom => (' ', Style::new().bg(top)),
            (Some(top), Some(bottom)) => ('▀', Style::new().fg(top).bg(bottom)),
            (Some(top), None) => ('▀', Style::new().fg(top)),
            (None, Some(bottom)) => ('▄', Style::new().fg(bottom)),
        };
        prose::put(buffer, at, point, symbol, style);
    }

    if pitch < 2 {
        return;
    }
    for point in size.points() {
        // The character nearest the middle that lies wholly within the cell.
        let row = (point.row * pitch + if pitch == 3 { 1 } else { pitch / 2 - 1 + gap }) / 2;
        let mut column = point.column * pitch + (pitch - 1 + gap) / 2;
        let Some(ground) = pixels[Point::new(2 * row, column)] else { continue };
        let cell = samples.cells[point];
        let emphasis = match theme.has_colour() {
            false => Modifier::REVERSED,
            // Among 16 colours, bold black is grey.
            true if theme.depth == theme::Depth::Ansi16 => Modifier::empty(),
            true if samples.chequered || cell.mark != Mark::None => Modifier::BOLD,
            true => Modifier::empty(),
        };
        let style = theme.on(ground).add_modifier(emphasis);
        for symbol in writing(samples, point) {
            prose::put(buffer, at, Point::new(row, column), symbol, style);
            column += 1;
        }
        // Among 16 colours the squares of an empty board have no shades.
        if cell == Cell::default() && samples.chequered && theme.depth == theme::Depth::Ansi16 {
            prose::put(buffer, at, Point::new(row, column), '·', theme.on(ground));
        }
    }
}

/// A cell's glyph, then the sign of its mark where the picture does not already say as much.
fn writing(samples: &Samples, point: Point) -> impl Iterator<Item = char> {
    let (cell, is_ringed) =
        (samples.cells[point], samples.view.method.separates(samples.view.pitch));
    let glyph = (cell.glyph != 0).then(|| char::from(cell.glyph));
    let needs_sign = match cell.mark {
        Mark::Newest => !is_ringed && samples.chequered,
        Mark::Focus => samples.chequered && (glyph.is_none() || !is_ringed),
        _ => true,
    };
    let sign = theme::sign(cell.mark).filter(|_| needs_sign);
    glyph.into_iter().chain(theme::badge(&samples.cells, point).or(sign))
}

/// A dark rim where `bounds` have room for one, so that pale pieces stand clear of a light screen.
pub fn draw_rim(buffer: &mut Buffer, board: Rect, bounds: Rect, view: Projection, theme: Theme) {
    let table = theme.colour(GROUND);
    let ends_mid_line =
        (view.samples.rows * view.pitch + usize::from(view.method.separates(view.pitch))) % 2 == 1;
    let rim = board.outer(Margin::new(1, 1)).intersection(bounds).intersection(buffer.area);
    for at in rim.positions().filter(|at| !ends_mid_line || at.y < board.bottom()) {
        match at.y {
            y if y < board.top() => buffer[at].set_char('▄').set_fg(table),
            y if y == board.bottom() => buffer[at].set_char('▀').set_fg(table),
            _ => buffer[at].set_bg(table),
        };
    }
}

/// `None` leaves the terminal's own background.
fn paint_at(samples: &Samples, pixel: Point, theme: Theme) -> Option<Paint> {
    let pitch = samples.view.pitch;
    let has_gaps = samples.view.method.separates(pitch);
    // A pixel in a gap lies between two cells, or four; any other lies in one.
    let between = |pixel: usize| {
        let on_gap = has_gaps && pixel.is_multiple_of(pitch);
        [(pixel / pitch).wrapping_sub(usize::from(on_gap)), pixel / pitch]
    };
    let ([above, below], [left, right]) = (between(pixel.row), between(pixel.column));
    let points = [(below, right), (below, left), (above, right), (above, left)];
    let cells =
        points.map(|(row, column)| samples.cells.get(Point::new(row, column)).unwrap_or_default());
    let (cell, is_gap) = (cells[0], above != below || left != right);

    let is_inside = cells.iter().all(|it| it.region() == cell.region());
    if !theme.has_colour() {
        return (is_inside && cell.fill != Fill::Empty).then_some(RING);
    }
    let is_ringed = |cell: &Cell| matches!(cell.mark, Mark::Newest | Mark::Focus);
    let is_edge_of = |is_in: &dyn Fn(&Cell) -> bool| {
        is_gap && cells.iter().any(is_in) && !(is_inside && cells.iter().all(is_in))
    };
    if is_edge_of(&is_ringed) {
        return Some(RING);
    }
    if is_edge_of(&|cell| cell.stability == Stability::Changed) {
        return Some(FAINT_RING);
    }
    if is_gap && (!is_inside || cell.fill == Fill::Empty) {
        return Some(GROUND);
    }
    // Between two colours of one piece the same one always wins, and never a fault's red.
    let cell =
        cells.into_iter().max_by_key(|it| (it.mark != Mark::Fault, it.glyph)).unwrap_or(cell);
    let square = if has_gaps {
        1
    } else {
        below + right + samples.view.corner.row + samples.view.corner.column
    };
    let paint = Paint::of(cell, samples.chequered.then_some(square));
    Some(if !has_gaps && !samples.chequered && is_ringed(&cell) && cell.piece != 0 {
        paint.lit()
    } else {
        paint
    })
}
