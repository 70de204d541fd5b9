//! Any panel, with its title and perhaps a border.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Block, Padding, Widget};

use super::{list, sheet, table};
use crate::grid::Size;
use crate::render::theme::Theme;
use crate::scene::{Importance, Panel, PanelContent};

const MIN_WIDTH: usize = 16;

pub struct PanelWidget<'a> {
    pub panel: &'a Panel,
    pub has_border: bool,
    pub theme: Theme,
}

impl PanelWidget<'_> {
    /// The smallest useful size, including the title and any border.
    pub fn min_size(&self) -> Size {
        let inner = match &self.panel.content {
            PanelContent::Table(rows) => table::min_size(rows),
            PanelContent::Sheet(sheet) => Size::new(sheet::min_lines(sheet), MIN_WIDTH),
            PanelContent::List(_) => Size::new(4, MIN_WIDTH),
        };
        if self.has_border {
            Size::new(inner.rows + 2, inner.columns + 4)
        } else {
            Size::new(inner.rows + 1, inner.columns)
        }
    }

    /// The panel's height constraint when several share a column.
    pub fn constraint(&self) -> Constraint {
        match (&self.panel.content, self.panel.importance) {
            (PanelContent::Table(_), _) => Constraint::Length(self.min_size().rows as u16),
            (_, Importance::Extra) => Constraint::Fill(1),
            (_, Importance::Needed) => Constraint::Fill(2),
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
            PanelContent::Sheet(sheet) => sheet::draw(sheet, inner, buffer, theme),
            PanelContent::List(rows) => list::draw(rows, inner, buffer, theme),
            PanelContent::Table(rows) => table::draw(rows, inner, buffer, theme),
        }
    }
}
