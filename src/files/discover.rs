//! Finding the inputs in a folder. Every file that holds one is listed, or is named as left out.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::pairing::{Siblings, has_input_word, is_a_program};
use super::walk::{Entry, natural_key, walk};
use crate::input::{Diagnostic, Origin, Source};
use crate::puzzles::Puzzles;
use crate::search::SolveContext;
use crate::text::{counted, path_name};

/// A file of up to this many bytes is parsed to see what it holds. A longer one is told by its start.
const MAX_PARSED: u64 = 64 * 1024;
/// So many of the files that were left out are named.
const MAX_NAMED: usize = 20;
/// Such a file may quote an input without being a test.
const SOURCES_AND_NOTES: [&str; 16] = [
    "c", "cc", "cpp", "go", "h", "kt", "java", "js", "pas", "py", "rs", "sh", "html", "md", "rst",
    "tex",
];
const BACKUPS: [&str; 4] = ["~", ".bak", ".orig", ".swp"];

#[derive(Default)]
pub struct Found {
    /// Among them is whatever cannot be read, so that opening it reports why.
    pub inputs: Vec<PathBuf>,
    /// The files that looked like tests, each with why it is none.
    left_out: Vec<(PathBuf, String)>,
}

impl Found {
    /// A line for each of the first files that were left out.
    pub fn notes(&self) -> Vec<String> {
        let note = |(path, why): &(PathBuf, String)| format!("left out {}: {why}", path_name(path));
        let mut notes = Vec::from_iter(self.left_out.iter().take(MAX_NAMED).map(note));
        if self.left_out.len() > MAX_NAMED {
            notes.push(format!(
                "left out {}",
                counted(self.left_out.len() - MAX_NAMED, "more file")
            ));
        }
        notes
    }
}

/// What a file holds.
enum Content {
    Input,
    /// It starts like an input, but has this fault.
    Faulty(String),
    Other,
}

/// The inputs in `folder` and below. It fails if there are none.
pub fn inputs_in(folder: &Path, context: &SolveContext) -> Result<Found, Diagnostic> {
    let puzzles = Puzzles::default();
    let mut found = Found::default();
    let mut files = Vec::new();
    for entry in walk(folder)? {
        let (Entry::File(path) | Entry::Unreadable(path)) = &entry;
        let excuse = why_no_test(path.strip_prefix(folder).unwrap_or(path));
        let content = match entry {
            Entry::File(_) if path.metadata().is_ok_and(|metadata| !metadata.is_file()) => {
                if has_input_extension(path) {
                    found.left_out.push((path.clone(), "it is not a regular file".to_owned()));
                }
                continue;
            }
            Entry::File(_) => content(path, &puzzles, context).ok(),
            Entry::Unreadable(_) if path.is_symlink() && !path.exists() => Some(Content::Other),
            Entry::Unreadable(_) => None,
        };
        match (content, excuse) {
            _ if extension(path) == "zip" => {
                found.left_out.push((path.clone(), "it is a zip file; unzip it".to_owned()));
            }
            (Some(Content::Input), Some(why)) => {
                found.left_out.push((path.clone(), why.to_owned()))
            }
            (_, Some(_)) => {}
            // What cannot be read may hold an input.
            (content, None) => files.push((path.clone(), content.unwrap_or(Content::Input))),
        }
    }
    choose_tests(folder, files, &mut found);
    if found.inputs.is_empty() {
        let lines = ["the folder has no input files".to_owned()].into_iter().chain(found.notes());
        return Err(Diagnostic::of_file(path_name(folder), Vec::from_iter(lines).join("; ")));
    }
    Ok(found)
}

/// A file that holds an input is a test. So is a faulty one that is named or paired as a test.
fn choose_tests(folder: &Path, files: Vec<(PathBuf, Content)>, found: &mut Found) {
    let mut siblings = Siblings::default();
    let sound = files.iter().filter(|(_, content)| matches!(content, Content::Input));
    let sound = Vec::from_iter(sound.map(|(path, _)| path));
    let name_pattern = |path: &Path| name_pattern(path.strip_prefix(folder).unwrap_or(path));
    let patterns = HashSet::<_>::from_iter(sound.iter().filter_map(|path| name_pattern(path)));
    // `1.ans` answers `1.in`, and so says nothing of `1.hint`.
    let taken = HashSet::<_>::from_iter(sound.iter().flat_map(|path| siblings.answers_for(path)));
    let mut tests = HashSet::new();
    let mut answers = taken.clone();
    for (path, content) in &files {
        let mut its_answers = Vec::new();
        if !matches!(content, Content::Input) {
            its_answers = siblings.answers_for(path);
            its_answers.retain(|answer| !taken.contains(answer));
        }
        let is_named = has_input_extension(path)
            || name_pattern(path).is_some_and(|pattern| patterns.contains(&pattern));
        let is_test = match content {
            Content::Input => true,
            Content::Faulty(_) => is_named || has_input_word(path) || !its_answers.is_empty(),
            // Many a file that is no input has a `.out` beside it.
            Content::Other => {
                is_named
                    || its_answers.iter().any(|answer| extension(answer) != "out") && is_text(path)
            }
        };
        if is_test {
            tests.insert(path.clone());
            answers.extend(its_answers);
        }
    }
    for (path, content) in files {
        match (content, answers.contains(&path)) {
            (Content::Input, true) if path.is_file() && File::open(&path).is_ok() => {
                found.left_out.push((path, "it is named as another file's answer".to_owned()));
            }
            (_, true) => {}
            _ if tests.contains(&path) => found.inputs.push(path),
            (Content::Faulty(fault), _) => {
                found.left_out.push((path, format!("it starts like an input, but {fault}")));
            }
            _ if (has_input_word(&path) || path.parent().is_some_and(has_input_word))
                && is_text(&path) =>
            {
                found.left_out.push((path, "it is named as an input, but holds none".to_owned()));
            }
            _ => {}
        }
    }
}

fn start_of(path: &Path) -> io::Result<Source> {
    let mut start = Vec::new();
    File::open(path)?.take(MAX_PARSED).read_to_end(&mut start)?;
    Ok(Source::new("", start))
}

fn is_text(path: &Path) -> bool {
    !is_a_program(path) && start_of(path).is_ok_and(|start| start.ensure_text().is_ok())
}

fn content(path: &Path, puzzles: &Puzzles, context: &SolveContext) -> io::Result<Content> {
    let start = start_of(path)?;
    let resembles = puzzles.resembles_an_input(&start);
    if path.metadata()?.len() > MAX_PARSED {
        return Ok(if resembles { Content::Input } else { Content::Other });
    }
    Ok(match puzzles.parse(start, context).and_then(|file| file.whole()) {
        Ok(file) if file.len() > 0 => Content::Input,
        Err(Diagnostic { line, message, .. }) if resembles => {
            Content::Faulty(format!("at line {}: {message}", line.unwrap_or(1)))
        }
        _ => Content::Other,
    })
}

/// Why a file at this path, below the folder, is no test whatever it holds.
fn why_no_test(path: &Path) -> Option<&'static str> {
    let name = path.as_os_str().as_encoded_bytes();
    if path.iter().any(|part| part.as_encoded_bytes().starts_with(b".")) {
        Some("it is hidden")
    } else if BACKUPS.iter().any(|ending| name.ends_with(ending.as_bytes())) {
        Some("it is named as a backup")
    } else if SOURCES_AND_NOTES.contains(&&*extension(path)) {
        Some("it is named as source code or notes")
    } else {
        None
    }
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

fn has_input_extension(path: &Path) -> bool {
    matches!(&*extension(path), "in" | "inp")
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

/// Names each input without the folders that they all share.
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
pub fn inputs_under(paths: &[PathBuf], context: &SolveContext) -> Result<Found, Diagnostic> {
    let mut all = Found::default();
    for path in paths {
        if path.is_dir() {
            let found = inputs_in(path, context)?;
            all.inputs.extend(found.inputs);
            all.left_out.extend(found.left_out);
        } else {
            all.inputs.push(path.clone());
        }
    }
    all.inputs.sort_by_cached_key(|path| natural_key(path.as_os_str()));
    all.inputs.dedup();
    all.left_out.retain(|(path, _)| !paths.contains(path));
    Ok(all)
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
        assert!(matches!(&found.notes()[..], [only] if only.contains("a.cpp")));
    }
}
