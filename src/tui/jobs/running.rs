//! Building and running the user's programs.

use std::sync::Arc;

use anyhow::ensure;

use super::file_cache::FileHandle;
use super::job::{JobError, Worker};
use super::output::{Output, OutputError};
use super::report::Report;
use crate::files::{Stamp, expand_home, stamp};
use crate::judge::{
    Executable, Program, RunOptions, Strictness, Submission, ensure_startable, is_source_file,
    split_command,
};

pub fn code_stamps(program: &Program) -> Vec<Stamp> {
    program.code_files().iter().map(|path| stamp(path)).collect()
}

pub fn name(typed: &str, options: RunOptions) -> Report {
    match typed_program(typed.trim(), options) {
        Ok(program) => Report::ProgramNamed(program.into()),
        Err(error) => Report::ProgramRefused { typed: typed.to_owned(), reason: error.to_string() },
    }
}

/// No shell sees the command, so `~` is expanded here.
fn typed_program(typed: &str, options: RunOptions) -> anyhow::Result<Program> {
    let words = split_command(typed).map_err(anyhow::Error::msg)?;
    let is_for_a_shell = |word: &String| ["|", "<", ">", "&&", ";"].contains(&word.as_str());
    ensure!(!words.iter().any(is_for_a_shell), "no shell runs this; write sh -c '…'");
    let path = expand_home(&words[0]);
    if !(path.is_file() && is_source_file(&path)) {
        ensure_startable(&path)?;
    }
    let command = words.iter().map(|word| expand_home(word).into()).collect();
    Ok(Program::new(typed.to_owned(), command, options))
}

pub fn build(index: usize, program: &Program, worker: &Worker<'_>) -> Report {
    let stamps = code_stamps(program);
    let built = Executable::new(program, &worker.context.cancel);
    Report::Built(index, stamps, built.map(Arc::new).map_err(OutputError::of_error))
}

pub fn run(
    program: usize,
    handle: &FileHandle,
    executable: &Executable,
    strictness: Strictness,
    worker: &Worker<'_>,
) -> Result<Report, JobError> {
    let file = worker.load(handle)?;
    let output = match Submission::of_program(
        &file,
        executable,
        executable.timeout(),
        strictness,
        &worker.context.cancel,
    ) {
        Ok(submission) => submission.into(),
        Err(error) => Output::Unavailable(OutputError::of_error(error)),
    };
    Ok(Report::Ran(handle.id, program, output))
}
