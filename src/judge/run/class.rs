//! Finding a class's programs, and which files each may see.

use std::collections::HashMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::languages::{EntryPoint, Language, is_source_file};
use super::locate::is_executable;
use super::program::Scope;
use super::sources::read_text;
use crate::files::{Entry, LeftOut, Reason, is_a_program, is_hidden, walk};
use crate::input::Diagnostic;

#[derive(Default)]
pub struct Class {
    pub programs: Vec<(PathBuf, Scope)>,
    pub left_out: LeftOut,
}

impl Class {
    /// Each of the `paths` is a program, or a class's folder.
    pub fn find(paths: &[PathBuf]) -> Result<Self, Diagnostic> {
        let mut class = Self::default();
        for path in paths {
            if path.is_dir() {
                class.add_folder(path)?;
            } else if !class.programs.iter().any(|(known, _)| known == path) {
                class.programs.push((path.clone(), scope_of_named(path, paths)));
            }
        }
        Ok(class)
    }

    fn add_folder(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        // Each candidate, with the subfolder that it is in.
        let mut files: Vec<(PathBuf, Option<PathBuf>)> = Vec::new();
        let entries = walk(folder)?;
        if entries.is_empty() {
            self.left_out.add(folder.to_owned(), Reason::EmptyFolder);
        }
        for Entry::File(path) | Entry::Unreadable(path) in entries {
            let below = path.strip_prefix(folder).unwrap_or(&path);
            let student = below.parent().and_then(|parent| parent.iter().next()).map(PathBuf::from);
            if is_hidden(below) {
                self.left_out.add(path, Reason::Hidden);
            } else if is_source_file(&path) || is_executable(&path) && is_a_program(&path) {
                files.push((path, student));
            } else {
                self.left_out.add(path, Reason::NoProgram);
            }
        }
        let mut by_student: HashMap<&PathBuf, Vec<PathBuf>> = HashMap::new();
        for (path, student) in &files {
            if let Some(student) = student {
                by_student.entry(student).or_default().push(path.clone());
            }
        }
        let helpers: HashMap<&PathBuf, Vec<PathBuf>> =
            by_student.into_iter().map(|(student, own)| (student, helpers_among(&own))).collect();
        for (path, student) in &files {
            match student.as_ref().map(|student| &helpers[student]) {
                None => self.add(path, Scope::SingleFile),
                Some(helpers) if helpers.contains(path) => {
                    self.left_out.add(path.clone(), Reason::Helper);
                }
                Some(helpers) => self.add(path, in_student_folder(path, helpers)),
            }
        }
        Ok(())
    }

    /// A file that was also named by itself keeps its place in the list.
    fn add(&mut self, path: &Path, scope: Scope) {
        match self.programs.iter_mut().find(|(known, _)| known == path) {
            Some((_, earlier)) => *earlier = scope,
            None => self.programs.push((path.to_owned(), scope)),
        }
    }
}

/// `class/*.py` names single files, and `class/*/main.py` one file in each student's folder.
fn scope_of_named(path: &Path, all: &[PathBuf]) -> Scope {
    let folder = path.parent().unwrap_or(Path::new(""));
    let others = || all.iter().filter(|other| *other != path);
    let is_beside_others = others().any(|other| other.starts_with(folder));
    if others().next().is_none() || is_beside_others {
        return Scope::SingleFile;
    }
    let beside = folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path());
    let mut helpers = helpers_among(&beside.collect::<Vec<_>>());
    helpers.retain(|helper| helper != path);
    in_student_folder(path, &helpers)
}

fn in_student_folder(program: &Path, helpers: &[PathBuf]) -> Scope {
    let name = |path: &Path| Language::of(path).map(|language| language.name);
    let helpers = helpers.iter().filter(|helper| name(helper) == name(program));
    Scope::StudentFolder { helpers: helpers.cloned().collect() }
}

struct SourceFile<'a> {
    path: &'a Path,
    language: &'a Language,
    text: String,
}

/// Those of one student's `files` that are no programs, though another in their language is.
fn helpers_among(files: &[PathBuf]) -> Vec<PathBuf> {
    let sources: Vec<SourceFile<'_>> = files
        .iter()
        .filter(|path| path.is_file())
        .filter_map(|path| {
            Some(SourceFile { path, language: Language::of(path)?, text: read_text(path).ok()? })
        })
        .collect();
    let (programs, mut others): (Vec<_>, Vec<_>) =
        sources.iter().partition(|source| source.is_program(&sources));
    others.retain(|other| programs.iter().any(|one| one.language.name == other.language.name));
    others.iter().map(|source| source.path.to_owned()).collect()
}

impl SourceFile<'_> {
    fn is_program(&self, all: &[Self]) -> bool {
        match self.language.entry_point {
            EntryPoint::MainFunction => {
                let mut after_name = self.text.split("main").skip(1);
                after_name.any(|rest| rest.trim_start().starts_with('('))
            }
            EntryPoint::ProgramBlock => self.lines_that_start(&["unit"]).next().is_none(),
            EntryPoint::TopOfFile => {
                let module = self.path.file_stem().and_then(OsStr::to_str).unwrap_or_default();
                let is_imported = module == "__init__"
                    || all.iter().any(|other| other.path != self.path && other.imports(module));
                !is_imported || self.text.contains("__main__")
            }
        }
    }

    fn imports(&self, module: &str) -> bool {
        let is_separator = |sign: char| !sign.is_alphanumeric() && sign != '_';
        self.language.entry_point == EntryPoint::TopOfFile
            && self
                .lines_that_start(&["import", "from"])
                .any(|line| line.split(is_separator).any(|word| word == module))
    }

    fn lines_that_start(&self, keywords: &[&str]) -> impl Iterator<Item = &str> {
        self.text.lines().filter(move |line| {
            let first = line.split_whitespace().next().unwrap_or_default();
            keywords.iter().any(|keyword| first.eq_ignore_ascii_case(keyword))
        })
    }
}
