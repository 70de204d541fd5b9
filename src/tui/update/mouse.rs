//! What a click or a turn of the wheel does. Each has a key that does the same.

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use crate::tui::jobs::CaseId;
use crate::tui::keymap::{Action, Direction, EditAction, Key};
use crate::tui::layout::{CaseLayout, EditorLayout, OverviewLayout, Panes};
use crate::tui::model::{Mode, Overlay, State, Tab};

impl State {
    pub(super) fn click(&mut self, at: Position) {
        let panes = Panes::of(self);
        match self.overlay {
            Overlay::Prompt(_) => {}
            Overlay::Help(_) | Overlay::Rules(_) | Overlay::QuitQuestion => {
                self.overlay = Overlay::None
            }
            Overlay::None if self.is_in_overview() => self.click_in_overview(at),
            Overlay::None if panes.editor.contains(at) => self.click_in_editor(at),
            Overlay::None if panes.sidebar.contains(at) => self.click_in_sidebar(at),
            Overlay::None => self.click_in_main_pane(at),
        }
    }

    /// The wheel moves through the cases over a list of them, and elsewhere through the steps.
    pub(super) fn turn_wheel(&mut self, direction: Direction, at: Position) {
        let panes = Panes::of(self);
        let is_forward = direction == Direction::Forward;
        let action = match self.overlay {
            Overlay::None if !panes.body.contains(at) => return,
            Overlay::None if self.is_in_overview() => Action::RowOfCards(direction),
            Overlay::None if panes.sidebar.contains(at) => {
                self.mode = Mode::Browsing;
                Action::Case(direction)
            }
            Overlay::None if panes.editor.contains(at) => {
                Action::Edit(EditAction::Move([if is_forward { 3 } else { -3 }, 0]))
            }
            Overlay::None if self.playback.tab == Tab::Run => Action::Scroll(direction, 1),
            // Unlike a key, the wheel stops at the last step.
            Overlay::None => return self.pause().move_by(1, direction),
            _ => {
                return self.press(Key::Plain(if is_forward {
                    KeyCode::Down
                } else {
                    KeyCode::Up
                }));
            }
        };
        self.perform(action);
    }

    fn click_in_sidebar(&mut self, at: Position) {
        let position = CaseLayout::new(self).sidebar.position_at(at);
        self.mode = Mode::Browsing;
        if let Some(position) = position {
            self.case_list.select(position);
        }
    }

    fn click_in_main_pane(&mut self, at: Position) {
        let view = CaseLayout::new(self);
        let timeline = view.timeline;
        if let Some((tab, _)) = view.tabs().into_iter().find(|(_, area)| area.contains(at)) {
            self.playback.show_tab(tab);
        } else if timeline.contains(at) {
            let share = f64::from(at.x - timeline.x) / f64::from((timeline.width - 1).max(1));
            self.pause().seek(share);
        }
    }

    /// A click selects a case, and a second opens it.
    fn click_in_overview(&mut self, at: Position) {
        let layout = OverviewLayout::new(self);
        if let Some((position, _)) = layout.cards().find(|(_, card)| card.contains(at)) {
            if position == self.case_list.position() {
                self.mode = Mode::Browsing;
            }
            self.case_list.select(position);
        } else if let Some((map, placed)) = layout.case_map(self)
            && let Some(point) = placed.boards[0].cell_at(&map.scene.boards[0], at)
            && let Some(index) = map.cases[point]
        {
            self.case_list.go_to(CaseId { file: self.focus().file, index }.into());
        }
    }

    fn click_in_editor(&mut self, at: Position) {
        let Some(layout) = EditorLayout::new(self) else { return };
        if let Some(address) = layout.cell_at(at)
            && let Some(editor) = self.editor_mut()
        {
            editor.cursor = address;
            self.edit(EditAction::UseTool);
        } else if let Some(button) = layout.buttons.iter().find(|button| button.area.contains(at)) {
            self.perform(button.action);
        }
    }
}
