//! What the browser knows of one file.

use std::ops::Range;
use std::sync::Arc;

use super::filter::Filter;
use super::progress::Progress;
use super::workers::Output;
use crate::input::Diagnostic;
use crate::judge::{ParsedOutput, Verdict};
use crate::puzzle::InputFile;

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
    filter: Option<Filter>,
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
            filter: None,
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
        let right_answer =
            if let Progress::Solved(answer) = self.progress(row)? { Some(answer) } else { None };
        Verdict::of(self.parsed_output()?.claim(row), right_answer)
    }

    pub fn has_failed(&self, row: usize) -> bool {
        self.verdict(row).is_some_and(Verdict::is_failure)
    }

    /// A row's state or answer.
    pub fn label(&self, row: usize) -> String {
        let label = match (self.progress(row), self.file()) {
            (Some(Progress::Solved(answer)), Some(file)) => return file.case(row).describe(answer),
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
        if let Some(filter) = self.filter.take() {
            self.set_filter(filter.text());
        }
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
        self.refilter(row..row + 1);
    }

    /// Hides the rows that lack `text`, unless the file's name has it.
    pub fn set_filter(&mut self, text: &str) {
        let is_named = self.name.to_lowercase().contains(&text.to_lowercase());
        self.filter = (!is_named).then(|| Filter::new(text, self.rows()));
        self.refilter(0..self.rows());
    }

    fn refilter(&mut self, rows: Range<usize>) {
        let Some(mut filter) = self.filter.take() else { return };
        for row in rows {
            let verdict = self.verdict(row);
            let words = || format!("{} {}", self.label(row), verdict.map_or(' ', sign));
            filter.consider(row, (self.progress(row).cloned(), verdict), words);
        }
        self.filter = Some(filter);
    }

    /// The first row shown that is `row` or later.
    pub fn shown_from(&self, row: usize) -> Option<usize> {
        match &self.filter {
            Some(filter) => filter.first_from(row),
            None => (row < self.rows()).then_some(row),
        }
    }

    /// The last row shown that comes before `row`.
    pub fn shown_before(&self, row: usize) -> Option<usize> {
        let row = row.min(self.rows());
        self.filter.as_ref().map_or(row.checked_sub(1), |filter| filter.last_before(row))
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
