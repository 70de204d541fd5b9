//! Making a draft and changing it. A draft is a file like any other, whose text is in memory.

use std::mem;

use crate::puzzles::Puzzles;
use crate::tui::jobs::{FileId, ListedFile, NamedDraft, Priority, Supply, exporting};
use crate::tui::keymap::EditAction;
use crate::tui::model::{Editor, FileKind, Mode, RowId, State, Tab, Task};

impl State {
    pub(super) fn editor_mut(&mut self) -> Option<&mut Editor> {
        let Mode::Editing(id) = self.mode else { return None };
        self.case_list.files[id].editor.as_mut()
    }

    /// Reopens the selected draft, or starts copying the selected case into a new one.
    pub(super) fn start_editing(&mut self) {
        if self.selected_file().is_some_and(|file| file.editor.is_some()) {
            self.open_editor(self.focus().file);
        } else if let Some(case) = self.case_to_export() {
            self.mode = Mode::Copying(Vec::new());
            self.start(Task::CopyToDraft, Priority::Normal, move |worker| {
                exporting::copy_to_draft(&case, worker)
            });
        }
    }

    /// Adds the new draft to the list, opens it, and replays the keys pressed during the copy.
    pub(super) fn receive_draft(&mut self, draft: NamedDraft) {
        let editor = Editor::new(draft.puzzle.clone(), draft.draft.clone());
        let puzzles = Puzzles::only(&draft.puzzle);
        let id = self.add_file(
            ListedFile::new(draft.name.clone(), Supply::Draft(draft)),
            FileKind::Own,
            puzzles,
        );
        self.case_list.files[id].editor = Some(editor);
        if let Mode::Copying(keys) = &mut self.mode {
            let keys = mem::take(keys);
            self.open_editor(id);
            for key in keys {
                self.press(key);
            }
        }
    }

    fn open_editor(&mut self, id: FileId) {
        self.mode = Mode::Editing(id);
        // A filter could hide the draft as its answer changes.
        self.case_list.set_filter("");
        self.case_list.go_to(RowId::first_of(id));
        if matches!(self.playback.tab, Tab::Input | Tab::Search) {
            self.playback.show_tab(Tab::Solution);
        }
    }

    pub(super) fn back_from_editor(&mut self) {
        if self.editor_mut().and_then(|editor| editor.picked.take()).is_none() {
            self.mode = Mode::Browsing;
        }
    }

    pub(super) fn type_cell(&mut self, character: char) {
        if let Some(cell) = self.editor().and_then(|editor| editor.cell_for(character)) {
            self.edit(EditAction::Set(cell));
        }
    }

    pub(super) fn edit(&mut self, action: EditAction) {
        let Mode::Editing(id) = self.mode else { return };
        let file = &mut self.case_list.files[id];
        let Some(editor) = &mut file.editor else { return };
        let before = editor.revision;
        if let Err(reason) = editor.perform(action) {
            return self.show_notice(reason);
        }
        if editor.revision != before
            && let Some(draft) = file.draft()
        {
            file.input = Supply::Draft(draft);
            self.playback.position = Default::default();
            self.reload_input(id);
            self.keep_unsaved_drafts();
        }
    }
}
