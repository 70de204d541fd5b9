//! Rows of text, which may form a tree.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};
use unicode_width::UnicodeWidthStr;

use crate::render::prose;
use crate::render::theme::Theme;
use crate::scene::{ListRow, Tone};

pub fn draw(rows: &[ListRow], area: Rect, buffer: &mut Buffer, theme: Theme) {
    let height = usize::from(area.height);
    let is_narrow = area.width < 36;
    let current = rows.iter().position(|row| row.is_current).unwrap_or(0);
    // Scrolling by half a page leaves most lines where they were, which a slow link is glad of.
    let top = (current + 1)
        .saturating_sub(height)
        .next_multiple_of(height.div_ceil(2).max(1))
        .min(current);
    let rows = &rows[top..rows.len().min(top + height)];

    let deepest = rows.iter().map(|row| row.depth).max().unwrap_or(0);
    let levels = usize::from(area.width) / 8;
    let root =
        rows.iter().map(|row| row.depth).min().unwrap_or(0).max(deepest.saturating_sub(levels));
    let guide = if is_narrow { "│" } else { "│ " };
    let line = |row: &ListRow| {
        let style = if row.is_current && row.tone == Tone::Plain {
            theme.accent()
        } else {
            theme.tone(row.tone).not_bold()
        };
        let text = row.short_text.as_ref().filter(|_| is_narrow).unwrap_or(&row.text);
        let mut line = Line::from(vec![
            Span::styled(if row.is_current { "▸" } else { " " }, theme.accent()),
            Span::raw(if is_narrow { "" } else { " " }),
            Span::styled(guide.repeat(row.depth.saturating_sub(root)), theme.quiet()),
            Span::styled(text.clone(), style),
        ]);
        // A scrap of a note says nothing.
        if line.width() + row.note.width().min(10) < area.width.into() {
            line.push_span(Span::styled(
                format!("{}{}", if is_narrow { " " } else { "  " }, row.note),
                theme.quiet(),
            ));
        }
        line
    };
    Widget::render(
        List::new(rows.iter().map(|row| prose::clipped(line(row), area.width.into()))),
        area,
        buffer,
    );
}
