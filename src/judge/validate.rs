//! Checking an input against the contest's exact format, limits and guarantees.
//!
//! The file must match, byte for byte, the text that its cases are written as. Only an empty line
//! after a case is optional.

use crate::contract::InputFile;
use crate::input::{Diagnostic, ParseError, Token};
use crate::text::quoted;

/// With `has_fixed_end`, the file must also end as the contest's do: with or without an empty line.
pub fn validate_input(file: &InputFile, has_fixed_end: bool) -> Result<(), Diagnostic> {
    let checked = check(file).and_then(|()| if has_fixed_end { check_end(file) } else { Ok(()) });
    checked.map_err(|error| file.source.diagnose(error))
}

fn check_end(file: &InputFile) -> Result<(), ParseError> {
    let text = file.source.text();
    let message = match (text.ends_with(b"\n\n"), file.extract(0).ends_with("\n\n")) {
        (true, false) => "expected the file to end, found an empty line",
        (false, true) => "expected an empty line after the last case",
        _ => return Ok(()),
    };
    Err(ParseError::new(text.len() - 1..text.len(), message))
}

fn check(file: &InputFile) -> Result<(), ParseError> {
    let text = &file.source.text()[..];
    let limit = file.puzzle.spec().max_contest_cases;
    if file.source.was_utf16() {
        return Err(ParseError::new(0..0, "expected ASCII, but the file is UTF-16"));
    }
    let mut at = 0;
    if limit > 1 {
        if file.source.tokens().next().and_then(Token::number) != Some(file.len() as u64) {
            let message =
                format!("expected the number of cases, {}, on the first line", file.len());
            return Err(ParseError::new(0..1, message));
        }
        at = expect_lines(text, at, &format!("{}\n", file.len()))?;
        if !(1..=limit).contains(&file.len()) {
            return Err(ParseError::new(
                0..at - 1,
                format!("the contest has 1 to {limit} cases, and this has {}", file.len()),
            ));
        }
    }
    for index in 0..file.len() {
        let start = at;
        let case = file.case(index);
        at = expect_lines(text, at, &case.input_text())?;
        if let Some((line, message)) = case.constraint_violation() {
            let line_start = start
                + text[start..]
                    .split_inclusive(|&byte| byte == b'\n')
                    .take(line)
                    .map(<[u8]>::len)
                    .sum::<usize>();
            let error = ParseError::new(line_start..line_start + 1, message);
            return Err(if limit > 1 {
                error.within(format_args!("case {}", index + 1))
            } else {
                error
            });
        }
        at += usize::from(limit > 1 && text.get(at) == Some(&b'\n'));
    }
    match text.get(at) {
        None => Ok(()),
        Some(_) => Err(ParseError::new(
            at..at + 1,
            format!("expected the file to end, found {}", name_of(&text[at..], true)),
        )),
    }
}

/// Returns where `lines` end, if `text` has them from `start`.
fn expect_lines(text: &[u8], start: usize, lines: &str) -> Result<usize, ParseError> {
    let given = &text[start..];
    let wanted = lines.as_bytes();
    if given.starts_with(wanted) {
        return Ok(start + wanted.len());
    }
    let same = given.iter().zip(wanted).take_while(|(given, wanted)| given == wanted).count();
    let starts_line = wanted[..same].last().is_none_or(|&last| last == b'\n');
    let message = format!(
        "expected {}, found {}",
        name_of(&wanted[same..], false),
        name_of(&given[same..], starts_line)
    );
    Err(ParseError::new(start + same..text.len().min(start + same + 1), message))
}

/// Describes the first character of `text`: by name if it is invisible, or else quoted.
fn name_of(text: &[u8], starts_line: bool) -> String {
    let name = match text {
        [] => "the end of the file",
        [b'\n', ..] if starts_line => "an empty line",
        [b'\n', ..] => "a line end",
        [b'\r', ..] => "a carriage return (CR)",
        [b'\t', ..] => "a tab",
        [b' ', ..] => "a space",
        [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
        [0xc2, 0xa0, ..] => "a no-break space",
        _ => return quoted(Token { text, at: 0 }.character(0).text),
    };
    name.to_owned()
}
