//! Building and running the user's programs.

use std::sync::Arc;

use super::file_cache::FileHandle;
use super::job::{Failure, Worker};
use super::output::{Output, Problem};
use super::report::Report;
use crate::files::{Stamp, expand_home, stamp};
use crate::judge::{Executable, Program, RunOptions, Strictness, Submission, split_command};
use crate::scene::Tone;
use crate::text::sentence;

pub fn code_stamps(program: &Program) -> Vec<Stamp> {
    program.code_files().iter().map(|path| stamp(path)).collect()
}

/// The program that a typed command names. No shell sees the command, so `~` is expanded here.
pub fn name(typed: &str, options: RunOptions) -> Report {
    let typed = typed.trim();
    match split_command(typed) {
        Ok(words) => {
            let command = words.iter().map(|word| expand_home(word).into()).collect();
            Report::ProgramNamed(Program::new(typed.to_owned(), command, options).into())
        }
        Err(error) => Report::Notice(Tone::Bad.caption(sentence(error))),
    }
}

pub fn build(index: usize, program: &Program, worker: &Worker<'_>) -> Report {
    let stamps = code_stamps(program);
    let built = Executable::new(program, &worker.context.cancel);
    Report::Built(index, stamps, built.map(Arc::new).map_err(Problem::of_error))
}

pub fn run(
    program: usize,
    handle: &FileHandle,
    executable: &Executable,
    strictness: Strictness,
    worker: &Worker<'_>,
) -> Result<Report, Failure> {
    let file = worker.load(handle)?;
    let output = match Submission::of_program(&file, executable, strictness, &worker.context.cancel)
    {
        Ok(submission) => submission.into(),
        Err(error) => Output::Unavailable(Problem::of_error(error)),
    };
    Ok(Report::Ran(handle.id, program, output))
}
