//! The options that name a program and its limits, and the command that repeats them.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::{Component, Path, PathBuf};
use std::time::Duration;

use clap::{ArgGroup, Args, ValueHint};

use super::puzzle_args::PuzzleArgs;
use crate::files::with_short_names;
use crate::input::Origin;
use crate::judge::{Program, RunOptions, Scope, is_source_file, split_command};
use crate::text::{counted, path_name, shell_word};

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
    /// Give the program each file's own bytes, even if they are not in the contest's format
    #[arg(long, requires = "programs")]
    pub raw_input: bool,
    /// A program, or a source in C, C++, Go, Java, Kotlin, Pascal, Python or Rust,
    /// with its arguments
    #[arg(last = true, value_hint = ValueHint::CommandName)]
    pub program: Vec<OsString>,
}

// For the commands that take several programs.
#[derive(Args)]
pub struct ProgramListArgs {
    /// A program as one string, split as a shell would. Repeat it to compare several
    #[arg(long = "run", value_name = "COMMAND", group = "programs", value_parser = named_command)]
    pub runs: Vec<(String, Vec<OsString>)>,
    /// A class: source files and executables, or a folder of them with a subfolder for any student
    /// who has several. Each runs in a folder of its own
    #[arg(long = "programs", value_name = "PATH", group = "programs", num_args = 1.., value_hint = ValueHint::AnyPath)]
    pub class: Vec<PathBuf>,
    #[command(flatten)]
    pub common: ProgramArgs,
}

impl ProgramArgs {
    pub fn program(&self) -> Option<Program> {
        let name = self.program.iter().map(shell_word).collect::<Vec<_>>().join(" ");
        (!self.program.is_empty()).then(|| self.with_options(name, self.program.clone()))
    }

    /// A warning for `-- class/*.cpp`, which runs only the first file.
    pub fn warning(&self) -> Option<String> {
        let is_source =
            |word: &&OsString| is_source_file(Path::new(word)) && Path::new(word).is_file();
        let first = path_name(self.program.first().filter(is_source)?);
        let others = self.program[1..].iter().filter(is_source).count();
        (others > 0).then(|| {
        let others = counted(others, "other source file");
        format!("only {first} is run, with {others} as its arguments; to run each, use `tilescope test PATH --programs FILE...`")
    })
    }

    pub fn run_options(&self) -> RunOptions {
        RunOptions {
            timeout: self.timeout.unwrap_or(RunOptions::default().timeout),
            memory_limit_mb: self.memory_limit.map(NonZero::get),
            input_file: self.input_file.clone(),
            output_file: self.output_file.clone(),
            is_input_raw: self.raw_input,
        }
    }

    fn with_options(&self, name: String, command: Vec<OsString>) -> Program {
        Program::new(name, command, self.run_options())
    }

    /// The command that opens `path` in the browser, with these options.
    pub fn browser_command(
        &self,
        path: &Path,
        case: Option<u64>,
        is_strict: bool,
        puzzle_args: &PuzzleArgs,
        program_words: Vec<String>,
    ) -> String {
        // A bare name could be taken for an option or a command.
        let is_clear = (path.extension().is_some() || path.components().count() > 1)
            && !path.as_os_str().as_encoded_bytes().starts_with(b"-");
        let mut words = vec![
            "tilescope".to_owned(),
            shell_word(if is_clear { path.to_owned() } else { Path::new(".").join(path) }),
        ];
        words.extend(case.filter(|&number| number > 1).map(|number| format!("--case {number}")));
        words.extend(puzzle_args.as_flags());
        words.extend(is_strict.then(|| "--strict".to_owned()));
        words.extend(self.timeout.map(|timeout| format!("--timeout {}", timeout.as_secs_f64())));
        words.extend(self.memory_limit.map(|limit| format!("--memory-limit {limit}")));
        words.extend(
            self.input_file.iter().map(|name| format!("--input-file {}", shell_word(name))),
        );
        words.extend(
            self.output_file.iter().map(|name| format!("--output-file {}", shell_word(name))),
        );
        words.extend(self.raw_input.then(|| "--raw-input".to_owned()));
        words.extend(program_words);
        words.join(" ")
    }
}

impl ProgramListArgs {
    /// All programs named on the command line. `class` holds those found for `--programs`.
    pub fn programs(&self, class: Vec<(PathBuf, Scope)>) -> Vec<Program> {
        let runs = self
            .runs
            .iter()
            .map(|(name, command)| self.common.with_options(name.clone(), command.clone()));
        let mut programs: Vec<Program> = runs.collect();
        // A dummy path in each class folder keeps students' subfolders in the short names.
        let folders = self.class.iter().filter(|path| path.is_dir()).map(|path| path.join("*"));
        let paths = class.iter().map(|(path, _)| path.clone()).chain(folders);
        let origins = paths.map(Origin::File).collect();
        for ((short_name, _), (path, scope)) in with_short_names(origins).into_iter().zip(class) {
            let name = path.to_string_lossy().into_owned();
            // A bare name would be looked for on the PATH.
            let is_bare = path.components().count() == 1 && !is_source_file(&path);
            let path = if is_bare { Path::new(".").join(path) } else { path };
            let program = self.common.with_options(name, vec![path.into()]);
            programs.push(Program { short_name, scope, ..program });
        }
        programs.extend(self.common.program());
        programs
    }

    /// The arguments that select `program` in another command, with the same scope.
    pub fn words_for(&self, program: &Program) -> Vec<String> {
        let folders = match program.scope {
            Scope::Own => return own_program_words(program),
            Scope::SingleFile => &[],
            // Pass the class's paths too: they determine which folder is the student's.
            Scope::StudentFolder { .. } => &self.class[..],
        };
        let paths = [Path::new(&program.name)].into_iter().chain(folders.iter().map(Path::new));
        ["--programs".to_owned()].into_iter().chain(paths.map(shell_word)).collect()
    }
}

pub fn own_program_words(program: &Program) -> Vec<String> {
    ["--".to_owned()].into_iter().chain(program.command.iter().map(shell_word)).collect()
}

fn named_command(text: &str) -> Result<(String, Vec<OsString>), &'static str> {
    Ok((text.to_owned(), split_command(text)?.into_iter().map(Into::into).collect()))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a positive number of seconds")
}

/// Parses a file name, refusing any path that would lead out of the temporary folder.
fn file_name(text: &str) -> Result<PathBuf, &'static str> {
    let path =
        PathBuf::from_iter(Path::new(text).components().filter(|part| *part != Component::CurDir));
    let is_inside = path.file_name().is_some()
        && path.components().all(|part| matches!(part, Component::Normal(_)));
    is_inside.then_some(path).ok_or("expected a relative path without `..`")
}
