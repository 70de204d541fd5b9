//! How a run went.

use std::fmt::{self, Display};
use std::time::Duration;

use super::file_hint::FileHint;
use super::protocol::Ending;
use super::script::CRLF_ADVICE;
use crate::text::printable;

/// How many lines of a failed run's standard error are quoted from its start and from its end.
const QUOTED_LINES: (usize, usize) = (5, 8);

const REWRITTEN: &str = "its input was rewritten in the contest's format; \
    for the file's own bytes, add `--raw-input`";

#[derive(Clone, Debug)]
pub struct RunReport {
    pub ending: Ending,
    pub elapsed: Duration,
    pub peak_memory_kb: u64,
    /// The lines of standard error, made printable.
    pub errors: Vec<String>,
    /// Whether the middle of `errors` was dropped.
    pub are_errors_cut: bool,
    /// The start of what its compiler printed.
    pub warnings: Vec<String>,
    /// Whether it was given the cases in the contest's format, and not as the file has them.
    pub is_input_rewritten: bool,
    /// The output file that it should have written, and did not.
    pub unwritten: Option<String>,
    /// The hint to show on failure, if the program seems to use files for its input or output.
    pub file_hint: Option<FileHint>,
    /// The name of a shell script of the program that has CRLF line ends.
    pub crlf_script: Option<String>,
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

    /// The message for a run whose only fault is its exit status.
    pub fn bad_exit(&self) -> Option<String> {
        let Ending::Crashed(status) = self.ending else { return None };
        Some(format!("every answer is right, but the exit status is not 0 ({status})"))
    }

    /// A likely cause of a failure, as a clause.
    pub fn hint(&self) -> Option<String> {
        match &self.crlf_script {
            Some(name) => Some(format!("the script {name} {CRLF_ADVICE}")),
            None => (self.file_hint.as_ref().map(FileHint::to_string))
                .or(self.is_input_rewritten.then(|| REWRITTEN.to_owned())),
        }
    }

    /// The hint, if it is about a particular file.
    pub fn file_advice(&self) -> Option<String> {
        let names_a_file = self.file_hint.as_ref().is_some_and(FileHint::names_a_file);
        self.hint().filter(|_| names_a_file || self.crlf_script.is_some())
    }

    /// Whether the hint names a cause for which the program would fail on any input.
    pub fn has_firm_hint(&self) -> bool {
        let is_firm = |hint: &FileHint| hint.input.is_some() || hint.denied.is_some();
        self.crlf_script.is_some() || self.file_hint.as_ref().is_some_and(is_firm)
    }

    /// Lines that help to debug a failure: both ends of a failed run's standard error (Java names
    /// an exception at the start, Python at the end), the compiler's warnings, and a hint.
    pub fn clues(&self, has_failed_cases: bool) -> Vec<String> {
        let errors: Vec<_> =
            self.errors.iter().filter(|line| self.failed() && !line.trim().is_empty()).collect();
        let left_out = QUOTED_LINES.0..errors.len().saturating_sub(QUOTED_LINES.1);
        let quote = |(index, line): (usize, &String)| {
            if left_out.contains(&index) {
                (index == left_out.start).then(|| "  | ...".to_owned())
            } else {
                Some(format!("  | {}", line.chars().take(300).collect::<String>()))
            }
        };
        let mut lines: Vec<String> = errors.into_iter().enumerate().filter_map(quote).collect();
        if !has_failed_cases && !self.failed() {
            return lines;
        }
        if !self.warnings.is_empty() {
            lines.push("the compiler warned:".to_owned());
            lines.extend(self.warnings.iter().map(|line| format!("  | {line}")));
        }
        let hint = if has_failed_cases { self.hint() } else { self.bad_exit() };
        lines.extend(hint.map(|hint| format!("hint: {hint}")));
        lines
    }
}

impl Display for RunReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let time = self.time();
        let memory = self.memory();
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
    lines.map(|line| printable(without_colours(line).trim_ascii_end())).collect()
}

/// Drops the sequences that set a colour, and those with which GCC clears the line after each.
fn without_colours(mut text: &[u8]) -> Vec<u8> {
    let mut plain = Vec::new();
    while let Some((&byte, rest)) = text.split_first() {
        let after_numbers = text.strip_prefix(b"\x1b[").map(|numbers| {
            &numbers[numbers.iter().take_while(|byte| matches!(byte, b'0'..=b';')).count()..]
        });
        if let Some([b'm' | b'K', after @ ..]) = after_numbers {
            text = after;
        } else {
            plain.push(byte);
            text = rest;
        }
    }
    plain
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_are_dropped_and_other_sequences_spelled_out() {
        assert_eq!(printable_lines(b"\x1b[1;31m\x1b[Kred\x1b[m \x1b[2J\n"), [r"red \x1b[2J"]);
    }
}
