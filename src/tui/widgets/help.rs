//! The current mode's keys, in sections.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Clear, Padding, Paragraph, Widget};

use crate::tui::keymap::{HelpSection, Key};
use crate::tui::layout::HelpLayout;
use crate::tui::model::State;

const KEY_WIDTH: usize = 14;

pub struct HelpPage<'a> {
    pub state: &'a State,
    pub scroll: usize,
}

impl Widget for HelpPage<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let HelpLayout { columns, page, hidden_lines } = HelpLayout::new(self.state);
        let footer = if hidden_lines > 0 {
            " j/k for more "
        } else {
            " Click a case, tab or step; the wheel moves "
        };
        let block = self.state.theme.panel("Help: keys");
        let block = block.padding(Padding::left(1)).title_bottom(footer);
        let widths = columns.iter().map(|_| Constraint::Fill(1));
        let areas = Layout::horizontal(widths).split(block.inner(page));
        // If the page is as wide as the screen, also clear the strips above and below it.
        let margin = page.outer(Margin::new(1, 0)).intersection(area);
        Clear.render(if page.width == area.width { area } else { margin }, buffer);
        block.render(page, buffer);
        for (sections, &area) in columns.into_iter().zip(areas.iter()) {
            let lines = sections.iter().flat_map(|section| self.lines(section));
            let lines: Vec<_> = lines.skip(self.scroll.min(hidden_lines)).collect();
            Paragraph::new(lines).render(area, buffer);
        }
    }
}

impl HelpPage<'_> {
    fn lines(&self, section: &HelpSection) -> Vec<Line<'static>> {
        let theme = self.state.theme;
        let mut lines = vec![section.title.bold().into()];
        for binding in section.bindings {
            let keys = binding.keys.iter().map(|&(key, _)| key);
            let mut names: Vec<_> =
                keys.filter(|&key| !self.state.types_a_cell(key)).map(Key::name).collect();
            if names.is_empty() {
                continue;
            }
            // ASCII has no arrows.
            names.retain(|name| !theme.ascii || name.is_ascii());
            let label = if names.is_empty() { "Arrows".to_owned() } else { names.join(" ") };
            let label = Span::styled(format!("{label:KEY_WIDTH$}"), theme.accent());
            lines.push(Line::from(vec![label, binding.help.into()]));
        }
        lines.push(Line::default());
        lines
    }
}
