//! Finding files: the inputs in a folder, the output beside an input, the rest of a typed path.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::feed::{Stamp, stamp};
use crate::input::{Origin, Source};
use crate::puzzle;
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
            read.is_ok() && puzzle::resembles_an_input(&Source::new("", start))
        }
        _ => false,
    }
}

/// Names each input without the folders that they all share.
pub fn named(origins: Vec<Origin>) -> Vec<(String, Origin)> {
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

/// Finds outputs beside inputs, listing each folder only when it has changed.
#[derive(Default)]
pub struct Siblings {
    folders: HashMap<PathBuf, Listing>,
}

#[derive(Default)]
struct Listing {
    stamp: Stamp,
    /// Names by their lower case.
    names: HashMap<OsString, Vec<OsString>>,
}

impl Siblings {
    /// Forgets the folders that have changed.
    pub fn refresh(&mut self) {
        // Time stamps are coarse, so a second change may hide behind a recent one.
        let is_settled = |folder: &Path| {
            let age = folder.metadata().and_then(|it| it.modified()).map(|it| it.elapsed());
            !matches!(age, Ok(Ok(age)) if age < Duration::from_secs(2))
        };
        self.folders.retain(|folder, listing| listing.stamp == stamp(folder) && is_settled(folder));
    }

    /// `NAME.out`, or else `NAME.ans`, in any letter case.
    pub fn output_for(&mut self, input: &Path) -> Option<PathBuf> {
        let folder =
            input.parent().filter(|it| !it.as_os_str().is_empty()).unwrap_or(Path::new("."));
        let listing = self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = Listing { stamp: stamp(folder), ..Listing::default() };
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let name = entry.file_name();
                listing.names.entry(name.to_ascii_lowercase()).or_default().push(name);
            }
            listing
        });
        ["out", "ans"].into_iter().find_map(|extension| {
            let wanted = input.with_extension(extension);
            let names = listing.names.get(&wanted.file_name()?.to_ascii_lowercase())?;
            let name = names
                .iter()
                .min_by_key(|&name| (Path::new(name).file_stem() != input.file_stem(), name))?;
            Some(input.with_file_name(name)).filter(|output| output != input && output.is_file())
        })
    }
}

/// A path as it was typed, where `~/` is the home folder.
pub fn expand_home(typed: &str) -> PathBuf {
    match (typed.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => {
            home.join(rest.trim_start_matches('/'))
        }
        _ => typed.into(),
    }
}

/// `typed`, extended as far as all the matching names agree, and those names if there are several.
pub fn complete_path(typed: &str) -> (String, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let entries = fs::read_dir(expand_home(if folder.is_empty() { "." } else { folder }));
    let matching = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_wanted =
            name.starts_with(start) && (start.starts_with('.') || !name.starts_with('.'));
        is_wanted.then(|| if entry.path().is_dir() { name + "/" } else { name })
    });
    let mut names: Vec<String> = matching.collect();
    names.sort();
    let Some((first, last)) = names.first().zip(names.last()) else {
        return (typed.to_owned(), names);
    };
    let common: String =
        first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    (format!("{folder}{common}"), if names.len() > 1 { names } else { Vec::new() })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::samples::SAMPLES;

    fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
        let folder = tempfile::tempdir().unwrap();
        for (name, text) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        folder
    }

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

    #[test]
    fn out_comes_before_ans_in_either_case() {
        let folder = folder_with(&[("1.ans", ""), ("1.OUT", ""), ("2.ANS", ""), ("bai.out", "")]);
        let beside = |name| Siblings::default().output_for(&folder.path().join(name));
        assert_eq!(beside("1.in"), Some(folder.path().join("1.OUT")));
        assert_eq!(beside("2.in"), Some(folder.path().join("2.ANS")));
        assert_eq!(beside("BAI.INP"), Some(folder.path().join("bai.out")));
        assert_eq!(beside("3.in"), None);
    }

    #[test]
    fn completion_goes_as_far_as_the_names_agree() {
        let folder = folder_with(&[("alpha.in", ""), ("alpine.in", ""), ("beta/1.in", "")]);
        let at = |rest: &str| format!("{}/{rest}", folder.path().display());
        assert_eq!(
            complete_path(&at("a")),
            (at("alp"), vec!["alpha.in".into(), "alpine.in".into()])
        );
        assert_eq!(complete_path(&at("b")), (at("beta/"), vec![]));
        assert_eq!(complete_path(&at("z")), (at("z"), vec![]));
    }
}
