//! A scene as lines of text, for a pipe or the terminal's scrollback.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::Modifier;

use super::ansi::Encoder;
use super::layout::least_size;
use super::scale::Viewport;
use super::scene_widget::SceneWidget;
use super::theme::Theme;
use crate::grid::Size;
use crate::scene::Scene;

/// Draws `scene` in about `room`, with no margins and its whole caption.
/// Without colour the text has no escape sequences at all.
pub fn text(scene: &Scene, theme: Theme, room: Size) -> String {
    let least = least_size(scene, theme);
    let area =
        Rect::new(0, 0, room.columns.max(least.columns) as u16, room.rows.max(least.rows) as u16);
    let picture = SceneWidget { scene, caption_lines: 0, theme, viewport: Viewport::default() };
    let mut buffer = Buffer::empty(area);
    if let Some(layout) = picture.layout(area) {
        picture.draw_boards(&layout, &mut buffer);
    }

    let is_used = |cell: &Cell| cell.symbol() != " " || cell.bg != Cell::EMPTY.bg;
    let rows: Vec<&[Cell]> = buffer.content.chunks(area.width.max(1).into()).collect();
    let margin = rows.iter().filter_map(|row| row.iter().position(is_used)).min().unwrap_or(0);
    let mut encoder = Encoder::new(theme.ascii);
    let mut write = |cells: &[Cell]| {
        for cell in cells {
            let mut cell = cell.clone();
            if !theme.has_colour() {
                cell.modifier = Modifier::empty();
            }
            encoder.cell(&cell);
        }
        encoder.reset();
        encoder.text.push('\n');
    };
    let last = rows.iter().rposition(|row| row.iter().any(is_used)).map_or(0, |last| last + 1);
    for row in rows[..last].iter().skip_while(|row| !row.iter().any(is_used)) {
        write(&row[margin..row.iter().rposition(is_used).map_or(margin, |last| last + 1)]);
    }
    for (line, style) in picture.caption(area.width) {
        let cell = |character| Cell::default().set_char(character).set_style(style).clone();
        write(&line.chars().map(cell).collect::<Vec<_>>());
    }
    encoder.text
}
