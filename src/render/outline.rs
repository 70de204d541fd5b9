//! Drawing a board with lines between its pieces, for terminals without colour or half blocks.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::{Modifier, Style};

use super::prose;
use super::sample::Samples;
use super::theme::{self, Paint, Theme};
use crate::grid::Point;
use crate::scene::{Cell, Fill, Mark};

/// Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right.
const JUNCTIONS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub fn draw(buffer: &mut Buffer, at: Position, samples: &Samples, theme: Theme) {
    let (width, height) = (samples.view.pitch, samples.view.pitch.div_ceil(2));
    let cell = |row: usize, column: usize| samples.cells.get(Point::new(row, column));
    // A board of squares has a frame; a canvas just ends.
    let region = |cell: Option<Cell>| {
        let cell = cell.or((!samples.chequered).then(Cell::default));
        cell.map(Cell::region)
    };
    for point in samples.view.footprint().points() {
        let (row, down) = (point.row / height, point.row % height);
        let (column, across) = (point.column / width, point.column % width);
        let above = row.wrapping_sub(usize::from(down == 0));
        let before = column.wrapping_sub(usize::from(across == 0));
        let [north_west, north_east, south_west, south_east] =
            [(above, before), (above, column), (row, before), (row, column)]
                .map(|(r, c)| region(cell(r, c)));
        let arms = [
            north_west != north_east,
            south_west != south_east,
            north_west != south_west,
            north_east != south_east,
        ];
        let arms = arms.into_iter().rev().fold(0, |arms, arm| 2 * arms + usize::from(arm));
        if arms != 0 {
            prose::put(buffer, at, point, JUNCTIONS[arms], Style::new());
        } else if let Some(here) = cell(row, column) {
            let from_middle = (down == height / 2).then(|| across.wrapping_sub(width / 2));
            // Between two cells, a mark shows only if both have it.
            let mark = cell(above, before).map_or(Mark::None, |other| other.mark.min(here.mark));
            let here = if down == 0 || across == 0 { Cell { mark, ..here } } else { here };
            let symbol = match height {
                1 => cramped_symbol(here, across == 1, theme),
                _ => symbol(
                    here,
                    theme::badge(&samples.cells, Point::new(row, column)),
                    from_middle,
                    samples.chequered,
                )
                .unwrap_or_else(|| ground(here, width, theme)),
            };
            prose::put(buffer, at, point, symbol, style(here, theme));
        }
    }
}

/// `from_middle` is the distance to the right of the cell's middle, on its middle line.
fn symbol(
    cell: Cell,
    badge: Option<char>,
    from_middle: Option<usize>,
    chequered: bool,
) -> Option<char> {
    let glyph = (cell.glyph != 0).then(|| char::from(cell.glyph));
    let dot = (cell == Cell::default() && chequered).then_some('·');
    let mut writing = glyph.into_iter().chain(badge.or(theme::sign(cell.mark))).chain(dot);
    writing.nth(from_middle?)
}

/// Without colour, a large blank piece would look like a hole.
fn ground(cell: Cell, width: usize, theme: Theme) -> char {
    match cell.fill {
        Fill::Bare => '·',
        Fill::Piece(_) if cell.glyph == 0 && width > 4 && !theme.has_colour() => '░',
        _ => ' ',
    }
}

/// With no room inside a cell, pieces are told apart by their shading.
fn cramped_symbol(cell: Cell, is_middle: bool, theme: Theme) -> char {
    match (cell.fill, theme::sign(cell.mark)) {
        (_, Some(sign)) if is_middle && (cell.mark != Mark::Newest || theme.has_colour()) => sign,
        (Fill::Empty, _) => ' ',
        (Fill::Bare, _) => '·',
        _ if theme.has_colour() => ' ',
        _ => theme::shade(cell),
    }
}

fn style(cell: Cell, theme: Theme) -> Style {
    let is_blank = cell.fill == Fill::Empty && cell.mark == Mark::None;
    match cell.mark {
        _ if theme.has_colour() && !is_blank => theme.on(Paint::of(cell, None)),
        Mark::Fault => Style::new().add_modifier(Modifier::REVERSED | Modifier::BOLD),
        Mark::Newest | Mark::Focus => Style::new().add_modifier(Modifier::BOLD),
        Mark::None => Style::new(),
    }
}
