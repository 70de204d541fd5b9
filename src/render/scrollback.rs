//! A scene as lines of text, for a pipe or the terminal's scrollback.

use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::text::{Line, StyledGrapheme};
use ratatui::widgets::Widget;

use super::ansi::Encoder;
use super::layout::{SceneLayout, SceneOptions};
use super::scene_widget::SceneWidget;
use super::theme::Theme;
use super::{legend, prose};
use crate::grid::Size;
use crate::scene::Scene;

/// Draws `scene` in about `room`, with no margins and its whole caption.
/// Without colour the text has no escape sequences at all.
pub fn text(scene: &Scene, theme: Theme, room: Size) -> String {
    let least = SceneLayout::min_size(scene, theme);
    // Printed text cannot be zoomed, so add enough lines to show two-digit numbers.
    let numbered = scene.boards.iter().filter(|board| board.highest_number() > Some(9));
    let rows = numbered.map(|board| 2 * board.size().rows + 8).fold(room.rows, usize::max);
    // A board's background extends one column to its left.
    let area = Rect::new(
        1,
        0,
        room.columns.saturating_sub(2).max(least.columns) as u16,
        rows.max(least.rows + 4) as u16,
    );
    let options = SceneOptions::plain(theme, 4, 0);
    let mut buffer = Buffer::empty(Rect { x: 0, width: area.width + 2, ..area });
    if let Some(layout) = SceneLayout::new(scene, &[], area, options) {
        let none = Rect::ZERO;
        let layout =
            &SceneLayout { heading_area: none, legend: none, caption_area: none, ..layout };
        SceneWidget { scene, layout, theme }.render(area, &mut buffer);
    }

    let is_used = |cell: &Cell| cell.symbol() != " " || cell.bg != Cell::EMPTY.bg;
    let rows: Vec<&[Cell]> = buffer.content.chunks(buffer.area.width.into()).collect();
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
    let cells_of = |line: Line<'_>| -> Vec<Cell> {
        let cell = |part: StyledGrapheme<'_>| {
            Cell::default().set_symbol(part.symbol).set_style(part.style).clone()
        };
        line.styled_graphemes(Style::new()).map(cell).collect()
    };
    let wrapped = |captions| {
        let lines = prose::lines(captions, area.width, theme).into_iter();
        lines.map(|(text, style)| Line::styled(text, style))
    };
    for line in wrapped(&scene.heading) {
        write(&cells_of(line));
    }
    let last = rows.iter().rposition(|row| row.iter().any(is_used)).map_or(0, |last| last + 1);
    for row in rows[..last].iter().skip_while(|row| !row.iter().any(is_used)) {
        write(&row[margin..row.iter().rposition(is_used).map_or(margin, |last| last + 1)]);
    }
    for line in legend::lines(scene, area.width, theme).into_iter().chain(wrapped(&scene.caption)) {
        write(&cells_of(line));
    }
    encoder.text
}
