//! A run's status, its output beside the expected one, and its standard error.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::text::{Span, Text};
use ratatui::widgets::{Padding, Paragraph, Widget};

use super::scrollbar::draw_scrollbar;
use crate::render::{Theme, prose};
use crate::tui::layout::RunView;

pub struct RunPane<'a> {
    pub view: &'a RunView,
    pub scroll: usize,
    pub theme: Theme,
}

impl Widget for RunPane<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let Self { view, scroll, theme } = self;
        prose::write(
            buffer,
            view.summary_area,
            &prose::lines(&view.summary, view.summary_area.width, theme),
        );
        for panel in view.texts.iter().filter(|panel| panel.area.height > 2 && panel.area.width > 2)
        {
            let scroll = scroll.min(panel.max_scroll());
            let lines = panel.lines.iter().skip(scroll).take(panel.area.height.into());
            let mut text =
                Text::from_iter(lines.map(|(line, tone)| Span::styled(line, theme.tone(*tone))));
            if panel.lines.is_empty() {
                text = Text::styled("nothing", theme.quiet());
            }
            Paragraph::new(text)
                .block(theme.panel(panel.title).padding(Padding::left(1)))
                .render(panel.area, buffer);
            draw_scrollbar(panel.max_scroll(), scroll, panel.area, buffer);
        }
    }
}
