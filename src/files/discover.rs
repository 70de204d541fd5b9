//! Finding the inputs in a folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::input::{Origin, Source};
use crate::puzzles::resembles_an_input;
use crate::text::path_name;

const DEEPEST_FOLDER: usize = 6;
const MOST_FILES: usize = 10_000;

/// The inputs in `folder` and below, with `2.in` before `10.in`.
pub fn inputs_in(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    collect(folder, 0, &mut found);
    found
}

fn collect(folder: &Path, depth: usize, found: &mut Vec<PathBuf>) {
    let mut entries: Vec<_> = fs::read_dir(folder).into_iter().flatten().flatten().collect();
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(|entry| natural_key(entry.file_name().as_encoded_bytes()));
    // A link to a folder is not followed, since it may lead in a circle.
    let (folders, files): (Vec<_>, Vec<_>) =
        entries.iter().partition(|it| it.file_type().is_ok_and(|it| it.is_dir()));
    let inputs =
        files.iter().map(|entry| entry.path()).filter(|path| path.is_file() && is_input(path));
    found.extend(inputs.take(MOST_FILES - found.len()));
    for folder in folders.iter().filter(|_| depth < DEEPEST_FOLDER) {
        collect(&folder.path(), depth + 1, found);
    }
}

/// Runs of digits compare by their length first.
fn natural_key(name: &[u8]) -> Vec<(usize, Vec<u8>)> {
    let runs = name.chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        (if run[0].is_ascii_digit() { run.len() } else { usize::MAX }, run.to_ascii_lowercase())
    })
    .collect()
}

/// A file named as an input is listed even if it is faulty. Others must look like one.
fn is_input(path: &Path) -> bool {
    let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("in" | "inp") => true,
        Some(other)
            if ["", "txt", "dat", "csv"].contains(&other) || other.parse::<u32>().is_ok() =>
        {
            let mut start = Vec::new();
            let read = File::open(path).and_then(|file| file.take(8_192).read_to_end(&mut start));
            read.is_ok() && resembles_an_input(&Source::new("", start))
        }
        _ => false,
    }
}

/// Names each input without the folders that they all share.
pub fn with_short_names(origins: Vec<Origin>) -> Vec<(String, Origin)> {
    let mut folders = origins.iter().filter_map(|origin| origin.path()?.parent());
    let first = folders.next().unwrap_or(Path::new(""));
    let shared = folders.fold(first, |shared, folder| {
        shared.ancestors().find(|it| folder.starts_with(it)).unwrap_or(Path::new(""))
    });
    let name = |origin: &Origin| origin.path()?.strip_prefix(shared).ok().map(path_name);
    origins
        .iter()
        .map(|origin| (name(origin).unwrap_or_else(|| origin.name()), origin.clone()))
        .collect()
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
