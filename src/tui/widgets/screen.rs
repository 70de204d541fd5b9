//! The whole screen.

use ratatui::Frame;

use super::main_pane::{self, LEAST_SCREEN};
use super::sidebar::Sidebar;
use super::{bars, help};
use crate::tui::app::{Overlay, State};
use crate::tui::panes::Panes;

pub fn draw_screen(frame: &mut Frame<'_>, state: &State) {
    let (area, panes) = (frame.area(), Panes::new(frame.area()));
    if area.width < LEAST_SCREEN.0 || area.height < LEAST_SCREEN.1 {
        return main_pane::ask_for_room(state, area, frame.buffer_mut());
    }
    frame.render_widget(Sidebar(state), panes.sidebar);
    bars::tabs(state, panes.tabs, panes.sidebar.is_empty(), frame.buffer_mut());
    let layout = main_pane::draw(state, frame.buffer_mut());
    bars::status(state, panes.status, frame.buffer_mut());
    bars::last_line(state, layout.as_ref(), panes.hints, frame.buffer_mut());
    if let Overlay::Help(scroll) = state.overlay {
        help::draw(state, scroll, frame.buffer_mut());
    }
}
