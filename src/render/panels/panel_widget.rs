//! Any panel, with its title and perhaps a border.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Block, Padding, Widget};

use super::{list, sheet, tray};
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
    pub fn least_size(&self) -> Size {
        let inner = match (&self.panel.content, self.has_border) {
            (PanelContent::Tray(rows), has_border) => tray::least_size(rows, has_border),
            (_, true) => Size::new(8, 40),
            (PanelContent::Sheet(sheet), false) => Size::new(sheet::least_lines(sheet), 16),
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
            PanelContent::Tray(_) => Constraint::Length(self.least_size().columns as u16),
            _ if self.panel.importance == Importance::Extra => Constraint::Fill(1),
            _ => Constraint::Fill(2),
        }
    }
}

impl Widget for PanelWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { panel, has_border, theme } = self;
        let is_too_long = panel.title.len() + 4 * usize::from(has_border) > area.width.into();
        let title = if is_too_long {
            panel.title.split(',').next().unwrap_or_default()
        } else {
            &panel.title
        };
        let block = match has_border {
            true => theme.panel(title).padding(Padding::horizontal(1)),
            false => Block::new().title(Span::styled(title, theme.quiet())),
        };
        let inner = block.inner(area);
        block.render(area, buffer);
        match &panel.content {
            PanelContent::Tray(rows) => tray::draw(rows, inner, buffer, theme),
            PanelContent::Sheet(sheet) => sheet::draw(sheet, inner, buffer, theme),
            PanelContent::List(rows) => list::draw(rows, inner, buffer, theme),
        }
    }
}
