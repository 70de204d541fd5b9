//! Rows of a name and some values, in columns.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Line;
use ratatui::widgets::{Row, Table, Widget};
use unicode_width::UnicodeWidthStr;

use crate::grid::Size;
use crate::render::layout::GAP;
use crate::render::theme::Theme;
use crate::scene::Caption;

fn column_widths(rows: &[Vec<Caption>]) -> Vec<usize> {
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let width = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column));
        cells.map(|cell| cell.text.width()).max().unwrap_or(0)
    };
    (0..columns).map(width).collect()
}

/// A table is shown whole or not at all.
pub fn min_size(rows: &[Vec<Caption>]) -> Size {
    let widths = column_widths(rows);
    let gaps = usize::from(GAP) * widths.len().saturating_sub(1);
    Size::new(rows.len(), widths.iter().sum::<usize>() + gaps)
}

pub fn draw(rows: &[Vec<Caption>], area: Rect, buffer: &mut Buffer, theme: Theme) {
    let cell = |(column, caption): (usize, &Caption)| {
        let line = Line::styled(caption.text.clone(), theme.tone(caption.tone));
        if column == 0 { line } else { line.right_aligned() }
    };
    let widths = column_widths(rows).into_iter().map(|width| Constraint::Length(width as u16));
    let rows = rows.iter().map(|row| Row::new(row.iter().enumerate().map(cell)));
    Table::new(rows, widths).column_spacing(GAP).render(area, buffer);
}
