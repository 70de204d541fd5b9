//! Finding the output that goes with an input.
//!
//! An answer is named as its input is, but with a word for an answer: as its extension, or in the
//! place of the word for an input. That may be so of the file's name, its folder's, or both.
//!
//! One name may fit several inputs, as `a.ans` fits `a.csv` and `a.txt`. It goes to the input with
//! the best [`NameMatch`], and to none of them if that is a tie.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::content::{extension, has_input_extension, holds_an_input, is_a_program, why_no_test};
use super::stamp::{Stamp, stamp};

/// Words that mark an answer, likeliest first. `out` is late: it is often the user's own output.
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
    /// File names, keyed by their lower-case form.
    names: HashMap<OsString, Vec<OsString>>,
    /// File names, keyed by each of their [`base_names`].
    bases: HashMap<String, Vec<OsString>>,
}

/// How well an answer's name fits an input. A greater one fits better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct NameMatch {
    shared: SharedName,
    has_same_case: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum SharedName {
    /// `a.ans` for `a.txt`
    Stem,
    /// `a.ans` for `a.in`
    StemOfInput,
    /// `a.txt.ans` for `a.txt`
    WholeName,
}

/// The path of an input's existing answer, or a free path for `solve --write` to use.
pub enum AnswerPlace {
    Taken(PathBuf),
    Free(PathBuf),
}

impl Siblings {
    /// Forgets the folders that have changed.
    pub fn refresh(&mut self) {
        // Timestamps are coarse, so a recently changed folder may change again unnoticed.
        let is_settled = |folder: &Path| {
            let age = folder
                .metadata()
                .and_then(|metadata| metadata.modified())
                .map(|metadata| metadata.elapsed());
            !matches!(age, Ok(Ok(age)) if age < Duration::from_secs(2))
        };
        self.folders.retain(|folder, listing| listing.stamp == stamp(folder) && is_settled(folder));
    }

    /// The answers to `input`, likeliest first, except any that fit another input at least as well.
    pub fn answers_for(&mut self, input: &Path) -> Vec<PathBuf> {
        let mut answers = self.named_as_answers(input);
        answers.retain(|answer| {
            let own = fit(input, answer);
            !self.fits_another(input, answer, |other| fit(other, answer) >= own)
        });
        answers
    }

    /// The existing answer to `input`, or the path for a new one. If another input has the same
    /// stem, the answer must use the whole name (`a.txt.ans`), since `a.ans` is ambiguous.
    pub fn answer_place(&mut self, input: &Path) -> AnswerPlace {
        for answer in self.answers_for(input) {
            let is_whole_name = fit(input, &answer).shared == SharedName::WholeName;
            if is_whole_name || !self.fits_another(input, &answer, |_| true) {
                return AnswerPlace::Taken(answer);
            }
        }
        let name = input.file_name().unwrap_or_default();
        let stem = stem_of(name).unwrap_or(name);
        let has_same_stem = |other: &PathBuf| {
            let other = other.file_name().unwrap_or_default();
            stem_of(other).into_iter().chain([other]).any(|start| start.eq_ignore_ascii_case(stem))
        };
        let mut rivals = self.rivals(input).into_iter().filter(has_same_stem);
        let start = if rivals.any(|other| is_an_input(&other)) { name } else { stem };
        AnswerPlace::Free(input.with_file_name(with_extension_added(start, ANSWER_WORDS[0])))
    }

    /// Whether `answer` is also named as the answer to another input for which `count` is true.
    fn fits_another(&mut self, input: &Path, answer: &Path, count: impl Fn(&Path) -> bool) -> bool {
        self.rivals(input).iter().any(|other| {
            count(other)
                && self.named_as_answers(other).iter().any(|theirs| theirs == answer)
                && is_an_input(other)
        })
    }

    /// The files beside `input` that share a base name with it, and so could claim its answer.
    fn rivals(&mut self, input: &Path) -> Vec<PathBuf> {
        let (Some(folder), Some(name)) = (input.parent(), input.file_name()) else {
            return Vec::new();
        };
        let bases = &self.listing(folder).bases;
        let names = base_names(name).filter_map(|base| bases.get(&base)).flatten();
        let paths = names.filter(|other| *other != name).map(|other| folder.join(other));
        paths.filter(|path| !ANSWER_WORDS.contains(&&*extension(path))).collect()
    }

    /// The files that are named as answers to `input`, in any letter case, the likeliest first.
    pub fn named_as_answers(&mut self, input: &Path) -> Vec<PathBuf> {
        let (Some(folder), Some(name)) = (input.parent(), input.file_name()) else {
            return Vec::new();
        };
        let mut names = with_answer_extensions(name);
        names.extend(with_answer_words(name));
        let mut answers: Vec<_> =
            names.iter().filter_map(|name| self.find_file(folder, name)).collect();
        names.push(name.to_owned());
        for outputs in self.answer_folders(folder) {
            answers.extend(names.iter().filter_map(|name| self.find_file(&outputs, name)));
        }
        answers.retain(|answer| answer != input);
        answers
    }

    /// The output file for `input`. If both `NAME.out` and a likelier answer exist, `NAME.out` is
    /// the user's own output, and is chosen unless `has_programs` is set.
    pub fn stored_output(&mut self, input: &Path, has_programs: bool) -> Option<StoredOutput> {
        let answers = self.answers_for(input);
        let answer = answers.first()?.clone();
        let is_own = |other: &&PathBuf| {
            other.parent() == input.parent() && extension(other) == "out" && **other != answer
        };
        match answers.iter().find(is_own) {
            Some(own) if !has_programs => Some(StoredOutput { path: own.clone(), is_jurys: false }),
            _ => Some(StoredOutput { path: answer, is_jurys: true }),
        }
    }

    /// The folders that may hold answers for `folder`: `output/1` for `input/1`, for example.
    fn answer_folders(&mut self, folder: &Path) -> Vec<PathBuf> {
        // `folder` may be `.` or empty, so take its name from the absolute path.
        let absolute = std::path::absolute(folder.join(".")).unwrap_or_default();
        let parent = match (folder.parent(), folder.file_name()) {
            (Some(parent), Some(_)) => parent.to_owned(),
            _ => folder.join(".."),
        };
        let names = absolute.file_name().map(with_answer_words).unwrap_or_default();
        let mut folders: Vec<_> = names.iter().flat_map(|name| self.find(&parent, name)).collect();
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

    /// The entries of `folder` named `wanted` in any letter case, exact stem first.
    fn find(&mut self, folder: &Path, wanted: &OsStr) -> Vec<PathBuf> {
        let names = self.listing(folder).names.get(&wanted.to_ascii_lowercase());
        let mut names = names.cloned().unwrap_or_default();
        let differs = |name: &OsStr| Path::new(name).file_stem() != Path::new(wanted).file_stem();
        names.sort_by_key(|name| (differs(name), name.clone()));
        names.iter().map(|name| folder.join(name)).collect()
    }

    fn listing(&mut self, folder: &Path) -> &Listing {
        let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
        self.folders.entry(listed.to_owned()).or_insert_with(|| {
            let mut listing = Listing { stamp: stamp(listed), ..Listing::default() };
            for entry in fs::read_dir(listed).into_iter().flatten().flatten() {
                let name = entry.file_name();
                for base in base_names(&name) {
                    listing.bases.entry(base).or_default().push(name.clone());
                }
                listing.names.entry(name.to_ascii_lowercase()).or_default().push(name);
            }
            listing
        })
    }
}

fn fit(input: &Path, answer: &Path) -> NameMatch {
    let name = input.file_name().unwrap_or_default();
    let start = answer.file_stem().unwrap_or_default();
    if start.eq_ignore_ascii_case(name) || answer.file_name() == Some(name) {
        return NameMatch { shared: SharedName::WholeName, has_same_case: start == name };
    }
    let shared =
        if has_input_extension(input) { SharedName::StemOfInput } else { SharedName::Stem };
    NameMatch { shared, has_same_case: input.file_stem() == Some(start) }
}

fn is_an_input(path: &Path) -> bool {
    let name = Path::new(path.file_name().unwrap_or_default());
    why_no_test(name).is_none() && (has_input_extension(path) || holds_an_input(path))
}

/// The whole name and the stem, in lower case and without the [`input_word`]. An answer's name is
/// built from one of these. For `IN1.txt` they are `1.txt` and `1`.
fn base_names(name: &OsStr) -> impl Iterator<Item = String> {
    [name].into_iter().chain(stem_of(name)).map(|start| {
        let mut base = start.to_string_lossy().to_ascii_lowercase();
        if let Some(word) = input_word(&base) {
            base.replace_range(word, "");
        }
        base
    })
}

/// `1` for `1.in`. `None` if the extension identifies the test: it has a digit, or is a single
/// letter as in `in.b`.
fn stem_of(name: &OsStr) -> Option<&OsStr> {
    let path = Path::new(name);
    let extension = path.extension()?;
    let is_a_label = extension.len() == 1 && !extension.eq_ignore_ascii_case("i");
    let has_a_digit = extension.as_encoded_bytes().iter().any(u8::is_ascii_digit);
    path.file_stem().filter(|_| !is_a_label && !has_a_digit)
}

fn with_extension_added(name: &OsStr, extension: &str) -> OsString {
    [name, extension.as_ref()].join(".".as_ref())
}

/// `1.in.ans` and `1.ans` for `1.in`.
fn with_answer_extensions(name: &OsStr) -> Vec<OsString> {
    let mut names = Vec::new();
    for word in ANSWER_WORDS {
        for start in [name].into_iter().chain(stem_of(name)) {
            names.push(with_extension_added(start, word));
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

/// The range of the last `input` in `name`, or else of the last whole word `in`, `inp` or `i`.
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
        let folder = folder_with(&files.collect::<Vec<_>>());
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
