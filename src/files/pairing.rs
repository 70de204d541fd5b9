//! Finding the output that goes with an input.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::stamp::{Stamp, stamp};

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
            let age = folder
                .metadata()
                .and_then(|metadata| metadata.modified())
                .map(|metadata| metadata.elapsed());
            !matches!(age, Ok(Ok(age)) if age < Duration::from_secs(2))
        };
        self.folders.retain(|folder, listing| listing.stamp == stamp(folder) && is_settled(folder));
    }

    /// The jury's answer to `input`, in any letter case.
    pub fn answer_for(&mut self, input: &Path) -> Option<PathBuf> {
        answer_paths(input)
            .into_iter()
            .find_map(|wanted| self.find(&wanted).filter(|answer| answer != input))
    }

    /// What to judge where there is no program, and whether that is the jury's. `NAME.out` is the
    /// user's own if another answer stands beside it.
    pub fn output_for(&mut self, input: &Path) -> Option<(PathBuf, bool)> {
        let answer = self.answer_for(input)?;
        let own = self
            .find(&input.with_extension("out"))
            .filter(|output| *output != answer && output != input);
        Some(own.map_or((answer, true), |own| (own, false)))
    }

    /// The file whose name is that of `wanted`, in any letter case but best in the same.
    fn find(&mut self, wanted: &Path) -> Option<PathBuf> {
        let folder = wanted
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let listing = self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = Listing { stamp: stamp(folder), ..Listing::default() };
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let name = entry.file_name();
                listing.names.entry(name.to_ascii_lowercase()).or_default().push(name);
            }
            listing
        });
        let names = listing.names.get(&wanted.file_name()?.to_ascii_lowercase())?;
        let name = names
            .iter()
            .min_by_key(|&name| (Path::new(name).file_stem() != wanted.file_stem(), name))?;
        // A compiler's `a.out` is no answer to `a.in`.
        Some(wanted.with_file_name(name))
            .filter(|path| path.is_file() && !(name == "a.out" && is_a_program(path)))
    }
}

/// Where judges keep the answer to `input`, likeliest first.
fn answer_paths(input: &Path) -> Vec<PathBuf> {
    let mut paths = Vec::from(["ans", "a", "out"].map(|extension| input.with_extension(extension)));
    paths.extend(input.file_name().and_then(output_name).map(|name| input.with_file_name(name)));
    // The folder may be named only by `.`, or not at all.
    let folder = input.parent().unwrap_or(Path::new(""));
    let name =
        std::path::absolute(input).ok().and_then(|input| output_name(input.parent()?.file_name()?));
    if let Some(name) = name {
        let outputs = if folder.file_name().is_some() {
            folder.with_file_name(name)
        } else {
            folder.join("..").join(name)
        };
        let moved = paths
            .iter()
            .map(PathBuf::as_path)
            .chain([input])
            .filter_map(|path| Some(outputs.join(path.file_name()?)));
        paths.extend(Vec::from_iter(moved));
    }
    paths
}

/// `output.txt` for `input.txt`, `O.1` for `I.1`, `out` for `in`, and so on.
fn output_name(name: &OsStr) -> Option<String> {
    let name = name.to_str()?;
    let lower = name.to_ascii_lowercase();
    let (at, length, replacement) = match lower.rfind("input") {
        Some(at) => (at, 2, "out"),
        None if lower == "in" => (0, 2, "out"),
        None => lower.starts_with("i.").then_some((0, 1, "o"))?,
    };
    let replacement = match &name[at..at + length] {
        "In" => "Out".to_owned(),
        "IN" | "I" => replacement.to_ascii_uppercase(),
        _ => replacement.to_owned(),
    };
    Some(format!("{}{replacement}{}", &name[..at], &name[at + length..]))
}

/// Whether the file starts as a script, an ELF or a Mach-O executable does.
pub fn is_a_program(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read = path.is_file()
        && File::open(path)
            .and_then(|mut file| io::Read::read_exact(&mut file, &mut start))
            .is_ok();
    is_read
        && matches!(
            start,
            [b'#', b'!', b'/' | b' ', _] | [0x7f, b'E', b'L', b'F'] | [0xcf, 0xfa, 0xed, 0xfe]
        )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn out_comes_before_ans_in_either_case() {
        let folder = folder_with(&[("1.ans", ""), ("1.OUT", ""), ("2.ANS", ""), ("bai.out", "")]);
        let beside =
            |name| Siblings::default().output_for(&folder.path().join(name)).map(|(path, _)| path);
        assert_eq!(beside("1.in"), Some(folder.path().join("1.OUT")));
        assert_eq!(beside("2.in"), Some(folder.path().join("2.ANS")));
        assert_eq!(beside("BAI.INP"), Some(folder.path().join("bai.out")));
        assert_eq!(beside("3.in"), None);
    }

    #[test]
    fn inputs_are_paired_as_judges_ship_them() {
        let pairs = [
            ("I.1", "O.1"),
            ("01", "01.a"),
            ("input/7.txt", "output/7.txt"),
            ("t/input/input03.txt", "t/output/output03.txt"),
            ("input.txt", "output.txt"),
            ("ts1_input.txt", "ts1_output.txt"),
            ("Input/a.in", "Output/a.out"),
            ("x.in", "x.ans"),
        ];
        let files = pairs
            .iter()
            .flat_map(|&(input, answer)| [(input, ""), (answer, "")])
            .chain([("x.out", "")]);
        let folder = folder_with(&Vec::from_iter(files));
        for (input, answer) in pairs {
            assert_eq!(
                Siblings::default().answer_for(&folder.path().join(input)),
                Some(folder.path().join(answer))
            );
        }
        assert_eq!(
            Siblings::default().output_for(&folder.path().join("x.in")),
            Some((folder.path().join("x.out"), false))
        );
    }
}
