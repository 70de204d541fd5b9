//! `tilescope generate --suite` and `tilescope solve --write`: inputs and answers as files.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, bail, ensure};

use super::console::Console;
use super::exit::{Exit, ignoring_closed_pipe};
use super::new_files::{ensure_free, write_new};
use crate::contract::{Answer, Cause, InputFile, Puzzle, UndecidedCase};
use crate::files::{AnswerPlace, Siblings, inputs_under};
use crate::input::is_standard_input;
use crate::judge::TestSet;
use crate::search::SolveContext;
use crate::text::{counted, grouped, path_name};

pub fn write_test_set(
    puzzle: &Arc<dyn Puzzle>,
    seed: u64,
    folder: &Path,
    console: &Console,
) -> Result<()> {
    let TestSet { inputs, uncaught } = TestSet::new(puzzle, seed, &console.context)?;
    let paths = |number: usize| ["in", "ans"].map(|kind| folder.join(format!("{number}.{kind}")));
    ensure_free((1..=inputs.len()).flat_map(paths))?;
    fs::create_dir_all(folder).with_context(|| format!("cannot make {}", path_name(folder)))?;
    for (input, number) in inputs.iter().zip(1..) {
        let [input_path, answer_path] = paths(number);
        let text = input.file.source.text();
        let answer = contest_output(&input.file, &console.context)?;
        write_new(&input_path, text)?;
        write_new(&answer_path, &answer)?;
        let start = format!("{number:3}.in {:>10} bytes  ", grouped(text.len() as u64));
        let mut catches: Vec<String> = input.catches.iter().map(|&name| name.to_owned()).collect();
        if !input.slow_methods.is_empty() {
            catches.push(format!("{} ({})", Cause::TooSlow.name(), input.slow_methods.join(", ")));
        }
        let word = if catches.is_empty() { "" } else { "catches " };
        ignoring_closed_pipe(console.print_row(&start, &format!("{word}{}", catches.join(", "))))?;
    }
    for mistake in uncaught {
        console.say(format_args!("note: no small file fails a program just because {mistake}"));
    }
    let summary =
        format!("{} with answers in {}", counted(inputs.len(), "input"), path_name(folder));
    Ok(ignoring_closed_pipe(console.print_line(summary))?)
}

pub fn write_answers(paths: &[PathBuf], console: &Console) -> Result<Exit> {
    ensure!(!paths.iter().any(|path| is_standard_input(path)), "--write needs files or folders");
    let found = inputs_under(paths, &console.context)?;
    console.say_notes(&found.left_out.notes());
    let mut siblings = Siblings::default();
    let mut kept = HashMap::new();
    let mut exit = Exit::Ok;
    for path in &found.inputs {
        console.progress.set_activity(path_name(path));
        let outcome = match siblings.answer_place(path) {
            // Inputs in different folders may share a folder of answers.
            AnswerPlace::Taken(answer) => match kept.insert(answer.clone(), path) {
                Some(other) => Err(anyhow!(
                    "{} is named as the answer to both {} and {}",
                    path_name(answer),
                    path_name(other),
                    path_name(path)
                )),
                None => Ok(format!("kept {}", path_name(answer))),
            },
            AnswerPlace::Free(answer) => write_answer(path, &answer, console),
        };
        match outcome {
            Ok(line) => ignoring_closed_pipe(console.print_line(line))?,
            Err(error) => {
                console.say(format_args!("error: {error:#}"));
                exit = Exit::Failed;
            }
        }
    }
    Ok(exit)
}

fn write_answer(input: &Path, path: &Path, console: &Console) -> Result<String> {
    let file = console.read_input(input)?;
    let output = contest_output(&file, &console.context).with_context(|| path_name(input))?;
    write_new(path, &output)?;
    Ok(format!("wrote {}", path_name(path)))
}

/// The right output for `file`. Fails if any case is undecided.
fn contest_output(file: &InputFile, context: &SolveContext) -> Result<Vec<u8>> {
    context.expect_cases(file.len());
    let blocks = context.map_blocks(0..file.len(), |block| {
        block.map(|index| file.answer(index, context)).collect::<Result<Vec<_>, _>>()
    })?;
    let mut output = Vec::new();
    for (index, answer) in blocks.iter().flatten().enumerate() {
        if let &Answer::Undecided(why) = answer {
            bail!(UndecidedCase { index, why });
        }
        file.write_output(index, answer, context, &mut output)?;
    }
    Ok(output)
}
