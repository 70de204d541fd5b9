//! Drawing a board with lines between its pieces, for terminals without colour or half blocks.

use ratatui::buffer::Buffer;
use ratatui::layout::Position;
use ratatui::style::Style;

use super::palette::Paint;
use super::sample::Samples;
use super::theme::{Theme, shade};
use super::{pairs, prose};
use crate::grid::Point;
use crate::scene::{BoardStyle, Cell, Fill, Label, Mark};

/// Indexed by the arms that meet: 1 up, 2 down, 4 left, 8 right.
const JUNCTIONS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

pub fn draw(buffer: &mut Buffer, at: Position, samples: &Samples, theme: Theme) {
    let width = samples.projection.pitch;
    let height = samples.projection.pitch.div_ceil(2);
    let cell = |row: usize, column: usize| samples.cells.get(Point::new(row, column));
    // A canvas counts as empty beyond its edge, so it gets no frame. Other styles do.
    let region = |cell: Option<Cell>| {
        let cell = cell.or((samples.style == BoardStyle::Canvas).then(Cell::default));
        cell.map(Cell::region)
    };
    for point in samples.projection.footprint().points() {
        let row = point.row / height;
        let down = point.row % height;
        let column = point.column / width;
        let across = point.column % width;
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
            // Between two cells, a mark shows only if both have it.
            let mark = cell(above, before).map_or(Mark::None, |other| other.mark.min(here.mark));
            let here = if down == 0 || across == 0 { Cell { mark, ..here } } else { here };
            prose::put(
                buffer,
                at,
                point,
                ground(here, samples, theme),
                style(here, samples.style, theme),
            );
        }
    }
    for point in samples.cells.size().points().filter(|_| samples.is_labelled()) {
        if samples.style == BoardStyle::Pairs {
            pairs::write_on(buffer, at, samples, point, theme);
            continue;
        }
        let cell = samples.cells[point];
        let is_empty_square = cell == Cell::default() && samples.style == BoardStyle::Squares;
        let mut text = cell.label.to_string();
        text.extend(theme.sign(cell).or(is_empty_square.then_some('·')));
        prose::put_text(
            buffer,
            at,
            samples.projection.text_position(point),
            &text,
            style(cell, samples.style, theme),
        );
    }
}

/// The character that fills a cell. Without colour, a blank piece would look like a hole.
fn ground(cell: Cell, samples: &Samples, theme: Theme) -> char {
    match (cell.fill, theme.sign(cell)) {
        _ if samples.style == BoardStyle::Pairs => ' ',
        (_, Some(sign)) if !samples.is_labelled() => sign,
        (Fill::Empty, _) => ' ',
        (Fill::Bare, _) if samples.style == BoardStyle::Squares => '▒',
        (Fill::Bare, _) => '·',
        _ if theme.has_colour() || cell.mark == Mark::Dimmed => ' ',
        _ if !samples.is_labelled() => shade(cell),
        _ if cell.label == Label::None => '░',
        _ => ' ',
    }
}

fn style(cell: Cell, board: BoardStyle, theme: Theme) -> Style {
    let is_blank = cell.piece == 0 && cell.mark <= Mark::Dimmed;
    match cell.mark {
        _ if theme.has_colour() && !is_blank => theme.on(Paint::of(cell, board, Point::default())),
        Mark::Fault => Style::new().reversed().bold(),
        Mark::Dimmed => Style::new().dim(),
        Mark::None => Style::new(),
        _ => Style::new().bold(),
    }
}
