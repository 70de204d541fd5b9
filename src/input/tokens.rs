//! Splitting text into tokens that carry their offset in the source.

use std::ops::Range;

use super::error::ParseError;
use crate::text::{grouped, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    pub text: &'a [u8],
    /// The offset in the source.
    pub at: usize,
}

impl Token<'_> {
    pub fn end(self) -> usize {
        self.at + self.text.len()
    }

    pub fn span(self) -> Range<usize> {
        self.at..self.end()
    }

    #[inline]
    pub fn is_made_of(self, alphabet: &[u8]) -> bool {
        self.text.iter().all(|byte| alphabet.contains(byte))
    }

    #[inline]
    pub fn is_number(self) -> bool {
        !self.text.is_empty() && self.text.iter().all(u8::is_ascii_digit)
    }

    pub fn is_integer(self) -> bool {
        let signed = matches!(self.text.first(), Some(b'+' | b'-'));
        Token { text: &self.text[usize::from(signed)..], ..self }.is_number()
    }

    /// The value of a run of digits; `u64::MAX` for any that is larger.
    pub fn number(self) -> Option<u64> {
        let append = |value: u64, digit: &u8| {
            value.saturating_mul(10).saturating_add(u64::from(digit - b'0'))
        };
        self.is_number().then(|| self.text.iter().fold(0, append))
    }

    pub fn starts_with_word(self, word: &str) -> bool {
        self.text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word.as_bytes()))
    }

    pub fn unexpected(self, expected: &str) -> ParseError {
        ParseError::new(self.span(), format!("expected {expected}, found {}", quoted(self.text)))
    }

    /// The character that starts at byte `index`, as a token of its own.
    pub fn character(self, index: usize) -> Self {
        let wide =
            if self.text[index].is_ascii() { None } else { first_character(&self.text[index..]) };
        let length = wide.map_or(1, char::len_utf8);
        Self { text: &self.text[index..index + length], at: self.at + index }
    }
}

/// A cursor over part of a source. Any white space separates tokens, and any line end ends a line.
#[derive(Clone, Debug)]
pub struct Tokens<'a> {
    /// Always begins at the start of the source, so that offsets agree between cursors.
    text: &'a [u8],
    at: usize,
}

impl<'a> Tokens<'a> {
    pub(super) fn new(text: &'a [u8]) -> Self {
        Self { text, at: 0 }
    }

    /// The part of this text that lies in `span`.
    pub fn part(&self, span: Range<usize>) -> Self {
        Self { text: &self.text[..span.end], at: span.start }
    }

    /// This cursor, extended backwards over any tabs directly before it.
    pub fn with_tabs_before(&self) -> Self {
        let tabs = self.text[..self.at].iter().rev().take_while(|&&byte| byte == b'\t').count();
        self.part(self.at - tabs..self.text.len())
    }

    /// The offsets of what has not been read.
    pub fn span(&self) -> Range<usize> {
        self.at..self.text.len()
    }

    #[inline]
    pub fn rest(&self) -> &'a [u8] {
        &self.text[self.at..]
    }

    #[inline]
    pub fn advance(&mut self, bytes: usize) {
        self.at += bytes;
    }

    #[inline]
    pub fn skip_space(&mut self) {
        while let length @ 1.. = space_length(self.rest()) {
            self.at += length;
        }
    }

    /// Whether a token would end `bytes` from here.
    #[inline]
    pub fn breaks_after(&self, bytes: usize) -> bool {
        self.rest().get(bytes..).is_some_and(|after| after.is_empty() || space_length(after) > 0)
    }

    /// Takes the run of digits that comes next, whatever follows it.
    #[inline]
    pub fn take_digits(&mut self) -> Option<Token<'a>> {
        self.skip_space();
        let at = self.at;
        let length = self.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        self.at += length;
        (length > 0).then(|| Token { text: &self.text[at..self.at], at })
    }

    pub fn peek(&self) -> Option<Token<'a>> {
        self.clone().next()
    }

    /// A cursor over the next few bytes only. A token may be as long as the file, which would make
    /// repeated peeking slow.
    pub fn start(&self) -> Self {
        const GLIMPSE: usize = 160;
        let mut ahead = self.clone();
        ahead.skip_space();
        ahead.part(ahead.at..self.text.len().min(ahead.at + GLIMPSE))
    }

    /// Whether the current line has no more tokens.
    pub fn at_line_end(&self) -> bool {
        let mut ahead = self.clone();
        ahead.skip_space();
        ahead.rest().is_empty() || self.text[self.at..ahead.at].iter().any(|b| b"\r\n".contains(b))
    }

    /// Takes the rest of the next line that has a token.
    pub fn line(&mut self) -> Option<Self> {
        self.skip_space();
        let start = self.at;
        let rest = self.rest();
        self.at += run_length(rest, |byte| byte != b'\n' && byte != b'\r');
        (!rest.is_empty()).then(|| self.part(start..self.at))
    }

    pub fn lines(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || self.line())
    }

    /// An error saying that `expected` should have come next.
    pub fn unexpected(&self, expected: &str) -> ParseError {
        let end = self.text.len();
        match self.peek() {
            Some(token) => token.unexpected(expected),
            None => ParseError::new(end..end, format!("expected {expected}, but the file ends")),
        }
    }

    /// Parses a count of at most `limit`. `things` names what is counted, for error messages.
    pub fn take_count(&mut self, things: &str, limit: usize) -> Result<usize, ParseError> {
        let Some((token, number)) = self.peek().and_then(|token| Some((token, token.number()?)))
        else {
            return Err(self.unexpected(&format!("the number of {things}")));
        };
        if number > limit as u64 {
            let found = quoted(token.text);
            let limit = grouped(limit as u64);
            let message = format!("too many {things}: {found} is past the limit of {limit}");
            return Err(ParseError::new(token.span(), message));
        }
        self.at = token.end();
        Ok(number as usize)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_space();
        let start = self.at;
        self.at += run_length(self.rest(), |byte| byte.is_ascii_graphic());
        while let Some(byte) = self.rest().first()
            && space_length(self.rest()) == 0
        {
            let wide = if byte.is_ascii() { None } else { first_character(self.rest()) };
            self.at += wide.map_or(1, char::len_utf8);
        }
        (self.at > start).then(|| Token { text: &self.text[start..self.at], at: start })
    }
}

/// How many leading bytes of `text` pass `is_wanted`. Long runs are tested a vector at a time.
#[inline(always)]
pub fn run_length(text: &[u8], is_wanted: impl Fn(u8) -> bool) -> usize {
    let mut length = 0;
    while text.get(length).is_some_and(|&byte| is_wanted(byte)) {
        length += 1;
        while length % 16 == 0
            && let Some(block) = text[length..].first_chunk::<16>()
            && block.iter().fold(true, |all, &byte| all & is_wanted(byte))
        {
            length += block.len();
        }
    }
    length
}

fn first_character(text: &[u8]) -> Option<char> {
    text[..text.len().min(4)].utf8_chunks().next()?.valid().chars().next()
}

/// The length of the white space character that starts `text`, or zero.
#[inline(always)]
fn space_length(text: &[u8]) -> usize {
    match text.first() {
        Some(b' ' | 9..=13) => 1,
        None | Some(..0x80) => 0,
        Some(_) => wide_space_length(text),
    }
}

#[cold]
fn wide_space_length(text: &[u8]) -> usize {
    // Byte-order marks and zero-width spaces come along with pasted text.
    let is_space = |character: &char| {
        character.is_whitespace() || matches!(character, '\u{feff}' | '\u{200b}')
    };
    first_character(text).filter(is_space).map_or(0, char::len_utf8)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(tokens: Tokens) -> Vec<String> {
        tokens.map(|token| String::from_utf8_lossy(token.text).into_owned()).collect()
    }

    #[test]
    fn every_kind_of_space_separates() {
        let text = "\u{feff}a\tb\u{a0}c\u{3000}à\r\ne";
        assert_eq!(words(Tokens::new(text.as_bytes())), ["a", "b", "c", "à", "e"]);
    }

    #[test]
    fn blank_lines_are_skipped() {
        let lines: Vec<_> = Tokens::new(b"a b\r \rc\r\n\n d").lines().map(words).collect();
        assert_eq!(lines, [vec!["a", "b"], vec!["c"], vec!["d"]]);
    }
}
