//! Which case needs an explanation, and which one the selected case has.

use super::explanations::JudgedCase;
use super::loaded_file::CaseView;
use super::open_file::FileKind;
use super::state::State;
use super::tab::Tab;
use crate::judge::{Explanation, Verdict};
use crate::tui::jobs::{ByAddress, CaseId, FileId, FilePart};

impl State {
    /// The selected case, if it fails and there may be more to say than its verdict.
    pub fn case_to_explain(&self) -> Option<CaseView<'_>> {
        let case = self.selected_case()?;
        let has_run = case.file.shown().run().is_some();
        let is_wanted = case.verdict() == Some(Verdict::Wrong) || has_run && case.is_failure();
        (is_wanted && !self.is_loading(case.id().file, FilePart::Input)).then_some(case)
    }

    pub fn judged_case(&self, id: CaseId) -> Option<JudgedCase> {
        let submission = self.case_list.case(id)?.file.shown().submission()?;
        Some((id, ByAddress(submission.clone())))
    }

    pub fn is_smallest_input(&self, file: FileId) -> bool {
        self.case_list.files[file].kind == FileKind::SmallestInput
    }

    /// Whether the selected case is the smallest input that was found for another case.
    pub fn shows_smallest_input(&self) -> bool {
        let subject = self.explanations.last.as_ref().map(|((case, _), _)| case.file);
        let selected = self.case_list.selected().map(|row| row.file);
        selected == self.explanations.smallest_file && selected != subject
    }

    /// The last explanation, if it is current and applies to `case`, which may be in the smallest
    /// input that it found. `Some(None)` means that the investigation failed.
    pub fn known_explanation(&self, case: CaseId) -> Option<Option<&ByAddress<Explanation>>> {
        let (subject, result) = self.explanations.last.as_ref()?;
        let is_about_it = subject.0 == case
            || result.as_ref().is_some_and(|known| {
                // A run that stopped is one failure, however many answers it has lost.
                let has_run_failed = known.failed.symptom.effect().is_some();
                if case.file == subject.0.file {
                    return has_run_failed;
                }
                let smallest =
                    known.smallest.as_ref().filter(|_| self.is_smallest_input(case.file));
                smallest
                    .is_some_and(|smallest| has_run_failed || smallest.failed.index() == case.index)
            });
        let is_current = self.judged_case(subject.0).as_ref() == Some(subject);
        (is_about_it && is_current).then_some(result.as_ref())
    }

    /// The case that stops the program, if the last explanation found one and is still current.
    pub fn stopping_case(&self) -> Option<CaseId> {
        let ((subject, _), _) = self.explanations.last.as_ref()?;
        let known = self.known_explanation(*subject)??;
        let index = (known.case as usize).saturating_sub(1);
        known.stopping_case().map(|_| CaseId { file: subject.file, index })
    }

    /// The selected case's explanation, once it is known.
    pub fn explanation(&self) -> Option<&ByAddress<Explanation>> {
        self.known_explanation(self.case_to_explain()?.id())?
    }

    /// The selected case's explanation, if the Output view is shown. No other view displays it.
    pub fn shown_explanation(&self) -> Option<&ByAddress<Explanation>> {
        self.explanation().filter(|_| self.playback.tab == Tab::Output)
    }

    pub fn awaits_explanation(&self) -> bool {
        let is_unknown = |case: CaseView<'_>| self.known_explanation(case.id()).is_none();
        self.playback.tab == Tab::Output && self.case_to_explain().is_some_and(is_unknown)
    }
}
