//! The hint for a program that seems to use files instead of standard input and output.

use std::fmt::{self, Display};
use std::path::PathBuf;

use super::opened_files::is_plain_relative;
use crate::text::{path_name, shell_word};

/// The files that the program tried to open. If all are `None`, it just ignored standard input.
#[derive(Clone, Debug)]
pub struct FileHint {
    pub input: Option<PathBuf>,
    pub output: Option<PathBuf>,
    /// A file that it was not allowed to write.
    pub denied: Option<PathBuf>,
}

impl FileHint {
    pub fn names_a_file(&self) -> bool {
        self.input.is_some() || self.output.is_some() || self.denied.is_some()
    }

    fn advice(&self) -> String {
        if !self.input.iter().chain(&self.output).all(|path| is_plain_relative(path)) {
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
        match (&self.input, &self.output, &self.denied) {
            (Some(path), ..) => {
                let is_stale = is_plain_relative(path) && path.is_file();
                let stale =
                    if is_stale { ", and the one in this folder is not the test" } else { "" };
                write!(formatter, "the program reads {}{stale}; {advice}", path_name(path))
            }
            (None, Some(path), _) => {
                let name = path_name(path);
                write!(formatter, "the program gave no output, and writes {name}; {advice}")
            }
            (None, None, Some(path)) => write!(
                formatter,
                "the program tries to write in {}, but a class's programs may write only in their own folders",
                path_name(path.parent().unwrap_or(path))
            ),
            (None, None, None) => formatter.write_str(
                "the program did not read standard input; if it uses files, name them with \
                 `--input-file` and `--output-file`",
            ),
        }
    }
}
