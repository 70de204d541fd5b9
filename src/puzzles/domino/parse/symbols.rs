//! Splitting a line into words and punctuation.

use std::iter;

use crate::input::{Token, Tokens};

pub const OPENING: &[u8] = b"[{(";
const CLOSING: &[u8] = b"]})";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Symbol<'a> {
    Word(Token<'a>),
    /// Between two fields. Two delimiters in a row have an empty field between them.
    Delimiter,
    /// The semicolon in `0 0 1; 1 1 0`.
    RowEnd,
    Open,
    Close,
    Quote,
}

/// A name that touches an opening bracket, as in `np.array(` or `vec![`, is left out.
pub fn symbols(mut line: Tokens<'_>) -> impl Iterator<Item = Symbol<'_>> {
    let delimiter = delimiter(&line);
    iter::from_fn(move || {
        loop {
            let text = line.rest();
            if let Some(symbol) = punctuation(*text.first()?, delimiter) {
                line.advance(1);
                return Some(symbol);
            }
            let ends_word =
                |&at: &usize| line.breaks_after(at) || punctuation(text[at], delimiter).is_some();
            let length = (0..text.len()).find(ends_word).unwrap_or(text.len());
            if length == 0 {
                line.skip_space();
                continue;
            }
            let word = Token { text: &text[..length], at: line.span().start };
            line.advance(length);
            let touches_bracket = text.get(length).is_some_and(|next| OPENING.contains(next));
            if !(touches_bracket && text[0].is_ascii_alphabetic()) {
                return Some(Symbol::Word(word));
            }
        }
    })
}

#[inline]
fn punctuation(byte: u8, delimiter: u8) -> Option<Symbol<'static>> {
    match byte {
        b'0'..=b'9' | b' ' => None,
        _ if byte == delimiter => Some(Symbol::Delimiter),
        b';' => Some(Symbol::RowEnd),
        b'"' | b'\'' => Some(Symbol::Quote),
        _ if OPENING.contains(&byte) => Some(Symbol::Open),
        _ if CLOSING.contains(&byte) => Some(Symbol::Close),
        _ => None,
    }
}

/// A comma, unless the line has none and is a table's row, or is parted by semicolons
/// or tabs alone.
fn delimiter(line: &Tokens<'_>) -> u8 {
    let text = line.rest();
    if text.contains(&b',') {
        return b',';
    }
    if text.starts_with(b"|") {
        return b'|';
    }
    if let Some(at) = memchr::memchr(b';', text) {
        let first_field = line.part(line.span().start..line.span().start + at);
        return if first_field.count() <= 1 { b';' } else { b',' };
    }
    if text.contains(&b'\t') && !text.trim_ascii().contains(&b' ') { b'\t' } else { b',' }
}

/// Whether the delimiters that `line` repeats are only spacing. In a spreadsheet they leave holes,
/// but there the `neighbours` have as many delimiters, and the gaps are not all equal.
pub fn is_only_spaced<'a>(
    line: &Tokens<'_>,
    neighbours: impl FnOnce() -> [Option<Tokens<'a>>; 2],
) -> bool {
    let delimiter = delimiter(line);
    if !line.rest().windows(2).any(|pair| pair == [delimiter; 2]) {
        return false;
    }
    let count = |text: &[u8]| text.iter().filter(|&&byte| byte == delimiter).count();
    let has_equal_gaps = |text: &[u8]| {
        let gaps = text.trim_ascii().split(|&byte| byte != delimiter).map(<[u8]>::len);
        let gaps: Vec<_> = gaps.filter(|&length| length > 0).collect();
        gaps.len() >= 2 && gaps[0] > 1 && gaps.iter().all(|&length| length == gaps[0])
    };
    let others = neighbours().into_iter().flatten().map(|other| other.rest());
    let alike: Vec<_> = others.filter(|other| count(other) == count(line.rest())).collect();
    delimiter == b'\t' && alike.is_empty()
        || has_equal_gaps(line.rest()) && alike.into_iter().all(has_equal_gaps)
}
