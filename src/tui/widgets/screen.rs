//! The whole screen.

use ratatui::Frame;

use super::editor_pane::EditorPane;
use super::gallery::Gallery;
use super::help::HelpPage;
use super::hint_line::HintLine;
use super::main_pane::{MainPane, ask_for_room};
use super::sidebar::Sidebar;
use super::status_line::StatusLine;
use crate::tui::case_layout::CaseLayout;
use crate::tui::panes::LEAST_SCREEN;
use crate::tui::state::{Overlay, State};

pub fn draw_screen(frame: &mut Frame<'_>, state: &State) {
    let (area, panes) = (frame.area(), state.panes());
    // The window has just changed its size, and the state is about to hear of it.
    if area != state.screen {
        return;
    }
    if area.width < LEAST_SCREEN.0 || area.height < LEAST_SCREEN.1 {
        return ask_for_room(state, area, frame.buffer_mut());
    }
    let view = (!state.overview.is_open).then(|| CaseLayout::new(state));
    match &view {
        Some(view) => {
            frame.render_widget(Sidebar(state), panes.sidebar);
            if let Some(editor) = state.editor() {
                frame.render_widget(EditorPane { editor, theme: state.theme }, panes.editor);
            }
            if !panes.main.is_empty() {
                frame.render_widget(MainPane(state, view), panes.main);
            }
        }
        None => frame.render_widget(Gallery(state), panes.body),
    }
    frame.render_widget(StatusLine(state), panes.status);
    frame.render_widget(HintLine(state, view.as_ref()), panes.hints);
    if let Overlay::Help(scroll) = state.overlay {
        frame.render_widget(HelpPage { scroll, theme: state.theme }, panes.body);
    }
}
