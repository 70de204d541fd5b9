//! Errors that point into a file.

use std::ops::Range;
use std::{fmt, io};

/// An error message about a range of bytes in a source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError {
    pub span: Range<usize>,
    pub message: String,
}

impl ParseError {
    pub fn new(span: Range<usize>, message: impl Into<String>) -> Self {
        Self { span, message: message.into() }
    }

    /// Prefixes the message with `context` and a colon.
    pub fn within(self, context: impl fmt::Display) -> Self {
        Self { message: format!("{context}: {}", self.message), ..self }
    }
}

/// A message about a file, ready to print.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    /// `file:line:column`, or the file alone.
    pub location: String,
    pub line: Option<usize>,
    pub message: String,
    /// The line in question, and carets to go under it.
    pub excerpt: Option<[String; 2]>,
}

impl Diagnostic {
    pub fn of_file(name: String, message: impl Into<String>) -> Self {
        Self { location: name, line: None, message: message.into(), excerpt: None }
    }

    /// The location and the message, without the excerpt.
    pub fn summary(&self) -> String {
        format!("{}: {}", self.location, self.message)
    }

    pub fn unreadable(name: String, error: &io::Error) -> Self {
        Self::of_file(name, format!("cannot be read: {error}"))
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.summary())?;
        self.excerpt.iter().flatten().try_for_each(|line| write!(formatter, "\n  {line}"))
    }
}

impl std::error::Error for Diagnostic {}
