//! What surrounds an input that was pasted from a page: a title, fences, an ellipsis.

use super::error::ParseError;
use super::{Token, Tokens};

/// More lines than this before any data, and the file is something else.
const MOST_TITLE_LINES: usize = 8;

/// The tokens from the first line that `is_data`, or starts with a count; all if there is none.
pub fn body<'a>(all: Tokens<'a>, is_data: impl Fn(&Tokens<'_>) -> bool) -> Tokens<'a> {
    let all = without_fences(all);
    let mut lines = all.clone().lines().take(MOST_TITLE_LINES + 1);
    let first = lines.find(|line| starts_with_count(line.start()) || is_data(&line.start()));
    first.map_or(all.clone(), |line| all.part(line.span().start..all.span().end))
}

/// Fences may touch the data when the whole input stands on one line.
pub fn without_fences(mut all: Tokens<'_>) -> Tokens<'_> {
    all.skip_space();
    let is_fence = |byte: &&u8| b"`~".contains(byte);
    let opening = all.rest().iter().take_while(is_fence).count();
    let language =
        all.rest()[opening..].iter().take_while(|byte| opening > 0 && byte.is_ascii_lowercase());
    all.advance(opening + language.count());
    let closing = all.rest().iter().rev().take_while(is_fence).count();
    let content = all.rest()[..all.rest().len() - closing].trim_ascii_end().len();
    all.part(all.span().start..all.span().start + content)
}

/// A title may start with a number ("2018 World Finals"), but not with two.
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

/// Whether `token` only says that the pasted text is over.
pub fn is_closing(token: Token<'_>) -> bool {
    token.is_made_of(b"`~\x1a") || [b"...", "…".as_bytes()].contains(&token.text)
}

/// A warning about whatever remains after the last case.
pub fn leftover(mut rest: Tokens<'_>) -> Option<ParseError> {
    let token = rest.find(|&token| !is_closing(token))?;
    Some(ParseError::new(token.span(), "the text left over after the last case is ignored"))
}

/// Says so, if `all` reads like the answers to an input rather than an input.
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
