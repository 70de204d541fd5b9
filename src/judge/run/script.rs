//! Reading a script's `#!` line.
//! If that is faulty, the system only says "No such file or directory".

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::Read;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;

use crate::text::path_name;

/// Linux reads no more of a `#!` line than this.
const MAX_LINE_BYTES: u64 = 256;

pub const CRLF_ADVICE: &str =
    "has Windows line ends (CRLF); save it with LF, or convert it with `dos2unix`";

/// The file's first line without its LF. It is empty if the file cannot be read.
fn first_line(path: &Path) -> Vec<u8> {
    let mut start = Vec::new();
    // Opening a pipe would wait for a writer.
    if path.is_file() {
        let _ = File::open(path).and_then(|file| file.take(MAX_LINE_BYTES).read_to_end(&mut start));
    }
    start.truncate(memchr::memchr(b'\n', &start).unwrap_or(start.len()));
    start
}

/// Why the file's `#!` line cannot work, as a clause. `None` if it can, or if there is none.
pub fn interpreter_fault(path: &Path) -> Option<String> {
    let line = first_line(path);
    let command = line.strip_prefix(b"#!")?;
    if command.ends_with(b"\r") {
        return Some(format!("it {CRLF_ADVICE}"));
    }
    let interpreter = command.trim_ascii().split(u8::is_ascii_whitespace).next()?;
    let interpreter = Path::new(OsStr::from_bytes(interpreter));
    let name = path_name(interpreter);
    (!interpreter.exists()).then(|| format!("its `#!` line names `{name}`, which does not exist"))
}

/// The words of the file's `#!` line, if they start Python 3.
pub fn python_command(path: &Path) -> Option<Vec<OsString>> {
    let line = first_line(path);
    let words = line.strip_prefix(b"#!")?.split(u8::is_ascii_whitespace);
    let words: Vec<OsString> =
        words.filter(|word| !word.is_empty()).map(|word| OsStr::from_bytes(word).into()).collect();
    let is_python = |word: &OsString| {
        let name = Path::new(word).file_name().unwrap_or_default().to_string_lossy();
        name == "python" || name.starts_with("python3") || name.starts_with("pypy3")
    };
    words.iter().any(is_python).then_some(words)
}

/// Whether `path` is a `.sh` file with CRLF line ends. A shell reads the CR as part of a word.
pub fn is_shell_script_with_crlf(path: &Path) -> bool {
    path.extension().is_some_and(|kind| kind == "sh") && first_line(path).ends_with(b"\r")
}
