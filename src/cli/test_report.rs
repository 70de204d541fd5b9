//! What `tilescope test` prints: a line or a row of a table for each file, and a summary.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};
use textwrap::core::display_width;
use unicode_width::UnicodeWidthStr;

use super::console::Console;
use super::exit::ignoring_closed_pipe;
use super::grade_sheet::GradeSheet;
use super::judging_args::Test;
use super::test_row::{NOT_RUN, TestRow};
use crate::judge::{FileResult, FileVerdict, Program, RunReport};
use crate::text::{counted, padded, path_name, printable};

/// Wide enough for `malformed 10.000 s`.
const CELL_WIDTH: usize = 18;

/// What `test` prints.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// For one program: a line for each file, and a summary.
    Lines,
    /// For several: a column and a summary for each, and the grade sheet.
    Table,
    /// For a class, which has too many programs for a column each: only the grade sheet.
    Sheet,
    Csv,
    Json,
}

impl Format {
    pub fn of(arguments: &Test, programs: usize) -> Self {
        if arguments.json {
            Self::Json
        } else if arguments.csv {
            Self::Csv
        } else if !arguments.run.class.is_empty() {
            Self::Sheet
        } else if programs > 1 {
            Self::Table
        } else {
            Self::Lines
        }
    }

    pub fn has_sheet(self) -> bool {
        matches!(self, Self::Table | Self::Sheet | Self::Csv)
    }
}

pub struct TestReport<'a> {
    arguments: &'a Test,
    console: &'a Console,
    columns: Vec<Column<'a>>,
    name_width: usize,
    format: Format,
    /// The command that opens the first failure.
    first_failure: Option<String>,
}

/// One program's results so far, or the stored answers'.
struct Column<'a> {
    program: Option<&'a Program>,
    verdicts: BTreeMap<FileVerdict, usize>,
    not_run: usize,
    /// The slowest run's time, file name and formatted time.
    slowest: Option<(Duration, String, String)>,
    /// The lines that describe the first failed file.
    first_trouble: Option<Vec<String>>,
}

impl<'a> TestReport<'a> {
    pub fn start(
        arguments: &'a Test,
        paths: &[PathBuf],
        programs: Vec<Option<&'a Program>>,
        format: Format,
        console: &'a Console,
    ) -> io::Result<Self> {
        let column = |program| Column {
            program,
            verdicts: BTreeMap::new(),
            not_run: 0,
            slowest: None,
            first_trouble: None,
        };
        let name_width = paths.iter().map(|path| path_name(path).width()).max().unwrap_or(0);
        let report = Self {
            arguments,
            console,
            columns: programs.into_iter().map(column).collect(),
            name_width,
            format,
            first_failure: None,
        };
        if format == Format::Table {
            ignoring_closed_pipe(report.print_row("", report.columns.iter().map(Column::name)))?;
        }
        Ok(report)
    }

    pub fn add(&mut self, row: &TestRow<'_>) -> io::Result<()> {
        let TestRow { path, results, .. } = row;
        let name = path_name(path);
        for (column, result) in self.columns.iter_mut().zip(results) {
            let Some(result) = result else {
                column.not_run += 1;
                continue;
            };
            column.add(&name, result);
            let is_failure = !matches!(result.verdict, FileVerdict::Ok | FileVerdict::Unbuilt);
            if is_failure && self.first_failure.is_none() {
                let case = result
                    .first_failure
                    .as_ref()
                    .map(|failure| failure.number.min(result.cases as u64));
                let Test { run, strict, .. } = self.arguments;
                self.first_failure = Some(run.common.browser_command(
                    path,
                    case,
                    *strict,
                    &self.console.puzzle_args,
                    column.program.map(|program| run.words_for(program)).unwrap_or_default(),
                ));
            }
        }
        let printed = self.print_results(row);
        for (column, result) in self.results_in(row).filter(|(_, result)| !result.repeats_notes) {
            let program =
                if results.len() > 1 { format!(", {}", column.name()) } else { String::new() };
            for note in &result.notes {
                self.console.say(format_args!("note: {name}{program}: {note}"));
            }
        }
        printed
    }

    /// Each column with its result in `row`, skipping programs that were not run.
    fn results_in<'b>(
        &'b self,
        row: &'b TestRow<'_>,
    ) -> impl Iterator<Item = (&'b Column<'a>, &'b FileResult)> {
        let results = self.columns.iter().zip(&row.results);
        results.filter_map(|(column, result)| Some((column, result.as_ref()?)))
    }

    fn print_results(&self, row: &TestRow<'_>) -> io::Result<()> {
        let TestRow { path, warnings, results, .. } = row;
        let name = path_name(path);
        match (self.format, &results[..]) {
            (Format::Json, _) => {
                let mut lines = self
                    .results_in(row)
                    .map(|(column, result)| json_line(path, column.program, result, warnings));
                lines.try_for_each(|line| self.console.print(format!("{line}\n")))
            }
            (Format::Lines, [Some(result)]) => {
                let costs =
                    result.run.as_ref().map(|run| format!("{:>9} {:>9}", run.time(), run.memory()));
                let costs = costs.unwrap_or_else(|| {
                    " ".repeat(if self.columns[0].program.is_some() { 19 } else { 0 })
                });
                let name = padded(&name, self.name_width);
                let start = format!("{name}  {} {costs}  ", self.verdict_cell(result));
                self.console.print_row(&start, &result.detail())
            }
            (Format::Table, _) if results.iter().any(Option::is_some) => {
                let cell = |result: &Option<FileResult>| {
                    let Some(result) = result else { return NOT_RUN.to_owned() };
                    let time = result.run.as_ref().map(RunReport::time).unwrap_or_default();
                    format!("{} {time:>8}", self.verdict_cell(result))
                };
                self.print_row(&name, results.iter().map(cell))
            }
            _ => Ok(()),
        }
    }

    fn verdict_cell(&self, result: &FileResult) -> String {
        let name = format!("{:9}", result.verdict.name());
        self.console.verdict(name, result.verdict == FileVerdict::Ok)
    }

    fn print_row(&self, name: &str, cells: impl Iterator<Item = String>) -> io::Result<()> {
        let mut row = padded(name, self.name_width);
        for (cell, column) in cells.zip(&self.columns) {
            let gap = CELL_WIDTH.max(column.name().width()).saturating_sub(display_width(&cell));
            row += &format!("   {cell}{:gap$}", "");
        }
        self.console.print_unwrapped(row.trim_end())
    }

    /// Prints the summary. `left_out` has the notes on files that are neither tests nor answers.
    pub fn finish(self, sheet: &GradeSheet, left_out: Vec<String>) -> io::Result<()> {
        if matches!(self.format, Format::Json | Format::Csv) {
            for note in left_out {
                self.console.say(format_args!("note: {note}"));
            }
            return Ok(());
        }
        let mut lines = Vec::new();
        for column in self.columns.iter().filter(|_| self.format != Format::Sheet) {
            lines.push(String::new());
            lines.extend((self.columns.len() > 1).then(|| format!("{}:", column.name())));
            lines.extend(column.first_trouble.iter().flatten().cloned());
            lines.extend(
                column.slowest.iter().map(|(_, name, time)| format!("slowest: {name}, in {time}")),
            );
            let count = |(&verdict, count): (&FileVerdict, &usize)| {
                format!(
                    "{count} {}",
                    self.console.verdict(verdict.name(), verdict == FileVerdict::Ok)
                )
            };
            let mut counts: Vec<String> = column.verdicts.iter().map(count).collect();
            counts.extend((column.not_run > 0).then(|| format!("{} not run", column.not_run)));
            lines.push(format!(
                "{}: {}",
                counted(column.verdicts.values().sum::<usize>() + column.not_run, "file"),
                counts.join(", ")
            ));
        }
        lines.extend((self.format == Format::Table).then(String::new));
        lines.iter().try_for_each(|line| self.console.print_line(line))?;
        if self.format.has_sheet() {
            sheet.print(self.console)?;
        }
        let command = self.first_failure.iter();
        let command = command
            .map(|command| format!("\nTo open the first failure in the browser:\n  {command}"));
        left_out.into_iter().chain(command).try_for_each(|line| self.console.print_line(line))
    }
}

impl Column<'_> {
    fn name(&self) -> String {
        self.program.map(|program| printable(&program.name)).unwrap_or_default()
    }

    fn add(&mut self, name: &str, result: &FileResult) {
        *self.verdicts.entry(result.verdict).or_default() += 1;
        self.slowest = self
            .slowest
            .take()
            .max(result.run.as_ref().map(|run| (run.elapsed, name.to_owned(), run.time())));
        if result.verdict != FileVerdict::Ok && self.first_trouble.is_none() {
            let run = result.run.iter().flat_map(|run| {
                run.failed()
                    .then(|| run.to_string())
                    .into_iter()
                    .chain(run.clues(result.failed > 0))
            });
            self.first_trouble = Some(
                [format!("first failure: {name}: {}", result.detail())]
                    .into_iter()
                    .chain(run)
                    .collect(),
            );
        }
    }
}

fn json_line(
    path: &Path,
    program: Option<&Program>,
    result: &FileResult,
    warnings: &[String],
) -> Value {
    let mut line = json!({
        "file": path.to_string_lossy(),
        "program": program.map(|program| &program.name),
        "verdict": result.verdict.name(),
        "cases": result.cases,
        "failed": result.failed,
        "seconds": result.run.as_ref().map_or(0.0, |run| run.elapsed.as_micros() as f64 / 1e6),
        "memory_kb": result.run.as_ref().map_or(0, |run| run.peak_memory_kb),
    });
    if result.verdict != FileVerdict::Ok {
        line["message"] = result.detail().into();
    }
    let notes = [warnings, &result.notes].concat();
    if !notes.is_empty() {
        line["notes"] = notes.into();
    }
    line
}
