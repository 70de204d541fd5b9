//! A named text in memory.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::ops::Range;
use std::os::fd::AsFd;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use unicode_width::UnicodeWidthStr;

use super::Tokens;
use super::error::{Diagnostic, ParseError};
use super::read::{FileBytes, read_all, within_limit};
use crate::grid::PaddedBytes;
use crate::search::Threads;
use crate::text::{path_name, printable};

/// Where a text comes from.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Origin {
    File(PathBuf),
    StandardInput,
}

impl Origin {
    /// A path as the command line gives it, where `-` is standard input.
    pub fn new(path: &Path) -> Self {
        if is_standard_input(path) { Self::StandardInput } else { Self::File(path.to_owned()) }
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

pub fn is_standard_input(path: &Path) -> bool {
    path == Path::new("-")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileRole {
    /// A contest input, which must be text.
    Input,
    /// A program's output, where stray bytes are the program's mistake and get a verdict.
    Output,
}

#[derive(Clone, Debug)]
pub struct Source {
    name: String,
    /// The raw bytes. If they are valid UTF-8, they share their memory with `text`.
    bytes: PaddedBytes,
    text: PaddedBytes,
    /// Whether bytes that are not UTF-8 were replaced.
    has_malformed: bool,
    was_utf16: bool,
    /// The number of line ends before each `BLOCK` of text, which keeps `line_number` fast.
    lines_before_block: OnceLock<Vec<usize>>,
}

/// The character that replaces bytes that are not valid UTF-8.
pub const REPLACEMENT: &[u8] = "\u{fffd}".as_bytes();
const BLOCK: usize = 1024;

impl Source {
    pub fn new(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Self {
        let bytes = PaddedBytes::from(bytes.into());
        Self::decode(name.into(), FileBytes { bytes, is_known_ascii: false })
    }

    pub fn read(origin: &Origin, role: FileRole, threads: &Threads) -> Result<Self, Diagnostic> {
        let is_binary =
            |start: &[u8]| role == FileRole::Input && Self::new("", start).ensure_text().is_err();
        match origin.open().and_then(|file| read_all(&file, threads, is_binary)) {
            Ok(bytes) => Ok(Self::decode(origin.name(), bytes)),
            Err(error) => Err(Diagnostic::unreadable(origin.name(), &error)),
        }
    }

    /// A source from pasted text, subject to the same size limit as a file.
    pub fn pasted(name: &str, text: String) -> Result<Self, Diagnostic> {
        within_limit(text.len())
            .map_err(|error| Diagnostic::unreadable(name.to_owned(), &error))?;
        Ok(Self::new(name, text))
    }

    fn decode(name: String, FileBytes { bytes, is_known_ascii }: FileBytes) -> Self {
        let unchecked = if is_known_ascii { &[] } else { &bytes[..] };
        let (text, encoding, has_malformed) = encoding_rs::UTF_8.decode(unchecked);
        let text = match text {
            Cow::Borrowed(_) => bytes.clone(),
            Cow::Owned(text) => text.into_bytes().into(),
        };
        Self {
            name,
            bytes,
            text,
            has_malformed,
            was_utf16: encoding != encoding_rs::UTF_8,
            lines_before_block: OnceLock::new(),
        }
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn was_utf16(&self) -> bool {
        self.was_utf16
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub fn text(&self) -> &PaddedBytes {
        &self.text
    }

    /// All tokens, without the Ctrl-Z that DOS tools end a file with.
    pub fn tokens(&self) -> Tokens<'_> {
        let is_content = |byte: &u8| *byte != 0x1a && !byte.is_ascii_whitespace();
        let end = self.text.iter().rposition(is_content).map_or(0, |last| last + 1);
        Tokens::new(&self.text[..end])
    }

    pub fn part(&self, span: Range<usize>) -> Tokens<'_> {
        Tokens::new(&self.text).part(span)
    }

    /// Fails if the start has a NUL, or many other control characters.
    pub fn ensure_text(&self) -> Result<(), ParseError> {
        let start = &self.text[..self.text.len().min(4096)];
        let is_odd = |byte: &u8| matches!(byte, 1..=8 | 14..=25 | 28..=31);
        let is_dense = start.iter().filter(|byte| is_odd(byte)).count() > (start.len() / 32).max(2);
        let odd = memchr::memchr(0, start).or(start.iter().position(is_odd).filter(|_| is_dense));
        let message = if start.starts_with(b"PK\x03\x04") {
            "expected text, but this is a zip file; unzip it, or if it is a spreadsheet, save it as CSV"
        } else {
            "expected text, but this is a binary file, \
             or UTF-16 with no byte-order mark; save it as UTF-8"
        };
        odd.map_or(Ok(()), |at| Err(ParseError::new(at..at + 1, message)))
    }

    /// The first byte within `span` that was not UTF-8.
    pub fn malformed_byte(&self, span: Range<usize>) -> Option<ParseError> {
        let text = self.has_malformed.then(|| self.text.get(span.clone()))??;
        let at = span.start + memchr::memmem::find(text, REPLACEMENT)?;
        let message = "found a byte that is not UTF-8, such as a no-break space in Latin-1; \
                       save the file as UTF-8";
        Some(ParseError::new(at..at + REPLACEMENT.len(), message))
    }

    /// `error` with its line and column, and an excerpt.
    pub fn diagnose(&self, error: ParseError) -> Diagnostic {
        /// Bytes shown on each side of the fault; a line may hold a whole file.
        const CONTEXT: usize = 24;
        let (before, after) = self.text().split_at(error.span.start);
        let before = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)..];
        let before = before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before);
        let after = &after[..memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        let starts_character = |byte: &u8| !matches!(byte, 0x80..0xc0);
        let boundary = |text: &[u8], from: usize| {
            (from..text.len().min(from + 4))
                .find(|&at| starts_character(&text[at]))
                .unwrap_or(from.min(text.len()))
        };

        let line = self.line_number(error.span.start);
        let column = 1 + before.iter().filter(|byte| starts_character(byte)).count();
        let start = boundary(before, before.len().saturating_sub(CONTEXT));
        let end = boundary(after, CONTEXT);
        let ellipsis = |cut: bool| if cut { "..." } else { "" };
        let lead = format!("{}{}", ellipsis(start > 0), printable(&before[start..]));
        let tail = format!("{}{}", printable(&after[..end]), ellipsis(end < after.len()));
        let carets = "^".repeat(printable(&after[..end.min(error.span.len())]).width().max(1));
        let margin = " ".repeat(line.to_string().len());
        let indent = " ".repeat(lead.width());
        Diagnostic {
            location: format!("{}:{line}:{column}", self.name()),
            line: Some(line),
            message: error.message,
            excerpt: Some([
                format!("{line} | {lead}{tail}"),
                format!("{margin} | {indent}{carets}"),
            ]),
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
    use crate::input::error::ParseError;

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

    #[test]
    fn carets_stand_under_the_fault() {
        let source = Source::new("a.in", "1\r\né\t77 3\r\n");
        let shown = source.diagnose(ParseError::new(6..8, "too large")).to_string();
        assert_eq!(shown, "a.in:2:3: too large\n  2 | é 77 3\n    |   ^^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let source = Source::new("a.in", format!("{0}!{0}", "a".repeat(5_000)));
        let diagnostic = source.diagnose(ParseError::new(5_000..5_001, "odd"));
        assert_eq!(diagnostic.location, "a.in:1:5001");
        let [line, carets] = diagnostic.excerpt.unwrap();
        assert!(line.len() < 70);
        assert_eq!(line.find('!'), carets.find('^'));
    }
}
