//! What the browser knows of one file.

use std::collections::HashMap;
use std::sync::Arc;

use super::judged_output::JudgedOutput;
use super::lookahead::Lookahead;
use super::progress::Progress;
use super::workers::{FileHandle, Output, OutputSlot};
use crate::input::Diagnostic;
use crate::judge::{FileVerdict, Judgement, ParsedOutput, RunReport, Verdict, VerdictCounts};
use crate::puzzle::{MapEntries, MapEntry};
use crate::search::Count;

/// A file has a row for each case, and one more while it is loading or if it has an error.
#[derive(Debug)]
pub struct LoadedFile {
    pub name: String,
    /// `None` while it is first being read.
    content: Option<Result<Arc<FileHandle>, Diagnostic>>,
    /// The output from disk, and each program's.
    pub stored: JudgedOutput,
    pub runs: Vec<JudgedOutput>,
    /// The program whose verdicts are shown, if there are any.
    program: usize,
    progress: Vec<Progress>,
    pub solved: usize,
    /// The cases whose solver panicked.
    panicked: usize,
    pub map: MapEntries,
    pub lookaheads: HashMap<usize, Lookahead>,
    /// The board that the user's keys have asked for, which may not be loaded yet.
    pub chosen_board: Option<usize>,
    /// False on another board than the one that its outputs are for.
    pub is_judged: bool,
}

impl LoadedFile {
    pub fn new(name: String, programs: usize, program: usize) -> Self {
        let (stored, progress, map) = Default::default();
        Self {
            name,
            content: None,
            stored,
            runs: vec![JudgedOutput::default(); programs],
            program,
            progress,
            solved: 0,
            panicked: 0,
            map,
            lookaheads: HashMap::new(),
            chosen_board: None,
            is_judged: true,
        }
    }

    pub fn file(&self) -> Option<&Arc<FileHandle>> {
        self.content.as_ref()?.as_ref().ok()
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.content.as_ref()?.as_ref().map_or_else(Some, |file| file.error.as_ref())
    }

    pub fn is_loading(&self) -> bool {
        self.content.is_none()
    }

    /// The output whose verdicts are shown.
    pub fn shown(&self) -> &JudgedOutput {
        self.runs.get(self.program).unwrap_or(&self.stored)
    }

    pub fn output(&self) -> &Output {
        &self.shown().output
    }

    pub fn parsed_output(&self) -> Option<&Arc<ParsedOutput>> {
        self.shown().parsed()
    }

    /// Answers to cases that the input lacks. With an input that is cut short, nobody can tell.
    pub fn extras(&self) -> &[(u64, String)] {
        self.parsed_output().filter(|_| self.error().is_none()).map_or(&[], |output| &output.extras)
    }

    pub fn cases(&self) -> usize {
        self.progress.len()
    }

    pub fn rows(&self) -> usize {
        self.cases() + usize::from(self.cases() == 0 || self.error().is_some())
    }

    pub fn progress(&self, row: usize) -> Option<&Progress> {
        self.progress.get(row)
    }

    pub fn answer(&self, row: usize) -> Option<&Count> {
        if let Progress::Solved(answer) = self.progress(row)? { Some(answer) } else { None }
    }

    /// For a case without a solution, in a puzzle with a choice of boards.
    pub fn lookahead(&self, row: usize) -> Option<Lookahead> {
        let answer = self.answer(row).filter(|&answer| *answer == Count::ZERO)?;
        let own = Lookahead { side: self.file()?.puzzle.board()?, answer: Some(answer.clone()) };
        Some(self.lookaheads.get(&row).cloned().unwrap_or(own))
    }

    pub fn verdict(&self, row: usize) -> Option<Verdict> {
        self.progress(row)?;
        self.shown().verdict(row, self.answer(row))
    }

    pub fn has_failed(&self, row: usize) -> bool {
        self.verdict(row).is_some_and(Verdict::is_failure)
    }

    /// Whether `n` stops here. A run that failed with every case right is blamed on the first.
    pub fn is_failure(&self, row: usize) -> bool {
        self.has_failed(row)
            || matches!(self.progress(row), Some(Progress::Panicked))
            || row == 0 && self.has_run_failed() && self.shown().counts.failed() == 0
    }

    fn has_run_failed(&self) -> bool {
        self.shown().run().is_some_and(RunReport::failed)
    }

    pub fn failures(&self) -> usize {
        self.shown().counts.failed().max(self.has_run_failed().into()).max(self.panicked)
    }

    pub fn judgement(&self, output: &JudgedOutput, row: usize) -> Option<Judgement> {
        Judgement::new(self.file()?.puzzle, output.parsed()?.claim(row), self.answer(row))
    }

    /// The verdict on all of one of this file's outputs, once there is one.
    pub fn overall(&self, output: &JudgedOutput) -> Option<FileVerdict> {
        if self.error().is_some() {
            return Some(FileVerdict::Invalid);
        }
        let mut counts = output.counts;
        output.parsed()?.extras.iter().for_each(|_| counts.add(Verdict::Malformed));
        let verdict = FileVerdict::new(counts.overall(), output.run());
        (verdict >= FileVerdict::Wrong || self.solved == self.cases()).then_some(verdict)
    }

    /// A row's state or answer.
    pub fn label(&self, row: usize) -> String {
        let label = match (self.progress(row), self.file()) {
            (Some(Progress::Solved(answer)), Some(file)) => {
                return file.puzzle.summarise(answer);
            }
            (Some(progress), _) => return progress.label(),
            (None, _) => match self.error() {
                Some(error) => return format!("error: {}", error.message),
                None if self.is_loading() => "reading…",
                None => "no cases",
            },
        };
        label.to_owned()
    }

    /// The answer as the contest words it, once it is known.
    pub fn contest_label(&self, row: usize) -> String {
        self.answer(row)
            .zip(self.file())
            .map(|(answer, file)| file.puzzle.describe(answer))
            .unwrap_or_default()
    }

    pub fn load(&mut self, content: Result<Arc<FileHandle>, Diagnostic>, first_board: usize) {
        let board = content.as_ref().ok().and_then(|file| file.puzzle.board());
        self.is_judged = board.is_none_or(|board| board == first_board);
        self.progress = vec![Progress::Waiting; content.as_ref().map_or(0, |file| file.cases)];
        self.runs.fill(if content.is_ok() && self.is_judged {
            JudgedOutput::running()
        } else {
            JudgedOutput::default()
        });
        (self.content, self.stored) = (Some(content), JudgedOutput::default());
        (self.solved, self.panicked) = (0, 0);
        self.lookaheads.clear();
        self.map.clear();
    }

    pub fn set_output(&mut self, slot: OutputSlot, output: Output) {
        if !self.is_judged {
            return;
        }
        let mut judged = JudgedOutput {
            output,
            is_jurys: slot == OutputSlot::Jury,
            counts: VerdictCounts::default(),
        };
        for row in 0..judged.parsed().map_or(0, |_| self.cases()) {
            judged
                .verdict(row, self.answer(row))
                .into_iter()
                .for_each(|verdict| judged.counts.add(verdict));
        }
        match slot {
            OutputSlot::Program(program) => self.runs[program] = judged,
            OutputSlot::Stored | OutputSlot::Jury => self.stored = judged,
        }
        self.show_program(self.program);
    }

    pub fn show_program(&mut self, program: usize) {
        self.program = program;
        self.map.clear();
        (0..self.file().map_or(0, |file| file.map_keys.len())).for_each(|row| self.add_to_map(row));
    }

    /// A long search goes on while its case is selected.
    pub fn set_selected(&mut self, row: usize, is_selected: bool) {
        if let Some(progress) = self.progress.get_mut(row)
            && let Progress::Solving(known) | Progress::Paused(known) = *progress
            && *progress != Progress::STARTED
        {
            *progress =
                if is_selected { Progress::Solving(known) } else { Progress::Paused(known) };
        }
    }

    pub fn advance(&mut self, row: usize, progress: Progress) {
        if !self.progress[row].yields_to(&progress) {
            return;
        }
        if let Progress::Solved(answer) = &progress {
            let waiting = self
                .runs
                .iter_mut()
                .chain([&mut self.stored])
                .filter(|output| output.verdict(row, None).is_none());
            waiting.for_each(|output| {
                output
                    .verdict(row, Some(answer))
                    .into_iter()
                    .for_each(|verdict| output.counts.add(verdict))
            });
        }
        self.solved += usize::from(matches!(progress, Progress::Solved(_)));
        self.panicked += usize::from(matches!(progress, Progress::Panicked));
        self.progress[row] = progress;
        self.add_to_map(row);
    }

    fn add_to_map(&mut self, row: usize) {
        let key = self.file().and_then(|file| file.map_keys.get(row).copied());
        let Some((key, answer)) = key.and_then(|key| Some((key, self.answer(row)?.clone()))) else {
            return;
        };
        let has_failed = self.has_failed(row);
        let entry = self.map.entry(key).or_insert(MapEntry { case: row, answer, failed: 0 });
        if has_failed {
            entry.case = if entry.failed == 0 { row } else { entry.case };
            entry.failed += 1;
        }
    }
}

pub fn sign(verdict: Verdict) -> char {
    match verdict {
        Verdict::Ok => '✓',
        Verdict::Wrong => '✗',
        Verdict::Malformed => '!',
        Verdict::Missing => '?',
    }
}
