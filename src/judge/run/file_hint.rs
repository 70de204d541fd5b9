//! Telling that a program wants files rather than standard input and output.

use std::fmt::{self, Display};
use std::path::PathBuf;

use super::opened_files::{OpenedFiles, is_in_folder};
use crate::text::{path_name, shell_word};

#[derive(Clone, Debug)]
pub struct FileHint {
    /// The file that it was seen to open for reading.
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
}

impl FileHint {
    /// For a run that ignored standard input, or printed nothing, or both.
    pub fn new(opened: &OpenedFiles, ignores_input: bool, prints_nothing: bool) -> Option<Self> {
        let ignores_input = ignores_input && !opened.reopens_standard_input;
        let input = opened.input.clone().filter(|_| ignores_input);
        let output = opened.output.clone().filter(|_| prints_nothing);
        (ignores_input || output.is_some()).then_some(Self { input, output })
    }

    pub fn names_a_file(&self) -> bool {
        self.input.is_some() || self.output.is_some()
    }

    fn advice(&self) -> String {
        if !self.input.iter().chain(&self.output).all(|path| is_in_folder(path)) {
            return "make it use standard input and output, or files in its own folder".to_owned();
        }
        let input = self.input.iter().map(|path| format!("--input-file {}", shell_word(path)));
        let output = self.output.iter().map(|path| format!("--output-file {}", shell_word(path)));
        format!("add `{}`", input.chain(output).collect::<Vec<_>>().join(" "))
    }
}

impl Display for FileHint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let advice = self.advice();
        match (&self.input, &self.output) {
            (Some(path), _) => {
                let is_stale = is_in_folder(path) && path.is_file();
                let stale =
                    if is_stale { ", and the one in this folder is not the test" } else { "" };
                write!(formatter, "the program reads {}{stale}; {advice}", path_name(path))
            }
            (None, Some(path)) => {
                let name = path_name(path);
                write!(formatter, "the program printed nothing, and writes {name}; {advice}")
            }
            (None, None) => formatter.write_str(
                "the program did not read standard input; if it uses files, name them with \
                 `--input-file` and `--output-file`",
            ),
        }
    }
}
