//! `tilescope explain`

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explanation_parts::witness_parts;
use super::explanation_report::{print_explanation, print_parts};
use super::judging_args::Explain;
use crate::files::{Siblings, inputs_under, save};
use crate::judge::{
    Entrant, Executable, Explanation, FileResult, FileVerdict, Program, TestFile, compare_list,
    time_budget,
};
use crate::search::Count;
use crate::text::{counted, path_name, printable, sentence};

pub fn run(arguments: &Explain, console: &Console) -> Result<Exit> {
    if let Some(list) = &arguments.listed {
        return explain_list(arguments, list, console);
    }
    let found = inputs_under(&arguments.paths, &console.context)?;
    console.say_notes(&found.left_out.notes());
    if let Some(output) = &arguments.output {
        console::ensure_one_standard_input(&arguments.paths[0], output)?;
    }
    ensure!(
        arguments.output.is_none() || found.inputs.len() == 1,
        "--output goes with one input file"
    );
    let mut explainer =
        Explainer { arguments, inputs: &found.inputs, siblings: Siblings::default(), console };
    let programs = console.programs(&arguments.run)?;
    match &programs[..] {
        [] => return Ok(explainer.explain(None)?.into()),
        [program] => return Ok(explainer.explain_program(program)?.into()),
        _ => {}
    }
    let mut gravest = FileVerdict::Ok;
    for (index, program) in programs.iter().enumerate() {
        if !arguments.json {
            let gap = if index > 0 { "\n" } else { "" };
            let name = printable(&program.name);
            ignoring_closed_pipe(console.print_line(format_args!("{gap}== {name}")))?;
        }
        // An error in one program must not stop the others from being explained.
        gravest = gravest.max(explainer.explain_program(program).unwrap_or_else(|error| {
            console.say(format_args!("error: {error:#}"));
            FileVerdict::Invalid
        }));
    }
    Ok(gravest.into())
}

struct Explainer<'a> {
    arguments: &'a Explain,
    inputs: &'a [PathBuf],
    siblings: Siblings,
    console: &'a Console,
}

impl Explainer<'_> {
    fn explain_program(&mut self, program: &Program) -> Result<FileVerdict> {
        self.explain(Some(self.console.build_with(program, Executable::with_checked_build)?))
    }

    /// Explains each kind of failure of `program`, or of the output files if it is `None`.
    fn explain(&mut self, program: Option<Executable>) -> Result<FileVerdict> {
        let Self { arguments, console, .. } = *self;
        let mut entrant = Entrant::new(program, console::strictness(arguments.strict));
        let gravest = self.judge_all(&mut entrant);
        let progress = |runs| console.progress.set_activity(format!("explaining: run {runs}"));
        let investigation = entrant.investigation(&console.context, &progress);
        for (index, failed) in entrant.history.smallest_failed.iter().enumerate() {
            console.progress.set_activity("explaining");
            let explanation = investigation.explain(failed)?;
            console.progress.set_activity("");
            self.report(&explanation, index == 0)?;
        }
        if gravest == FileVerdict::Ok && !arguments.json {
            let files = counted(self.inputs.len(), "file");
            let verdict = console.verdict("every answer is right", true);
            ignoring_closed_pipe(console.print_line(format!("{files}: {verdict}")))?;
        }
        Ok(gravest)
    }

    fn report(&self, explanation: &Explanation, is_first: bool) -> Result<()> {
        let Self { arguments, console, .. } = self;
        // Saved first, so that a closed pipe does not lose it.
        let saved =
            arguments.save.as_ref().zip(explanation.smallest.as_ref()).map(|(path, smallest)| {
                save::to_new_file(path, &smallest.text())
                    .with_context(|| format!("cannot save the input as {}", path_name(path)))
            });
        if arguments.json {
            let lines: String = explanation.json().iter().map(|line| format!("{line}\n")).collect();
            ignoring_closed_pipe(console.print(lines))?;
        } else {
            if !is_first {
                ignoring_closed_pipe(console.print_line(""))?;
            }
            print_explanation(explanation, saved.is_some(), console)?;
        }
        if let Some(path) = saved.transpose()? {
            console.say(format_args!("Saved as {}.", path_name(path)));
        }
        Ok(())
    }

    /// Returns the gravest verdict.
    fn judge_all(&mut self, entrant: &mut Entrant) -> FileVerdict {
        let mut gravest = FileVerdict::Ok;
        let mut paths: VecDeque<&PathBuf> = self.inputs.iter().collect();
        let mut deadline: Option<Instant> = None;
        while let Some(path) = paths.pop_front() {
            let limit = deadline.map(|end| end.saturating_duration_since(Instant::now()));
            let verdict = match self.judge(path, entrant, limit) {
                Ok(Some(result)) => result.verdict,
                Ok(None) => {
                    let files = counted(1 + paths.len(), "more file");
                    let note =
                        format!("after a timeout, {files} went unjudged; `test` runs them all");
                    self.console.say_notes(&[note]);
                    break;
                }
                Err(error) => {
                    self.console.say(format_args!("error: {error:#}"));
                    FileVerdict::Invalid
                }
            };
            gravest = gravest.max(verdict);
            // Each further timeout would cost as much again, so the other files share a short time.
            if let Some(program) = entrant.executable().filter(|_| verdict == FileVerdict::Timeout)
            {
                let time = program.timeout().mul_f64(time_budget::OTHER_FILES);
                deadline = Some(Instant::now() + time);
                let size = |path: &&PathBuf| path.metadata().map_or(0, |metadata| metadata.len());
                paths.make_contiguous().sort_by_key(size);
            }
        }
        gravest
    }

    /// `None` if the program uses up the time `limit`.
    fn judge(
        &mut self,
        path: &Path,
        entrant: &mut Entrant,
        limit: Option<Duration>,
    ) -> Result<Option<FileResult>> {
        let Self { arguments, console, .. } = *self;
        if limit == Some(Duration::ZERO) {
            return Ok(None);
        }
        let name = path_name(path);
        console.progress.set_activity(format!("judging {name}"));
        let file = console.read_input(path)?;
        let stored = || self.siblings.stored_output(path, false).map(|stored| stored.path);
        let output = arguments.output.clone().or_else(stored);
        ensure!(
            output.is_some() || entrant.executable().is_some(),
            "{name}: no answer is stored with it; add `--output FILE` or `-- PROGRAM`"
        );
        let test = &mut TestFile::new(file, output, &console.context);
        let result = match limit {
            Some(limit) => entrant.judge_within(test, limit)?,
            None => Some(entrant.judge(test)?),
        };
        let Some(result) = result else { return Ok(None) };
        for note in result.notes.iter().filter(|_| !result.repeats_notes) {
            console.say(format_args!("note: {name}: {note}"));
        }
        if let Some(problem) = result.problem {
            bail!("{name}: {problem}");
        }
        Ok(Some(result))
    }
}

fn explain_list(arguments: &Explain, list: &Path, console: &Console) -> Result<Exit> {
    let [path] = &arguments.paths[..] else { bail!("--listed goes with one input file") };
    let file = console.read_input(path)?;
    let cases = console::chosen_cases(&file, arguments.case)?;
    ensure!(
        cases.len() == 1,
        "{} has {}; name one with --case",
        path_name(path),
        counted(file.len(), "case")
    );
    let index = cases.start;
    let list = console.read_output(list, path)?;
    let difference = compare_list(&file, index, &list, &console.context)?;
    let has_solutions =
        || file.case(index).count(&console.context).map(|count| count != Count::ZERO);
    ensure!(
        difference.is_some() || !has_solutions()?,
        "{}: no line starts with `solution`",
        list.name()
    );
    let difference = difference.filter(|difference| !difference.witnesses.is_empty());
    let (name, number) = (file.source.name(), index as u64 + 1);
    let printed = match &difference {
        None if arguments.json => Ok(()),
        None => console.print_line(format_args!("{name}: case {number}: the list is right")),
        Some(difference) if arguments.json => {
            difference.json(name, number).try_for_each(|line| console.print(format!("{line}\n")))
        }
        Some(difference) => {
            let summary = sentence(&difference.summary);
            console
                .print_line(format_args!("{name}: case {number}: the list is wrong\n{summary}"))
                .and_then(|()| print_parts(&witness_parts(difference.witnesses.iter()), console))
        }
    };
    ignoring_closed_pipe(printed)?;
    Ok(if difference.is_none() { Exit::Ok } else { Exit::Wrong })
}
