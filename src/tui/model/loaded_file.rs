//! One reading of an input: how far each case is solved, and the verdicts on its outputs.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use super::case_progress::CaseProgress;
use super::judged_output::JudgedOutput;
use crate::contract::{Answer, MapEntries, MapEntry, Puzzle};
use crate::judge::{FileVerdict, Judgement, RunReport, Verdict};
use crate::search::Count;
use crate::tui::jobs::{CaseId, FileHandle, Lookahead, Output};

pub struct LoadedFile {
    pub handle: Arc<FileHandle>,
    /// One for each case. It changes only through [`set_progress`](Self::set_progress), which
    /// keeps `solved`, `panicked`, `map` and each output's tally in step with it.
    progress: Vec<CaseProgress>,
    /// How many cases have an exact answer.
    pub solved: usize,
    panicked: usize,
    /// The output from disk.
    pub stored: JudgedOutput,
    /// One for each program.
    pub runs: Vec<JudgedOutput>,
    /// The program whose verdicts are shown, if it has a run here. Otherwise `stored` is shown.
    program: Option<usize>,
    /// False if the user has changed the board, since outputs are for the original one.
    pub is_judged: bool,
    pub map: MapEntries,
    /// By the case's index.
    pub lookaheads: HashMap<usize, Lookahead>,
}

impl LoadedFile {
    pub fn new(handle: Arc<FileHandle>, is_judged: bool) -> Self {
        Self {
            progress: vec![CaseProgress::Waiting; handle.cases],
            handle,
            solved: 0,
            panicked: 0,
            stored: JudgedOutput::default(),
            runs: Vec::new(),
            program: None,
            is_judged,
            map: MapEntries::new(),
            lookaheads: HashMap::new(),
        }
    }

    /// Forgets any runs, and waits for one run of each program.
    pub fn start_runs(&mut self, programs: usize) {
        let output = if self.is_judged { Output::Running } else { Output::None };
        self.runs = vec![JudgedOutput { output, ..JudgedOutput::default() }; programs];
    }

    pub fn cases(&self) -> usize {
        self.progress.len()
    }

    pub fn case(&self, index: usize) -> Option<CaseView<'_>> {
        Some(CaseView { file: self, progress: self.progress.get(index)?, index })
    }

    pub fn puzzle(&self) -> &dyn Puzzle {
        &*self.handle.puzzle
    }

    /// The output whose verdicts are shown.
    pub fn shown(&self) -> &JudgedOutput {
        self.program.and_then(|program| self.runs.get(program)).unwrap_or(&self.stored)
    }

    pub fn shows_a_program(&self) -> bool {
        self.program.is_some_and(|program| program < self.runs.len())
    }

    /// The answers in `output` beyond the input's last case. Empty if the input has an error, since
    /// its number of cases is then unknown.
    pub fn extras<'a>(&self, output: &'a JudgedOutput) -> &'a [Judgement] {
        let submission = output.submission().filter(|_| self.handle.error.is_none());
        submission.map_or(&[], |submission| &submission.extras)
    }

    fn failed_cases(&self) -> usize {
        self.shown().tally.failed() - self.extras(self.shown()).len()
    }

    pub fn has_run_failed(&self) -> bool {
        self.shown().run().is_some_and(RunReport::failed)
    }

    /// The number of failed or panicked cases, whichever is greater. At least 1 if the run failed.
    pub fn failures(&self) -> usize {
        self.failed_cases().max(self.has_run_failed().into()).max(self.panicked)
    }

    /// The first case that `n` stops at, or case 1 if only the output as a whole has failed.
    pub fn first_failure(&self) -> Option<CaseId> {
        let shown = self.shown();
        if shown.submission().is_some() && self.failures() > 0 {
            let mut cases = (0..self.cases()).filter_map(|index| self.case(index));
            return cases.find(|case| case.is_failure()).map(CaseView::id);
        }
        let is_unavailable = matches!(shown.output, Output::Unavailable(_));
        self.case(0).filter(|_| is_unavailable || !self.extras(shown).is_empty()).map(CaseView::id)
    }

    /// The verdict on all of one of this file's outputs, once there is one.
    pub fn verdict(&self, output: &JudgedOutput) -> Option<FileVerdict> {
        if self.panicked > 0 {
            return Some(FileVerdict::Invalid);
        }
        FileVerdict::of(&output.tally, output.submission()?.run.as_ref())
    }

    pub fn set_stored(&mut self, output: Output, is_jurys: bool) {
        self.stored = JudgedOutput { is_jurys, ..self.judged(output) };
        self.rebuild_map();
    }

    pub fn forget_stored(&mut self) {
        self.set_stored(Output::None, false);
    }

    pub fn set_run(&mut self, program: usize, output: Output) {
        self.runs[program] = self.judged(output);
        self.rebuild_map();
    }

    pub fn show_program(&mut self, program: Option<usize>) {
        self.program = program;
        self.rebuild_map();
    }

    fn judged(&self, output: Output) -> JudgedOutput {
        let mut judged = JudgedOutput { output, ..JudgedOutput::default() };
        if let Some(submission) = judged.submission() {
            let answer = |index: usize| self.progress[index].answer();
            judged.tally = submission.tally(0..self.cases(), answer, self.extras(&judged));
        }
        judged
    }

    /// Does nothing if there is no such case.
    pub fn set_progress(&mut self, index: usize, progress: CaseProgress) {
        let Some(slot) = self.progress.get_mut(index) else { return };
        let old = mem::replace(slot, progress);
        let new = &self.progress[index];
        for output in self.runs.iter_mut().chain([&mut self.stored]) {
            if let Output::Read(submission) = &output.output {
                output.tally.remove(submission.verdict(index, old.answer()));
                output.tally.add(submission.verdict(index, new.answer()));
            }
        }
        let is_solved =
            |progress: &CaseProgress| progress.answer().and_then(Answer::exact).is_some();
        let is_panicked = |progress: &CaseProgress| matches!(progress, CaseProgress::Panicked(_));
        self.solved = self.solved + usize::from(is_solved(new)) - usize::from(is_solved(&old));
        self.panicked =
            self.panicked + usize::from(is_panicked(new)) - usize::from(is_panicked(&old));
        if !is_solved(&old) {
            self.add_to_map(index);
        }
    }

    fn rebuild_map(&mut self) {
        self.map.clear();
        for index in 0..self.handle.map_keys.len() {
            self.add_to_map(index);
        }
    }

    fn add_to_map(&mut self, index: usize) {
        let Some((&key, case)) = self.handle.map_keys.get(index).zip(self.case(index)) else {
            return;
        };
        let Some(answer) = case.exact_answer().cloned() else { return };
        let has_failed = case.has_failed();
        let entry = self.map.entry(key).or_insert(MapEntry { case: index, answer, failed: 0 });
        if has_failed {
            if entry.failed == 0 {
                entry.case = index;
            }
            entry.failed += 1;
        }
    }
}

/// A case that is known to exist. Only [`LoadedFile::case`] makes one, and nothing else gives
/// access to a case's answer or verdict, so no other row can be taken for a case.
#[derive(Clone, Copy)]
pub struct CaseView<'a> {
    pub file: &'a LoadedFile,
    pub progress: &'a CaseProgress,
    index: usize,
}

impl<'a> CaseView<'a> {
    pub fn id(self) -> CaseId {
        CaseId { file: self.file.handle.id, index: self.index }
    }

    /// The case's number, counted from 1.
    pub fn number(self) -> usize {
        self.index + 1
    }

    pub fn answer(self) -> Option<&'a Answer> {
        self.progress.answer()
    }

    pub fn exact_answer(self) -> Option<&'a Count> {
        self.answer()?.exact()
    }

    /// The case's verdict in the output that is shown.
    pub fn verdict(self) -> Option<Verdict> {
        self.file.shown().submission()?.verdict(self.index, self.answer())
    }

    pub fn judgement(self, output: &JudgedOutput) -> Option<Judgement> {
        output.submission()?.judgement(self.file.puzzle(), self.index, self.answer())
    }

    pub fn has_failed(self) -> bool {
        self.verdict().is_some_and(Verdict::is_failure)
    }

    /// Whether `n` stops here. A run that failed with every case right is blamed on the first.
    pub fn is_failure(self) -> bool {
        self.has_failed()
            || matches!(self.progress, CaseProgress::Panicked(_))
            || self.index == 0 && self.file.has_run_failed() && self.file.failed_cases() == 0
    }

    /// What the program printed for this case.
    pub fn printed(self) -> &'a [u8] {
        self.file.shown().submission().map_or(&[], |submission| submission.text_of(self.index))
    }

    /// The answer, or else the state of the search.
    pub fn label(self) -> String {
        match self.progress {
            CaseProgress::Waiting => "waiting".to_owned(),
            CaseProgress::Solving(known) => {
                known.brief().map_or("solving…".to_owned(), |known| format!("solving {known}"))
            }
            CaseProgress::Paused(known) => {
                known.brief().map_or("paused".to_owned(), |known| format!("paused {known}"))
            }
            CaseProgress::Answered(Answer::Exact(count)) => self.file.puzzle().summarise(count),
            CaseProgress::Answered(_) => "UNDECIDED".to_owned(),
            CaseProgress::Panicked(_) => "solver failed".to_owned(),
        }
    }

    /// The result on the largest board tried. `None` unless the case's own answer is zero.
    pub fn lookahead(self) -> Option<Lookahead> {
        if self.exact_answer() != Some(&Count::ZERO) {
            return None;
        }
        let own = || Lookahead {
            puzzle: self.file.handle.puzzle.clone(),
            distance: 0,
            answer: Answer::Exact(Count::ZERO),
        };
        Some(self.file.lookaheads.get(&self.index).cloned().unwrap_or_else(own))
    }
}
