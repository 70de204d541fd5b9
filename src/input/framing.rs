//! What surrounds an input that was pasted from a page: a title, fences, an ellipsis.

use super::{Fault, Token, Tokens};

/// More lines than this before any data, and the file is something else.
const MOST_TITLE_LINES: usize = 8;

/// The tokens from the first line of data on; all of them if no line looks like data.
pub fn body(all: Tokens<'_>) -> Tokens<'_> {
    let all = without_fences(all);
    let data = all.clone().lines().take(MOST_TITLE_LINES + 1).find(is_data);
    data.map_or(all.clone(), |line| all.part(line.span().start..all.span().end))
}

/// Fences may touch the data when the whole input stands on one line.
pub fn without_fences(mut all: Tokens<'_>) -> Tokens<'_> {
    all.skip_space();
    let is_fence = |byte: &&u8| b"`~".contains(byte);
    all.advance(all.rest().iter().take_while(is_fence).count());
    let closing = all.rest().iter().rev().take_while(is_fence).count();
    let content = all.rest()[..all.rest().len() - closing].trim_ascii_end().len();
    all.part(all.span().start..all.span().start + content)
}

/// A title may hold numbers ("2018 World Finals"), but it does not start with two.
fn is_data(line: &Tokens<'_>) -> bool {
    let is_drawing = |token: Token<'_>| token.text.len() > 1 && token.is_made_of(b".@#");
    let is_numeric = |token: Token<'_>| {
        let digits = token.text.strip_prefix(b"-").unwrap_or(token.text);
        digits.first().is_some_and(u8::is_ascii_digit)
            && digits.iter().all(|byte| byte.is_ascii_digit() || *byte == b',')
    };
    let mut tokens = line.clone();
    match (tokens.next(), tokens.next()) {
        (Some(first), _) if game_id(first).is_some() => true,
        (Some(first), None) => is_numeric(first),
        (Some(first), Some(second)) => {
            is_numeric(first) && (is_numeric(second) || second.text == b",")
                || (is_numeric(first) || is_drawing(first)) && is_drawing(second)
        }
        (None, _) => false,
    }
}

/// Splits a game ID of Simon Tatham's puzzles, such as `6db:0153`, into `6` and `0153`.
pub fn game_id(token: Token<'_>) -> Option<(Token<'_>, Token<'_>)> {
    let digits = token.text.iter().take_while(|byte| byte.is_ascii_digit()).count();
    let options = token.text[digits..].iter().take_while(|byte| byte.is_ascii_lowercase()).count();
    let description = token.text[digits + options..].strip_prefix(b":")?;
    // Anything shorter is more likely the time of day.
    (digits > 0 && description.len() > 5).then_some((
        Token { text: &token.text[..digits], at: token.at },
        Token { text: description, at: token.end() - description.len() },
    ))
}

/// Whether `token` only says that the pasted text is over.
pub fn is_closing(token: Token<'_>) -> bool {
    token.is_made_of(b"`~\x1a") || [b"...", "…".as_bytes()].contains(&token.text)
}

/// A warning about whatever remains after the last case.
pub fn leftover(mut rest: Tokens<'_>) -> Option<Fault> {
    let token = rest.find(|&token| !is_closing(token))?;
    Some(Fault::new(token.span(), "the text left over after the last case is ignored"))
}

/// Says so, if `all` reads like the answers to an input rather than an input.
pub fn output_in_disguise(all: Tokens<'_>) -> Option<Fault> {
    let first = all.peek()?;
    let is_count = |line: &Tokens<'_>| {
        let mut tokens = line.clone();
        tokens.next().is_some_and(|it| it.is_number() && it.text.len() < 7)
            && tokens.next().is_none()
    };
    let is_heading = |line: &Tokens<'_>| {
        line.rest().windows(2).take(40).any(|pair| pair[0] == b'#' && pair[1].is_ascii_digit())
    };
    let is_timing = |line: &Tokens<'_>| line.peek().is_some_and(|it| it.starts_with_word("time"));
    let lines: Vec<_> = all.clone().lines().take(6).collect();
    let has_verdict = all.take(4).any(|token| token.text.ends_with(b"POSSIBLE"));
    let message = match lines.as_slice() {
        [only] if is_count(only) => {
            "expected an input, found a lone number: this is an output file, or an input cut short"
        }
        _ if has_verdict
            || lines.iter().all(|it| is_count(it) || is_heading(it) || is_timing(it)) =>
        {
            "expected an input, but this looks like an output file; \
             to judge it, run `tilescope check INPUT OUTPUT`"
        }
        _ => return None,
    };
    Some(Fault::new(first.span(), message))
}
