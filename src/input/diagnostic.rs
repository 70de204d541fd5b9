//! Messages that point into a file.

use std::ops::Range;
use std::{fmt, io};

use unicode_width::UnicodeWidthStr;

use super::Source;
use crate::text::printable;

/// What is wrong with some bytes of a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub span: Range<usize>,
    pub message: String,
}

impl ParseError {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// The same fault, with `context` and a colon before its message.
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

/// A message about a file, ready to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// `file:line:column`, or the file alone.
    pub place: String,
    pub line: Option<usize>,
    pub message: String,
    /// The line in question, and carets to go under it.
    pub excerpt: Option<[String; 2]>,
}

impl Diagnostic {
    pub fn of_file(name: String, message: impl Into<String>) -> Self {
        Self { place: name, line: None, message: message.into(), excerpt: None }
    }

    pub fn unreadable(name: String, error: &io::Error) -> Self {
        Self::of_file(name, format!("cannot be read: {error}"))
    }

    pub fn new(source: &Source, fault: ParseError) -> Self {
        /// Bytes shown on each side of the fault; a line may hold a whole file.
        const CONTEXT: usize = 24;
        let (before, after) = source.text().split_at(fault.span.start);
        let before = &before[memchr::memrchr2(b'\n', b'\r', before).map_or(0, |end| end + 1)..];
        let before = before.strip_prefix("\u{feff}".as_bytes()).unwrap_or(before);
        let after = &after[..memchr::memchr2(b'\n', b'\r', after).unwrap_or(after.len())];
        let starts_character = |byte: &u8| !matches!(byte, 0x80..0xc0);
        let boundary = |text: &[u8], from: usize| {
            (from..text.len().min(from + 4))
                .find(|&at| starts_character(&text[at]))
                .unwrap_or(from.min(text.len()))
        };

        let line = source.line_number(fault.span.start);
        let column = 1 + before.iter().filter(|byte| starts_character(byte)).count();
        let start = boundary(before, before.len().saturating_sub(CONTEXT));
        let end = boundary(after, CONTEXT);
        let ellipsis = |cut: bool| if cut { "..." } else { "" };
        let lead = format!("{}{}", ellipsis(start > 0), printable(&before[start..]));
        let tail = format!("{}{}", printable(&after[..end]), ellipsis(end < after.len()));
        let carets = "^".repeat(printable(&after[..end.min(fault.span.len())]).width().max(1));
        let (margin, indent) = (" ".repeat(line.to_string().len()), " ".repeat(lead.width()));
        Self {
            place: format!("{}:{line}:{column}", source.name()),
            line: Some(line),
            message: fault.message,
            excerpt: Some([
                format!("{line} | {lead}{tail}"),
                format!("{margin} | {indent}{carets}"),
            ]),
        }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.place, self.message)?;
        self.excerpt.iter().flatten().try_for_each(|line| write!(formatter, "\n  {line}"))
    }
}

impl std::error::Error for Diagnostic {}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn carets_stand_under_the_fault() {
        let source = Source::new("a.in", "1\r\né\t77 3\r\n");
        let shown = Diagnostic::new(&source, ParseError::new(6..8, "too large")).to_string();
        assert_eq!(shown, "a.in:2:3: too large\n  2 | é 77 3\n    |   ^^");
    }

    #[test]
    fn a_long_line_is_cut_around_the_fault() {
        let source = Source::new("a.in", format!("{0}!{0}", "a".repeat(5_000)));
        let diagnostic = Diagnostic::new(&source, ParseError::new(5_000..5_001, "odd"));
        assert_eq!(diagnostic.place, "a.in:1:5001");
        let [line, carets] = diagnostic.excerpt.unwrap();
        assert!(line.len() < 70);
        assert_eq!(line.find('!'), carets.find('^'));
    }
}
