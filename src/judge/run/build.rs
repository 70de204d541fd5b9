//! From a program as the user names it to a command that can be run.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};

use super::compile::Compiler;
use super::confine::TEMPORARY_FOLDER;
use super::java;
use super::languages::{Checks, EntryPoint, Language};
use super::locate::{ensure_startable, is_executable};
use super::program::{Program, Scope};
use super::script::{interpreter_fault, python_command};
use super::sources::{Sources, UserNames};
use super::workspace::Workspace;
use crate::files::is_a_program;
use crate::search::CancelToken;
use crate::text::path_name;

#[derive(Default)]
pub struct Built {
    pub command: Vec<OsString>,
    /// Whether it came from a source file.
    pub is_from_source: bool,
    /// What the compiler printed.
    pub warnings: Vec<String>,
    pub names: UserNames,
    /// The file that the compiler was given, which may be a copy under another name.
    pub compiled_file: PathBuf,
    /// Holds the copies, and what the compiler made.
    _workspace: Option<Workspace>,
}

/// Builds `program`: with `checks` if given, and otherwise as a judge would.
pub fn build(program: &Program, checks: Option<&Checks>, cancel: &CancelToken) -> Result<Built> {
    let path = Path::new(&program.command[0]);
    // A source file whose `#!` line cannot work is run like one that has none.
    let is_script = is_executable(path)
        && path.components().count() > 1
        && is_a_program(path)
        && interpreter_fault(path).is_none();
    // A Python script is parsed like any other source, but by the interpreter that it names.
    let python = if is_script { python_command(path) } else { Some(vec!["python3".into()]) };
    let language = Language::of(path)
        .filter(|language| !is_script || language.entry_point == EntryPoint::TopOfFile);
    let mut built = match language.zip(python) {
        Some((language, python)) => {
            let scope = &program.scope;
            let compiled = Compiler { path, language, checks, scope, python, cancel }.compile()?;
            let Sources { main, names, .. } = compiled.sources;
            Built {
                command: if is_script { vec![main.clone().into()] } else { compiled.command },
                is_from_source: !is_script,
                warnings: compiled.messages,
                names,
                compiled_file: main,
                _workspace: Some(compiled.workspace),
            }
        }
        None => prepare_executable(path, &program.scope)?,
    };
    if java::is_started_by(&built.command) {
        built.command.splice(1..1, java::flags(program.options.memory_limit_mb));
        if program.scope.is_from_class() {
            // Java does not read `TMPDIR`.
            built.command.insert(1, format!("-Djava.io.tmpdir={TEMPORARY_FOLDER}").into());
        }
    }
    built.command.extend_from_slice(&program.command[1..]);
    Ok(built)
}

fn prepare_executable(path: &Path, scope: &Scope) -> Result<Built> {
    ensure_startable(path)?;
    if *scope != Scope::SingleFile {
        return Ok(Built { command: vec![path.into()], ..Built::default() });
    }
    let workspace = Workspace::new()?;
    let mut sources = Sources::in_place(path, &[])?;
    sources
        .isolate(workspace.path())
        .with_context(|| format!("cannot copy {}", path_name(path)))?;
    Ok(Built {
        command: vec![sources.main.into()],
        names: sources.names,
        _workspace: Some(workspace),
        ..Built::default()
    })
}
