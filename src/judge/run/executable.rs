//! Running a built program on an input.

use std::borrow::Cow;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::process::ExitStatusExt;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, mem, thread};

use anyhow::{Context, Result, ensure};

use super::build::{Built, build};
use super::data_files::data_files;
use super::file_hint::FileHint;
use super::java;
use super::languages::Language;
use super::opened_files::{OpenedFiles, TracedRun};
use super::program::{Program, RunOptions};
use super::protocol::{Ending, ProcessJob, ProcessResult};
use super::run_report::{RunReport, printable_lines};
use super::script::is_shell_script_with_crlf;
use super::streams::ERROR_BYTES;
use super::workspace::Workspace;
use crate::contract::InputFile;
use crate::input::Source;
use crate::search::{CancelToken, Stopped};
use crate::text::path_name;

const MAX_WARNING_LINES: usize = 12;

/// Enough for a list of 300,000 covers.
const LISTING_BYTES: usize = 64 << 20;

pub struct Executable {
    program: Program,
    built: Built,
    /// The build with run-time checks, made on first use. `None` if there is none or it fails.
    checked: OnceLock<Option<Built>>,
    data_files: Vec<PathBuf>,
    /// The files that the program opens, traced once, after the first run that needs a file hint.
    opened: OnceLock<OpenedFiles>,
    crlf_script: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum RunMode {
    /// The input is rewritten in the contest's format, unless `--raw-input` is given.
    Judged,
    /// The input is not rewritten, whatever its format.
    OwnBytes,
    /// Far more of standard error is kept, since the program lists its solutions there.
    Listing,
}

#[derive(Clone, Copy)]
struct Limits {
    timeout: Duration,
    memory_mb: Option<u32>,
}

impl Executable {
    pub fn new(program: &Program, cancel: &CancelToken) -> Result<Self> {
        let code_files = program.code_files();
        Ok(Self {
            program: program.clone(),
            built: build(program, None, cancel)?,
            checked: OnceLock::new(),
            data_files: data_files(program),
            opened: OnceLock::new(),
            crlf_script: code_files
                .iter()
                .find(|path| is_shell_script_with_crlf(path))
                .map(path_name),
        })
    }

    /// Like [`new`](Self::new), but also makes the checked build, in parallel.
    pub fn with_checked_build(program: &Program, cancel: &CancelToken) -> Result<Self> {
        let checked = OnceLock::new();
        let executable = thread::scope(|scope| {
            scope.spawn(|| checked.get_or_init(|| build_checked(program, cancel)));
            Self::new(program, cancel)
        })?;
        Ok(Self { checked, ..executable })
    }

    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The names by which a traceback may refer to the program's source file.
    pub fn source_names(&self) -> Vec<String> {
        let given = self.program.main_file().unwrap_or_default();
        let absolute = std::path::absolute(&given).unwrap_or_default();
        let compiled = Some(&self.built.compiled_file).filter(|_| self.built.is_from_source);
        let file_name = compiled.unwrap_or(&given).file_name().unwrap_or_default();
        vec![path_name(&given), path_name(absolute), path_name(file_name)]
    }

    /// The bytes that the program receives for `input` in a judged run.
    pub fn given<'a>(&self, input: &'a InputFile) -> Cow<'a, [u8]> {
        if self.program.options.is_input_raw {
            input.source.bytes().into()
        } else {
            input.for_a_program()
        }
    }

    /// The user's limit on one run.
    pub fn timeout(&self) -> Duration {
        self.program.options.timeout
    }

    /// Runs the program on `input`. Returns the report and the output, even if the run failed.
    pub fn run(
        &self,
        input: &InputFile,
        mode: RunMode,
        timeout: Duration,
        cancel: &CancelToken,
    ) -> Result<(RunReport, Source)> {
        let limits = Limits { timeout, memory_mb: self.program.options.memory_limit_mb };
        self.run_build(&self.built, limits, input, mode, cancel)
    }

    /// `None` if there is no checked build.
    pub fn run_checked(
        &self,
        input: &InputFile,
        timeout: Duration,
        cancel: &CancelToken,
    ) -> Result<Option<RunReport>> {
        if self.checked.get().is_none() {
            let checked = build_checked(&self.program, cancel);
            // Do not cache the failure of a cancelled build.
            ensure!(!cancel.is_cancelled(), Stopped);
            self.checked.get_or_init(|| checked);
        }
        let Some(Some(checked)) = self.checked.get() else { return Ok(None) };
        // The address sanitizer takes about three times the memory, and keeps what is freed.
        let memory_mb = self
            .program
            .options
            .memory_limit_mb
            .map(|limit| limit.saturating_mul(3).saturating_add(512));
        let limits = Limits { timeout, memory_mb };
        Ok(Some(self.run_build(checked, limits, input, RunMode::Judged, cancel)?.0))
    }

    fn run_build(
        &self,
        built: &Built,
        limits: Limits,
        input: &InputFile,
        mode: RunMode,
        cancel: &CancelToken,
    ) -> Result<(RunReport, Source)> {
        let RunOptions { input_file, output_file, .. } = &self.program.options;
        let is_java = java::is_started_by(&built.command);
        let overhead = if is_java { java::OVERHEAD_MB } else { 0 };
        let mut workspace = self.new_workspace()?;
        let folder = workspace.path().to_owned();
        for name in input_file.iter().chain(output_file) {
            fs::create_dir_all(folder.join(name).parent().unwrap_or(&folder))?;
        }
        let uses_files = input_file.is_some() || output_file.is_some();
        let runs_in_workspace =
            uses_files || built.is_from_source || self.program.scope.is_from_class();
        let job = ProcessJob {
            // A file rather than a pipe: the program may leave it unread, or seek in it.
            input: folder.join(input_file.as_deref().unwrap_or(Path::new(".stdin"))).into(),
            output_file: output_file.as_ref().map(|name| folder.join(name).into()),
            timeout: limits.timeout,
            max_memory_kb: limits
                .memory_mb
                .map(|limit| (u64::from(limit) + u64::from(overhead)) << 10),
            max_output: (16 << 20) + 256 * input.len(),
            max_errors: if mode == RunMode::Listing { LISTING_BYTES } else { ERROR_BYTES },
            command: if runs_in_workspace {
                self.command_from_elsewhere(built)
            } else {
                built.command.clone()
            },
            working_folder: runs_in_workspace.then(|| folder.clone().into()),
            variable: self.class_path().filter(|_| runs_in_workspace),
            is_confined: self.program.scope.is_from_class(),
        };
        let text = match mode {
            RunMode::OwnBytes => input.source.bytes().into(),
            RunMode::Judged | RunMode::Listing => self.given(input),
        };
        fs::write(&job.input, &text).context("cannot write the program's input")?;
        let mut result = workspace.run(&job, cancel)?;
        let file_hint = self.file_hint(&job, &result, cancel);
        let mut output = mem::take(&mut result.output);
        let written = job.output_file.as_ref().map(Path::new).filter(|path| path.is_file());
        if output_file.is_some() {
            output.clear();
        }
        if let Some(path) = written {
            File::open(path)?.take(job.max_output as u64).read_to_end(&mut output)?;
        }
        if result.status().signal().is_some() {
            // A buffer may have been cut anywhere, and half a number is not a wrong answer.
            output.truncate(
                output.iter().rposition(u8::is_ascii_whitespace).map_or(0, |last| last + 1),
            );
        }
        let errors = printable_lines(&result.errors);
        let errors: Vec<String> = errors.iter().map(|line| built.names.put_into(line)).collect();
        let is_heap_full = is_java && errors.iter().any(|line| line.contains(java::OUT_OF_MEMORY));
        let report = RunReport {
            ending: match result.ending() {
                Ending::Crashed(_) if is_heap_full && limits.memory_mb.is_some() => {
                    Ending::OutOfMemory
                }
                ending => ending,
            },
            elapsed: result.elapsed,
            peak_memory_kb: result.peak_memory_kb,
            errors,
            warnings: self.built.warnings.iter().take(MAX_WARNING_LINES).cloned().collect(),
            is_input_rewritten: *text != *input.source.bytes(),
            are_errors_cut: result.errors.len() > job.max_errors,
            unwritten: output_file.as_ref().filter(|_| written.is_none()).map(path_name),
            file_hint,
            crlf_script: self.crlf_script.clone(),
        };
        Ok((report, Source::new("the program's output", output)))
    }

    /// A folder for one run, with copies of a student's other files.
    fn new_workspace(&self) -> Result<Workspace> {
        let workspace = Workspace::new()?;
        for path in &self.data_files {
            let copy = workspace.path().join(path.file_name().unwrap_or_default());
            fs::copy(path, copy).with_context(|| format!("cannot copy {}", path_name(path)))?;
        }
        Ok(workspace)
    }

    /// A hint about files, if the run read no input or gave no output. Shown only on failure.
    fn file_hint(
        &self,
        job: &ProcessJob,
        result: &ProcessResult,
        cancel: &CancelToken,
    ) -> Option<FileHint> {
        let RunOptions { input_file, output_file, .. } = &self.program.options;
        let mut ignores_input = input_file.is_none() && !result.has_read_input;
        let is_silent = if output_file.is_some() {
            !job.output_file.as_ref().is_some_and(|path| Path::new(path).is_file())
        } else {
            result.output.is_empty()
        };
        // A program that was stopped may not have got as far as writing its output.
        let gives_nothing = is_silent && (ignores_input || result.limit.is_none());
        if !ignores_input && !gives_nothing {
            return None;
        }
        let opened = self.opened_files(job, result, cancel).ok()?;
        ignores_input &= !opened.reopens_standard_input;
        let may_want_a_file = ignores_input || input_file.is_some();
        let unless_given = |path: &Option<PathBuf>, given: &Option<PathBuf>| {
            path.as_deref().filter(|_| path != given).map(|path| self.users_path(path))
        };
        let hint = FileHint {
            input: unless_given(&opened.input, input_file).filter(|_| may_want_a_file),
            output: unless_given(&opened.output, output_file).filter(|_| gives_nothing),
            denied: opened.temporary.clone().filter(|_| self.program.scope.is_from_class()),
        };
        (ignores_input || hint.names_a_file()).then_some(hint)
    }

    fn opened_files(
        &self,
        job: &ProcessJob,
        result: &ProcessResult,
        cancel: &CancelToken,
    ) -> Result<&OpenedFiles> {
        if let Some(opened) = self.opened.get() {
            return Ok(opened);
        }
        let traced = TracedRun {
            command: self.command_from_elsewhere(&self.built),
            variable: self.class_path(),
            workspace: self.new_workspace()?,
            job,
            result,
            options: &self.program.options,
        };
        let opened = traced.opened_files(&self.program.code_files(), cancel)?;
        Ok(self.opened.get_or_init(|| opened))
    }

    /// Maps a path beside a temporary copy of the program to the path beside the original.
    fn users_path(&self, path: &Path) -> PathBuf {
        let named = || std::path::absolute(self.built.names.put_into(path.to_str()?)).ok();
        path.is_absolute().then(named).flatten().unwrap_or_else(|| path.to_owned())
    }

    /// The command with its files made absolute, so that `python3 sol.py` works from any folder.
    fn command_from_elsewhere(&self, built: &Built) -> Vec<OsString> {
        let absolute = |(index, word): (usize, &OsString)| {
            let path = Path::new(word);
            let is_on_path = index == 0 && !word.as_encoded_bytes().contains(&b'/');
            let is_ours = [&self.program.options.input_file, &self.program.options.output_file]
                .iter()
                .any(|name| name.as_deref() == Some(path));
            let is_theirs = !is_on_path && !is_ours && path.exists();
            std::path::absolute(path)
                .ok()
                .filter(|_| is_theirs)
                .map_or_else(|| word.clone(), PathBuf::into_os_string)
        };
        built.command.iter().enumerate().map(absolute).collect()
    }

    /// Java's class path, made absolute. By default it is the current folder, which
    /// `java Solution` needs, and which a student's program must not see.
    fn class_path(&self) -> Option<[OsString; 2]> {
        let here = env::current_dir().unwrap_or_default();
        let given = env::var_os("CLASSPATH").unwrap_or_default();
        let absolute = env::join_paths(env::split_paths(&given).map(|entry| here.join(entry)));
        (!self.program.scope.is_from_class())
            .then(|| ["CLASSPATH".into(), absolute.unwrap_or(given)])
    }
}

fn build_checked(program: &Program, cancel: &CancelToken) -> Option<Built> {
    let checks = Language::of(Path::new(&program.command[0]))?.checks.as_ref()?;
    build(program, Some(checks), cancel).ok().filter(|built| built.is_from_source)
}
