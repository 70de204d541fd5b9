//! What a program claims about one case, before anyone knows the truth.

use crate::grid::Point;
use crate::input::{Token, Tokens, framing};
use crate::search::Count;
use crate::text::{printable, quoted};

/// How a contest's output introduces a case.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HeadingForm {
    None,
    /// `Case #1`
    Plain,
    /// `Case #1:`
    Colon,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Claim {
    /// An answer that only solving the case can confirm.
    Answer(Count),
    /// A number that no case comes to, as it was written.
    Absurd(Box<str>),
    /// A solution that obeys the rules.
    Proven,
    /// A solution that breaks them.
    Wrong(Box<Mistake>),
    Malformed(Box<Mistake>),
    Missing,
}

impl Claim {
    pub fn malformed(kind: &'static str, message: String) -> Self {
        Self::Malformed(Box::new(Mistake { kind, message, cells: Vec::new() }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// A name for this kind of mistake.
    pub kind: &'static str,
    pub message: String,
    /// The cells at fault, each with the name of its board.
    pub cells: Vec<(&'static str, Point)>,
}

/// A departure from the contest's format that leaves the meaning clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FormatDeviation {
    Heading,
    NoHeading,
    Order,
    Spelling,
    OtherText,
}

pub struct ParsedClaim {
    pub claim: Claim,
    /// The offset where the answer ends.
    pub end: usize,
    /// A deviation taken within the answer, and its offset.
    pub deviation: Option<(FormatDeviation, usize)>,
}

impl ParsedClaim {
    /// `section` holds nothing like the `expected` answer.
    pub fn garbled(section: &Tokens<'_>, expected: &str) -> Self {
        let found = section.clone().line().map(|line| quoted(line.rest().trim_ascii_end()));
        let message =
            format!("expected {expected}, found {}", found.as_deref().unwrap_or("nothing"));
        Self {
            claim: Claim::malformed("garbled", message),
            end: section.span().end,
            deviation: None,
        }
    }
}

/// The counts on a line that holds nothing else, save perhaps the time taken.
pub fn counts_on(line: Tokens<'_>) -> impl Iterator<Item = Token<'_>> {
    let counts =
        line.take_while(|&token| !framing::is_timing(token) && !framing::is_closing(token));
    let only_counts = counts.clone().all(Token::is_integer);
    counts.filter(move |_| only_counts)
}

/// The count on a line that has one alone. Several are more likely a debug line.
pub fn lone_count(line: Tokens<'_>) -> Option<Token<'_>> {
    let mut counts = counts_on(line);
    counts.next().filter(|_| counts.next().is_none())
}

/// Reads a count: on the heading's line, or else on a line of its own.
pub fn read_count(section: Tokens<'_>) -> ParsedClaim {
    let beside_heading =
        section.peek().filter(|&token| token.is_integer() && !section.at_line_end());
    let Some(token) = beside_heading.or_else(|| section.clone().lines().find_map(lone_count))
    else {
        return ParsedClaim::garbled(&section, "a count");
    };
    let digits = Token { text: token.text.strip_prefix(b"+").unwrap_or(token.text), ..token };
    let claim = match exact_number(digits) {
        Some(count) => Claim::Answer(count),
        _ if token.text.len() > 40 => Claim::Absurd(quoted(token.text).into()),
        _ => Claim::Absurd(printable(token.text).into()),
    };
    let deviation = match section.peek() {
        Some(first) if first != token => Some((FormatDeviation::OtherText, first.at)),
        _ => matches!(token.text, [b'+' | b'0', _, ..])
            .then_some((FormatDeviation::Spelling, token.at)),
    };
    ParsedClaim { claim, end: token.end(), deviation }
}

/// Parsing takes quadratic time, and no case comes near a thousand digits.
fn exact_number(digits: Token<'_>) -> Option<Count> {
    (digits.is_number() && digits.text.len() < 1_000)
        .then(|| Count::parse_bytes(digits.text, 10))?
}
