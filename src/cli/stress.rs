//! `tilescope stress`

use std::borrow::Cow;
use std::collections::VecDeque;
use std::io;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explanation_parts::{conclusion, size_of, smallest_parts};
use super::explanation_report::{MAX_PRINTED_LINES, print_parts};
use super::judging_args::Stress;
use super::program_args::own_program_words;
use crate::contract::{Generated, InputFile, InputSize, Puzzle, Random, STRESS_CYCLE};
use crate::files::save;
use crate::judge::{Entrant, FileResult, FileVerdict, Program, RunReport, TestFile};
use crate::search::SolveContext;
use crate::text::{counted, path_name};

const BAR_WIDTH: usize = 24;

pub fn run(arguments: &Stress, console: &Console) -> Result<Exit> {
    let program = console.program(&arguments.run).context("no program to test")?;
    let entrant =
        Entrant::new(Some(console.build(&program)?), console::strictness(arguments.strict));
    let name = arguments.target;
    let puzzle = console.generator(name, arguments.generator)?;
    let mut test = StressTest { arguments, program, entrant, console };
    if let Some(path) = &arguments.from {
        let mut file = console.read_input(path)?;
        let found = file.puzzle.spec().name;
        let path = path_name(path);
        ensure!(found == name, "{path} is an input for {found}, not {name}");
        ensure!(file.len() > 0, "{path} has no cases");
        // Smaller inputs can only be written in the contest's format.
        if arguments.run.raw_input && matches!(file.for_a_program(), Cow::Owned(_)) {
            file = InputFile::from_cases(file.puzzle, file.cases.into_shared());
        }
        let result = test.run(file)?;
        if result.verdict != FileVerdict::Ok {
            return test.report(&format!("{path} failed"), &result);
        }
        let ok = console.verdict("ok", true);
        console.print_line(format_args!(
            "{ok}: the program passes {path}, so there is nothing to shrink"
        ))?;
        console.say_notes(&result.notes);
        return Ok(Exit::Ok);
    }

    let rounds = arguments.rounds.get();
    let inputs = inputs(&*puzzle, arguments, &console.context);
    let mut passed = 0;
    let mut slowest: Option<(usize, RunReport)> = None;
    let mut notes = Vec::new();
    for (round, cases) in (1..).zip(inputs) {
        let so_far = counted(passed, "case");
        let bar = "=".repeat(round * BAR_WIDTH / rounds);
        let activity = format!("round {round}/{rounds} [{bar:BAR_WIDTH$}] {so_far} passed");
        console.progress.set_activity(activity);
        let result = test.run(InputFile::from_cases(puzzle.clone(), cases?))?;
        if result.verdict != FileVerdict::Ok {
            return test
                .report(&format!("Round {round} failed (seed {})", arguments.seed), &result);
        }
        passed += result.cases;
        let runs = slowest.into_iter().chain(result.run.map(|run| (round, run)));
        slowest = runs.max_by_key(|(_, run)| run.elapsed);
        if !result.repeats_notes {
            notes.extend(result.notes.iter().map(|note| format!("round {round}: {note}")));
        }
    }
    let rounds = counted(rounds, "round");
    let cases = counted(passed, "case");
    console.print_line(format_args!(
        "{}: {rounds} passed, {cases} in all (seed {})",
        console.verdict("ok", true),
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

/// An input for each round. A run that reaches the contest's limits ends with the speed tests.
fn inputs<'a>(
    puzzle: &'a dyn Puzzle,
    arguments: &Stress,
    context: &'a SolveContext,
) -> impl Iterator<Item = Generated> + use<'a> {
    let (rounds, seed) = (arguments.rounds.get(), arguments.seed);
    let size = arguments.size.map(InputSize::from);
    let tests_speed = size.map_or(rounds >= STRESS_CYCLE, |size| size == InputSize::Max);
    let mut random = puzzle.stress_inputs(size, Random::new(seed), context);
    let mut speed_tests = VecDeque::new();
    (1..=rounds).rev().map_while(move |rounds_left| {
        // Speed tests are slow to generate, so wait until half-way: most failures come earlier.
        if tests_speed && rounds_left == rounds / 2 {
            match puzzle.speed_tests(&mut Random::new(seed), context) {
                Ok(tests) => speed_tests.extend(tests.into_iter().take(rounds_left)),
                Err(stopped) => return Some(Err(stopped)),
            }
        }
        if rounds_left > speed_tests.len() {
            return random.next();
        }
        speed_tests.pop_front().map(|test| Ok(test.cases))
    })
}

struct StressTest<'a> {
    arguments: &'a Stress,
    program: Program,
    entrant: Entrant,
    console: &'a Console,
}

impl StressTest<'_> {
    /// Runs and judges the program on `file`. Returns an error if no verdict is possible.
    fn run(&mut self, file: InputFile) -> Result<FileResult> {
        let mut test = TestFile::new(file, None, &self.console.context);
        let result = self.entrant.judge(&mut test)?;
        // Shrinking would repeat the undecided search many times.
        if let Some(case) = test.first_undecided() {
            bail!(case);
        }
        if let Some(problem) = result.problem {
            bail!("{problem}");
        }
        Ok(result)
    }

    /// Shrinks, saves and explains the failure that gave this `result`.
    fn report(&self, origin: &str, result: &FileResult) -> Result<Exit> {
        let Self { arguments, program, entrant, console } = self;
        let failed = entrant.history.first_failed.as_ref().context("no failure to shrink")?;
        // The program would fail on any input, so this one is no counter-example.
        if let Some(hint) = failed.firm_hint() {
            bail!("{hint}");
        }
        let progress =
            |runs| console.progress.set_activity(format!("{origin}; shrinking: run {runs}"));
        let explanation = entrant.investigation(&console.context, &progress).explain(failed)?;
        let smallest = explanation.smallest.as_ref().context("the input cannot be shrunk")?;
        let default_name = PathBuf::from(format!("{}-failure.in", arguments.target));
        let wanted = arguments.save.as_ref().unwrap_or(&default_name);
        // Save now but report any error last, so a closed pipe or full disk cannot lose the input.
        let saved = save::to_new_file(wanted, &smallest.text());

        let parts = smallest_parts(smallest, MAX_PRINTED_LINES, &console.context)?;
        let file = &smallest.failed.file;
        let print = || -> io::Result<()> {
            let origin = console.verdict(origin, false);
            console.print_line(format_args!("{origin}. Shrunk to {}:", size_of(smallest)))?;
            print_parts(&parts, console)?;
            if let Some(caveat) = (0..file.len()).find_map(|index| file.case(index).caveat()) {
                console.print_line(format_args!(
                    "Note: {caveat}. `--connected` leaves such inputs out."
                ))?;
            }
            let Ok(path) = &saved else { return Ok(()) };
            let program = own_program_words(program);
            let Stress { run, strict, .. } = arguments;
            let command = run.browser_command(path, None, *strict, &console.puzzle_args, program);
            let path = path_name(path);
            console.print_line(format_args!(
                "\nSaved as {path}. To open it in the browser:\n  {command}"
            ))
        };
        ignoring_closed_pipe(print())?;
        console.say_notes(&result.notes);
        if let Some(run) = smallest.failed.run().filter(|run| run.failed()) {
            console.say(run);
        }
        for caption in conclusion(&explanation) {
            console.say(caption.text);
        }
        saved.with_context(|| format!("cannot save the input as {}", path_name(wanted)))?;
        Ok(result.verdict.into())
    }
}
