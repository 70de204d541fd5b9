//! `tilescope explain`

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
    Executable, Explanation, FileResult, FileVerdict, History, Investigation, Program, Submission,
    Symptom, TestFile, compare_list, time_budget,
};
use crate::search::Count;
use crate::text::{counted, path_name, printable, sentence};

pub fn run(arguments: &Explain, console: &Console) -> Result<Exit> {
    if let Some(list) = &arguments.listed {
        return explain_list(arguments, list, console);
    }
    let found = inputs_under(&arguments.paths, &console.context)?;
    console.say_notes(&found.left_out.notes());
    ensure!(
        arguments.output.is_none() || found.inputs.len() == 1,
        "--output goes with one input file"
    );
    let explainer = Explainer { arguments, inputs: &found.inputs, console };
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
    console: &'a Console,
}

impl Explainer<'_> {
    fn explain_program(&self, program: &Program) -> Result<FileVerdict> {
        self.explain(Some(&self.console.build_with(program, Executable::with_checked_build)?))
    }

    /// Explains each kind of failure of `program`, or of the output files if it is `None`.
    fn explain(&self, program: Option<&Executable>) -> Result<FileVerdict> {
        let Self { arguments, console, .. } = self;
        let (history, gravest) = self.judge_all(program);
        let investigation = Investigation {
            evidence: &history.evidence,
            program,
            strictness: console::strictness(arguments.strict),
            context: &console.context,
            progress: &|runs| console.progress.set_activity(format!("explaining: run {runs}")),
        };
        for (index, failed) in history.smallest_failed.iter().enumerate() {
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

    fn judge_all(&self, program: Option<&Executable>) -> (History, FileVerdict) {
        let mut survey = Survey {
            explainer: self,
            program,
            history: History::default(),
            siblings: Siblings::default(),
            gravest: FileVerdict::Ok,
        };
        let mut paths = self.inputs.iter();
        let has_timeout = paths.any(|path| survey.judge(path, None) == Some(FileVerdict::Timeout));
        if let Some(program) = program.filter(|_| has_timeout) {
            // More timeouts would be slow and add nothing, so the remaining files share a budget.
            let end = Instant::now() + program.timeout().mul_f64(time_budget::OTHER_FILES);
            let mut rest: Vec<&PathBuf> = paths.collect();
            rest.sort_by_key(|path| path.metadata().map_or(0, |metadata| metadata.len()));
            let judged = rest.iter().map_while(|path| {
                survey.judge(path, Some(end.checked_duration_since(Instant::now())?))
            });
            let unjudged = rest.len() - judged.count();
            if unjudged > 0 {
                let files = counted(unjudged, "more file");
                let note = format!("after a timeout, {files} went unjudged; `test` runs them all");
                self.console.say_notes(&[note]);
            }
        }
        (survey.history, survey.gravest)
    }
}

/// The results so far of one program, or of the outputs.
struct Survey<'a> {
    explainer: &'a Explainer<'a>,
    program: Option<&'a Executable>,
    history: History,
    siblings: Siblings,
    gravest: FileVerdict,
}

impl Survey<'_> {
    /// Judges one input. `None` if the program exceeds `short_limit`, which proves nothing.
    fn judge(&mut self, path: &Path, short_limit: Option<Duration>) -> Option<FileVerdict> {
        let console = self.explainer.console;
        console.progress.set_activity(format!("judging {}", path_name(path)));
        let verdict = match self.result(path, short_limit).transpose()? {
            Ok(result) => {
                for note in result.notes.iter().filter(|_| !result.repeats_notes) {
                    console.say(format_args!("note: {}: {note}", path_name(path)));
                }
                if let Some(problem) = result.problem {
                    console.say(format_args!("{}: {problem}", path_name(path)));
                }
                result.verdict
            }
            Err(error) => {
                console.say(format_args!("error: {error:#}"));
                FileVerdict::Invalid
            }
        };
        self.gravest = self.gravest.max(verdict);
        Some(verdict)
    }

    fn result(&mut self, path: &Path, short_limit: Option<Duration>) -> Result<Option<FileResult>> {
        let Explainer { arguments, console, .. } = self.explainer;
        let strictness = console::strictness(arguments.strict);
        let mut test = TestFile::new(console.read_input(path)?, &console.context);
        let submission = match self.program {
            Some(program) => {
                let timeout = short_limit.unwrap_or(program.timeout());
                let cancel = &console.context.cancel;
                Submission::of_program_within(&test.file, program, timeout, strictness, cancel)?
            }
            None => {
                let output = console.read_output(&self.output_path(path)?, path)?;
                Submission::read(&test.file, &output, strictness)
            }
        };
        if short_limit.is_some() && Symptom::of(&submission, None) == Some(Symptom::Timeout) {
            return Ok(None);
        }
        Ok(Some(test.judge(submission, &mut self.history)?))
    }

    fn output_path(&mut self, input: &Path) -> Result<PathBuf> {
        let stored = || self.siblings.stored_output(input, false).map(|stored| stored.path);
        self.explainer.arguments.output.clone().or_else(stored).with_context(|| {
            format!(
                "{}: no answer is stored with it; add `--output FILE` or `-- PROGRAM`",
                path_name(input)
            )
        })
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
