//! What surrounds an input that was pasted from a page: a title, fences, an ellipsis.

use std::iter;
use std::ops::Range;

use super::error::ParseError;
use super::{Token, Tokens};
use crate::text::counted;

/// The most title lines that may come before the data.
const MAX_TITLE_LINES: usize = 10_000;

/// Splits `all` into titles and body. The body begins at the first line that starts with a count or
/// passes `is_data`. If there is no such line, everything is body.
pub fn titles_and_body<'a>(
    all: Tokens<'a>,
    is_data: impl Fn(Tokens<'_>) -> bool,
) -> (Tokens<'a>, Tokens<'a>) {
    let all = without_fences(all);
    let Range { start, end } = all.span();
    let mut unread = all.clone();
    let mut lines = iter::from_fn(|| line_or_comment(&mut unread)).take(MAX_TITLE_LINES + 1);
    let first = lines.find(|line| {
        starts_with_count(line.start()) || is_data(all.part(line.span().start..end).start())
    });
    let body = first.map_or(start, |line| line.span().start);
    (all.part(start..body), all.part(body..end))
}

/// Takes the next line, or all of a `/* comment */` that starts it.
pub fn line_or_comment<'a>(text: &mut Tokens<'a>) -> Option<Tokens<'a>> {
    text.skip_space();
    let start = text.span().start;
    if text.rest().starts_with(b"/*")
        && let Some(length) = memchr::memmem::find(text.rest(), b"*/")
    {
        text.advance(length + 2);
        return Some(text.part(start..text.span().start));
    }
    text.line()
}

/// Whether `text` has three single digits in a row, a single digit before a number of five or more
/// digits, a run of six digits, or a number of three or more digits and no letters. Dates, versions
/// and times of day rarely match.
pub fn could_be_data(text: &[u8]) -> bool {
    let text = String::from_utf8_lossy(text);
    let digits = |word: &str| word.chars().all(char::is_numeric).then(|| word.chars().count());
    let words = text.split(|sign: char| !sign.is_alphanumeric() && sign != '.');
    let lengths: Vec<_> = words.filter(|word| !word.is_empty()).map(digits).collect();
    let has_letters = text.chars().any(char::is_alphabetic);
    lengths.windows(3).any(|three| three == [Some(1); 3])
        || lengths.windows(2).any(|two| two[0] == Some(1) && two[1] >= Some(5))
        || text.split(|sign: char| !sign.is_numeric()).any(|run| digits(run) >= Some(6))
        || !has_letters && text.split_whitespace().any(|word| digits(word) >= Some(3))
}

/// A warning, if a `line` that was taken for a title could be data.
pub fn title_warning(line: &Tokens<'_>) -> Option<ParseError> {
    let message = "this line is ignored as a title, though its numbers could be data";
    could_be_data(line.rest()).then(|| ParseError::new(line.span(), message))
}

/// Strips Markdown code fences, which may touch the data if the input is all on one line.
pub fn without_fences(mut all: Tokens<'_>) -> Tokens<'_> {
    all.skip_space();
    let is_fence = |byte: &&u8| b"`~".contains(byte);
    let opening = all.rest().iter().take_while(is_fence).count();
    // A language such as `text` or `input1` starts with a letter.
    let after = &all.rest()[opening..];
    let has_language = opening > 0 && after.first().is_some_and(u8::is_ascii_lowercase);
    let is_in_name = |byte: &&u8| byte.is_ascii_alphanumeric() || b"_+-".contains(byte);
    let language = if has_language { after.iter().take_while(is_in_name).count() } else { 0 };
    all.advance(opening + language);
    let closing = all.rest().iter().rev().take_while(is_fence).count();
    let content = all.rest()[..all.rest().len() - closing].trim_ascii_end().len();
    all.part(all.span().start..all.span().start + content)
}

/// Whether `line` starts with an integer that is alone or followed by another. This excludes titles
/// such as "2018 World Finals".
fn starts_with_count(mut line: Tokens<'_>) -> bool {
    line.next().is_some_and(Token::is_integer) && line.next().is_none_or(Token::is_integer)
}

/// Whether `token` starts a report of the time taken, such as `Time: 0.2 s.`
pub fn is_timing(token: Token<'_>) -> bool {
    token.starts_with_word("time") && !token.text.get(4).is_some_and(u8::is_ascii_alphabetic)
}

pub fn is_timing_line(line: &Tokens<'_>) -> bool {
    line.start().next().is_some_and(is_timing)
}

/// Whether `token` only marks the end of pasted text: a fence, Ctrl-Z or an ellipsis.
pub fn is_closing(token: Token<'_>) -> bool {
    token.is_made_of(b"`~\x1a") || [b"...", "…".as_bytes()].contains(&token.text)
}

/// The error for an input that ends after `found` of its `announced` items.
pub fn fewer_than_announced(
    rest: &Tokens<'_>,
    announced: usize,
    noun: &str,
    found: usize,
) -> ParseError {
    let total = counted(announced, noun);
    let end = rest.span().end;
    let message =
        format!("fewer {noun}s than announced: expected {total}, but the file ends after {found}");
    ParseError::new(rest.peek().map_or(end..end, Token::span), message)
}

/// The first token after the last case, ignoring those that pass [`is_closing`].
pub fn leftover(mut rest: Tokens<'_>) -> Option<Token<'_>> {
    rest.find(|&token| !is_closing(token))
}

/// An error if `all` looks like an output file rather than an input.
pub fn output_in_disguise(
    all: Tokens<'_>,
    is_answer_word: impl Fn(Token<'_>) -> bool,
) -> Option<ParseError> {
    let first = all.peek()?;
    let is_count = |line: &Tokens<'_>| {
        let mut tokens = line.clone();
        tokens.next().is_some_and(|token| token.is_number() && token.text.len() < 7)
            && tokens.next().is_none()
    };
    let is_heading = |line: &Tokens<'_>| {
        // A link or a random seed has a `#` too.
        let start = &line.rest()[..line.rest().len().min(41)];
        start.windows(2).any(|pair| pair[0] == b'#' && pair[1].is_ascii_digit())
            && !(start[0].is_ascii_digit() || start.contains(&b'/') || start.contains(&b'.'))
    };

    let lines: Vec<_> = all.clone().lines().take(6).collect();
    let has_verdict = all.take(4).any(is_answer_word);
    let message = match lines.as_slice() {
        [only] if is_count(only) => {
            "expected an input, found a lone number: this is an output file, or an input cut short"
        }
        _ if has_verdict
            || lines
                .iter()
                .all(|line| is_count(line) || is_heading(line) || is_timing_line(line)) =>
        {
            "expected an input, but this looks like an output file; \
             to judge it, run `tilescope check INPUT OUTPUT`"
        }
        _ => return None,
    };
    Some(ParseError::new(first.span(), message))
}
