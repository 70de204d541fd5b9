//! `tilescope stress`

use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explain;
use super::judging_args::Stress;
use super::program_args::own_program_words;
use crate::contract::Random;
use crate::files::save;
use crate::judge::{Evidence, Judgement, Preview, RunReport, Tester, Trial};
use crate::scene::Colouring;
use crate::search::Count;
use crate::text::{counted, path_name};

const BAR_WIDTH: usize = 24;

pub fn run(arguments: &Stress, console: &Console) -> Result<Exit> {
    let program = console.program(&arguments.run).context("no program to test")?;
    let program = console.build(&program)?;
    let name = arguments.target;
    let puzzle = console.generator(name, arguments.generator)?;
    let rounds = arguments.rounds.get();
    let tester = Tester {
        puzzle: puzzle.clone(),
        program: &program,
        strictness: console::strictness(arguments.strict),
        context: &console.context,
    };
    let mut evidence = Evidence::default();
    let shrink = |trial: Trial, origin: String, mut evidence: Evidence| {
        // The program would fail on any input, so this one is no counter-example.
        if let Some(hint) = trial.run().hint().filter(|_| trial.run().has_firm_hint()) {
            bail!("{hint}");
        }
        let trial = tester.shrink(trial, |trial| {
            evidence.add_trial(trial);
            console.progress.set_activity(format!("{origin}; shrinking: {}", size_of(trial)))
        });
        let exit = report(&trial?, &origin, arguments, console)?;
        explain::say_likely_cause(&evidence, console)?;
        Ok(exit)
    };
    if let Some(path) = &arguments.from {
        let file = console.read_input(path)?;
        let found = file.puzzle.spec().name;
        ensure!(found == name, "{} is an input for {found}, not {name}", path_name(path));
        ensure!(file.len() > 0, "{} has no cases", path_name(path));
        let trial = tester.trial(file.cases.into_shared())?;
        if trial.failure().is_some() {
            return shrink(trial, format!("{} failed", path_name(path)), evidence);
        }
        console.print_line(format_args!(
            "ok: the program passes {}, so there is nothing to shrink",
            path_name(path)
        ))?;
        console.say_notes(&trial.submission.notes);
        return Ok(Exit::Ok);
    }

    let size = arguments.size.map(Into::into);
    let inputs = puzzle.stress_inputs(size, Random::new(arguments.seed), &console.context);
    let mut passed = 0;
    let mut slowest: Option<(usize, RunReport)> = None;
    // Those of the first round that has any. Later rounds would repeat them.
    let mut notes = Vec::new();
    for (round, cases) in (1..=rounds).zip(inputs) {
        let so_far = counted(passed, "case");
        let bar = "=".repeat(round * BAR_WIDTH / rounds);
        let activity = format!("round {round}/{rounds} [{bar:BAR_WIDTH$}] {so_far} passed");
        console.progress.set_activity(activity);
        let trial = tester.trial(cases?)?;
        if trial.failure().is_some() {
            return shrink(
                trial,
                format!("Round {round} failed (seed {})", arguments.seed),
                evidence,
            );
        }
        evidence.add_trial(&trial);
        passed += trial.cases.len();
        if slowest.as_ref().is_none_or(|(_, run)| run.elapsed < trial.run().elapsed) {
            slowest = Some((round, trial.run().clone()));
        }
        if notes.is_empty() {
            notes
                .extend(trial.submission.notes.iter().map(|note| format!("round {round}: {note}")));
        }
    }
    let rounds = counted(rounds, "round");
    let cases = counted(passed, "case");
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
    console.say_notes(&notes);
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
    let default_name = PathBuf::from(format!("{}-failure.in", arguments.target));
    let wanted = arguments.save.as_ref().unwrap_or(&default_name);
    // Saved first and judged last, so that neither a closed pipe nor a full disk loses the find.
    let saved = save::to_new_file(wanted, &input);

    let index = trial.suspect();
    let context = &console.context;
    let mut outcome = trial.file.outcome(index, context)?;
    let ours = Preview::of_outcome(&trial.file, index, &mut outcome, &Count::ZERO, None, context)?;
    let preview = ours.judged(&trial.file, index, &trial.submission, &outcome.answer());
    let print = || -> io::Result<()> {
        console.print_line(format_args!("{origin}. Shrunk to {}:\n", size_of(trial)))?;
        if input.len() < 2_000 {
            console.print_line(&input)?;
        }
        console.print_scene(
            &preview.animation.printed(preview.animation.main_step(), Colouring::ByPiece),
        )?;
        let others =
            trial.failures.iter().filter(|failure| trial.cases.len() > 1 || failure.number != 1);
        let mut lines = Vec::from_iter(others.take(5).map(Judgement::line));
        lines.extend(trial.run().lines(true));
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
                    &console.puzzle_args,
                    arguments.run.program().iter().flat_map(own_program_words).collect()
                )
            ));
        }
        lines.into_iter().try_for_each(|line| console.print_line(line))
    };
    ignoring_closed_pipe(print())?;
    console.say_notes(&trial.submission.notes);

    saved.with_context(|| format!("cannot save the input as {}", path_name(wanted)))?;

    Ok(trial.verdict.into())
}
