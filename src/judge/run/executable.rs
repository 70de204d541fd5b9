//! Running a built program on an input.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::{env, mem};

use anyhow::{Context, Result};

use super::build::{Built, build};
use super::file_hint::FileHint;
use super::program::{Program, RunOptions};
use super::protocol::Job;
use super::report::{RunReport, printable_lines};
use super::workspace::Workspace;
use crate::input::Source;
use crate::puzzle::InputFile;
use crate::search::CancelToken;
use crate::text::path_name;

pub struct Executable {
    built: Built,
    options: RunOptions,
    file_names: FileHint,
}

impl Executable {
    pub fn new(program: &Program, cancel: &CancelToken) -> Result<Self> {
        Ok(Self {
            built: build(program, cancel)?,
            options: program.options.clone(),
            file_names: FileHint::names_in(program),
        })
    }

    /// Returns the program's output too, which is whatever it had printed.
    pub fn run(&self, input: &InputFile, cancel: &CancelToken) -> Result<(RunReport, Source)> {
        let (RunOptions { timeout, memory_limit_mb, input_file, output_file }, mut workspace) =
            (&self.options, Workspace::new()?);
        let folder = workspace.path().to_owned();
        for name in input_file.iter().chain(output_file) {
            fs::create_dir_all(folder.join(name).parent().unwrap_or(&folder))?;
        }
        let is_in_folder =
            input_file.is_some() || output_file.is_some() || self.built.is_from_source;
        let job = Job {
            // A file rather than a pipe: the program may leave it unread, or seek in it.
            input: folder.join(input_file.as_deref().unwrap_or(Path::new(".stdin"))),
            output_file: output_file.as_ref().map(|name| folder.join(name)).unwrap_or_default(),
            timeout: *timeout,
            most_memory_kb: memory_limit_mb.map_or(u64::MAX, |limit| u64::from(limit) << 10),
            most_output: (16 << 20) + 256 * input.len(),
            command: if is_in_folder {
                self.command_from_elsewhere()
            } else {
                self.built.command.clone()
            },
            folder,
        };
        fs::write(&job.input, input.for_a_program()).context("cannot write the program's input")?;
        let class_path = class_path();
        let prepare = |command: &mut std::process::Command| {
            if is_in_folder {
                command.current_dir(&job.folder).env("CLASSPATH", class_path);
            }
        };
        let mut result = workspace.run(&job, prepare, cancel)?;

        let file_hint = self.file_names.for_run(&self.options, &result);
        let mut output = mem::take(&mut result.output);
        let is_written = job.output_file.is_file();
        if output_file.is_some() {
            output.clear();
        }
        if is_written {
            File::open(&job.output_file)?.take(job.most_output as u64).read_to_end(&mut output)?;
        }
        if result.status.signal().is_some() {
            // A buffer may have been cut anywhere, and half a number is not a wrong answer.
            output.truncate(
                output.iter().rposition(u8::is_ascii_whitespace).map_or(0, |last| last + 1),
            );
        }
        let report = RunReport {
            ending: result.ending(),
            elapsed: result.elapsed,
            peak_memory_kb: result.peak_memory_kb,
            errors: printable_lines(&result.errors),
            unwritten: output_file.as_ref().filter(|_| !is_written).map(path_name),
            file_hint,
        };
        Ok((report, Source::new("the program's output", output)))
    }

    /// The command with its files made absolute, so that `python3 sol.py` works from any folder.
    fn command_from_elsewhere(&self) -> Vec<OsString> {
        let absolute = |(index, word): (usize, &OsString)| {
            let path = Path::new(word);
            let is_on_path = index == 0 && !word.as_encoded_bytes().contains(&b'/');
            let is_ours = [&self.options.input_file, &self.options.output_file]
                .iter()
                .any(|name| name.as_deref() == Some(path));
            let is_theirs = !is_on_path && !is_ours && path.exists();
            std::path::absolute(path)
                .ok()
                .filter(|_| is_theirs)
                .map_or_else(|| word.clone(), PathBuf::into_os_string)
        };
        self.built.command.iter().enumerate().map(absolute).collect()
    }
}

/// Java's class path, made absolute. By default it is the current folder, which `java Solution` needs.
fn class_path() -> OsString {
    let (here, given) =
        (env::current_dir().unwrap_or_default(), env::var_os("CLASSPATH").unwrap_or_default());
    let absolute = env::join_paths(env::split_paths(&given).map(|entry| here.join(entry)));
    absolute.unwrap_or(given)
}
