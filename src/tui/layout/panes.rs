//! Where each part of the screen goes.

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect, Size};

use crate::tui::model::State;

/// The width that two 8×8 boards need. The sidebar is hidden if it would leave less.
const MIN_MAIN_WIDTH: u16 = 54;
pub const MIN_SCREEN: Size = Size::new(24, 8);

pub struct Panes {
    /// All but the last two lines.
    pub body: Rect,
    /// Empty on a narrow screen.
    pub sidebar: Rect,
    /// Empty unless a draft is being edited.
    pub editor: Rect,
    pub main: Rect,
    pub status: Rect,
    pub hints: Rect,
}

impl Panes {
    pub fn of(state: &State) -> Self {
        let panes = Self::new(state.screen);
        if state.editor().is_some() { panes.with_editor() } else { panes }
    }

    fn new(screen: Rect) -> Self {
        let width = (screen.width / 10 + 14).min(30);
        let width = if screen.width >= width + MIN_MAIN_WIDTH { width } else { 0 };
        let [body, status, hints] =
            screen.layout(&Layout::vertical([Fill(1), Length(1), Length(1)]));
        let [sidebar, main] = body.layout(&Layout::horizontal([Length(width), Fill(1)]));
        let [status, hints] = [status, hints].map(|line| line.inner(Margin::new(1, 0)));
        Self { body, sidebar, editor: Rect::ZERO, main, status, hints }
    }

    /// Adds the editor pane. As the screen narrows, it replaces the sidebar, then the main pane.
    fn with_editor(self) -> Self {
        let sidebar = if self.body.width >= 130 { self.sidebar.width } else { 0 };
        let rest = self.body.width - sidebar;
        let editor = if rest >= 70 { rest / 2 - 2 } else { rest };
        let [sidebar, editor, main] =
            self.body.layout(&Layout::horizontal([Length(sidebar), Length(editor), Fill(1)]));
        Self { sidebar, editor, main, ..self }
    }

    /// The lower part of the sidebar, for a panel that has no room beside the board.
    pub fn spare(&self) -> Rect {
        let height = if self.sidebar.height >= 16 { self.sidebar.height * 3 / 5 } else { 0 };
        Rect { y: self.sidebar.bottom() - height, height, ..self.sidebar }
    }

    /// The lines within the sidebar's border.
    pub fn list_height(&self) -> usize {
        self.body.height.saturating_sub(2).into()
    }
}
