//! What the browser does while a draft is edited, and with drafts at other times.

use crossterm::event::KeyCode;
use ratatui::layout::Position;

use super::action::{Action, Direction};
use super::case_list::Row;
use super::editor::{EditAction, Editor, EditorLayout, Revision, Window};
use super::keys::Key;
use super::state::{Effect, Mode, Overlay, State};
use super::tab::Tab;
use super::workers::{DraftVersion, FILE_CHANGED, FileId};

impl State {
    pub fn editor(&self) -> Option<&Editor> {
        if let Mode::Editing(id) = self.mode { self.drafts.get(&id) } else { None }
    }

    /// The selected row's draft, as it stands.
    pub(super) fn selected_draft(&self) -> Option<DraftVersion> {
        self.draft_version(self.case_list.selected()?.file)
    }

    pub(super) fn draft_version(&self, id: FileId) -> Option<DraftVersion> {
        let Editor { puzzle, draft, revision, .. } = self.drafts.get(&id)?;
        let name = self.case_list.files[id].name.clone();
        Some(DraftVersion { id, name, puzzle: *puzzle, draft: draft.clone(), revision: *revision })
    }

    pub(super) fn unsaved_drafts(&self) -> Vec<DraftVersion> {
        let unsaved = self.drafts.iter().filter(|(_, editor)| !editor.is_saved());
        unsaved.filter_map(|(&id, _)| self.draft_version(id)).collect()
    }

    /// Goes on with the selected draft, or asks for a copy of the selected case.
    pub(super) fn start_editing(&mut self) {
        if let Some(draft) = self.selected_draft() {
            self.edit(draft.id);
        } else if self.with_selected_case(Effect::CopyToEdit) {
            self.mode = Mode::Copying(Vec::new());
        }
    }

    /// Takes the copy that was asked for, and then the keys that came meanwhile.
    pub(super) fn receive_copy(&mut self, copy: Option<DraftVersion>) {
        let keys = if let Mode::Copying(keys) = std::mem::take(&mut self.mode) {
            keys
        } else {
            Vec::new()
        };
        let Some(DraftVersion { id, puzzle, draft, .. }) = copy else {
            return self.tell(FILE_CHANGED);
        };
        self.drafts.insert(id, Editor::new(puzzle, draft));
        self.edit(id);
        self.effects.extend(self.draft_version(id).map(Effect::ParseDraft));
        keys.into_iter().for_each(|key| self.press(key));
    }

    fn edit(&mut self, id: FileId) {
        (self.mode, self.overview.is_open) = (Mode::Editing(id), false);
        // A filter could hide the draft as its answer changes.
        self.case_list.set_filter("");
        self.case_list.refresh();
        self.case_list.go_to(Row { file: id, index: 0 });
        if matches!(self.playback.tab, Tab::Input | Tab::Search) {
            self.playback.show_tab(Tab::Solution);
        }
    }

    pub(super) fn note_saved(&mut self, id: FileId, revision: Revision) {
        self.drafts.entry(id).and_modify(|editor| editor.saved = revision);
        self.effects.push(Effect::KeepUnsaved(self.unsaved_drafts()));
    }

    /// Whether the editor has taken `key`. It leaves the browser those that keep to this case.
    pub(super) fn press_in_editor(&mut self, key: Key) -> bool {
        let is_covered = !matches!(self.overlay, Overlay::None);
        if let Mode::Copying(keys) = &mut self.mode
            && key != Key::Control('c')
        {
            keys.push(key);
            return true;
        }
        let Some(editor) = self.editor().filter(|_| !is_covered) else { return false };
        let (pane, has_pick) = (self.panes().editor, editor.picked.is_some());
        match (key, EditAction::of(key, editor.puzzle, &editor.draft)) {
            (_, Some(action)) => self.change_draft(action),
            (Key::Plain(KeyCode::Esc), _) if has_pick => {
                self.with_editor(|editor| editor.picked = None)
            }
            (Key::Plain(KeyCode::Esc), _) => self.mode = Mode::Browsing,
            (Key::Click(at), _) if pane.contains(at) => self.click_in_editor(at),
            (Key::Wheel(direction, at), _) if pane.contains(at) => {
                let rows = if direction == Direction::Forward { 3 } else { -3 };
                self.change_draft(EditAction::Move([rows, 0]));
            }
            (Key::Click(at) | Key::Wheel(_, at), _) => {
                if self.panes().sidebar.contains(at) {
                    self.mode = Mode::Browsing;
                }
                return false;
            }
            _ => return !key.action().is_some_and(keeps_to_the_case),
        }
        true
    }

    fn click_in_editor(&mut self, at: Position) {
        let Some(editor) = self.editor() else { return };
        let layout = EditorLayout::new(editor, self.panes().editor, self.theme);
        if let Some(place) = layout.place_at(at) {
            self.with_editor(|editor| editor.cursor = place);
            self.change_draft(EditAction::UseTool);
        } else if let Some(button) = layout.buttons.iter().find(|button| button.area.contains(at)) {
            self.press_in_editor(button.key);
        }
    }

    fn change_draft(&mut self, action: EditAction) {
        let Mode::Editing(id) = self.mode else { return };
        let Some(editor) = self.drafts.get_mut(&id) else { return };
        let before = editor.revision;
        match editor.perform(action) {
            Err(reason) => self.tell(reason),
            Ok(()) if editor.revision == before => {}
            Ok(()) => {
                self.playback.position = Default::default();
                self.effects.extend(self.draft_version(id).map(Effect::ParseDraft));
                self.effects.push(Effect::KeepUnsaved(self.unsaved_drafts()));
            }
        }
    }

    /// Scrolls a large grid as far as the cursor demands.
    pub(super) fn follow_cursor(&mut self) {
        if let Some(editor) = self.editor() {
            let corner = Window::new(editor, self.panes().editor).corner;
            self.with_editor(|editor| editor.corner = corner);
        }
    }

    fn with_editor(&mut self, change: impl FnOnce(&mut Editor)) {
        if let Mode::Editing(id) = self.mode {
            self.drafts.entry(id).and_modify(change);
        }
    }
}

fn keeps_to_the_case(action: Action) -> bool {
    use Action::*;
    matches!(
        action,
        Solution(_)
            | NextTab(_)
            | Board(_)
            | NextProgram
            | Save
            | Copy
            | Reload
            | Mouse
            | Help
            | Redraw
            | Suspend
            | Quit
    )
}
