//! Finding the output that goes with an input.
//!
//! An answer is named as its input is, but with a word for an answer: as its extension, or in the
//! place of the word for an input. That may be so of the file's name, its folder's, or both.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::stamp::{Stamp, stamp};

/// The likeliest first. `out` comes late, because it is the user's own if there is another.
const ANSWER_WORDS: [&str; 10] =
    ["ans", "a", "ok", "sol", "answer", "expected", "expected_output", "out", "output", "ou"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct StoredOutput {
    pub path: PathBuf,
    pub is_jurys: bool,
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
            let age = folder
                .metadata()
                .and_then(|metadata| metadata.modified())
                .map(|metadata| metadata.elapsed());
            !matches!(age, Ok(Ok(age)) if age < Duration::from_secs(2))
        };
        self.folders.retain(|folder, listing| listing.stamp == stamp(folder) && is_settled(folder));
    }

    /// The files that are named as answers to `input`, in any letter case, the likeliest first.
    pub fn answers_for(&mut self, input: &Path) -> Vec<PathBuf> {
        let (Some(folder), Some(name)) = (input.parent(), input.file_name()) else {
            return Vec::new();
        };
        let mut names = with_answer_extensions(name);
        names.extend(with_answer_words(name));
        let mut answers =
            Vec::from_iter(names.iter().filter_map(|name| self.find_file(folder, name)));
        names.push(name.to_owned());
        for outputs in self.answer_folders(folder) {
            answers.extend(names.iter().filter_map(|name| self.find_file(&outputs, name)));
        }
        answers.retain(|answer| answer != input);
        answers
    }

    /// The output on disk that goes with `input`. `NAME.out` is the user's own if another answer
    /// stands beside it, and is passed over if the user `has_programs` to run.
    pub fn stored_output(&mut self, input: &Path, has_programs: bool) -> Option<StoredOutput> {
        let answer = self.answers_for(input).into_iter().next()?;
        let own = input.with_extension("out");
        match self.find_file(input.parent()?, own.file_name()?) {
            Some(own) if !has_programs && own != answer && own != input => {
                Some(StoredOutput { path: own, is_jurys: false })
            }
            _ => Some(StoredOutput { path: answer, is_jurys: true }),
        }
    }

    /// Such as `output` for `input`, or `output/1` for `input/1`.
    fn answer_folders(&mut self, folder: &Path) -> Vec<PathBuf> {
        // The folder may be named only by `.`, or not at all.
        let absolute = std::path::absolute(folder.join(".")).unwrap_or_default();
        let parent = match (folder.parent(), folder.file_name()) {
            (Some(parent), Some(_)) => parent.to_owned(),
            _ => folder.join(".."),
        };
        let names = absolute.file_name().map(with_answer_words).unwrap_or_default();
        let mut folders = Vec::from_iter(names.iter().flat_map(|name| self.find(&parent, name)));
        if let (true, Some(name)) = (names.is_empty(), folder.file_name()) {
            folders.extend(self.answer_folders(&parent).iter().map(|above| above.join(name)));
        }
        folders
    }

    fn find_file(&mut self, folder: &Path, name: &OsStr) -> Option<PathBuf> {
        // A compiler's `a.out` is no answer to `a.in`.
        self.find(folder, name)
            .into_iter()
            .find(|path| path.is_file() && !(name == "a.out" && is_a_program(path)))
    }

    /// What is called `wanted` in the folder, in any letter case, the same case first.
    fn find(&mut self, folder: &Path, wanted: &OsStr) -> Vec<PathBuf> {
        let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        let listing = self.folders.entry(listed.to_owned()).or_insert_with(|| {
            let mut listing = Listing { stamp: stamp(listed), ..Listing::default() };
            for entry in fs::read_dir(listed).into_iter().flatten().flatten() {
                let name = entry.file_name();
                listing.names.entry(name.to_ascii_lowercase()).or_default().push(name);
            }
            listing
        });
        let mut names =
            listing.names.get(&wanted.to_ascii_lowercase()).cloned().unwrap_or_default();
        let differs = |name: &OsStr| Path::new(name).file_stem() != Path::new(wanted).file_stem();
        names.sort_by_key(|name| (differs(name), name.clone()));
        names.iter().map(|name| folder.join(name)).collect()
    }
}

/// Where a new answer to `input` goes.
pub fn answer_path(input: &Path) -> PathBuf {
    input.with_file_name(&with_answer_extensions(input.file_name().unwrap_or_default())[0])
}

/// `1.ans` and `1.in.ans` for `1.in`. An extension that tells tests apart stays: one with a digit,
/// or a single letter as in `in.b`.
fn with_answer_extensions(name: &OsStr) -> Vec<OsString> {
    let path = Path::new(name);
    let is_a_kind = |extension: &OsStr| {
        let is_a_label = extension.len() == 1 && !extension.eq_ignore_ascii_case("i");
        !is_a_label && !extension.as_encoded_bytes().iter().any(u8::is_ascii_digit)
    };
    let stem = path.file_stem().filter(|_| path.extension().is_some_and(is_a_kind));
    let mut names = Vec::new();
    for word in ANSWER_WORDS {
        for start in stem.into_iter().chain([name]) {
            names.push([start, word.as_ref()].join(".".as_ref()));
        }
    }
    names
}

/// `ans1.txt` and `out1.txt` for `in1.txt`, and `O.1` for `I.1`.
fn with_answer_words(name: &OsStr) -> Vec<OsString> {
    let Some((name, word)) = name.to_str().and_then(|name| Some((name, input_word(name)?))) else {
        return Vec::new();
    };
    let with =
        |answer: &str| format!("{}{answer}{}", &name[..word.start], &name[word.end..]).into();
    if word.len() == 1 {
        return vec![with("o")];
    }
    ANSWER_WORDS.into_iter().filter(|answer| answer.len() > 1).map(with).collect()
}

pub fn has_input_word(path: &Path) -> bool {
    path.file_name().and_then(OsStr::to_str).and_then(input_word).is_some()
}

/// Where `name` last has `input`, or else `in`, `inp` or `i` between other than letters.
fn input_word(name: &str) -> Option<Range<usize>> {
    let name = name.to_ascii_lowercase();
    if let Some(at) = name.rfind("input") {
        return Some(at..at + "input".len());
    }
    let words = name
        .as_bytes()
        .chunk_by(|one, next| one.is_ascii_alphabetic() == next.is_ascii_alphabetic());
    let mut end = name.len();
    for word in words.rev() {
        if matches!(word, b"in" | b"inp" | b"i") {
            return Some(end - word.len()..end);
        }
        end -= word.len();
    }
    None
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
        let beside = |name| {
            Siblings::default()
                .stored_output(&folder.path().join(name), false)
                .map(|found| found.path)
        };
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
            ("bcs.in.1a", "bcs.out.1a"),
            ("in1.txt", "ans1.txt"),
            ("in2.txt", "out2.txt"),
            ("example.01", "example.01.a"),
            ("y.in", "y.ok"),
            ("z.in", "z.sol"),
            ("p/IN/3", "p/Out/3"),
            ("inputs/4.txt", "outputs/4.txt"),
            ("input/5/t.txt", "output/5/t.txt"),
            ("domino.in1", "domino.ou1"),
            ("in.a", "out.a"),
            ("in.b", "out.b"),
            ("e/input.txt", "e/expected_output.txt"),
        ];
        let files = pairs
            .iter()
            .flat_map(|&(input, answer)| [(input, ""), (answer, "")])
            .chain([("x.out", ""), ("e/output.txt", "")]);
        let folder = folder_with(&Vec::from_iter(files));
        for (input, answer) in pairs {
            assert_eq!(
                Siblings::default().answers_for(&folder.path().join(input))[0],
                folder.path().join(answer)
            );
        }
        assert_eq!(
            Siblings::default().stored_output(&folder.path().join("x.in"), false),
            Some(StoredOutput { path: folder.path().join("x.out"), is_jurys: false })
        );
    }
}
