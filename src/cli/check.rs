//! `tilescope check`

use std::path::Path;
use std::{fs, io};

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};

use super::args::Check;
use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use crate::judge::{Judgement, ParsedOutput, RunReport, Strictness, Verdict};
use crate::puzzle::InputFile;
use crate::search::Count;
use crate::text::{counted, path_name};

pub fn run(arguments: &Check, console: &Console) -> Result<Exit> {
    let file = console.read_input(&arguments.input)?;
    if let (true, Some(answer), Some(folder)) =
        (arguments.kattis, &arguments.output, &arguments.answer)
    {
        return validate_for_kattis(&file, &arguments.input, answer, folder, console);
    }
    console::chosen_cases(&file, arguments.case)?;
    let (run, output) = match (arguments.run.program(), &arguments.output) {
        (Some(program), _) => {
            program.run(&file, &console.context.cancel).map(|(run, output)| (Some(run), output))?
        }
        (None, path) => {
            (None, console.read_output(path.as_ref().context("no output")?, &arguments.input)?)
        }
    };
    let right_answers = file.solve_all(&console.context)?;
    if let Some(answer) = &arguments.answer {
        ensure_right(answer, &file, &right_answers, console)?;
    }

    let parsed_output = ParsedOutput::read(&file, output, console::strictness(arguments.strict));
    let is_chosen = |number: u64| arguments.case.is_none_or(|case| case.get() as u64 == number);
    let judgements =
        || parsed_output.judgements(&file, &right_answers).filter(|&(number, _)| is_chosen(number));
    let counts = VerdictCounts::of(judgements());
    let printed = match arguments.json {
        true => print_lines(
            judgements().map(|(number, judgement)| json_line(number, &judgement).to_string()),
            console,
        ),
        false => print_lines(counts.report(judgements()), console),
    };
    ignoring_closed_pipe(printed)?;
    parsed_output.notes.iter().for_each(|note| console.say(format_args!("note: {note}")));
    run.iter().flat_map(run_report).for_each(|line| console.say(line));
    Ok(counts.exit(run.as_ref()))
}

fn print_lines(mut lines: impl Iterator<Item = String>, console: &Console) -> io::Result<()> {
    loop {
        match lines.by_ref().take(1_000).collect::<Vec<_>>() {
            batch if batch.is_empty() => return Ok(()),
            batch => console.print_line(batch.join("\n"))?,
        }
    }
}

/// How the run went and, if it failed, the end of its standard error.
pub fn run_report(run: &RunReport) -> Vec<String> {
    let errors = run.errors.iter().filter(|_| run.failed());
    [run.to_string()].into_iter().chain(errors.map(|line| format!("  | {line}"))).collect()
}

fn json_line(number: u64, judgement: &Judgement) -> Value {
    let Judgement { verdict, message, .. } = judgement;
    let mut line = json!({ "case": number, "verdict": verdict.name(), "message": message });
    if !judgement.cells.is_empty() {
        let cells = judgement.cells.iter();
        let cells = cells.map(
            |(board, at)| json!({ "board": board, "row": at.row + 1, "column": at.column + 1 }),
        );
        line["cells"] = cells.collect();
    }
    line
}

/// A jury's answer is judged like any output. Tools that have none pass an empty name or file.
fn ensure_right(
    answer: &Path,
    file: &InputFile,
    right_answers: &[Count],
    console: &Console,
) -> Result<()> {
    if answer.as_os_str().is_empty() {
        return Ok(());
    }
    let source = console.read_output(answer, Path::new(""))?;
    if source.tokens().peek().is_none() {
        return Ok(());
    }
    let parsed_output = ParsedOutput::read(file, source, Strictness::Lenient);
    if let Some((number, judgement)) = parsed_output
        .judgements(file, right_answers)
        .find(|(_, judgement)| judgement.verdict.is_failure())
    {
        bail!(
            "the answer file {} is not right: {}",
            parsed_output.name(),
            failure_line(number, &judgement)
        );
    }
    Ok(())
}

fn validate_for_kattis(
    file: &InputFile,
    input: &Path,
    answer: &Path,
    folder: &Path,
    console: &Console,
) -> Result<Exit> {
    let right_answers = file.solve_all(&console.context)?;
    ensure_right(answer, file, &right_answers, console)?;
    let parsed_output =
        ParsedOutput::read(file, console.read_output(Path::new("-"), input)?, Strictness::Strict);
    let counts = VerdictCounts::of(parsed_output.judgements(file, &right_answers));
    let report: String = counts
        .report(parsed_output.judgements(file, &right_answers))
        .map(|line| line + "\n")
        .collect();
    let path = folder.join("judgemessage.txt");
    fs::write(&path, report).with_context(|| format!("cannot write {}", path_name(&path)))?;
    Ok(if counts.exit(None) == Exit::Ok { Exit::KattisAccepted } else { Exit::KattisRejected })
}

pub fn failure_line(number: u64, judgement: &Judgement) -> String {
    format!("case {number}: {}: {}", judgement.verdict.name(), judgement.message)
}

/// How many cases have each verdict.
pub struct VerdictCounts([usize; 4]);

impl VerdictCounts {
    pub fn of(judgements: impl Iterator<Item = (u64, Judgement)>) -> Self {
        let mut counts = [0; 4];
        judgements.for_each(|(_, judgement)| counts[judgement.verdict as usize] += 1);
        Self(counts)
    }

    /// A `run` that failed is wrong whatever it printed.
    pub fn exit(&self, run: Option<&RunReport>) -> Exit {
        match self.0 {
            _ if run.is_some_and(RunReport::failed) => Exit::Wrong,
            [_, 0, 0, 0] => Exit::Ok,
            [_, 0, _, _] => Exit::Malformed,
            _ => Exit::Wrong,
        }
    }

    /// A line for each failure, then the summary.
    fn report(
        &self,
        judgements: impl Iterator<Item = (u64, Judgement)>,
    ) -> impl Iterator<Item = String> {
        let counts = self
            .0
            .into_iter()
            .zip(Verdict::ALL)
            .filter(|&(count, verdict)| count > 0 || verdict == Verdict::Ok);
        let counts: Vec<_> =
            counts.map(|(count, verdict)| format!("{count} {}", verdict.name())).collect();
        let summary =
            format!("{}: {}", counted(self.0.iter().sum::<usize>(), "case"), counts.join(", "));
        let failures = judgements.filter(|(_, judgement)| judgement.verdict.is_failure());
        failures.map(|(number, judgement)| failure_line(number, &judgement)).chain([summary])
    }
}
