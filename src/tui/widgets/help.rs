//! The keys, in groups.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Padding, Paragraph, Widget};

use crate::render::Theme;
use crate::tui::keys::{GROUPS, Group};

const KEY_WIDTH: usize = 14;
const COLUMN_WIDTH: u16 = 38;

pub struct HelpPage {
    pub scroll: usize,
    pub theme: Theme,
}

/// The groups, in two columns if `area` is wide enough.
fn columns(area: Rect) -> Vec<&'static [Group]> {
    if area.width >= 2 * COLUMN_WIDTH + 4 { vec![&GROUPS[..2], &GROUPS[2..]] } else { vec![GROUPS] }
}

/// With the border.
fn height(area: Rect) -> usize {
    let lines =
        |groups: &[Group]| groups.iter().map(|group| group.bindings.len() + 2).sum::<usize>();
    columns(area).into_iter().map(lines).max().unwrap_or(0) + 1
}

/// How far the help can be scrolled.
pub fn hidden_lines(area: Rect) -> usize {
    height(area).saturating_sub(area.height.into())
}

impl Widget for HelpPage {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let (Self { scroll, theme }, columns, hidden) = (self, columns(area), hidden_lines(area));
        let width = COLUMN_WIDTH * columns.len() as u16 + 4;
        let page =
            area.centered(Constraint::Length(width), Constraint::Length(height(area) as u16));
        let footer = if hidden > 0 {
            " j/k for more "
        } else {
            " Click a case, tab or step; the wheel moves "
        };
        let block = theme.panel("Help: keys").padding(Padding::left(1)).title_bottom(footer);
        let areas = Layout::horizontal(columns.iter().map(|_| Constraint::Fill(1)))
            .split(block.inner(page));
        // On a screen that it nearly fills, scraps of the picture around it would only distract.
        Clear.render(
            if page.width == area.width {
                area
            } else {
                page.outer(Margin::new(1, 0)).intersection(area)
            },
            buffer,
        );
        block.render(page, buffer);
        for (groups, &area) in columns.into_iter().zip(areas.iter()) {
            let lines = groups.iter().flat_map(|group| {
                let bindings = group.bindings.iter().map(|binding| {
                    let keys = format!("{:KEY_WIDTH$}", binding.label(theme.ascii));
                    Line::from(vec![Span::styled(keys, theme.accent()), binding.help.into()])
                });
                [group.name.bold().into()].into_iter().chain(bindings).chain([Line::default()])
            });
            Paragraph::new(Vec::from_iter(lines.skip(scroll.min(hidden)))).render(area, buffer);
        }
    }
}
