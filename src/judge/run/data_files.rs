//! The files that a program uses besides its input and output.

use std::fs;
use std::path::{Path, PathBuf};

use super::program::{Program, RunOptions, Scope};
use crate::files::{has_input_word, holds_an_input};

/// A larger file is not copied for each run.
const MAX_BYTES: u64 = 16 << 20;

/// The files beside a student's program to copy into each run's folder. It skips an old output
/// file, and old inputs, which many programs would read instead of standard input.
pub fn data_files(program: &Program) -> Vec<PathBuf> {
    let Scope::StudentFolder { .. } = program.scope else { return Vec::new() };
    let RunOptions { input_file, output_file, .. } = &program.options;
    let is_wanted = |path: &PathBuf| {
        let name = path.file_name().map(PathBuf::from);
        let is_small = path.metadata().is_ok_and(|file| file.is_file() && file.len() <= MAX_BYTES);
        is_small && name != *input_file && name != *output_file && is_data_file(path)
    };
    let folder = Path::new(".").join(&program.command[0]).with_file_name("");
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(is_wanted).collect()
}

/// Whether `path` is a non-empty file that is not an input by name or content, such as a table.
pub fn is_data_file(path: &Path) -> bool {
    let has_content = path.metadata().is_ok_and(|metadata| metadata.len() > 0);
    has_content && !has_input_word(path) && !holds_an_input(path)
}
