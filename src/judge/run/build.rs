//! From a program as the user names it to a command that can be run.

use std::ffi::OsString;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fmt, fs};

use anyhow::{Context, Result, bail, ensure};

use super::java::{self, JavaClasses};
use super::languages::Language;
use super::program::Program;
use super::protocol::{Ending, Job};
use super::report::printable_lines;
use super::script::interpreter_fault;
use super::workspace::Workspace;
use crate::files::is_a_program;
use crate::search::CancelToken;
use crate::text::path_name;

const BUILD_TIME: Duration = Duration::from_secs(120);

pub struct Built {
    pub command: Vec<OsString>,
    /// Whether it came from a source file.
    pub is_from_source: bool,
    /// What the compiler printed.
    pub warnings: Vec<String>,
    /// Holds what the compiler made.
    _workspace: Option<Workspace>,
}

#[derive(Clone, Debug)]
pub struct CompileError {
    pub summary: String,
    pub messages: Vec<String>,
}

impl fmt::Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}\n{}", self.summary, self.messages.join("\n"))
    }
}

impl std::error::Error for CompileError {}

pub fn build(program: &Program, cancel: &CancelToken) -> Result<Built> {
    let path = Path::new(&program.command[0]);
    // A source file whose `#!` line cannot work is run like one that has none.
    let has_interpreter = || {
        is_executable(path)
            && path.components().count() > 1
            && is_a_program(path)
            && interpreter_fault(path).is_none()
    };
    let mut built = match Language::of(path).filter(|_| !has_interpreter()) {
        Some(language) => build_source(path, language, cancel)?,
        None => {
            ensure_startable(path)?;
            let command = vec![path.into()];
            Built { command, is_from_source: false, warnings: Vec::new(), _workspace: None }
        }
    };
    if java::is_started_by(&built.command) {
        built.command.splice(1..1, java::flags(program.options.memory_limit_mb));
    }
    built.command.extend_from_slice(&program.command[1..]);
    Ok(built)
}

fn build_source(path: &Path, language: &Language, cancel: &CancelToken) -> Result<Built> {
    let name = path_name(path);
    let text = fs::read(path).with_context(|| format!("cannot read {name}"))?;
    let mut workspace = Workspace::new()?;
    let folder = workspace.path().to_owned();
    let absolute = std::path::absolute(path)?;
    let classes = JavaClasses::of(&String::from_utf8_lossy(&text));
    let mut values: Vec<(&str, OsString)> = vec![
        ("folder", folder.clone().into()),
        ("binary", folder.join("solution").into()),
        ("origin", absolute.parent().unwrap_or(&absolute).into()),
        ("absolute", absolute.clone().into()),
        ("public", classes.public.into()),
        ("main", classes.main.into()),
    ];
    let source = match language.copy_as {
        Some(template) => {
            let copy = folder.join(&expand(template, &values)?[0]);
            fs::write(&copy, &text)?;
            copy
        }
        // A relative path keeps the compiler's messages short, but must not look like an option.
        None if name.starts_with(['-', '@']) => Path::new(".").join(path),
        None => path.to_owned(),
    };
    values.push(("source", source.clone().into()));
    let compiler = expand(language.compile, &values)?;
    let command = expand(language.run, &values)?;
    let tool = Path::new(compiler.first().unwrap_or(&command[0]));
    ensure!(
        locate(tool).is_some(),
        "cannot run {name}: it needs `{}`, which is not installed",
        path_name(tool)
    );
    if compiler.is_empty() {
        return Ok(Built { command, is_from_source: true, warnings: Vec::new(), _workspace: None });
    }
    let job = Job {
        input: "/dev/null".into(),
        output_file: PathBuf::new(),
        working_folder: PathBuf::new(),
        // A compiler that is killed leaves its temporary files behind.
        variable: Some(["TMPDIR".into(), folder.clone().into()]),
        timeout: BUILD_TIME,
        max_memory_kb: u64::MAX,
        max_output: 1 << 20,
        command: compiler,
    };
    let result = workspace.run(&job, cancel)?;
    let ending = result.ending();
    let lines = printable_lines(&[result.output, result.errors].concat());
    let messages = lines.iter().map(|line| match language.copy_as {
        Some(_) => renamed(line, &source, &name),
        None => line.clone(),
    });
    let messages = messages.collect();
    match ending {
        Ending::Finished => Ok(Built {
            command,
            is_from_source: true,
            warnings: messages,
            _workspace: Some(workspace),
        }),
        Ending::TimedOut => {
            let summary = format!("{name} did not compile within {} s", BUILD_TIME.as_secs());
            bail!(CompileError { summary, messages })
        }
        _ => bail!(CompileError { summary: format!("{name} does not compile"), messages }),
    }
}

/// A message about the `copy` starts with its path, which may be whole, relative or bare.
fn renamed(message: &str, copy: &Path, name: &str) -> String {
    match message.split_once(&path_name(copy.file_name().unwrap_or_default())) {
        Some((folder, rest))
            if folder.is_empty() || folder.ends_with('/') && !folder.contains(": ") =>
        {
            format!("{name}{rest}")
        }
        _ => message.to_owned(),
    }
}

/// The words of one of a [`Language`]'s commands.
fn expand(template: &str, values: &[(&str, OsString)]) -> Result<Vec<OsString>> {
    let mut words = Vec::new();
    for word in template.split_whitespace() {
        if let Some((name, default)) = word.strip_prefix('$').and_then(|rest| rest.split_once('='))
        {
            words.extend(from_variable(name, default)?);
            continue;
        }
        let mut expanded = OsString::new();
        // Text and placeholders take turns.
        for (index, part) in word.split(['{', '}']).enumerate() {
            match values.iter().find(|(name, _)| index % 2 == 1 && *name == part) {
                Some((_, value)) => expanded.push(value),
                None => expanded.push(part),
            }
        }
        words.push(expanded);
    }
    Ok(words)
}

/// The words of an environment variable, split as a shell would.
fn from_variable(name: &str, default: &str) -> Result<Vec<OsString>> {
    let text = env::var(name).unwrap_or_default();
    let text = if text.trim().is_empty() { default } else { &text };
    let words = shlex::split(text).with_context(|| format!("{name} has an unclosed quote"))?;
    Ok(words.into_iter().map(Into::into).collect())
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && metadata.permissions().mode() & 0o111 != 0)
}

/// The executable file that `program` names, directly or on the PATH.
fn locate(program: &Path) -> Option<PathBuf> {
    if program.components().count() != 1 {
        return is_executable(program).then(|| program.to_owned());
    }
    let folders = env::var_os("PATH").unwrap_or_else(|| "/usr/bin:/bin".into());
    env::split_paths(&folders).map(|folder| folder.join(program)).find(|path| is_executable(path))
}

fn ensure_startable(program: &Path) -> Result<()> {
    let cause = match (locate(program), program.components().count()) {
        (Some(path), _) => match interpreter_fault(&path) {
            Some(fault) => fault,
            None => return Ok(()),
        },
        _ if program.is_file() && program.extension().is_some() && !is_a_program(program) => {
            format!(
                "it is neither an executable nor a source in a known language: {}",
                Language::list()
            )
        }
        (_, 1) if program.is_file() => format!(
            "it is not on the PATH; for the file in this folder, write `./{}`",
            path_name(program)
        ),
        (_, 1) => "there is no such program on the PATH".to_owned(),
        _ if program.exists() => "it is not an executable file".to_owned(),
        _ => "there is no such file".to_owned(),
    };
    bail!("cannot run `{}`: {cause}", path_name(program))
}
