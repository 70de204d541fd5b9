//! What follows when another row is selected.

use crate::tui::jobs::CaseId;
use crate::tui::model::{CaseProgress, Mode, State, Task};

/// How many results of long searches are kept. Each may hold a solver's whole cache.
const MAX_KEPT_RESULTS: usize = 8;

impl State {
    pub(super) fn follow_selection(&mut self) {
        let selected = self.case_list.selected();
        // Leave the editor when its draft is no longer selected.
        if matches!(self.mode, Mode::Editing(id) if selected.is_none_or(|row| row.file != id)) {
            self.mode = Mode::Browsing;
        }
        if let Some(left) = self.playback.follow(selected, self.case_list.wanted()) {
            self.leave(left.nearest_case());
        }
    }

    /// Cancels the search and lookahead for `case`. An unfinished case is queued for a batch again.
    fn leave(&mut self, case: CaseId) {
        if self.tasks.has(&Task::Search(case))
            && self.case_list.case(case).is_some_and(|case| !case.progress.is_final())
        {
            self.set_progress(case, CaseProgress::Waiting);
            self.queue.add_block_of(case, self.case_list.files[case.file].cases());
        }
        self.tasks.cancel(|task| [Task::Search(case), Task::Lookahead(case)].contains(task));
        self.forget_old_results();
    }

    pub(super) fn forget_old_results(&mut self) {
        let selected = self.selected_case().map(|case| case.id());
        self.results.retain(|(case, result)| result.is_worth_keeping || Some(*case) == selected);
        while self.results.len() > MAX_KEPT_RESULTS
            && let Some(oldest) = self.results.iter().position(|(case, _)| Some(*case) != selected)
        {
            self.results.remove(oldest);
        }
    }

    pub(super) fn set_progress(&mut self, case: CaseId, progress: CaseProgress) {
        if let Some(file) = self.case_list.files[case.file].loaded_mut() {
            file.set_progress(case.index, progress);
            self.case_list.note_results(1);
        }
    }
}
