//! Asking why the selected case is wrong. Its Output view starts the search, and the findings are
//! kept while the case stays selected.

use crate::judge::Verdict;
use crate::tui::jobs::explaining::{self, ExplainRequest, JudgedCases};
use crate::tui::jobs::{ByAddress, Part, Priority};
use crate::tui::model::{CaseView, Explanation, LoadedFile, State, Task};

/// The evidence is gathered between two frames, so there is a limit to it.
const MAX_CASES: usize = 1_000;
const MAX_FILES: usize = 100;

impl State {
    pub(super) fn schedule_explanation(&mut self) {
        let wanted = self
            .case_to_explain()
            .and_then(|case| Some((case.id(), ByAddress(case.file.shown().submission()?.clone()))));
        if wanted.as_ref() != self.playback.explanation.as_ref().map(|known| &known.subject) {
            self.playback.explanation =
                wanted.map(|subject| Explanation { subject, findings: None });
            self.tasks.cancel(|task| matches!(task, Task::Explain(_)));
        }
        // Experiments would slow the runs that are timed, and the evidence is not complete yet.
        if !self.queue.runs.is_empty() || self.tasks.unfinished().any(Task::is_timed) {
            return self.tasks.cancel(|task| matches!(task, Task::Explain(_)));
        }
        if self.playback.awaits_findings()
            && let Some(case) = self.case_to_explain()
            && !self.tasks.has(&Task::Explain(case.id()))
            && self.has_evidence(case)
        {
            let request = self.explain_request(case);
            self.start(Task::Explain(case.id()), Priority::Low, move |worker| {
                explaining::explain(request, worker)
            });
        }
    }

    fn case_to_explain(&self) -> Option<CaseView<'_>> {
        let case = self.selected_case()?;
        let has_stopped = case.file.shown().submission()?.has_stopped();
        let is_wanted = case.verdict() == Some(Verdict::Wrong) || has_stopped && case.is_failure();
        (is_wanted && !self.is_loading(case.id().file, Part::Input)).then_some(case)
    }

    /// Whether the quick cases have their verdicts. In a very long list, only this file must.
    fn has_evidence(&self, case: CaseView<'_>) -> bool {
        let is_busy =
            |task: &Task| matches!(task, Task::Batch(..) | Task::Load { is_stream: false, .. });
        let is_settled = !self.tasks.active().any(is_busy);
        is_settled
            || self.case_list.files.len() > MAX_FILES && case.file.shown().tally.pending() == 0
    }

    fn explain_request(&self, case: CaseView<'_>) -> ExplainRequest {
        let selected = case.file;
        let start = case.id().index.saturating_sub(MAX_CASES / 2);
        let mut files = Vec::from_iter(judged_cases(selected, start));
        // The jury's answers say nothing about the user's.
        let is_alike = |other: &&LoadedFile| {
            other.handle.id != selected.handle.id
                && other.puzzle().spec().name == selected.puzzle().spec().name
                && other.shown().is_jurys == selected.shown().is_jurys
        };
        let others = self.case_list.loaded_files().filter(is_alike);
        files.extend(others.filter_map(|other| judged_cases(other, 0)).take(MAX_FILES));
        let build = self.programs.get(self.program).and_then(|program| program.build.as_ref());
        ExplainRequest {
            files,
            failure: case.judgement(selected.shown()).filter(|_| case.has_failed()),
            program: build.and_then(|build| build.result.clone().ok()),
            strictness: self.strictness,
        }
    }
}

fn verdict(file: &LoadedFile, index: usize) -> Option<Verdict> {
    file.case(index)?.verdict()
}

fn judged_cases(file: &LoadedFile, start: usize) -> Option<JudgedCases> {
    let cases = start..file.cases().min(start + MAX_CASES);
    let with = |wanted: Verdict| {
        Vec::from_iter(cases.clone().filter(|&index| verdict(file, index) == Some(wanted)))
    };
    Some(JudgedCases {
        handle: file.handle.clone(),
        submission: file.shown().submission()?.clone(),
        right: with(Verdict::Ok),
        wrong: with(Verdict::Wrong),
    })
}
