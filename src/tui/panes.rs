//! Where each part of the screen goes.

use ratatui::layout::{Layout, Margin, Rect};

use ratatui::layout::Constraint::{Fill, Length};

/// Two 8×8 boards need this much beside the sidebar; with less, the sidebar goes.
const LEAST_MAIN_WIDTH: u16 = 52;

pub struct Panes {
    /// Empty on a narrow screen.
    pub sidebar: Rect,
    pub tabs: Rect,
    pub main: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl Panes {
    pub fn new(screen: Rect) -> Self {
        let width = (screen.width / 20 * 3).clamp(22, 32) + 1;
        let width = if screen.width >= width + 2 + LEAST_MAIN_WIDTH { width } else { 0 };
        let [body, status, hints] =
            screen.layout(&Layout::vertical([Fill(1), Length(1), Length(1)]));
        let [sidebar, right] = body.layout(&Layout::horizontal([Length(width), Fill(1)]));
        let [tabs, main] = right.layout(&Layout::vertical([Length(1), Fill(1)]));
        let [tabs, main, status, hints] =
            [tabs, main, status, hints].map(|area| area.inner(Margin::new(1, 0)));
        Self { sidebar, tabs, main, status, hints }
    }

    pub fn page_length(&self) -> usize {
        usize::from(self.main.height.saturating_sub(1).max(1))
    }
}
