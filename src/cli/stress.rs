//! `tilescope stress`

use std::ffi::OsStr;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::Stress;
use super::check::{self, VerdictCounts};
use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use crate::files::save;
use crate::judge::{Preview, Tester, Trial};
use crate::puzzle::Random;
use crate::scene::Colouring;
use crate::search::Count;
use crate::text::{counted, path_name};

pub fn run(arguments: &Stress, console: &Console) -> Result<Exit> {
    let program = arguments.run.program().context("no program to test")?;
    let (puzzle, rounds) = (arguments.target, arguments.rounds.get());
    let strictness = console::strictness(arguments.strict);
    let tester = Tester { puzzle, program: &program, strictness, context: &console.context };
    let inputs =
        puzzle.stress_inputs(arguments.size.into(), Random::new(arguments.seed), &console.context);
    let (progress, mut passed) = (ProgressBar::no_length(), 0);
    progress.set_style(ProgressStyle::with_template("{msg}")?);
    for (round, cases) in (1..=rounds).zip(inputs) {
        progress.set_message(format!("round {round}/{rounds}, {} passed", counted(passed, "case")));
        let trial = tester.trial(cases?)?;
        if trial.failure().is_some() {
            let trial = tester.shrink(trial, |trial| {
                progress
                    .set_message(format!("round {round} failed; shrinking: {}", size_of(trial)));
            })?;
            progress.finish_and_clear();
            return report(&trial, round, arguments, console);
        }
        passed += trial.cases.len();
    }
    progress.finish_and_clear();
    let (rounds, cases) = (counted(rounds, "round"), counted(passed, "case"));
    console.print_line(format_args!(
        "ok: {rounds} passed, {cases} in all (seed {})",
        arguments.seed
    ))?;
    Ok(Exit::Ok)
}

fn size_of(trial: &Trial) -> String {
    format!(
        "{}, {}",
        counted(trial.cases.len(), "case"),
        counted(trial.file.source.text().len(), "byte")
    )
}

fn report(trial: &Trial, round: usize, arguments: &Stress, console: &Console) -> Result<Exit> {
    let input = String::from_utf8_lossy(trial.file.source.text());
    let default_name = PathBuf::from(format!("{}-failure.in", arguments.target.name()));
    let wanted = arguments.save.as_ref().unwrap_or(&default_name);
    // Saved first and judged last, so that neither a closed pipe nor a full disk loses the find.
    let saved = save::to_new_file(wanted, &input);

    let (index, context) = (trial.suspect(), &console.context);
    let case = trial.file.case(index);
    let ours = Preview::solution(case, &mut case.outcome(context)?, &Count::ZERO, None, context)?;
    let preview = Preview::verdict(
        &trial.file,
        index,
        &trial.parsed_output,
        &trial.right_answers[index],
        ours,
    );
    let failed = trial.failed_cases();
    let print = || -> io::Result<()> {
        let (seed, size) = (arguments.seed, size_of(trial));
        console
            .print_line(format_args!("Round {round} failed (seed {seed}). Shrunk to {size}:\n"))?;
        if input.len() < 2_000 {
            console.print_line(&input)?;
        }
        console.print_scene(&preview.animation.finished(Colouring::ByPiece))?;
        let others = failed.iter().filter(|&&(number, _)| trial.cases.len() > 1 || number != 1);
        let mut lines: Vec<_> = others
            .take(5)
            .map(|(number, judgement)| check::failure_line(*number, judgement))
            .collect();
        lines.extend(check::run_report(&trial.run));
        if let Ok(path) = &saved {
            lines.push(format!("\nSaved as {}. To open it in the browser:", path_name(path)));
            lines.push(format!("  {}", browser_command(path, arguments)));
        }
        lines.into_iter().try_for_each(|line| console.print_line(line))
    };
    ignoring_closed_pipe(print())?;
    saved.with_context(|| format!("cannot save the input as {}", path_name(wanted)))?;

    Ok(VerdictCounts::of(failed.into_iter()).exit(Some(&trial.run)))
}

fn browser_command(path: &Path, arguments: &Stress) -> String {
    let run = &arguments.run;
    // A bare name could be taken for an option or a command.
    let is_clear =
        path.extension().is_some() && !path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if is_clear { path.to_owned() } else { Path::new(".").join(path) };
    let mut words = vec!["tilescope".to_owned(), shell_word(path)];
    words.extend(arguments.strict.then(|| "--strict".to_owned()));
    words.extend(run.timeout.map(|timeout| format!("--timeout {}", timeout.as_secs_f64())));
    words.extend(run.input_file.iter().map(|name| format!("--input-file {}", shell_word(name))));
    words.extend(run.output_file.iter().map(|name| format!("--output-file {}", shell_word(name))));
    words.push("--".to_owned());
    words.extend(run.program.iter().map(shell_word));
    words.join(" ")
}

fn shell_word(word: impl AsRef<OsStr>) -> String {
    shlex::try_quote(&path_name(word)).unwrap_or_default().into_owned()
}
