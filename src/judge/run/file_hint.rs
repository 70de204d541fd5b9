//! Telling that a program wants files rather than standard input and output.

use std::ffi::OsString;
use std::fmt::{self, Display};
use std::fs;
use std::path::{Path, PathBuf};

use super::program::{Program, RunOptions};
use super::protocol::JobResult;
use crate::text::{path_name, printable};

/// A larger file is no contestant's program.
const MAX_SCANNED: u64 = 32 << 20;

#[derive(Clone, Debug, Default)]
pub struct FileHint {
    /// The file that it seems to read, if its code names one.
    pub input: Option<String>,
    pub output: Option<String>,
}

impl FileHint {
    /// The names of files in the program's code, which it may or may not open.
    pub fn names_in(program: &Program) -> Self {
        let is_small = |path: &PathBuf| {
            path.metadata().is_ok_and(|metadata| metadata.is_file() && metadata.len() < MAX_SCANNED)
        };
        let files = program
            .code_files()
            .into_iter()
            .filter(is_small)
            .filter_map(|path| fs::read(path).ok());
        let texts = Vec::from_iter(
            files.chain(program.command.iter().map(|word| word.as_encoded_bytes().to_vec())),
        );
        let find = |usual: &[&str], endings: &[&str]| {
            texts.iter().find_map(|text| name_in(text, usual, endings))
        };
        Self {
            input: find(&["input.txt", "INPUT.TXT", "bcs.in"], &[".in", ".inp", ".INP"]),
            output: find(&["output.txt", "OUTPUT.TXT", "bcs.out"], &[".out", ".OUT"]),
        }
    }

    /// The part of these names that a run bears out. A program may build its names, so the files
    /// that it left in its temporary `folder` count too.
    pub fn for_run(&self, options: &RunOptions, result: &JobResult, folder: &Path) -> Option<Self> {
        let is_given = |name: &OsString| {
            let given = options.input_file.iter().chain(&options.output_file);
            given.filter_map(|path| path.iter().next()).any(|given| given == name)
        };
        let names =
            fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.file_name());
        let written = names
            .filter(|name| !is_given(name))
            .map(path_name)
            .filter(|name| !name.starts_with('.'))
            .min();
        let output = written.or(self.output.clone());
        let input = self.input.clone().or_else(|| input_beside(output.as_ref()?));
        let ignores_input = options.input_file.is_none() && !result.has_read_input;
        let input = input.filter(|_| ignores_input);
        let output = output.filter(|_| options.output_file.is_none() && result.output.is_empty());
        (ignores_input || output.is_some()).then_some(Self { input, output })
    }
}

/// `bcs.in` for `bcs.out`
fn input_beside(output: &str) -> Option<String> {
    let pairs = [(".out", ".in"), (".OUT", ".INP")];
    pairs.into_iter().find_map(|(out, input)| Some(format!("{}{input}", output.strip_suffix(out)?)))
}

/// One of the `usual` names, or else a name in quotes with one of the `endings`.
fn name_in(text: &[u8], usual: &[&str], endings: &[&str]) -> Option<String> {
    let quoted = |ending: &&str| {
        memchr::memmem::find_iter(text, ending).find_map(|dot| {
            let stem = text[..dot]
                .iter()
                .rev()
                .take_while(|&&byte| byte.is_ascii_alphanumeric() || b"_-/".contains(&byte))
                .count();
            let start = dot - stem;
            let end = dot + ending.len();
            let is_quote = |at: usize| text.get(at).is_some_and(|byte| b"\"'\0".contains(byte));
            (stem > 0 && text[start] != b'/' && is_quote(start.wrapping_sub(1)) && is_quote(end))
                .then(|| printable(&text[start..end]))
        })
    };
    let usual = usual.iter().find(|name| memchr::memmem::find(text, name.as_bytes()).is_some());
    usual.map(|name| name.to_string()).or_else(|| endings.iter().find_map(quoted))
}

impl Display for FileHint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let output = self.output.as_ref().map(|name| format!("--output-file {name}"));
        match (&self.input, output) {
            (Some(name), output) => {
                let stale = if Path::new(name).is_file() {
                    ", and the one in this folder is not the test"
                } else {
                    ""
                };
                let output = output.map(|option| format!(" {option}")).unwrap_or_default();
                write!(
                    formatter,
                    "the program seems to read {name}{stale}; add `--input-file {name}{output}`"
                )
            }
            (None, Some(option)) => write!(
                formatter,
                "the program printed nothing, and seems to write a file; add `{option}`"
            ),
            (None, None) => write!(
                formatter,
                "the program did not read standard input; if it uses files, name them with `--input-file` and `--output-file`"
            ),
        }
    }
}
