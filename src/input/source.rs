//! A named text in memory.

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use super::{Bytes, Diagnostic, ParseError, Tokens, encoding};
use crate::search::SolveContext;
use crate::text::path_name;

/// Where a text comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    File(PathBuf),
    StandardInput,
}

impl Origin {
    /// A path as the command line gives it, where `-` is standard input.
    pub fn new(path: &Path) -> Self {
        if path == Path::new("-") { Self::StandardInput } else { Self::File(path.to_owned()) }
    }

    pub fn name(&self) -> String {
        self.path().map_or_else(|| "<stdin>".to_owned(), path_name)
    }

    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::File(path) => Some(path),
            Self::StandardInput => None,
        }
    }

    fn open(&self) -> io::Result<File> {
        match self {
            Self::File(path) => File::open(path),
            Self::StandardInput => Ok(io::stdin().as_fd().try_clone_to_owned()?.into()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// A contest input, which must be text.
    Input,
    /// The same for a command that is over in moments, and can stop if the file is cut short.
    BriefInput,
    /// A program's output, where stray bytes are the program's mistake and get a verdict.
    Output,
}

#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    text: Arc<Bytes>,
    /// The line ends before each block, so that a million messages can each name their line.
    lines_before_block: OnceLock<Vec<usize>>,
}

const BLOCK: usize = 1024;

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        Self::decode(name.into(), Bytes::from(bytes.into()))
    }

    pub fn read(origin: &Origin, role: Role, context: &SolveContext) -> Result<Self, Diagnostic> {
        match origin.open().and_then(|file| Bytes::read(&file, role, context)) {
            Ok(bytes) => Ok(Self::decode(origin.name(), bytes)),
            Err(error) => Err(Diagnostic::unreadable(origin.name(), &error)),
        }
    }

    fn decode(name: String, bytes: Bytes) -> Self {
        let text = Arc::new(encoding::from_utf16(&bytes).map_or(bytes, Bytes::from));
        Self { name, text, lines_before_block: OnceLock::new() }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &Arc<Bytes> {
        &self.text
    }

    /// All tokens, without the Ctrl-Z that DOS tools end a file with.
    pub fn tokens(&self) -> Tokens<'_> {
        let is_content = |byte: &u8| *byte != 0x1a && !byte.is_ascii_whitespace();
        let end = self.text.iter().rposition(is_content).map_or(0, |last| last + 1);
        Tokens::new(&self.text[..end])
    }

    pub fn ensure_text(&self) -> Result<(), ParseError> {
        match encoding::binary_byte(&self.text) {
            Some(at) => Err(ParseError::new(at..at + 1, "expected text, but this is a binary file")),
            None => Ok(()),
        }
    }

    /// The number, from one, of the line that holds the byte at `offset`.
    pub fn line_number(&self, offset: usize) -> usize {
        let line_ends = |start: usize, end: usize| {
            let is_end =
                |at: &usize| self.text[*at] == b'\n' || self.text.get(at + 1) != Some(&b'\n');
            let breaks = memchr::memchr2_iter(b'\n', b'\r', &self.text[start..end]);
            breaks.map(|at| start + at).filter(is_end).count()
        };
        let before = self.lines_before_block.get_or_init(|| {
            let mut before = vec![0];
            for block in 0..self.text.len() / BLOCK {
                before.push(before[block] + line_ends(block * BLOCK, (block + 1) * BLOCK));
            }
            before
        });
        1 + before[offset / BLOCK] + line_ends(offset / BLOCK * BLOCK, offset)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_counted_alike_for_every_line_end() {
        for end in ["\n", "\r\n", "\r"] {
            let line = format!("abc{end}");
            let source = Source::new("lines", line.repeat(2_000));
            for index in 0..=2_000 {
                assert_eq!(source.line_number(index * line.len()), index + 1);
            }
        }
    }
}
