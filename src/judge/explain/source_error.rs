//! An error at a line of the program's own source.

use anyhow::Result;

use super::failure::{FailedFile, Symptom};
use super::time_budget::CHECKED_RUN;
use super::traceback::{ReportedError, read_error};
use crate::judge::run::{Executable, is_source_file, read_text};
use crate::scene::{Caption, SOURCE_MARGIN, Tone};
use crate::search::CancelToken;
use crate::text::{path_name, printable};

const LINES_BEFORE: usize = 3;
const LINES_AFTER: usize = 1;
const MAX_LINE_CHARACTERS: usize = 140;

pub struct SourceError {
    /// Counted from 1.
    pub line: usize,
    /// A clause: `line 12 of a.cpp divides by zero`.
    pub summary: String,
    /// The line and its neighbours, with line numbers.
    pub excerpt: Vec<Caption>,
    /// `None` if the program reported the error in an ordinary run.
    pub checked: Option<CheckedRun>,
}

pub struct CheckedRun {
    /// The name of its input.
    pub input: String,
    pub errors: Vec<String>,
}

impl SourceError {
    /// Looks for an error report in the `failures`' runs, then in a checked build's runs.
    pub fn find(
        program: &Executable,
        failures: &[&FailedFile],
        cancel: &CancelToken,
    ) -> Result<Option<Self>> {
        let mut runs = failures.iter().filter_map(|failed| failed.run());
        if let Some(error) = runs.find_map(|run| Self::read(program, &run.errors)) {
            return Ok(Some(error));
        }
        for failed in failures {
            let part = if failed.symptom == Symptom::Timeout { CHECKED_RUN } else { 1.0 };
            let timeout = program.timeout().mul_f64(part);
            let Some(run) = program.run_checked(&failed.file, timeout, cancel)? else { break };
            if let Some(error) = Self::read(program, &run.errors) {
                let input = failed.file.source.name().to_owned();
                return Ok(Some(Self {
                    checked: Some(CheckedRun { input, errors: run.errors }),
                    ..error
                }));
            }
            if failed.symptom.is_past_a_limit() {
                break;
            }
        }
        Ok(None)
    }

    fn read(program: &Executable, errors: &[String]) -> Option<Self> {
        let path = program.program().main_file().filter(|path| is_source_file(path))?;
        let ReportedError { line, action } = read_error(errors, &program.source_names())?;
        let name = path_name(path.file_name()?);
        Some(Self {
            line,
            summary: format!("line {line} of {name} {action}"),
            excerpt: excerpt(&read_text(&path).ok()?, line)?,
            checked: None,
        })
    }
}

/// `None` if the source has no such `line`.
fn excerpt(source: &str, line: usize) -> Option<Vec<Caption>> {
    source.lines().nth(line.checked_sub(1)?)?;
    let first = line.saturating_sub(LINES_BEFORE).max(1);
    let shown = source.lines().take(line + LINES_AFTER).skip(first - 1);
    let text = shown.collect::<Vec<&str>>().join("\n").replace('\t', "    ");
    let width = (line + LINES_AFTER).to_string().len();
    let caption = |(code, number): (&str, usize)| {
        let code: String = printable(code).chars().take(MAX_LINE_CHARACTERS).collect();
        let (tone, mark) = if number == line { (Tone::Marked, '▸') } else { (Tone::Plain, ' ') };
        tone.caption(format!("{mark} {number:width$}{SOURCE_MARGIN}{code}").trim_end())
    };
    Some(textwrap::dedent(&text).lines().zip(first..).map(caption).collect())
}
