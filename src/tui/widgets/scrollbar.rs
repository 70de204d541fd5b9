//! A scrollbar on the right border of a panel.

use ratatui::buffer::Buffer;
use ratatui::layout::{Margin, Rect};
use ratatui::widgets::{Scrollbar, ScrollbarOrientation, ScrollbarState, StatefulWidget};

/// `hidden` is the number of lines that do not fit, and `above` the number scrolled past.
pub fn draw_scrollbar(hidden: usize, above: usize, panel: Rect, buffer: &mut Buffer) {
    let track = panel.inner(Margin::new(0, 1));
    if hidden > 0 && !track.is_empty() {
        Scrollbar::new(ScrollbarOrientation::VerticalRight)
            .begin_symbol(None)
            .end_symbol(None)
            .track_symbol(None)
            .render(track, buffer, &mut ScrollbarState::new(hidden + 1).position(above));
    }
}
