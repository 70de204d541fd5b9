//! Finding out which files a program wants for its input and output, by watching one more run.

use std::ffi::{OsStr, OsString};
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use anyhow::Result;

use super::data_files::is_data_file;
use super::internal::{TRACER_ARGUMENT, own_binary};
use super::program::RunOptions;
use super::protocol::{ProcessJob, ProcessResult};
use super::workspace::Workspace;
use crate::search::CancelToken;

pub const STANDARD_INPUT: [&str; 3] = ["/dev/stdin", "/dev/fd/0", "/proc/self/fd/0"];
/// Enough for any language's runtime to start while it is traced.
const STARTING_TIME: Duration = Duration::from_secs(2);

/// The files that a traced program tried to open. Empty if the system does not allow tracing.
#[derive(Default)]
pub struct OpenedFiles {
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    /// A file that it tries to make in a shared temporary folder.
    pub temporary: Option<PathBuf>,
    /// Whether it reads standard input in a way that the supervisor cannot see.
    pub reopens_standard_input: bool,
}

/// A finished run, to repeat under the tracer.
pub struct TracedRun<'a> {
    /// The command, with absolute paths.
    pub command: Vec<OsString>,
    pub variable: Option<[OsString; 2]>,
    /// A fresh workspace, with the program's data files.
    pub workspace: Workspace,
    pub job: &'a ProcessJob,
    pub result: &'a ProcessResult,
    pub options: &'a RunOptions,
}

impl TracedRun<'_> {
    pub fn opened_files(
        mut self,
        code_files: &[PathBuf],
        cancel: &CancelToken,
    ) -> Result<OpenedFiles> {
        if cfg!(not(target_os = "linux")) {
            return Ok(OpenedFiles::default());
        }
        let traced = self.trace(cancel)?;
        let code: Vec<Vec<u8>> = code_files.iter().filter_map(|path| fs::read(path).ok()).collect();
        // Runtimes probe many absolute paths, so one counts only if the program's code names it.
        let is_the_programs = |path: &Path| {
            let is_named = || code.iter().any(|text| has_quoted_name(text, path));
            !is_runtime_file(path) && (path.is_relative() || is_named())
        };
        let mut opened = OpenedFiles::default();
        for (kind, path) in traced.output.split(|&byte| byte == 0).filter_map(<[u8]>::split_first) {
            let path = Path::new(OsStr::from_bytes(path));
            if STANDARD_INPUT.iter().any(|name| path == Path::new(name)) {
                opened.reopens_standard_input = true;
            } else if *kind == b'w' && is_in_shared_temporary_folder(path) && !is_the_programs(path)
            {
                opened.temporary.get_or_insert_with(|| path.to_owned());
            } else if !is_the_programs(path) {
                continue;
            } else if *kind == b'w' {
                opened.output.get_or_insert_with(|| path.to_owned());
            } else if self.options.input_file.as_deref() == Some(path) {
                opened.input = Some(path.to_owned());
            } else if !is_data_file(path) && opened.output.as_deref() != Some(path) {
                opened.input.get_or_insert_with(|| path.to_owned());
            }
        }
        // A program that goes on to read standard input wanted the file for something else.
        opened.input.take_if(|_| traced.has_read_input);
        Ok(opened)
    }

    /// Runs the program under the tracer, confined to a fresh folder to avoid side effects.
    fn trace(&mut self, cancel: &CancelToken) -> Result<ProcessResult> {
        // Do not supply missing files to a program that reads standard input: it might use them.
        let wants_a_file = self.options.input_file.is_some() || !self.result.has_read_input;
        let input = if wants_a_file { self.job.input.clone() } else { OsString::new() };
        let tracer = [own_binary()?.into(), TRACER_ARGUMENT.into(), input];
        let timeout = match self.result.limit {
            Some(_) => STARTING_TIME.min(self.job.timeout / 2),
            None => STARTING_TIME + self.result.elapsed,
        };
        let job = ProcessJob {
            input: self.job.input.clone(),
            working_folder: Some(self.workspace.path().into()),
            variable: self.variable.clone(),
            is_confined: true,
            max_memory_kb: self.job.max_memory_kb,
            ..ProcessJob::new([&tracer[..], &self.command].concat(), timeout)
        };
        self.workspace.run(&job, cancel)
    }
}

/// Whether `path` can be given to `--input-file` or `--output-file`.
pub fn is_plain_relative(path: &Path) -> bool {
    path.components().all(|part| matches!(part, Component::Normal(_)))
}

/// Whether a runtime may open `path` itself: a system or hidden file, a `.so`, or `<string>`.
pub fn is_runtime_file(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_hidden = |part: &OsStr| part != ".." && part.as_bytes().starts_with(b".");
    ["/dev", "/etc", "/proc", "/sys", "/usr"].iter().any(|folder| path.starts_with(folder))
        || path.iter().any(is_hidden)
        || name.is_empty()
        || name.starts_with('<')
        || name.split('.').skip(1).any(|extension| extension == "so")
}

fn is_in_shared_temporary_folder(path: &Path) -> bool {
    ["/tmp", "/dev/shm"].iter().any(|folder| path.parent() == Some(Path::new(folder)))
}

/// Whether a string in a source or an executable ends in the file's name.
fn has_quoted_name(code: &[u8], path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().as_bytes();
    let is_one_of = |at: usize, signs: &[u8]| code.get(at).is_some_and(|byte| signs.contains(byte));
    memchr::memmem::find_iter(code, name)
        .any(|at| is_one_of(at.wrapping_sub(1), b"/\"'") && is_one_of(at + name.len(), b"\0\"'"))
}
