//! `tilescope check`

use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::args::{Check, Judge};
use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::judges::{self, ensure_right};
use crate::files::is_a_program;
use crate::judge::{
    Executable, FileVerdict, Judgement, ParsedOutput, VerdictCounts, is_source_file,
};
use crate::text::shell_word;

pub fn run(arguments: &Check, console: &Console) -> Result<Exit> {
    if let Some(judge) = arguments.judge.or(arguments.kattis.then_some(Judge::Kattis)) {
        return judges::run(judge, arguments, console);
    }
    ensure!(arguments.more.is_empty(), "too many files: expected INPUT OUTPUT [ANSWER]");
    if arguments.input.is_dir() {
        let folder = shell_word(&arguments.input);
        bail!(
            "{folder} is a folder; to test every input in it, use `tilescope test {folder} -- PROGRAM`"
        );
    }
    ensure!(
        arguments.output.is_some() || !arguments.run.program.is_empty(),
        "expected an OUTPUT to judge, or `-- PROGRAM` to run"
    );
    let file = console.read_input(&arguments.input)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    if let Some(output) = &arguments.output
        && (is_a_program(output) || is_source_file(output))
    {
        let (input, output) = (
            shell_word(&arguments.input),
            shell_word(Path::new(".").join(output).components().collect::<PathBuf>()),
        );
        bail!(
            "{output} is a program, not an output; to run it, use `tilescope check {input} -- {output}`"
        );
    }
    let (run, output) = match (arguments.run.program(), &arguments.output) {
        (Some(program), _) => Executable::new(&program, &console.context.cancel)?
            .run(&file, &console.context.cancel)
            .map(|(run, output)| (Some(run), output))?,
        (None, path) => {
            (None, console.read_output(path.as_ref().context("no output")?, &arguments.input)?)
        }
    };
    let parsed_output = ParsedOutput::read(&file, output, console::strictness(arguments.strict));
    let only = arguments.case.map(|_| cases.start);
    let right_answers =
        file.solve_unproven(only, |index| parsed_output.proven(index), &console.context)?;
    if let Some(answer) = &arguments.answer {
        ensure_right(answer, &file, &right_answers, console)?;
    }

    let judgements = || parsed_output.judgements(&file, &right_answers);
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
    run.iter().flat_map(|run| run.lines(counts.failed() > 0)).for_each(|line| console.say(line));
    let undecided = Vec::from_iter(parsed_output.undecided(&right_answers));
    console.say_undecided(&undecided);
    let verdict = FileVerdict::new(counts.overall(), run.as_ref());
    Ok(if undecided.is_empty() { verdict.into() } else { Exit::Failed })
}

fn print_lines(mut lines: impl Iterator<Item = String>, console: &Console) -> io::Result<()> {
    loop {
        match lines.by_ref().take(1_000).collect::<Vec<_>>() {
            batch if batch.is_empty() => return Ok(()),
            batch => console.print_line(batch.join("\n"))?,
        }
    }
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
