//! Compiling a source file, in each way that a judge might, until one works.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::java::JavaClasses;
use super::languages::{Checks, Language};
use super::locate::locate;
use super::program::Scope;
use super::protocol::{Ending, ProcessJob};
use super::run_report::printable_lines;
use super::sources::{Sources, read_text};
use super::template::Placeholders;
use super::workspace::Workspace;
use crate::input::Source;
use crate::search::CancelToken;
use crate::text::path_name;

const BUILD_TIME: Duration = Duration::from_secs(120);
/// The file name of the compiled program.
const BINARY: &str = "solution";
/// What the linker says, for example if the sanitizers are not installed.
const MISSING_LIBRARY: &str = "ld: cannot find";

/// DMOJ builds for its own processor, so sources may use AVX2 without asking for it. Compilers
/// for other processors do not all know the flag.
const MARCH: Option<&str> = if cfg!(target_arch = "x86_64") { Some("-march=native") } else { None };

#[derive(Clone, Debug)]
pub struct CompileError {
    pub summary: String,
    pub messages: Vec<String>,
}

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.summary)?;
        self.messages.iter().try_for_each(|line| write!(formatter, "\n{line}"))
    }
}

impl std::error::Error for CompileError {}

pub struct Compiler<'a> {
    pub path: &'a Path,
    pub language: &'a Language,
    /// `None` for a build as a judge makes it.
    pub checks: Option<&'a Checks>,
    pub scope: &'a Scope,
    /// The command that starts Python.
    pub python: Vec<OsString>,
    pub cancel: &'a CancelToken,
}

/// One run of a compiler.
pub struct Compilation {
    pub command: Vec<OsString>,
    pub sources: Sources,
    pub messages: Vec<String>,
    /// Holds what the compiler made.
    pub workspace: Workspace,
    is_built: bool,
}

/// What the compiler is given.
#[derive(Clone, Copy, Default)]
struct Inputs<'a> {
    helpers: &'a [PathBuf],
    is_converted: bool,
}

impl Compiler<'_> {
    /// Tries the file alone and unchanged, as a judge would, then with helpers, then as UTF-8.
    pub fn compile(&self) -> Result<Compilation> {
        let name = path_name(self.path);
        let text = read_text(self.path).with_context(|| format!("cannot read {name}"))?;
        let mut inputs = Inputs::default();
        let mut last = self.try_standards(inputs)?;
        if !last.is_built && !self.scope.helpers().is_empty() {
            inputs.helpers = self.scope.helpers();
            last = self.try_standards(inputs)?;
        }
        if last.is_built {
            return Ok(last);
        }
        let summary = format!("{name} does not compile");
        if let Err(error) = Source::new("", text).ensure_text() {
            let summary = format!("{summary}: {}", error.message);
            bail!(CompileError { summary, messages: Vec::new() });
        }
        if last.sources.may_need_conversion(&last.messages) {
            last = self.try_standards(Inputs { is_converted: true, ..inputs })?;
        }
        ensure!(last.is_built, CompileError { summary, messages: last.messages });
        Ok(last)
    }

    /// Compiles with each standard until one works. If none does, returns the attempt with the
    /// fewest errors, since the source was probably written for that standard.
    fn try_standards(&self, inputs: Inputs<'_>) -> Result<Compilation> {
        let (first, others) = self.language.standards.split_first().unwrap_or((&"", &[]));
        let mut best = self.try_once(first, inputs)?;
        for standard in others {
            // Another standard cannot fix a missing library.
            if best.is_built || best.messages.iter().any(|line| line.contains(MISSING_LIBRARY)) {
                break;
            }
            let next = self.try_once(standard, inputs)?;
            // A compiler that does not know the standard gives one error, which must not win.
            let is_unknown = next.messages.first().is_some_and(|line| {
                line.contains(standard) && !line.contains(&path_name(self.path))
            });
            if next.is_built || !is_unknown && next.errors() < best.errors() {
                best = next;
            }
        }
        Ok(best)
    }

    fn try_once(&self, standard: &str, inputs: Inputs<'_>) -> Result<Compilation> {
        let name = path_name(self.path);
        let mut workspace = Workspace::new()?;
        let folder = workspace.path().to_owned();
        let (sources, mut values) =
            self.prepare(inputs, &folder).with_context(|| format!("cannot copy {name}"))?;
        values.set("standard", standard);
        let compiler = values.expand(self.language.compile)?;
        let command = values.expand(self.checks.map_or(self.language.run, |checks| checks.run))?;
        ensure!(
            locate(Path::new(&compiler[0])).is_some(),
            "cannot run {name}: it needs `{}`, which is not installed",
            path_name(&compiler[0])
        );
        let job = ProcessJob {
            // Some compilers look for imports in the current folder, which may be the class's.
            working_folder: self.scope.is_from_class().then(|| folder.clone().into()),
            // A compiler that is killed leaves its temporary files behind.
            variable: Some(["TMPDIR".into(), folder.clone().into()]),
            ..ProcessJob::new(compiler, BUILD_TIME)
        };
        let result = workspace.run(&job, self.cancel)?;
        let ending = result.ending();
        let lines = printable_lines(&[result.output, result.errors].concat());
        let with_users_names = |line: &String| match self.language.copy_as {
            Some(_) => sources.names.put_into(&with_whole_path(line, &sources.main)),
            None => sources.names.put_into(line),
        };
        let mut messages: Vec<String> = lines.iter().map(with_users_names).collect();
        if ending == Ending::TimedOut {
            let summary = format!("{name} did not compile within {} s", BUILD_TIME.as_secs());
            bail!(CompileError { summary, messages });
        }
        // `env`, as in a `#!` line, exits with 127 if the command does not exist.
        if matches!(ending, Ending::Crashed(status) if status.code() == Some(127)) {
            bail!("cannot run {name}: {}", messages.join("; "));
        }
        let mut is_built = ending == Ending::Finished;
        let binary = folder.join(BINARY);
        if is_built && command[0] == binary && !binary.exists() {
            is_built = false;
            messages.push(format!("{name} is a library, not a program"));
        }
        Ok(Compilation { command, sources, messages, workspace, is_built })
    }

    /// Makes any copies in `folder`, and gives the values for the language's commands.
    fn prepare(&self, inputs: Inputs<'_>, folder: &Path) -> Result<(Sources, Placeholders)> {
        let mut sources = Sources::in_place(self.path, inputs.helpers)?;
        if *self.scope == Scope::SingleFile {
            sources.isolate(folder)?;
        }
        if inputs.is_converted {
            sources.convert_to_utf8(folder)?;
        }
        let mut values = Placeholders::default();
        if self.language.run.contains("{main}") {
            let classes = JavaClasses::of(&read_text(&sources.main)?);
            values.set("public", classes.public);
            values.set("main", classes.main);
        }
        if let Some(template) = self.language.copy_as {
            sources.rename(&values.expand_word(template), folder)?;
        }
        values.set("folder", folder);
        values.set("binary", folder.join(BINARY));
        values.set("source", &sources.main);
        values.set("origin", &sources.origin);
        values.set_words("helpers", &sources.helpers);
        values.set_words("march", MARCH);
        values.set_words("checks", self.checks.iter().flat_map(|checks| checks.flags.split(' ')));
        values.set_words("python", &self.python);
        Ok((sources, values))
    }
}

impl Compilation {
    fn errors(&self) -> usize {
        self.messages.iter().filter(|line| line.contains("error")).count()
    }
}

/// Restores the full path of `copy` at the start of `message`. Go and Free Pascal shorten it.
fn with_whole_path(message: &str, copy: &Path) -> String {
    match message.split_once(&path_name(copy.file_name().unwrap_or_default())) {
        Some((folder, rest))
            if folder.is_empty() || folder.ends_with('/') && !folder.contains(": ") =>
        {
            format!("{}{rest}", path_name(copy))
        }
        _ => message.to_owned(),
    }
}
