//! Saving and copying, and quitting without losing either.

use crate::scene::Tone;
use crate::tui::jobs::exporting::{self, CaseInFile, Exported};
use crate::tui::jobs::{FileId, Priority, Revision};
use crate::tui::model::{Effect, OpenFile, Overlay, Quitting, State, Task};

impl State {
    pub(super) fn save_selected(&mut self) {
        if let Some(exported) = self.selection_to_export() {
            self.save(exported);
        }
    }

    pub(super) fn copy_selected(&mut self) {
        if let Some(exported) = self.selection_to_export() {
            self.start(Task::Export, Priority::Normal, move |worker| {
                exporting::copy(&exported, worker)
            });
        }
    }

    pub(super) fn save_drafts(&mut self) {
        for id in 0..self.case_list.files.len() {
            if self.case_list.files[id].has_unsaved_edits()
                && let Some(draft) = self.draft_to_export(id)
            {
                self.save(draft);
            }
        }
    }

    fn save(&mut self, exported: Exported) {
        let folder = self.save_folder.clone();
        self.start(Task::Export, Priority::Normal, move |worker| {
            exporting::save(&exported, &folder, worker)
        });
    }

    fn selection_to_export(&mut self) -> Option<Exported> {
        let draft = self.case_list.selected().and_then(|row| self.draft_to_export(row.file));
        let explanation = self.shown_explanation().filter(|_| !self.is_in_overview());
        let small_input =
            explanation.and_then(|explanation| Some(explanation.smallest.as_ref()?.text()));
        draft.or_else(|| {
            let case = self.case_to_export()?;
            Some(match small_input {
                Some(text) => Exported::SmallInput(case, text),
                None => Exported::Case(case),
            })
        })
    }

    fn draft_to_export(&self, id: FileId) -> Option<Exported> {
        let file = &self.case_list.files[id];
        Some(Exported::Draft(id, file.editor.as_ref()?.revision, file.draft()?))
    }

    /// The selected case. Shows a notice if there is none.
    pub(super) fn case_to_export(&mut self) -> Option<CaseInFile> {
        let Some((case, file)) = self.selected_case().zip(self.selected_file()) else {
            self.show_notice("No case is selected.");
            return None;
        };
        let handle = case.file.handle.clone();
        Some(CaseInFile { file_name: file.name.clone(), handle, index: case.id().index })
    }

    pub(super) fn note_saved(&mut self, message: String, draft: Option<(FileId, Revision)>) {
        if let Some((id, revision)) = draft
            && let Some(editor) = &mut self.case_list.files[id].editor
        {
            editor.saved = revision;
            self.keep_unsaved_drafts();
        }
        if self.quitting.is_some() {
            self.exit_messages.push(message.clone());
        }
        self.notice = Some(Tone::Good.caption(message));
    }

    /// Shows the error, and cancels any request to quit so that the user sees it.
    pub(super) fn note_export_failed(&mut self, message: String) {
        self.quitting = None;
        self.notice = Some(Tone::Bad.caption(message));
    }

    pub(super) fn keep_unsaved_drafts(&mut self) {
        let unsaved = self.case_list.files.iter().filter(|file| file.has_unsaved_edits());
        self.effects.push(Effect::KeepUnsaved(unsaved.filter_map(OpenFile::draft).collect()));
    }

    pub(super) fn quit_if_ready(&mut self) {
        if self.tasks.has(&Task::Export) {
            return;
        }
        let Some(request) = self.quitting.take() else { return };
        let has_unsaved = self.case_list.files.iter().any(OpenFile::has_unsaved_edits);
        if has_unsaved && request == Quitting::AskIfUnsaved {
            self.overlay = Overlay::QuitQuestion;
        } else {
            self.effects.extend([Effect::KeepUnsaved(Vec::new()), Effect::Quit]);
        }
    }
}
