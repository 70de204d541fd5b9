//! Wrapping what is printed on a terminal to its width.

use std::os::fd::AsFd;

use textwrap::{Options, WordSplitter};

/// A hanging indent is used only if it leaves at least this many columns for the text.
const MIN_HANGING_WIDTH: usize = 24;
const USUAL_INDENT: usize = 2;

/// The width of `stream`, if it is a terminal of known size.
pub fn terminal_width(stream: impl AsFd) -> Option<usize> {
    let columns = rustix::termios::tcgetwinsize(stream).ok()?.ws_col;
    (columns > 0).then_some(columns.into())
}

/// Wraps each line of `text`. An indented line is a quotation or a command, and stays whole.
pub fn wrap_prose(text: &str, width: usize) -> String {
    let wrap = |line: &str| match line.starts_with(' ') {
        true => line.to_owned(),
        false => wrap_hanging(line, USUAL_INDENT, width),
    };
    text.split('\n').map(wrap).collect::<Vec<String>>().join("\n")
}

/// Wraps one line, and indents the lines after the first.
/// No word is broken, since it may be a path.
pub fn wrap_hanging(line: &str, indent: usize, width: usize) -> String {
    let indent =
        " ".repeat(if indent + MIN_HANGING_WIDTH <= width { indent } else { USUAL_INDENT });
    let options = Options::new(width).break_words(false).word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(line, options.subsequent_indent(&indent))
}
