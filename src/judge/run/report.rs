//! How a run went.

use std::fmt::{self, Display};
use std::time::Duration;

use super::file_hint::FileHint;
use super::protocol::Ending;
use crate::text::printable;

/// Of a failed run's standard error, a report has so many lines from the start, and from the end.
const QUOTED_LINES: (usize, usize) = (5, 8);

#[derive(Clone, Debug)]
pub struct RunReport {
    pub ending: Ending,
    pub elapsed: Duration,
    pub peak_memory_kb: u64,
    /// The lines of standard error, made printable.
    pub errors: Vec<String>,
    /// The output file that it should have written, and did not.
    pub unwritten: Option<String>,
    /// What to say if it fails, since it seems to use files of its own.
    pub file_hint: Option<FileHint>,
}

impl RunReport {
    /// Whether the program crashed or had to be stopped.
    pub fn failed(&self) -> bool {
        self.ending != Ending::Finished
    }

    /// `0.012 s`
    pub fn time(&self) -> String {
        format!("{:.3} s", self.elapsed.as_secs_f64())
    }

    /// `3.4 MB`
    pub fn memory(&self) -> String {
        format!("{:.1} MB", self.peak_memory_kb as f64 / 1_024.0)
    }

    /// How it went and, if it failed, both ends of its standard error. An exception is named at
    /// the start in Java, and at the end in Python.
    pub fn lines(&self, has_failed_cases: bool) -> Vec<String> {
        let errors = Vec::from_iter(
            self.errors.iter().filter(|line| self.failed() && !line.trim().is_empty()),
        );
        let left_out = QUOTED_LINES.0..errors.len().saturating_sub(QUOTED_LINES.1);
        let quote = |(index, line): (usize, &String)| match left_out.contains(&index) {
            true => (index == left_out.start).then(|| "  | ...".to_owned()),
            false => Some(format!("  | {}", String::from_iter(line.chars().take(300)))),
        };
        let hint = self
            .file_hint
            .iter()
            .filter(|_| has_failed_cases || self.failed())
            .map(|hint| format!("hint: {hint}"));
        [self.to_string()]
            .into_iter()
            .chain(errors.into_iter().enumerate().filter_map(quote))
            .chain(hint)
            .collect()
    }
}

impl Display for RunReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (time, memory) = (self.time(), self.memory());
        match self.ending {
            Ending::Finished => write!(formatter, "the program ran in {time}, with {memory}"),
            Ending::Crashed(status) => {
                write!(formatter, "the program crashed after {time} ({status})")
            }
            Ending::TimedOut => {
                write!(formatter, "the program timed out, and was stopped after {time}")
            }
            Ending::OutOfMemory => write!(
                formatter,
                "the program went past its memory limit, with {memory} after {time}"
            ),
            Ending::Flooded => {
                write!(formatter, "the program printed too much, and was stopped after {time}")
            }
        }?;
        self.unwritten.iter().try_for_each(|name| write!(formatter, "; it did not write {name}"))
    }
}

pub fn printable_lines(text: &[u8]) -> Vec<String> {
    let lines = text.trim_ascii_end().split_inclusive(|&byte| byte == b'\n');
    lines.map(|line| printable(line.trim_ascii_end())).collect()
}
