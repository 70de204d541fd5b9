//! What the browser knows of one file.

use std::sync::Arc;

use super::progress::Progress;
use super::workers::Output;
use crate::input::Diagnostic;
use crate::judge::{Judgement, ParsedOutput, Verdict};
use crate::puzzle::{Case, InputFile, MapEntries, MapEntry};
use crate::search::Count;

/// A file has a row for each case, and one more while it is loading or if it has an error.
#[derive(Debug)]
pub struct LoadedFile {
    pub name: String,
    /// `None` while it is first being read.
    content: Option<Result<Arc<InputFile>, Diagnostic>>,
    output: Output,
    progress: Vec<Progress>,
    /// Counts that are kept up, so that a frame costs the same for any number of cases.
    pub solved: usize,
    pub failed: usize,
    pub map: MapEntries,
}

impl LoadedFile {
    pub fn new(name: String) -> Self {
        Self {
            name,
            content: None,
            output: Output::None,
            progress: vec![],
            solved: 0,
            failed: 0,
            map: MapEntries::new(),
        }
    }

    pub fn file(&self) -> Option<&Arc<InputFile>> {
        self.content.as_ref()?.as_ref().ok()
    }

    pub fn error(&self) -> Option<&Diagnostic> {
        self.content.as_ref()?.as_ref().map_or_else(Some, |file| file.error.as_ref())
    }

    pub fn is_loading(&self) -> bool {
        self.content.is_none()
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    pub fn parsed_output(&self) -> Option<&Arc<ParsedOutput>> {
        if let Output::Read(parsed_output, _) = &self.output { Some(parsed_output) } else { None }
    }

    /// Answers to cases that the input lacks. With an input that is cut short, nobody can tell.
    pub fn extras(&self) -> &[(u64, String)] {
        self.parsed_output()
            .filter(|_| self.error().is_none())
            .map_or(&[], |parsed_output| &parsed_output.extras)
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

    pub fn verdict(&self, row: usize) -> Option<Verdict> {
        self.progress(row)?;
        Verdict::of(self.parsed_output()?.claim(row), self.answer(row))
    }

    pub fn has_failed(&self, row: usize) -> bool {
        self.verdict(row).is_some_and(Verdict::is_failure)
    }

    /// A row's state or answer.
    pub fn label(&self, row: usize) -> String {
        let label = match (self.progress(row), self.file()) {
            (Some(Progress::Solved(answer)), Some(file)) => {
                return file.case(row).summarise(answer);
            }
            (Some(Progress::Waiting), _) => "waiting",
            (Some(Progress::Solving), _) => "solving…",
            (Some(_), _) => "solver failed",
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
        self.solved_case(row).map(|(case, answer)| case.describe(answer)).unwrap_or_default()
    }

    pub fn answer(&self, row: usize) -> Option<&Count> {
        if let Progress::Solved(answer) = self.progress(row)? { Some(answer) } else { None }
    }

    fn solved_case(&self, row: usize) -> Option<(&dyn Case, &Count)> {
        self.answer(row).and_then(|answer| Some((self.file()?.case(row), answer)))
    }

    pub fn judgement(&self, row: usize) -> Option<Judgement> {
        let (case, answer) = self.solved_case(row)?;
        Some(Judgement::new(case, self.parsed_output()?.claim(row), answer))
    }

    fn add_to_map(&mut self, row: usize) {
        let Some((key, answer)) = self
            .solved_case(row)
            .and_then(|(case, answer)| Some((case.map_key()?, answer.clone())))
        else {
            return;
        };
        let has_failed = self.has_failed(row);
        let entry = self.map.entry(key).or_insert(MapEntry { case: row, answer, failed: 0 });
        if has_failed {
            entry.case = if entry.failed == 0 { row } else { entry.case };
            entry.failed += 1;
        }
    }

    pub fn load(&mut self, content: Result<Arc<InputFile>, Diagnostic>) {
        self.progress = vec![Progress::Waiting; content.as_ref().map_or(0, |file| file.len())];
        (self.content, self.solved) = (Some(content), 0);
        self.set_output(Output::None);
    }

    pub fn set_output(&mut self, output: Output) {
        self.output = output;
        self.failed = self
            .parsed_output()
            .map_or(0, |_| (0..self.cases()).filter(|&row| self.has_failed(row)).count());
        self.map.clear();
        (0..self.cases()).for_each(|row| self.add_to_map(row));
    }

    /// A case that is settled stays so: two threads may report on it.
    pub fn advance(&mut self, row: usize, progress: Progress) {
        if self.progress[row].is_settled() {
            return;
        }
        let had_failed = self.has_failed(row);
        let is_settled = progress.is_settled();
        self.progress[row] = progress;
        self.solved += usize::from(is_settled);
        self.failed += usize::from(!had_failed && self.has_failed(row));
        self.add_to_map(row);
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
