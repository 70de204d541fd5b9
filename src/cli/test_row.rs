//! One input of `tilescope test`, with its results.

use std::path::Path;

use crate::judge::FileResult;

/// Shown in place of a verdict when `--fail-fast` has already stopped the program.
pub const NOT_RUN: &str = "not-run";

pub struct TestRow<'a> {
    pub path: &'a Path,
    /// `None` until the input has been opened.
    pub cases: Option<usize>,
    /// The parser's warnings about the input.
    pub warnings: Vec<String>,
    /// One for each column so far. `None` if the program was not run on it.
    pub results: Vec<Option<FileResult>>,
}

impl<'a> TestRow<'a> {
    pub fn new(path: &'a Path) -> Self {
        Self { path, cases: None, warnings: Vec::new(), results: Vec::new() }
    }
}
