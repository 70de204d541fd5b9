//! Scheduling the explanation of the selected case. Opening its Output view starts the job, and the
//! smallest input found is added to the list.

use std::sync::Arc;

use crate::input::Source;
use crate::judge::Explanation;
use crate::tui::jobs::explaining::{self, ExplainRequest, JudgedCases};
use crate::tui::jobs::{ByAddress, ListedFile, Priority, Supply};
use crate::tui::model::{CaseView, FileKind, LoadedFile, State, Task};

/// Limits on the evidence, which is gathered on the main thread: cases per file, and files.
const MAX_CASES: usize = 1_000;
const MAX_FILES: usize = 100;
const SMALLEST_INPUT: &str = "smallest input";

impl State {
    pub(super) fn schedule_explanation(&mut self) {
        let wanted = self.case_to_explain().and_then(|case| self.judged_case(case.id()));
        // Wait for builds and runs: extra runs would skew their times, and they add evidence.
        let must_wait = !self.queue.runs.is_empty() || self.tasks.unfinished().any(Task::is_timed);
        if must_wait || wanted != self.explanations.pending {
            self.explanations.pending = None;
            self.tasks.cancel(|task| matches!(task, Task::Explain(_)));
        }
        if !must_wait
            && self.awaits_explanation()
            && let Some(case) = self.case_to_explain()
            && !self.tasks.has(&Task::Explain(case.id()))
            && self.has_evidence(case)
        {
            let (id, request) = (case.id(), self.explain_request(case));
            self.explanations.pending = wanted;
            self.explanations.run = 0;
            self.start(Task::Explain(id), Priority::Low, move |worker| {
                explaining::explain(request, worker)
            });
        }
    }

    pub(super) fn receive_explanation(&mut self, explanation: Option<Arc<Explanation>>) {
        let Some(subject) = self.explanations.pending.take() else { return };
        let smallest = explanation.as_ref().and_then(|explanation| explanation.smallest.as_ref());
        if let Some(smallest) = smallest.filter(|_| !self.is_smallest_input(subject.0.file)) {
            self.list_smallest_input(smallest.text());
        }
        self.explanations.last = Some((subject, explanation.map(ByAddress)));
    }

    /// Adds the smallest input to the list, replacing any earlier one.
    fn list_smallest_input(&mut self, text: String) {
        let input = Supply::Memory(Ok(Source::new(SMALLEST_INPUT, text)));
        match self.explanations.smallest_file {
            Some(id) => {
                self.case_list.files[id].input = input;
                self.case_list.files[id].puzzles = self.puzzles.clone();
                self.reload_input(id);
            }
            None => {
                let listed = ListedFile::new(SMALLEST_INPUT.to_owned(), input);
                let id = self.add_file(listed, FileKind::SmallestInput, self.puzzles.clone());
                self.explanations.smallest_file = Some(id);
            }
        }
    }

    /// Whether all batches and loads are done. With many files, this file's verdicts are enough.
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
        let mut files: Vec<_> = judged_cases(selected, start).into_iter().collect();
        // Only outputs of one program are evidence of one mistake. The jury's answers are not the
        // user's, and an output that was given for one file may come from anywhere.
        let is_given =
            |file: &LoadedFile| self.case_list.files[file.handle.id].given_output.is_some();
        let is_alike = |other: &&LoadedFile| {
            other.handle.id != selected.handle.id
                && !is_given(selected)
                && !is_given(other)
                && !self.is_smallest_input(other.handle.id)
                && other.puzzle().spec().name == selected.puzzle().spec().name
                && other.shown().is_jurys == selected.shown().is_jurys
        };
        let others = self.case_list.loaded_files().filter(is_alike);
        files.extend(others.filter_map(|other| judged_cases(other, 0)).take(MAX_FILES));
        let program = self.programs.get(self.program).filter(|_| selected.shown().run().is_some());
        let build = program.and_then(|program| program.build.as_ref());
        ExplainRequest {
            files,
            failure: case.judgement(selected.shown()).filter(|_| case.has_failed()),
            program: build.and_then(|build| build.result.clone().ok()),
            strictness: self.strictness,
        }
    }
}

fn judged_cases(file: &LoadedFile, start: usize) -> Option<JudgedCases> {
    let cases = (start..start + MAX_CASES).map_while(|index| file.case(index));
    Some(JudgedCases {
        handle: file.handle.clone(),
        submission: file.shown().submission()?.clone(),
        answers: cases.map(|case| (case.id().index, case.answer().cloned())).collect(),
    })
}
