//! The options that name a program and its limits, and the command that repeats them.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args, ValueHint};

use crate::judge::{Program, RunOptions};
use crate::text::shell_word;

#[derive(Args)]
#[command(group(ArgGroup::new("programs").arg("program").multiple(true)))]
pub struct ProgramArgs {
    /// Stop the program after this long [default: 10]
    #[arg(long, value_name = "SECONDS", requires = "programs", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// Stop the program when it holds more memory than this
    #[arg(long, value_name = "MB", requires = "programs")]
    pub memory_limit: Option<NonZero<u32>>,
    /// The file that the program reads; it then runs in a temporary folder
    #[arg(long, value_name = "NAME", requires = "programs", value_parser = file_name)]
    pub input_file: Option<PathBuf>,
    /// The file that the program writes; it then runs in a temporary folder
    #[arg(long, value_name = "NAME", requires = "programs", value_parser = file_name)]
    pub output_file: Option<PathBuf>,
    /// A program or a .c, .cpp, .rs, .java or .py file, with its arguments. No shell is used
    #[arg(last = true, value_hint = ValueHint::CommandName)]
    pub program: Vec<OsString>,
}

/// For the commands that take several programs.
#[derive(Args)]
pub struct ProgramListArgs {
    /// A program as one string, split as a shell would. Repeat it to compare several
    #[arg(long = "run", value_name = "COMMAND", group = "programs", value_parser = split_command)]
    pub runs: Vec<(String, Vec<OsString>)>,
    #[command(flatten)]
    pub common: ProgramArgs,
}

impl ProgramArgs {
    pub fn program(&self) -> Option<Program> {
        let name = Vec::from_iter(self.program.iter().map(shell_word)).join(" ");
        (!self.program.is_empty()).then(|| self.with_options(name, self.program.clone()))
    }

    fn with_options(&self, name: String, command: Vec<OsString>) -> Program {
        let options = RunOptions {
            timeout: self.timeout.unwrap_or(Duration::from_secs(10)),
            memory_limit_mb: self.memory_limit.map(NonZero::get),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
        };
        Program { name, command, options }
    }

    /// The command that opens `path` in the browser, with these options.
    pub fn browser_command(
        &self,
        path: &Path,
        case: Option<u64>,
        is_strict: bool,
        board: Option<usize>,
        program: Option<&Program>,
    ) -> String {
        // A bare name could be taken for an option or a command.
        let is_clear = (path.extension().is_some() || path.components().count() > 1)
            && !path.as_os_str().as_encoded_bytes().starts_with(b"-");
        let mut words = vec![
            "tilescope".to_owned(),
            shell_word(if is_clear { path.to_owned() } else { Path::new(".").join(path) }),
        ];
        words.extend(case.filter(|&number| number > 1).map(|number| format!("--case {number}")));
        words.extend(board.map(|side| format!("--board {side}")));
        words.extend(is_strict.then(|| "--strict".to_owned()));
        words.extend(self.timeout.map(|timeout| format!("--timeout {}", timeout.as_secs_f64())));
        words.extend(self.memory_limit.map(|limit| format!("--memory-limit {limit}")));
        words.extend(
            self.input_file.iter().map(|name| format!("--input-file {}", shell_word(name))),
        );
        words.extend(
            self.output_file.iter().map(|name| format!("--output-file {}", shell_word(name))),
        );
        if let Some(program) = program {
            words.push("--".to_owned());
            words.extend(program.command.iter().map(shell_word));
        }
        words.join(" ")
    }
}

impl ProgramListArgs {
    pub fn programs(&self) -> Vec<Program> {
        let runs = self
            .runs
            .iter()
            .map(|(name, command)| self.common.with_options(name.clone(), command.clone()));
        runs.chain(self.common.program()).collect()
    }
}

fn split_command(text: &str) -> Result<(String, Vec<OsString>), &'static str> {
    let words = shlex::split(text)
        .filter(|words| !words.is_empty())
        .ok_or("expected a command with its quotes closed")?;
    Ok((text.to_owned(), words.into_iter().map(Into::into).collect()))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

/// Any other path would lead out of the temporary folder.
fn file_name(text: &str) -> Result<PathBuf, &'static str> {
    let path =
        PathBuf::from_iter(Path::new(text).components().filter(|part| *part != Component::CurDir));
    let is_inside = path.file_name().is_some()
        && path.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then_some(path).ok_or("expected a relative path without `..`")
}
