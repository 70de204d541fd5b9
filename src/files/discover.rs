//! Finding the inputs in a folder.
//! Every file is a test, a test's answer, or left out with a reason.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::content::{FileKind, extension, has_input_extension, starts_like_an_input, why_no_test};
use super::left_out::{LeftOut, LeftOutFile, Reason};
use super::pairing::{Siblings, has_input_word};
use super::walk::{Entry, natural_key, walk};
use crate::input::{Diagnostic, Origin};
use crate::puzzles::Puzzles;
use crate::search::SolveContext;
use crate::text::path_name;

#[derive(Default)]
pub struct FoundInputs {
    /// Includes unreadable files, so that opening them reports the error.
    pub inputs: Vec<PathBuf>,
    pub left_out: LeftOut,
}

/// A file whose name does not rule it out as a test.
struct PossibleTest {
    path: PathBuf,
    /// `None` if it cannot be read, and so may hold anything.
    content: Option<FileKind>,
}

/// The inputs in `folder` and below. It fails if there are none.
pub fn inputs_in(folder: &Path, context: &SolveContext) -> Result<FoundInputs, Diagnostic> {
    let puzzles = Puzzles::default();
    let mut found = FoundInputs::default();
    let mut candidates = Vec::new();
    for entry in walk(folder)? {
        let (Entry::File(path) | Entry::Unreadable(path)) = &entry;
        let is_special = matches!(entry, Entry::File(_)) && is_stream(path);
        let by_name = why_no_test(path.strip_prefix(folder).unwrap_or(path));
        if let Some(reason) = by_name.or(is_special.then_some(Reason::NotRegular)) {
            let is_like_a_test = reason == Reason::Archive
                || is_named_as_input(path)
                || starts_like_an_input(path, &puzzles);
            found.left_out.push(LeftOutFile {
                path: path.clone(),
                reason,
                is_like_a_test,
                fault: None,
            });
            continue;
        }
        let content = match entry {
            Entry::File(_) => FileKind::of(path, &puzzles, context).ok(),
            Entry::Unreadable(_) if path.is_symlink() && !path.exists() => {
                Some(FileKind::BrokenLink)
            }
            Entry::Unreadable(_) => None,
        };
        candidates.push(PossibleTest { path: path.clone(), content });
    }
    choose_tests(folder, candidates, &mut found);
    if found.inputs.is_empty() {
        let mut lines = vec!["the folder has no input files".to_owned()];
        lines.extend(found.left_out.notes());
        return Err(Diagnostic::of_file(path_name(folder), lines.join("; ")));
    }
    Ok(found)
}

/// Sorts `candidates` into tests, answers and left-out files. A valid input is a test, and so is a
/// faulty one that is named like a test or has an answer.
fn choose_tests(folder: &Path, candidates: Vec<PossibleTest>, found: &mut FoundInputs) {
    let mut siblings = Siblings::default();
    let sound = || candidates.iter().filter(|file| file.is_sound()).map(|file| &*file.path);
    let name_pattern = |path: &Path| name_pattern(path.strip_prefix(folder).unwrap_or(path));
    let folder_and_extension = |path: &Path| (path.parent().map(Path::to_owned), extension(path));
    let patterns: HashSet<String> = sound().filter_map(name_pattern).collect();
    let extensions: HashSet<_> = sound().map(folder_and_extension).collect();
    // Answers of valid inputs: `1.ans` belongs to `1.in`, so it does not make `1.hint` a test.
    let taken: HashSet<PathBuf> =
        sound().flat_map(|path| siblings.named_as_answers(path)).collect();

    let mut tests = HashSet::new();
    for PossibleTest { path, content } in &candidates {
        let is_named = has_input_extension(path)
            || name_pattern(path).is_some_and(|pattern| patterns.contains(&pattern));
        let is_beside_tests = extensions.contains(&folder_and_extension(path));
        let mut own_answers = || {
            let answers = siblings.named_as_answers(path).into_iter();
            answers.filter(|answer| !taken.contains(answer))
        };
        let is_test = match content {
            None | Some(FileKind::Input) => true,
            _ if is_named => true,
            Some(FileKind::Faulty(_)) => {
                is_beside_tests || has_input_word(path) || own_answers().next().is_some()
            }
            Some(FileKind::Binary | FileKind::BrokenLink) => {
                is_beside_tests && path.extension().is_some()
            }
            // A `.out` is weak evidence, since many files that are not inputs have one.
            Some(FileKind::OtherText) => own_answers().any(|answer| extension(&answer) != "out"),
            Some(FileKind::Program) => false,
        };
        if is_test {
            tests.insert(path.clone());
        }
    }

    let named: HashSet<PathBuf> =
        tests.iter().flat_map(|path| siblings.named_as_answers(path)).collect();
    let answers: HashSet<PathBuf> =
        tests.iter().flat_map(|path| siblings.answers_for(path)).collect();
    for file in candidates {
        let reason = match file.content {
            Some(FileKind::Input) if named.contains(&file.path) => Reason::NamedAsAnswer,
            _ if answers.contains(&file.path) => continue,
            _ if named.contains(&file.path) => Reason::SharedAnswer,
            _ if tests.contains(&file.path) => {
                found.inputs.push(file.path);
                continue;
            }
            Some(FileKind::Faulty(_)) => Reason::Faulty,
            _ => Reason::NoInput,
        };
        found.left_out.push(file.left_out(reason));
    }
}

impl PossibleTest {
    fn is_sound(&self) -> bool {
        matches!(self.content, None | Some(FileKind::Input))
    }

    fn left_out(self, reason: Reason) -> LeftOutFile {
        let Self { path, content } = self;
        let is_like_a_test = reason == Reason::SharedAnswer
            || content.as_ref().is_some_and(FileKind::is_meant_as_input)
            || is_named_as_input(&path);
        let fault = match content {
            Some(FileKind::Faulty(fault)) if reason == Reason::Faulty => Some(fault),
            _ => None,
        };
        LeftOutFile { path, reason, is_like_a_test, fault }
    }
}

fn is_named_as_input(path: &Path) -> bool {
    has_input_word(path) || path.parent().is_some_and(has_input_word)
}

/// The path with `#` for each number and the letters after it: `bcs.in.#` for `bcs.in.1a`.
/// `None` if it has no number.
fn name_pattern(path: &Path) -> Option<String> {
    let name = path.to_string_lossy();
    let mut pattern = String::new();
    for character in name.chars() {
        match character {
            _ if pattern.ends_with('#') && character.is_ascii_alphanumeric() => {}
            '0'..='9' => pattern.push('#'),
            _ => pattern.push(character),
        }
    }
    (pattern != name).then_some(pattern)
}

/// Pairs each origin with its name, without the leading folders that all of them share.
pub fn with_short_names(origins: Vec<Origin>) -> Vec<(String, Origin)> {
    let mut folders = origins.iter().filter_map(|origin| origin.path()?.parent());
    let first = folders.next().unwrap_or(Path::new(""));
    let shared = folders.fold(first, |shared, folder| {
        shared.ancestors().find(|ancestor| folder.starts_with(ancestor)).unwrap_or(Path::new(""))
    });
    let name = |origin: &Origin| origin.path()?.strip_prefix(shared).ok().map(path_name);
    origins
        .iter()
        .map(|origin| (name(origin).unwrap_or_else(|| origin.name()), origin.clone()))
        .collect()
}

/// The files that `paths` name, and the inputs in the folders that they name, in natural order.
pub fn inputs_under(paths: &[PathBuf], context: &SolveContext) -> Result<FoundInputs, Diagnostic> {
    let mut all = FoundInputs::default();
    for path in paths {
        if path.is_dir() {
            let found = inputs_in(path, context)?;
            all.inputs.extend(found.inputs);
            all.left_out.append(found.left_out);
        } else {
            all.inputs.push(path.clone());
        }
    }
    all.inputs.sort_by_cached_key(|path| natural_key(path.as_os_str()));
    all.inputs.dedup();
    all.left_out.remove(paths);
    Ok(all)
}

/// Whether `path` is a pipe or a device, which can be read only once.
pub fn is_stream(path: &Path) -> bool {
    path.metadata().is_ok_and(|metadata| !metadata.is_file() && !metadata.is_dir())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::SAMPLES;
    use crate::testing::{context, folder_with};

    #[test]
    fn a_folder_gives_its_inputs_in_natural_order() {
        let sample = SAMPLES[0].1;
        let named =
            [("10.in", ""), ("2.in", ""), ("BAI.INP", ""), ("a/1.in", ""), ("input.txt", sample)];
        let others =
            [("2.out", "3"), ("output.txt", "32\n24\n"), ("notes.txt", "hello"), ("a.cpp", sample)];
        let folder = folder_with(&[named.as_slice(), &others].concat());
        let expected = ["2.in", "10.in", "BAI.INP", "input.txt", "a/1.in"];
        let found = inputs_in(folder.path(), &context()).unwrap();
        assert_eq!(found.inputs, expected.map(|name| folder.path().join(name)));
        let notes = found.left_out.notes();
        assert!(notes.len() == 2 && notes[0].contains("a.cpp") && notes[1].contains("notes.txt"));
    }
}
