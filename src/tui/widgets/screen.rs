//! The whole screen.

use ratatui::Frame;

use super::editor_pane::EditorPane;
use super::gallery::Gallery;
use super::help::HelpPage;
use super::hint_line::HintLine;
use super::main_pane::{MainPane, ask_for_room};
use super::rules_page::RulesPage;
use super::sidebar::Sidebar;
use super::status_line::StatusLine;
use crate::tui::layout::{CaseLayout, MIN_SCREEN, Panes};
use crate::tui::model::{Overlay, State};

pub fn draw_screen(frame: &mut Frame<'_>, state: &State) {
    let area = frame.area();
    // The terminal was just resized, and the `Resize` event has not arrived yet.
    if area != state.screen {
        return;
    }
    if area.width < MIN_SCREEN.width || area.height < MIN_SCREEN.height {
        return ask_for_room(state, area, frame.buffer_mut());
    }
    let panes = Panes::of(state);
    let view = (!state.is_in_overview()).then(|| CaseLayout::new(state));
    match &view {
        Some(view) => {
            frame.render_widget(Sidebar(state, &view.sidebar), view.sidebar.area);
            frame.render_widget(EditorPane(state), panes.editor);
            if !panes.main.is_empty() {
                frame.render_widget(MainPane(state, view), panes.main);
            }
        }
        None => frame.render_widget(Gallery(state), panes.body),
    }
    frame.render_widget(StatusLine(state), panes.status);
    frame.render_widget(HintLine { state, view: view.as_ref() }, panes.hints);
    match state.overlay {
        Overlay::Help(scroll) => frame.render_widget(HelpPage { state, scroll }, panes.body),
        Overlay::Rules(ref scene) => {
            frame.render_widget(RulesPage { scene, theme: state.theme }, panes.body)
        }
        _ => {}
    }
}
