//! `tilescope check --judge`: the protocols by which other systems call a checker. All are strict.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};

use super::console::Console;
use super::exit::Exit;
use super::judging_args::{Check, Judge};
use crate::contract::InputFile;
use crate::input::is_standard_input;
use crate::judge::{Answers, FileVerdict, Strictness, Submission};
use crate::render::svg::escaped;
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
            let (exit, words, outcome, message) = match judged(second, Some(third)) {
                Ok((FileVerdict::Ok, report)) => (Exit::Ok, "ok", "accepted", report),
                Ok((FileVerdict::Wrong, report)) => {
                    (Exit::Wrong, "wrong answer", "wrong-answer", report)
                }
                Ok((_, report)) => {
                    (Exit::Malformed, "wrong output format", "presentation-error", report)
                }
                Err(error) => (Exit::Failed, "FAIL", "fail", format!("{error:#}")),
            };
            let mut text = format!("{words} {message}");
            console.say(&text);
            if arguments.appes {
                let message = message.lines().map(escaped).collect::<Vec<_>>().join("\n");
                text = format!(
                    "<?xml version=\"1.0\" encoding=\"windows-1251\"?><result outcome = \"{outcome}\">{message}</result>"
                );
            }
            more.first()
                .map_or(Ok(exit), |report| write_report(Path::new(report), &text).map(|()| exit))
        }
        Judge::Cms => {
            ensure!(more.is_empty(), "too many files: expected INPUT ANSWER OUTPUT");
            let is_right = judged(third, Some(second))?.0 == FileVerdict::Ok;
            console.print_line(if is_right { "1.0" } else { "0.0" })?;
            // Contestants see this line, so it must not give the answer away.
            // CMS translates these two.
            console.say(if is_right { "translate:success" } else { "translate:wrong" });
            Ok(Exit::Ok)
        }
        Judge::Kattis => {
            // Kattis leaves the answer file's format to the validator, so it is not read.
            let (verdict, report) = judged(Path::new("-"), None)?;
            write_report(&third.join("judgemessage.txt"), &report)?;
            Ok(if verdict == FileVerdict::Ok { Exit::KattisAccepted } else { Exit::KattisRejected })
        }
    }
}

/// The file's verdict, and a report with a line for each failure and a summary.
fn judge_output(
    input: &Path,
    output: &Path,
    answer: Option<&Path>,
    console: &Console,
) -> Result<(FileVerdict, String)> {
    let file = console.read_input_quietly(input)?;
    let mut answers = Answers::new(&file, None);
    let mut submission = None;
    if is_standard_input(output) || output.exists() {
        let read =
            Submission::read(&file, &console.read_output(output, input)?, Strictness::Strict);
        answers.adopt_pictures(&read);
        submission = Some(read);
    }
    if let Some(path) = answer {
        ensure_right(path, &file, &mut answers, console)?;
    }
    let Some(submission) = submission else {
        let report = format!("there is no output file {}", path_name(output));
        return Ok((FileVerdict::Missing, report));
    };
    let assessment = answers.assess(&file, &submission, &console.context)?;
    if let Some(case) = assessment.undecided().next() {
        bail!(case);
    }
    Ok((
        assessment.verdict(),
        assessment.report(|verdict| verdict.name().to_owned()).collect::<Vec<_>>().join("\n"),
    ))
}

fn write_report(path: &Path, text: &str) -> Result<()> {
    fs::write(path, format!("{text}\n"))
        .with_context(|| format!("cannot write {}", path_name(path)))
}

/// Fails if the jury's `answer` is not right. An empty path or file means that there is none.
pub fn ensure_right(
    answer: &Path,
    file: &InputFile,
    answers: &mut Answers,
    console: &Console,
) -> Result<()> {
    if answer.as_os_str().is_empty() {
        return Ok(());
    }
    let source = console.read_output(answer, Path::new(""))?;
    if source.tokens().peek().is_none() {
        return Ok(());
    }
    let submission = Submission::read(file, &source, Strictness::Lenient);
    if let Some(failure) = answers.assess(file, &submission, &console.context)?.failures().next() {
        bail!("the answer file {} is not right: {}", submission.name, failure.line());
    }
    Ok(())
}
