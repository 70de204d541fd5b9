//! Rows of text, which may form a tree.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};

use crate::render::prose;
use crate::render::theme::Theme;
use crate::scene::{ListRow, Tone};

/// The most levels of indentation. In a deeper tree, the outermost levels are not drawn.
const MAX_LEVELS: usize = 8;

pub fn draw(rows: &[ListRow], area: Rect, buffer: &mut Buffer, theme: Theme) {
    let (width, height) = (usize::from(area.width), usize::from(area.height));
    let current = rows.iter().position(|row| row.is_current).unwrap_or(0);
    // Scrolling by half a page leaves most lines where they were, which saves bytes on a slow link.
    let top = (current + 1)
        .saturating_sub(height)
        .next_multiple_of(height.div_ceil(2).max(1))
        .min(current);
    let rows = &rows[top..rows.len().min(top + height)];

    let deepest = rows.iter().map(|row| row.depth).max().unwrap_or(0);
    let shallowest = rows.iter().map(|row| row.depth).min().unwrap_or(0);
    let space = if width < 36 { "" } else { " " };
    let root = shallowest.max(deepest.saturating_sub((width / 3).min(MAX_LEVELS)));
    let line = |row: &ListRow| {
        let style = if row.is_current && row.tone == Tone::Plain {
            theme.accent()
        } else {
            theme.tone(row.tone).not_bold()
        };
        let mut line = Line::from(vec![
            Span::styled(if row.is_current { "▸" } else { " " }, theme.accent()),
            Span::raw(space),
            Span::styled(format!("│{space}").repeat(row.depth.saturating_sub(root)), theme.quiet()),
            Span::styled(row.text.clone(), style),
        ]);
        let notes = row.notes_within(width.saturating_sub(line.width()));
        line.push_span(Span::styled(notes, theme.quiet()));
        prose::clipped(line, width)
    };
    Widget::render(List::new(rows.iter().map(line)), area, buffer);
}
