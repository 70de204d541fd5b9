//! `tilescope stress`

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};

use super::args::Stress;
use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::generate::checked_order;
use crate::files::save;
use crate::judge::{
    Executable, FileVerdict, Preview, RunReport, Tester, Trial, VerdictCounts, failure_line,
};
use crate::puzzle::{Random, StressOptions};
use crate::scene::Colouring;
use crate::search::Count;
use crate::text::{counted, path_name};

pub fn run(arguments: &Stress, console: &Console) -> Result<Exit> {
    let program = arguments.run.program().context("no program to test")?;
    let program = Executable::new(&program, &console.context.cancel)?;
    let (puzzle, rounds) = (console.on_chosen_board(arguments.target)?, arguments.rounds.get());
    let strictness = console::strictness(arguments.strict);
    let tester = Tester { puzzle, program: &program, strictness, context: &console.context };
    let progress = ProgressBar::new(rounds as u64);
    progress.set_style(
        ProgressStyle::with_template("round {pos}/{len} [{bar:24}] {wide_msg}")?
            .progress_chars("=> "),
    );
    let shrink = |trial: Trial, origin: String| {
        // A program that never saw the input fails on any, so this one is no counter-example.
        if let Some(hint) = trial.run.file_hint.as_ref().filter(|hint| hint.input.is_some()) {
            progress.finish_and_clear();
            bail!("{hint}");
        }
        progress.set_style(ProgressStyle::with_template("{wide_msg}")?);
        let trial = tester.shrink(trial, |trial| {
            progress.set_message(format!("{origin}; shrinking: {}", size_of(trial)))
        });
        progress.finish_and_clear();
        report(&trial?, &origin, arguments, console)
    };
    if let Some(path) = &arguments.from {
        let file = console.read_input(path)?;
        ensure!(
            file.puzzle.name() == puzzle.name(),
            "{} is an input for {}, not {}",
            path_name(path),
            file.puzzle.name(),
            puzzle.name()
        );
        ensure!(file.len() > 0, "{} has no cases", path_name(path));
        let trial = tester.trial(file.cases.into_shared())?;
        if trial.failure().is_some() {
            return shrink(trial, format!("{} failed", path_name(path)));
        }
        console.print_line(format_args!(
            "ok: the program passes {}, so there is nothing to shrink",
            path_name(path)
        ))?;
        return Ok(Exit::Ok);
    }

    let options = StressOptions {
        size: arguments.size.map(Into::into),
        order: checked_order(puzzle, arguments.order)?,
        without_caveats: arguments.connected,
    };
    let (mut passed, mut slowest) = (0, None::<(usize, RunReport)>);
    for (round, cases) in (1..=rounds).zip(puzzle.stress_inputs(
        options,
        Random::new(arguments.seed),
        &console.context,
    )) {
        progress.set_position(round as u64);
        progress.set_message(format!("{} passed", counted(passed, "case")));
        let trial = tester.trial(cases?).inspect_err(|_| progress.finish_and_clear())?;
        if trial.failure().is_some() {
            return shrink(trial, format!("Round {round} failed (seed {})", arguments.seed));
        }
        passed += trial.cases.len();
        slowest = slowest
            .filter(|(_, run)| run.elapsed >= trial.run.elapsed)
            .or(Some((round, trial.run)));
    }
    progress.finish_and_clear();
    let (rounds, cases) = (counted(rounds, "round"), counted(passed, "case"));
    console.print_line(format_args!(
        "ok: {rounds} passed, {cases} in all (seed {})",
        arguments.seed
    ))?;
    if let Some((round, run)) = slowest {
        console.print_line(format_args!(
            "slowest: round {round}, in {} with {}",
            run.time(),
            run.memory()
        ))?;
    }
    Ok(Exit::Ok)
}

fn size_of(trial: &Trial) -> String {
    format!(
        "{}, {}",
        counted(trial.cases.len(), "case"),
        counted(trial.file.source.text().len(), "byte")
    )
}

fn report(trial: &Trial, origin: &str, arguments: &Stress, console: &Console) -> Result<Exit> {
    let input = String::from_utf8_lossy(trial.file.source.text());
    let default_name = PathBuf::from(format!("{}-failure.in", arguments.target.name()));
    let wanted = arguments.save.as_ref().unwrap_or(&default_name);
    // Saved first and judged last, so that neither a closed pipe nor a full disk loses the find.
    let saved = save::to_new_file(wanted, &input);

    let (index, context) = (trial.suspect(), &console.context);
    let ours = context.within_limit(|context| {
        let outcome = &mut trial.file.case(index).outcome(context)?;
        Preview::solution(&trial.file, index, outcome, &Count::ZERO, None, context)
    })?;
    let ours = ours.or_else(|why| Preview::undecided(&trial.file, index, why, context))?;
    let preview = Preview::verdict(
        &trial.file,
        index,
        &trial.parsed_output,
        trial.right_answers.counts[index].as_ref().ok(),
        ours,
    );
    let failed = trial.failed_cases();
    let print = || -> io::Result<()> {
        console.print_line(format_args!("{origin}. Shrunk to {}:\n", size_of(trial)))?;
        if input.len() < 2_000 {
            console.print_line(&input)?;
        }
        console.print_scene(&preview.animation.finished(Colouring::ByPiece))?;
        let others = failed.iter().filter(|&&(number, _)| trial.cases.len() > 1 || number != 1);
        let mut lines: Vec<_> =
            others.take(5).map(|(number, judgement)| failure_line(*number, judgement)).collect();
        lines.extend(trial.run.lines(true));
        lines.extend(
            trial
                .caveat()
                .map(|caveat| format!("Note: {caveat}. `--connected` leaves such inputs out.")),
        );
        if let Ok(path) = &saved {
            lines.push(format!("\nSaved as {}. To open it in the browser:", path_name(path)));
            lines.push(format!(
                "  {}",
                arguments.run.browser_command(
                    path,
                    None,
                    arguments.strict,
                    console.input.board,
                    arguments.run.program().as_ref()
                )
            ));
        }
        lines.into_iter().try_for_each(|line| console.print_line(line))
    };
    ignoring_closed_pipe(print())?;
    saved.with_context(|| format!("cannot save the input as {}", path_name(wanted)))?;

    Ok(FileVerdict::new(VerdictCounts::of(failed.into_iter()).overall(), Some(&trial.run)).into())
}
