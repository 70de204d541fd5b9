//! `tilescope check --judge`: the protocols by which other systems call a checker. All are strict.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::args::{Check, Judge};
use super::console::Console;
use super::exit::Exit;
use crate::judge::{ParsedOutput, Strictness, Verdict, VerdictCounts, failure_line};
use crate::puzzle::{InputFile, RightAnswers};
use crate::text::path_name;

pub fn run(judge: Judge, arguments: &Check, console: &Console) -> Result<Exit> {
    let Check { input, output: Some(second), answer: Some(third), more, .. } = arguments else {
        bail!("a judge passes three files; see `tilescope check --help`");
    };
    let judged =
        |output: &Path, answer: Option<&Path>| judge_output(input, output, answer, console);
    match judge {
        Judge::Testlib => {
            ensure!(more.len() < 2, "too many files: expected INPUT OUTPUT ANSWER [REPORT]");
            let (exit, text) = match judged(second, Some(third)) {
                Ok((Verdict::Ok, report)) => (Exit::Ok, format!("ok {report}")),
                Ok((Verdict::Wrong, report)) => (Exit::Wrong, format!("wrong answer {report}")),
                Ok((_, report)) => (Exit::Malformed, format!("wrong output format {report}")),
                Err(error) => (Exit::Failed, format!("FAIL {error:#}")),
            };
            console.say(&text);
            more.first()
                .map_or(Ok(exit), |report| write_report(Path::new(report), &text).map(|()| exit))
        }
        Judge::Cms => {
            ensure!(more.is_empty(), "too many files: expected INPUT ANSWER OUTPUT");
            let is_right = judged(third, Some(second))?.0 == Verdict::Ok;
            console.print_line(if is_right { "1.0" } else { "0.0" })?;
            // Contestants see this line, so it must not give the answer away. CMS translates these two.
            console.say(if is_right { "translate:success" } else { "translate:wrong" });
            Ok(Exit::Ok)
        }
        Judge::Kattis => {
            // The answer file is the validator's to define, so it may hold anything.
            let (verdict, report) = judged(Path::new("-"), None)?;
            write_report(&third.join("judgemessage.txt"), &report)?;
            Ok(if verdict == Verdict::Ok { Exit::KattisAccepted } else { Exit::KattisRejected })
        }
    }
}

/// The overall verdict, and a line for each failure with a summary.
fn judge_output(
    input: &Path,
    output: &Path,
    answer: Option<&Path>,
    console: &Console,
) -> Result<(Verdict, String)> {
    let file = console.read_input_quietly(input)?;
    let is_there = output == Path::new("-") || output.exists();
    let source = is_there.then(|| console.read_output(output, input)).transpose()?;
    let parsed_output = source.map(|source| ParsedOutput::read(&file, source, Strictness::Strict));
    let proven = |index| parsed_output.as_ref()?.proven(index);
    let right_answers = file.solve_unproven(None, proven, &console.context)?;
    answer.map_or(Ok(()), |answer| ensure_right(answer, &file, &right_answers, console))?;
    let Some(output) = parsed_output else {
        return Ok((Verdict::Missing, format!("there is no output file {}", path_name(output))));
    };
    output.undecided(&right_answers).next().map_or(Ok(()), Err)?;
    let counts = VerdictCounts::of(output.judgements(&file, &right_answers));
    Ok((
        counts.overall(),
        Vec::from_iter(counts.report(output.judgements(&file, &right_answers))).join("\n"),
    ))
}

fn write_report(path: &Path, text: &str) -> Result<()> {
    fs::write(path, format!("{text}\n"))
        .with_context(|| format!("cannot write {}", path_name(path)))
}

/// A jury's answer is judged like any output. Tools that have none pass an empty name or file.
pub fn ensure_right(
    answer: &Path,
    file: &InputFile,
    right_answers: &RightAnswers,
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
