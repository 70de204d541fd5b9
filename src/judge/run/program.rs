//! A program as the user names it.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::java;

#[derive(Clone, Debug)]
pub struct Program {
    /// The command as it was given.
    pub name: String,
    /// The name for tables: `name` without the folder that a whole class shares.
    pub short_name: String,
    /// A program or a source file, and its arguments. No shell sees them.
    pub command: Vec<OsString>,
    pub scope: Scope,
    pub options: RunOptions,
}

/// Which files a program is built with, and whether it is confined to a folder of its own.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The user's own program. It sees the files beside it, and is not confined.
    Own,
    /// A student's file, which is built and run with no other beside it.
    SingleFile,
    /// A file in a student's folder. `helpers` are the folder's sources in the same language that
    /// are not programs themselves.
    StudentFolder { helpers: Vec<PathBuf> },
}

impl Scope {
    pub fn is_from_class(&self) -> bool {
        *self != Self::Own
    }

    pub fn helpers(&self) -> &[PathBuf] {
        match self {
            Self::StudentFolder { helpers } => helpers,
            Self::Own | Self::SingleFile => &[],
        }
    }
}

#[derive(Clone, Debug)]
pub struct RunOptions {
    pub timeout: Duration,
    pub memory_limit_mb: Option<u32>,
    /// The file that the program reads instead of standard input.
    pub input_file: Option<PathBuf>,
    pub output_file: Option<PathBuf>,
    /// Whether it gets an input's own bytes, even if they are not in the contest's format.
    pub is_input_raw: bool,
}

impl Default for RunOptions {
    fn default() -> Self {
        Self {
            timeout: Duration::from_secs(10),
            memory_limit_mb: None,
            input_file: None,
            output_file: None,
            is_input_raw: false,
        }
    }
}

/// Splits a command string as a shell would, unless the whole string is a file's path.
pub fn split_command(text: &str) -> Result<Vec<String>, &'static str> {
    if Path::new(text).is_file() {
        return Ok(vec![text.to_owned()]);
    }
    let words = shlex::split(text).filter(|words| !words.is_empty());
    words.ok_or("expected a command with its quotes closed")
}

impl Program {
    /// A program with [`Scope::Own`].
    pub fn new(name: String, command: Vec<OsString>, options: RunOptions) -> Self {
        Self { short_name: name.clone(), name, command, scope: Scope::Own, options }
    }

    /// The last of its [`code_files`](Self::code_files), which is the source if it has one.
    pub fn main_file(&self) -> Option<PathBuf> {
        self.code_files().pop()
    }

    /// The files that hold its code: the program itself, or what an interpreter is given.
    pub fn code_files(&self) -> Vec<PathBuf> {
        const SCRIPTS: [&str; 10] =
            ["py", "sh", "js", "rb", "pl", "php", "lua", "jar", "java", "kts"];
        let is_java = java::is_started_by(&self.command);
        let code = |(index, word): (usize, &OsString)| {
            let path = PathBuf::from(word);
            match path.extension().and_then(OsStr::to_str) {
                Some(extension) if SCRIPTS.contains(&extension) => Some(path),
                _ if index == 0 => (path.extension().is_some()
                    || word.as_encoded_bytes().contains(&b'/'))
                .then_some(path),
                None if is_java => Some(path.with_extension("class")),
                _ => None,
            }
        };
        self.command.iter().enumerate().filter_map(code).collect()
    }
}
