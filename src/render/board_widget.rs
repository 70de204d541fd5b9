//! One board, in colour or in outline.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use super::sample::Samples;
use super::scale::Method;
use super::theme::Theme;
use super::{blocks, outline};

pub struct BoardWidget {
    pub samples: Samples,
    pub theme: Theme,
}

impl Widget for BoardWidget {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        match self.samples.view.method {
            Method::Blocks => blocks::draw(buffer, area.as_position(), &self.samples, self.theme),
            Method::Outline => outline::draw(buffer, area.as_position(), &self.samples, self.theme),
        }
    }
}
