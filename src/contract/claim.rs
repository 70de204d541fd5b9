//! What a program's output claims about one case, before the case is solved.

use std::any::Any;
use std::fmt::Debug;
use std::sync::Arc;

use super::diagnosis::Witness;
use crate::grid::Point;
use crate::input::Token;
use crate::scene::Animation;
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
    /// A negative or impossibly large number, as it was written.
    Absurd(Box<str>),
    /// A solution that obeys the rules, and the answer that it alone would give.
    Proven(Count),
    /// A solution that breaks the rules.
    Wrong(Box<Violation>),
    Malformed(Box<Violation>),
    Missing,
}

impl Claim {
    pub fn malformed(message: String) -> Self {
        Self::Malformed(Box::new(Violation { message, others: Vec::new(), cells: Vec::new() }))
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Violation {
    pub message: String,
    /// What else is wrong with the same solution.
    pub others: Vec<String>,
    /// The cells at fault, each with the name of its board.
    pub cells: Vec<(&'static str, Point)>,
}

/// A departure from the contest's format that leaves the meaning clear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FormatDeviation {
    Encoding,
    Heading,
    NoHeading,
    Order,
    Spelling,
    Layout,
    OtherText,
}

/// A solution as a program drew it, legal or not.
pub trait OutputPicture: Any + Debug + Send + Sync {
    /// Draws a legal picture piece by piece, and an illegal one with a step for each broken rule.
    fn draw(&self) -> Animation;

    /// This illegal picture as a [`Witness`] of an invented solution.
    fn witness(&self) -> Witness;
}

pub struct ParsedClaim {
    pub claim: Claim,
    pub picture: Option<Arc<dyn OutputPicture>>,
    /// The offset where the answer ends.
    pub end: usize,
    /// A format deviation within the answer, and its offset.
    pub deviation: Option<(FormatDeviation, usize)>,
}

/// Reads a count that should be one word of digits.
pub fn read_count(token: Token<'_>) -> ParsedClaim {
    let digits = Token { text: token.text.strip_prefix(b"+").unwrap_or(token.text), ..token };
    let claim = match exact_number(digits) {
        Some(count) => Claim::Answer(count),
        None if !token.is_integer() => {
            Claim::malformed(format!("expected a count, found {}", quoted(token.text)))
        }
        None if token.text.len() > 40 => Claim::Absurd(quoted(token.text).into()),
        None => Claim::Absurd(printable(token.text).into()),
    };
    let deviation =
        matches!(token.text, [b'+' | b'0', _, ..]).then_some((FormatDeviation::Spelling, token.at));
    ParsedClaim { claim, picture: None, end: token.end(), deviation }
}

/// Rejects 1,000 digits or more: parsing takes quadratic time, and no answer is that long.
fn exact_number(digits: Token<'_>) -> Option<Count> {
    (digits.is_number() && digits.text.len() < 1_000)
        .then(|| Count::parse_bytes(digits.text, 10))?
}
