//! The files of a folder that are not used, each with its reason.

use std::collections::BTreeMap;
use std::path::PathBuf;

use crate::text::{counted, listed, path_name};

/// The most files that a note names. The rest are counted.
const MAX_NAMED: usize = 5;

/// Why a file is left out. The notes are listed in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Reason {
    Faulty,
    Archive,
    NotRegular,
    NamedAsAnswer,
    SharedAnswer,
    Hidden,
    Backup,
    SourceOrNotes,
    NoInput,
    NoProgram,
    FolderWithNoProgram,
    BesideProgram,
}

impl Reason {
    /// The reason's text, worded to follow either one file name or several.
    fn words(self) -> &'static str {
        match self {
            Self::Faulty => "a faulty input, not named as the tests are",
            Self::Archive => "an archive; unzip it",
            Self::NotRegular => "not a regular file",
            Self::NamedAsAnswer => "an input, but named as another file's answer",
            Self::SharedAnswer => {
                "named as the answer to several inputs; add `.ans` to one input's whole name"
            }
            Self::Hidden => "hidden",
            Self::Backup => "named as a backup",
            Self::SourceOrNotes => "named as source code or notes",
            Self::NoInput => "neither an input nor a test's answer",
            Self::NoProgram => "neither a source file nor an executable",
            Self::FolderWithNoProgram => "a folder with no source file or executable",
            Self::BesideProgram => "not a program, but beside one in a student's folder",
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct LeftOut {
    files: Vec<LeftOutFile>,
}

#[derive(Clone, Debug)]
pub struct LeftOutFile {
    pub path: PathBuf,
    pub reason: Reason,
    /// Whether the user may have meant it as a test.
    pub is_like_a_test: bool,
    /// What is wrong in it, for a faulty input.
    pub fault: Option<String>,
}

impl LeftOut {
    pub fn add(&mut self, path: PathBuf, reason: Reason) {
        self.push(LeftOutFile { path, reason, is_like_a_test: false, fault: None });
    }

    pub fn push(&mut self, file: LeftOutFile) {
        self.files.push(file);
    }

    pub fn append(&mut self, other: Self) {
        self.files.extend(other.files);
    }

    /// Removes the files that are `used` after all.
    pub fn remove(&mut self, used: &[PathBuf]) {
        self.files.retain(|file| !used.contains(&file.path));
    }

    pub fn may_have_tests(&self) -> bool {
        self.files.iter().any(|file| file.is_like_a_test)
    }

    /// A line for each reason. Files that look like tests come first, as do their lines.
    pub fn notes(&self) -> Vec<String> {
        let mut by_reason: BTreeMap<Reason, Vec<&LeftOutFile>> = BTreeMap::new();
        for file in &self.files {
            by_reason.entry(file.reason).or_default().push(file);
        }
        let mut groups: Vec<Vec<&LeftOutFile>> = by_reason.into_values().collect();
        for group in &mut groups {
            group.sort_by_cached_key(|file| !file.is_like_a_test);
        }
        groups.sort_by_cached_key(|group| !group[0].is_like_a_test);
        groups.iter().map(|group| note(group)).collect()
    }
}

fn note(files: &[&LeftOutFile]) -> String {
    // Name all of these, since each may be a student who gets no grade.
    let names_all = matches!(files[0].reason, Reason::NoProgram | Reason::FolderWithNoProgram);
    let (named, others) =
        files.split_at(if names_all { files.len() } else { files.len().min(MAX_NAMED) });
    let names = named.iter().map(|file| path_name(&file.path));
    let more = (!others.is_empty()).then(|| counted(others.len(), "more file"));
    let note = format!("left out {}: {}", listed(names.chain(more)), files[0].reason.words());
    match files {
        [LeftOutFile { fault: Some(fault), .. }] => format!("{note} ({fault})"),
        _ => note,
    }
}
