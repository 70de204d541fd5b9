//! `tilescope check`

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use serde_json::{Value, json};

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explanation_report::say_cause;
use super::judges::{self, ensure_right};
use super::judging_args::{Check, Judge};
use crate::files::is_a_program;
use crate::judge::{Answers, Entrant, Judgement, Submission, Verdict, is_source_file};
use crate::text::{printable, shell_word};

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
    let file = Arc::new(console.read_input(&arguments.input)?);
    let cases = console::chosen_cases(&file, arguments.case)?;
    if let Some(output) = &arguments.output
        && (is_a_program(output) || is_source_file(output))
    {
        let input = shell_word(&arguments.input);
        let output = shell_word(Path::new(".").join(output).components().collect::<PathBuf>());
        bail!(
            "{output} is a program, not an output; to run it, use `tilescope check {input} -- {output}`"
        );
    }
    let strictness = console::strictness(arguments.strict);
    let context = &console.context;
    let program =
        console.program(&arguments.run).map(|program| console.build(&program)).transpose()?;
    let submission = match &program {
        Some(program) => {
            let name = printable(&program.program().name);
            console.progress.set_activity(format!("running {name}"));
            let submission = Submission::of_program(
                &file,
                program,
                program.timeout(),
                strictness,
                &context.cancel,
            )?;
            console.progress.set_activity("");
            submission
        }
        None => {
            let path = arguments.output.as_ref().context("no output")?;
            Submission::read(&file, &console.read_output(path, &arguments.input)?, strictness)
        }
    };
    let mut answers = Answers::new(&file, arguments.case.map(|_| cases.start));
    if let Some(path) = &arguments.answer {
        answers.adopt_pictures(&submission);
        ensure_right(path, &file, &mut answers, console)?;
    }

    let assessment = answers.assess(&file, &submission, context)?;
    let printed = if arguments.json {
        let lines = assessment.judgements().map(|judgement| json_line(&judgement).to_string());
        print_in_batches(lines, |text| console.print_unwrapped(text))
    } else {
        let name = |verdict: Verdict| console.verdict(verdict.name(), verdict == Verdict::Ok);
        print_in_batches(assessment.report(name), |text| console.print_line(text))
    };
    ignoring_closed_pipe(printed)?;
    console.say_notes(&submission.notes);
    if let Some(run) = &submission.run {
        let clues = run.clues(assessment.tally.failed() > 0);
        console.say([vec![run.to_string()], clues].concat().join("\n"));
    }
    console.say_undecided(&assessment.undecided().collect::<Vec<_>>());

    let has_run_failed =
        submission.run.as_ref().is_some_and(|run| run.failed() && !run.has_firm_hint());
    let verdict = assessment.verdict();
    if has_run_failed || assessment.tally.count(Verdict::Wrong) > 0 {
        let failure = assessment.failure_to_explain();
        let mut entrant = Entrant::new(program, strictness);
        entrant.history.add(&file, submission, &answers, failure);
        say_cause(&entrant, console)?;
    }
    Ok(verdict.into())
}

fn print_in_batches(
    mut lines: impl Iterator<Item = String>,
    print: impl Fn(String) -> io::Result<()>,
) -> io::Result<()> {
    loop {
        match lines.by_ref().take(1_000).collect::<Vec<_>>() {
            batch if batch.is_empty() => return Ok(()),
            batch => print(batch.join("\n"))?,
        }
    }
}

fn json_line(judgement: &Judgement) -> Value {
    let Judgement { number, verdict, .. } = judgement;
    let message = judgement.full_message();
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
