//! `tilescope explain`

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use super::console::{self, Console};
use super::exit::{Exit, ignoring_closed_pipe};
use super::explanation_report::{print_explanation, print_witnesses};
use super::judging_args::Explain;
use crate::files::{Siblings, inputs_under, save};
use crate::judge::{
    Executable, Explanation, FileVerdict, History, Investigation, Program, Submission, TestFile,
    compare_list,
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
        // An error with one program must not cost the others their explanations.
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

    /// Explains each kind of failure of the `program`, or else of the outputs.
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
        let console = self.console;
        let mut history = History::default();
        let mut siblings = Siblings::default();
        let mut gravest = FileVerdict::Ok;
        for path in self.inputs {
            console.progress.set_activity(format!("judging {}", path_name(path)));
            let judged = console.read_input(path).and_then(|file| {
                let mut test = TestFile::new(file, &console.context);
                let submission = self.submission(path, &test, program, &mut siblings)?;
                Ok(test.judge(submission, &mut history)?)
            });
            match judged {
                Ok(result) => {
                    for note in result.notes.iter().filter(|_| !result.repeats_notes) {
                        console.say(format_args!("note: {}: {note}", path_name(path)));
                    }
                    if let Some(problem) = result.problem {
                        console.say(format_args!("{}: {problem}", path_name(path)));
                    }
                    gravest = gravest.max(result.verdict);
                }
                Err(error) => {
                    console.say(format_args!("error: {error:#}"));
                    gravest = FileVerdict::Invalid;
                }
            }
        }
        (history, gravest)
    }

    fn submission(
        &self,
        path: &Path,
        test: &TestFile<'_>,
        program: Option<&Executable>,
        siblings: &mut Siblings,
    ) -> Result<Submission> {
        let Self { arguments, console, .. } = self;
        let strictness = console::strictness(arguments.strict);
        if let Some(program) = program {
            return Submission::of_program(
                &test.file,
                program,
                strictness,
                &console.context.cancel,
            );
        }
        let stored = || siblings.stored_output(path, false).map(|stored| stored.path);
        let output = arguments.output.clone().or_else(stored).with_context(|| {
            format!(
                "{}: no answer is stored with it; add `--output FILE` or `-- PROGRAM`",
                path_name(path)
            )
        })?;
        Ok(Submission::read(&test.file, &console.read_output(&output, path)?, strictness))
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
                .and_then(|()| print_witnesses(difference.witnesses.iter(), console))
        }
    };
    ignoring_closed_pipe(printed)?;
    Ok(if difference.is_none() { Exit::Ok } else { Exit::Wrong })
}
