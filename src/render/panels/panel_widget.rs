//! Any panel, with its title and perhaps a border.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Block, Padding, Widget};

use super::{list, sheet, table, tray};
use crate::grid::Size;
use crate::render::theme::Theme;
use crate::scene::{Importance, Panel, PanelContent};

pub struct PanelWidget<'a> {
    pub panel: &'a Panel,
    pub has_border: bool,
    pub theme: Theme,
}

impl PanelWidget<'_> {
    /// The least that is worth drawing, with the title.
    pub fn min_size(&self) -> Size {
        let inner = match (&self.panel.content, self.has_border) {
            (PanelContent::Tray(rows), has_border) => tray::min_size(rows, has_border),
            (PanelContent::Table(rows), _) => Size::new(rows.len().min(6), 36),
            (PanelContent::Sheet(sheet), true) if sheet.boards.len() == sheet.group => {
                Size::new(6, 36)
            }
            (_, true) => Size::new(8, 36),
            (PanelContent::Sheet(sheet), false) => Size::new(sheet::min_lines(sheet), 16),
            (_, false) => Size::new(4, 16),
        };
        if self.has_border {
            Size::new(inner.rows + 2, inner.columns + 4)
        } else {
            Size::new(inner.rows + 1, inner.columns)
        }
    }

    /// How it shares a column or a row with other panels.
    pub fn constraint(&self, is_in_column: bool) -> Constraint {
        match &self.panel.content {
            PanelContent::Tray(rows) if is_in_column => Constraint::Max(2 * rows.len() as u16 + 3),
            PanelContent::Tray(_) => Constraint::Length(self.min_size().columns as u16),
            PanelContent::Table(rows) if is_in_column => Constraint::Max(rows.len() as u16 + 2),
            PanelContent::Sheet(sheet) if is_in_column && sheet.boards.len() == sheet.group => {
                Constraint::Min(self.min_size().rows as u16)
            }
            _ if self.panel.importance == Importance::Extra => Constraint::Fill(1),
            _ => Constraint::Fill(2),
        }
    }
}

impl Widget for PanelWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { panel, has_border, theme } = self;
        let long_title = format!("{}, {}", panel.title, panel.subtitle);
        let fits = long_title.len() + 4 * usize::from(has_border) <= area.width.into();
        let title = if fits && !panel.subtitle.is_empty() { &long_title } else { &panel.title };
        let block = if has_border {
            theme.panel(title).padding(Padding::horizontal(1))
        } else {
            Block::new().title(Span::styled(title, theme.quiet()))
        };
        let inner = block.inner(area);
        block.render(area, buffer);
        match &panel.content {
            PanelContent::Tray(rows) => tray::draw(rows, inner, buffer, theme),
            PanelContent::Sheet(sheet) => sheet::draw(sheet, inner, buffer, theme),
            PanelContent::List(rows) => list::draw(rows, inner, buffer, theme),
            PanelContent::Table(rows) => table::draw(rows, inner, buffer, theme),
        }
    }
}
