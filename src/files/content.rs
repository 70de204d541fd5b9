//! Classifying a file by its content, and ruling out tests by their names.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::left_out::Reason;
use crate::input::{Diagnostic, FileRole, Origin, Source};
use crate::puzzles::Puzzles;
use crate::search::SolveContext;

/// How much of a file is read first. A longer file that starts like an input counts as one.
const START_BYTES: u64 = 64 * 1024;
/// Extensions of files that may quote an input without being tests.
const SOURCES_AND_NOTES: [&str; 20] = [
    "c", "cc", "cpp", "go", "h", "kt", "java", "js", "pas", "py", "rs", "sh", "html", "md", "rst",
    "tex", "cxx", "c++", "hpp", "pp",
];
const ARCHIVES: [&str; 9] = ["zip", "gz", "bz2", "xz", "zst", "7z", "rar", "tar", "tgz"];
const BACKUPS: [&str; 4] = ["~", ".bak", ".orig", ".swp"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum FileKind {
    Input,
    /// It starts like an input, but has this parse error.
    Faulty(String),
    /// It is neither text nor a program. It may be an input in UTF-16 with no byte-order mark.
    Binary,
    Program,
    BrokenLink,
    OtherText,
}

impl FileKind {
    pub fn of(path: &Path, puzzles: &Puzzles, context: &SolveContext) -> io::Result<Self> {
        let start = start_of(path)?;
        let resembles = puzzles.resembles_an_input(&start);
        if !resembles && is_a_program(path) {
            return Ok(Self::Program);
        }
        if start.ensure_text().is_err() {
            return Ok(Self::Binary);
        }
        let whole = match path.metadata()?.len() {
            ..=START_BYTES => Ok(start),
            _ if resembles => return Ok(Self::Input),
            _ if puzzles.resembles_an_output(&start) => return Ok(Self::OtherText),
            _ => Source::read(&Origin::File(path.to_owned()), FileRole::Input, &context.threads),
        };
        let resembles = whole.as_ref().is_ok_and(|whole| puzzles.resembles_an_input(whole));
        Ok(match whole.and_then(|whole| puzzles.parse(whole, context)?.whole()) {
            // A statement that quotes a sample parses too, but with a warning about the extra text.
            Ok(file) if file.len() > 0 && (resembles || file.warnings.is_empty()) => Self::Input,
            Err(Diagnostic { line, message, .. }) if resembles => {
                Self::Faulty(format!("line {}: {message}", line.unwrap_or(1)))
            }
            _ => Self::OtherText,
        })
    }

    pub fn is_meant_as_input(&self) -> bool {
        matches!(self, Self::Input | Self::Faulty(_))
    }
}

pub fn start_of(path: &Path) -> io::Result<Source> {
    let mut start = Vec::new();
    File::open(path)?.take(START_BYTES).read_to_end(&mut start)?;
    Ok(Source::new("", start))
}

/// A quick guess from the start of the file, for files that are left out anyway.
pub fn starts_like_an_input(path: &Path, puzzles: &Puzzles) -> bool {
    path.is_file() && start_of(path).is_ok_and(|start| puzzles.resembles_an_input(&start))
}

/// Whether the file holds an input, valid or faulty.
pub fn holds_an_input(path: &Path) -> bool {
    // Opening a pipe would wait for a writer.
    path.is_file()
        && FileKind::of(path, &Puzzles::default(), &SolveContext::default())
            .is_ok_and(|content| content.is_meant_as_input())
}

/// Why the name alone rules the file out as a test. `path` is relative to the searched folder.
pub fn why_no_test(path: &Path) -> Option<Reason> {
    let name = path.as_os_str().as_encoded_bytes();
    if is_hidden(path) {
        Some(Reason::Hidden)
    } else if BACKUPS.iter().any(|ending| name.ends_with(ending.as_bytes())) {
        Some(Reason::Backup)
    } else if ARCHIVES.contains(&&*extension(path)) {
        Some(Reason::Archive)
    } else if SOURCES_AND_NOTES.contains(&&*extension(path)) {
        Some(Reason::SourceOrNotes)
    } else {
        None
    }
}

pub fn is_hidden(path: &Path) -> bool {
    path.iter().any(|part| part.as_encoded_bytes().starts_with(b"."))
}

/// The extension in lower case, or an empty string.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_ascii_lowercase()
}

pub fn has_input_extension(path: &Path) -> bool {
    matches!(&*extension(path), "in" | "inp")
}

/// Whether the file starts as a script, an ELF or a Mach-O executable does.
pub fn is_a_program(path: &Path) -> bool {
    let mut start = [0; 4];
    let is_read =
        path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok();
    is_read
        && matches!(
            start,
            [b'#', b'!', b'/' | b' ', _] | [0x7f, b'E', b'L', b'F'] | [0xcf, 0xfa, 0xed, 0xfe]
        )
}
