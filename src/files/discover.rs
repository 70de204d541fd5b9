//! Finding the inputs in a folder.

use std::collections::HashSet;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::pairing::{Siblings, is_a_program};
use crate::input::{Origin, Source};
use crate::puzzles::resembles_an_input;
use crate::text::path_name;

const DEEPEST_FOLDER: usize = 6;
const MOST_FILES: usize = 10_000;

/// The inputs in `folder` and below, with `2.in` before `10.in`.
pub fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    // A link to a folder is not followed, since it may lead in a circle.
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .max_depth(DEEPEST_FOLDER + 1)
        .sort_by_key(|entry| {
            (entry.file_type().is_dir(), natural_key(entry.file_name().as_encoded_bytes()))
        })
        .into_iter()
        .filter_entry(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut siblings = Siblings::default();
    let paths = entries.flatten().map(DirEntry::into_path);
    let inputs = paths.filter(|path| path.is_file() && is_input(path, &mut siblings));
    let mut inputs = Vec::from_iter(inputs.take(MOST_FILES));
    // An answer of a few numbers may resemble an input.
    let answers =
        HashSet::<_>::from_iter(inputs.iter().filter_map(|input| siblings.answer_for(input)));
    inputs.retain(|input| !answers.contains(input));
    inputs
}

/// Runs of digits compare as numbers.
fn natural_key(name: &[u8]) -> Vec<(usize, Vec<u8>)> {
    let key = |run: &[u8]| {
        let number = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        if run[0].is_ascii_digit() {
            (number.len(), number.to_vec())
        } else {
            (usize::MAX, run.to_ascii_lowercase())
        }
    };
    name.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
        .map(key)
        .chain([(0, name.to_vec())])
        .collect()
}

/// A file named as an input is listed even if it is faulty. Others must look like one, or have an answer.
fn is_input(path: &Path, siblings: &mut Siblings) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("in" | "inp") => true,
        Some(other)
            if ["", "txt", "dat", "csv", "sav"].contains(&other)
                || other.parse::<u32>().is_ok() =>
        {
            let mut start = Vec::new();
            let read = File::open(path).and_then(|file| file.take(8_192).read_to_end(&mut start));
            let mut is_paired = || {
                !is_a_program(path)
                    && siblings
                        .answer_for(path)
                        .is_some_and(|answer| answer.extension().is_none_or(|kind| kind != "out"))
            };
            read.is_ok() && resembles_an_input(&Source::new("", start)) || is_paired()
        }
        _ => false,
    }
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
pub fn inputs_under(paths: &[PathBuf]) -> anyhow::Result<Vec<PathBuf>> {
    let mut inputs = Vec::new();
    for path in paths {
        let found = if path.is_dir() { inputs_in(path) } else { vec![path.clone()] };
        anyhow::ensure!(!found.is_empty(), "{}: the folder has no input files", path_name(path));
        inputs.extend(found);
    }
    inputs.sort_by_cached_key(|path| natural_key(path.as_os_str().as_encoded_bytes()));
    inputs.dedup();
    Ok(inputs)
}
#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::SAMPLES;
    use crate::testing::folder_with;

    #[test]
    fn a_folder_gives_its_inputs_in_natural_order() {
        let sample = SAMPLES[0].1;
        let named = [
            ("10.in", ""),
            ("2.in", ""),
            ("BAI.INP", ""),
            ("more/1.in", ""),
            ("input.txt", sample),
        ];
        let others =
            [("2.out", "3"), ("output.txt", "32\n24\n"), ("notes.txt", "hello"), ("a.cpp", sample)];
        let folder = folder_with(&[named.as_slice(), &others].concat());
        let expected = ["2.in", "10.in", "BAI.INP", "input.txt", "more/1.in"];
        assert_eq!(inputs_in(folder.path()), expected.map(|name| folder.path().join(name)));
    }
}
