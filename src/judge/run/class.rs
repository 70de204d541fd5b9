//! Finding a class's programs, and which files each may see.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use super::languages::{EntryPoint, Language, is_source_file};
use super::locate::is_executable;
use super::program::Scope;
use super::sources::read_text;
use crate::files::{Entry, LeftOut, Reason, is_a_program, is_hidden, natural_key, walk};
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
        let are_students = list_a_whole_folder(paths);
        for path in paths {
            if !path.is_dir() {
                if !class.programs.iter().any(|(known, _)| known == path) {
                    class.programs.push((path.clone(), scope_of_named(path, paths)));
                }
            } else if are_students {
                let files = class.candidates(path)?;
                class.add_student(path, &files);
            } else {
                class.add_class(path)?;
            }
        }
        Ok(class)
    }

    fn add_class(&mut self, folder: &Path) -> Result<(), Diagnostic> {
        let files = self.candidates(folder)?;
        let mut subfolders: Vec<PathBuf> =
            visible_entries(folder).filter(|path| path.is_dir()).collect();
        subfolders.sort_by_cached_key(|path| natural_key(path.as_os_str()));
        if files.is_empty() && subfolders.is_empty() {
            self.left_out.add(folder.to_owned(), Reason::FolderWithNoProgram);
        }
        for path in files.iter().filter(|path| path.parent() == Some(folder)) {
            if is_runnable(path) {
                self.add(path, Scope::SingleFile);
            } else {
                self.left_out.add(path.clone(), Reason::NoProgram);
            }
        }
        for student in subfolders {
            let own: Vec<PathBuf> =
                files.iter().filter(|path| path.starts_with(&student)).cloned().collect();
            self.add_student(&student, &own);
        }
        Ok(())
    }

    /// The files in `folder` and below that are not hidden.
    fn candidates(&mut self, folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
        let mut files = Vec::new();
        for Entry::File(path) | Entry::Unreadable(path) in walk(folder)? {
            if is_hidden(path.strip_prefix(folder).unwrap_or(&path)) {
                self.left_out.add(path, Reason::Hidden);
            } else {
                files.push(path);
            }
        }
        Ok(files)
    }

    fn add_student(&mut self, folder: &Path, files: &[PathBuf]) {
        if !files.iter().any(|path| is_runnable(path)) {
            return self.left_out.add(folder.to_owned(), Reason::FolderWithNoProgram);
        }
        let helpers = helpers_among(files);
        for path in files {
            if is_runnable(path) && !helpers.contains(path) {
                self.add(path, in_student_folder(path, &helpers));
            } else {
                self.left_out.add(path.clone(), Reason::BesideProgram);
            }
        }
    }

    /// Adds a program, or updates its scope if it is already listed. The command that opens a
    /// failure, `--programs class/ana/main.py class`, relies on this to put one program first.
    fn add(&mut self, path: &Path, scope: Scope) {
        match self.programs.iter_mut().find(|(known, _)| known == path) {
            Some((_, earlier)) => *earlier = scope,
            None => self.programs.push((path.to_owned(), scope)),
        }
    }
}

fn is_runnable(path: &Path) -> bool {
    is_source_file(path) || is_executable(path) && is_a_program(path)
}

fn visible_entries(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let names = Path::new(".").join(folder).read_dir().into_iter().flatten().flatten();
    let names = names.map(|entry| entry.file_name()).filter(|name| !is_hidden(name.as_ref()));
    names.map(move |name| folder.join(name))
}

/// Whether the `paths` are what a shell makes of `class/*` or `class/*/`: all entries of one
/// folder, or all its subfolders. Those are then students' folders, and not classes.
fn list_a_whole_folder(paths: &[PathBuf]) -> bool {
    let [first, _, ..] = paths else { return false };
    let Some(folder) = first.parent() else { return false };
    let are_all_folders = paths.iter().all(|path| path.is_dir());
    let mut entries = visible_entries(folder).filter(|entry| entry.is_dir() || !are_all_folders);
    paths.iter().all(|path| path.parent() == Some(folder))
        && entries.all(|entry| paths.contains(&entry))
}

/// The scope of a file named directly: a single file in `class/*.py`, but a file in a student's
/// folder in `class/*/main.py`.
fn scope_of_named(path: &Path, all: &[PathBuf]) -> Scope {
    let folder = path.parent().unwrap_or(Path::new(""));
    let others = || all.iter().filter(|other| *other != path);
    let is_beside_others = others().any(|other| other.starts_with(folder));
    if others().next().is_none() || is_beside_others {
        return Scope::SingleFile;
    }
    let mut helpers = helpers_among(&visible_entries(folder).collect::<Vec<_>>());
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

/// The sources among a student's `files` that are not programs, but share a language with one.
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
            EntryPoint::MainFunction => self.text.match_indices("main").any(|(at, name)| {
                let (before, after) = (&self.text[..at], &self.text[at + name.len()..]);
                let is_commented = before
                    .rsplit('\n')
                    .next()
                    .is_some_and(|line| line.trim_start().starts_with("//"));
                !before.ends_with(is_in_name)
                    && after.trim_start().starts_with('(')
                    && !is_commented
            }),
            EntryPoint::ProgramBlock => self.lines_that_start(&["unit"]).next().is_none(),
            EntryPoint::TopOfFile => {
                let module = self.path.file_stem().and_then(OsStr::to_str).unwrap_or_default();
                let is_imported = module == "__init__"
                    || all.iter().any(|other| other.path != self.path && other.imports(module));
                // A solution that its tests import is still a program, if it seems to read input.
                let signs = ["__main__", "stdin", "input(", "open("];
                !is_imported || signs.iter().any(|sign| self.text.contains(sign))
            }
        }
    }

    fn imports(&self, module: &str) -> bool {
        self.language.entry_point == EntryPoint::TopOfFile
            && self
                .lines_that_start(&["import", "from"])
                .any(|line| line.split(|sign| !is_in_name(sign)).any(|word| word == module))
    }

    fn lines_that_start(&self, keywords: &[&str]) -> impl Iterator<Item = &str> {
        self.text.lines().filter(move |line| {
            let first = line.split_whitespace().next().unwrap_or_default();
            keywords.iter().any(|keyword| first.eq_ignore_ascii_case(keyword))
        })
    }
}

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}
