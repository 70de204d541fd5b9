//! Rows of a name and some values, in columns.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};
use unicode_width::UnicodeWidthStr;

use crate::render::prose;
use crate::render::theme::Theme;
use crate::scene::Caption;

/// Columns of values are dropped from the right until the names have this much room.
const MIN_NAME_WIDTH: usize = 6;

pub fn draw(rows: &[Vec<Caption>], area: Rect, buffer: &mut Buffer, theme: Theme) {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width_of = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        2 + cells.map(|cell| cell.text.width()).max().unwrap_or(0)
    };
    let mut widths = Vec::from_iter((1..columns).map(width_of));
    let room = |widths: &[usize]| usize::from(area.width).saturating_sub(widths.iter().sum());
    while !widths.is_empty() && room(&widths) < MIN_NAME_WIDTH {
        widths.pop();
    }
    let name_width = room(&widths).min(width_of(0));
    let mut lines = Vec::new();
    for (name, values) in rows.iter().filter_map(|row| row.split_first()) {
        let text = prose::tail(&name.text, name_width);
        let gap = " ".repeat(name_width.saturating_sub(text.width()));
        let mut line = Line::from(Span::styled(text + &gap, theme.tone(name.tone)));
        for (value, &width) in values.iter().zip(&widths) {
            line.push_span(Span::styled(format!("{:>width$}", value.text), theme.tone(value.tone)));
        }
        lines.push(line);
    }
    Paragraph::new(lines).render(area, buffer);
}
