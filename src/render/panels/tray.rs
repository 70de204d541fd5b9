//! Every pair of numbers, each with a count: drawn one by one, or else as a table of the counts.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use crate::grid::{Point, Size};
use crate::render::palette::Paint;
use crate::render::prose;
use crate::render::theme::Theme;
use crate::scene::{BoardStyle, Fill, Mark, TrayItem};

/// `1|5 ×3` and a space.
const ITEM_WIDTH: usize = 7;
/// A larger set, drawn one by one, would take the board's room.
const MAX_ROWS_IN_FULL: usize = 7;

pub fn min_size(rows: &[Vec<TrayItem>], is_roomy: bool) -> Size {
    size(rows, is_roomy && rows.len() <= MAX_ROWS_IN_FULL)
}

fn size(rows: &[Vec<TrayItem>], is_full: bool) -> Size {
    if is_full {
        Size::new(rows.len(), ITEM_WIDTH * rows.len())
    } else {
        Size::new(rows.len() + 1, 2 * rows.len() + 2)
    }
}

pub fn draw(rows: &[Vec<TrayItem>], area: Rect, buffer: &mut Buffer, theme: Theme) {
    let room = prose::size_of(area);
    let is_full = room.columns >= size(rows, true).columns;
    let pitch = (room.rows / rows.len()).clamp(1, 2);
    let width = (room.columns / rows.len()).min(ITEM_WIDTH + 1);
    let mut lines = Vec::new();
    for (high, row) in rows.iter().enumerate() {
        if is_full {
            lines.extend((1..pitch).map(|_| Line::default()));
            lines.push(
                row.iter()
                    .enumerate()
                    .flat_map(|(low, item)| full(item, [low, high], width, theme))
                    .collect(),
            );
        } else {
            let counts = row.iter().map(|item| compact(item, theme));
            lines.push(
                [Span::styled(format!("{high} "), theme.quiet())]
                    .into_iter()
                    .chain(counts)
                    .collect(),
            );
        }
    }
    if !is_full {
        lines.push(Line::styled(
            format!("  {}", String::from_iter((0..rows.len()).map(|low| format!("{low:<2}")))),
            theme.quiet(),
        ));
    }
    Paragraph::new(lines).render(area, buffer);
}

fn style(item: &TrayItem, theme: Theme) -> Style {
    match item.look.fill {
        Fill::Empty => theme.quiet(),
        _ if theme.has_colour() => {
            theme.bold_on(Paint::of(item.look, BoardStyle::Pairs, Point::default()))
        }
        _ if item.look.mark == Mark::None => Style::new().bold(),
        _ => Style::new().bold().reversed(),
    }
}

fn full(
    item: &TrayItem,
    [low, high]: [usize; 2],
    width: usize,
    theme: Theme,
) -> [Span<'static>; 2] {
    let count =
        if item.look.fill == Fill::Empty { String::new() } else { format!(" ×{}", item.count) };
    [
        Span::styled(format!("{low}|{high}"), style(item, theme)),
        Span::styled(format!("{count:0$}", width - 3), theme.quiet()),
    ]
}

fn compact(item: &TrayItem, theme: Theme) -> Span<'static> {
    let text = match item.count {
        _ if item.look.fill == Fill::Empty => "· ".to_owned(),
        count @ ..10 => format!("{count} "),
        _ => "+ ".to_owned(),
    };
    Span::styled(text, style(item, theme).not_bold())
}
