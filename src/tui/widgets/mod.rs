//! Drawing the state. Nothing here changes it.

mod bars;
mod help;
mod main_pane;
mod sidebar;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub use self::help::hidden_lines as hidden_help_lines;
pub use self::main_pane::layout as picture_layout;
pub use self::sidebar::top as sidebar_top;
use super::app::{Overlay, State};
use crate::render::{least_size, prose};
use crate::scene::Tone;

/// Two 8×8 boards need this much beside the sidebar; with less, the sidebar goes.
const LEAST_STAGE_WIDTH: u16 = 52;
/// The lines above and below the main.
const BAR_LINES: u16 = 3;
const LEAST_SCREEN: (u16, u16) = (24, 8);

pub struct Panes {
    sidebar: Option<Rect>,
    tabs: Rect,
    pub main: Rect,
    status: Rect,
    hints: Rect,
}

impl Panes {
    pub fn new(screen: Rect) -> Self {
        let width = (screen.width / 20 * 3).clamp(22, 32);
        let body = screen.height.saturating_sub(BAR_LINES);
        let sidebar =
            (screen.width >= width + 3 + LEAST_STAGE_WIDTH).then(|| Rect::new(0, 1, width, body));
        let left = if sidebar.is_some() { width + 2 } else { 1 };
        let main = Rect::new(left, 1, screen.width.saturating_sub(left + 1), body);
        let line = |y| Rect::new(1, y, screen.width.saturating_sub(2), 1).intersection(screen);
        Self {
            sidebar,
            tabs: Rect { y: 0, height: 1, ..main },
            main,
            status: line(body + 1),
            hints: line(body + 2),
        }
    }
}

pub fn page_length(screen: Rect) -> usize {
    usize::from(screen.height.saturating_sub(BAR_LINES + 1).max(1))
}

pub fn draw(state: &State) -> Buffer {
    let mut buffer = Buffer::empty(state.screen);
    let panes = Panes::new(state.screen);
    if state.screen.width < LEAST_SCREEN.0 || state.screen.height < LEAST_SCREEN.1 {
        ask_for_room(state, state.screen, &mut buffer);
        return buffer;
    }
    if let Some(area) = panes.sidebar {
        sidebar::draw(state, area, &mut buffer);
        for y in 0..area.bottom() {
            buffer.set_string(area.right(), y, "│", state.theme.tone(Tone::Quiet));
        }
    }
    bars::tabs(state, panes.tabs, panes.sidebar.is_none(), &mut buffer);
    let layout = main_pane::draw(state, &mut buffer);
    bars::status(state, panes.status, &mut buffer);
    bars::last_line(state, layout.as_ref(), panes.hints, &mut buffer);
    if let Overlay::Help(scroll) = state.overlay {
        help::draw(state, scroll, &mut buffer);
    }
    buffer
}

/// Says what size the selected picture needs.
fn ask_for_room(state: &State, area: Rect, buffer: &mut Buffer) {
    let least =
        state.playback.scene().map(|scene| least_size(scene, state.theme)).unwrap_or_default();
    let width = (least.columns as u16 + 2).max(LEAST_SCREEN.0);
    let height = (least.rows as u16 + BAR_LINES).max(LEAST_SCREEN.1);
    let text = format!("Needs {width}×{height}; the terminal is too small.");
    let lines: Vec<_> =
        prose::wrap(&text, area.width.into()).into_iter().map(|it| (it, Style::new())).collect();
    prose::write(buffer, area, &lines);
}
