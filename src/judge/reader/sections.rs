//! Choosing the headings and answers that count. It never asks what the right answer is.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::lexer::{Candidates, Heading, Wording};
use crate::input::Token;

/// The most heading styles that are tracked, since every debug line could add one.
const MAX_STYLES: usize = 1_000;

/// The part of the output that belongs to one case.
#[derive(Clone, Debug)]
pub struct Section<'a> {
    /// The case's number, which the input may not have.
    pub number: u64,
    pub span: Range<usize>,
    pub heading: Option<&'a Heading<'a>>,
    pub answer: Option<Token<'a>>,
    /// A second answer in the section, on a line of its own.
    pub second: Option<Token<'a>>,
}

/// The headings that have the same words.
#[derive(Default)]
struct Style {
    /// The numbers of the input's cases that are answered under such headings.
    cases: FxHashSet<u64>,
    answered_below: usize,
}

/// An output, cut into sections.
pub struct Sections<'a> {
    found: &'a Candidates<'a>,
    cases: usize,
    end: usize,
    /// `None` if the answers are taken in order.
    headings: Option<Vec<&'a Heading<'a>>>,
}

impl<'a> Sections<'a> {
    /// `cases` is the number of cases in the input, and `end` the offset where the output ends.
    pub fn new(found: &'a Candidates<'a>, cases: usize, end: usize) -> Self {
        Self { found, cases, end, headings: choose_headings(found, cases) }
    }

    /// The sections in output order. They are made lazily, since there may be millions.
    pub fn iter(&'a self) -> Box<dyn Iterator<Item = Section<'a>> + 'a> {
        match &self.headings {
            Some(headings) => Box::new(under_headings(self.found, headings, self.end)),
            None => Box::new(in_order(self.found, self.cases, self.end)),
        }
    }
}

fn choose_headings<'a>(found: &'a Candidates<'a>, cases: usize) -> Option<Vec<&'a Heading<'a>>> {
    let is_case = |heading: &Heading<'_>| (1..=cases as u64).contains(&heading.number);
    let mut styles: FxHashMap<&[u8], Style> = FxHashMap::default();
    for heading in found.headings.iter().filter(|heading| heading.is_answered() && is_case(heading))
    {
        if styles.len() < MAX_STYLES || styles.contains_key(heading.words) {
            let style = styles.entry(heading.words).or_default();
            style.cases.insert(heading.number);
            style.answered_below += usize::from(heading.is_answered_below);
        }
    }
    let answered =
        |heading: &Heading<'_>| styles.get(heading.words).map_or(0, |style| style.cases.len());
    let rank = |heading: &Heading<'_>| {
        (!heading.is_remark(), heading.wording, answered(heading), !heading.has_text)
    };
    let in_input = || found.headings.iter().filter(|heading| is_case(heading));
    let usual =
        in_input().filter(|heading| heading.is_answered()).max_by_key(|heading| rank(heading));

    // The alternative is to ignore the headings and take the answers in order.
    let headingless_wins = match usual {
        None => !found.headingless.is_empty() && !found.headings.iter().any(is_plainly_a_heading),
        Some(usual) if is_plainly_a_heading(usual) => false,
        Some(usual) => {
            let unclaimed = found
                .own_line
                .len()
                .saturating_sub(styles.get(usual.words).map_or(0, |style| style.answered_below));
            unclaimed >= answered(usual) + usize::from(usual.wording == Wording::HashAlone)
        }
    };
    if headingless_wins {
        return None;
    }

    let is_usual = |heading: &Heading<'_>| {
        heading.wording >= Wording::NoHash
            || usual.is_some_and(|usual| usual.words == heading.words)
    };
    let eligible = || in_input().filter(|heading| heading.is_answered() || is_usual(heading));
    let mut best = vec![None; cases];
    for heading in eligible() {
        let best = &mut best[heading.number as usize - 1];
        *best = Some(rank(heading)).max(*best);
    }
    let top_wording = usual.map(|usual| usual.wording);
    let chosen: Vec<_> = found
        .headings
        .iter()
        .filter(|heading| {
            if is_case(heading) {
                best[heading.number as usize - 1] == Some(rank(heading))
                    && (heading.is_answered() || is_usual(heading))
            } else {
                is_usual(heading)
                    && heading.is_answered()
                    && !heading.has_text
                    && Some(heading.wording) >= top_wording
            }
        })
        .collect();
    Some(chosen)
}

fn is_plainly_a_heading(heading: &Heading<'_>) -> bool {
    heading.wording >= Wording::NoHash && !heading.is_remark()
}

/// A section for each answer, ignoring headings. Lines of several numbers are used only if that
/// gives exactly one answer for each case, or if no answer has a line of its own.
fn in_order<'a>(
    found: &'a Candidates<'a>,
    cases: usize,
    end: usize,
) -> impl Iterator<Item = Section<'a>> {
    let answers = if found.own_line.is_empty() || found.headingless.len() == cases {
        &found.headingless
    } else {
        &found.own_line
    };
    answers.iter().enumerate().map(move |(index, &answer)| {
        let span = answer.at..answers.get(index + 1).map_or(end, |next| next.at);
        Section {
            number: index as u64 + 1,
            span,
            heading: None,
            answer: Some(answer),
            second: None,
        }
    })
}

fn under_headings<'a>(
    found: &'a Candidates<'a>,
    chosen: &'a [&'a Heading<'a>],
    end: usize,
) -> impl Iterator<Item = Section<'a>> {
    let mut own_line = &found.own_line[..];
    (0..chosen.len()).map(move |index| {
        let heading = chosen[index];
        let span = heading.span.start..chosen.get(index + 1).map_or(end, |next| next.span.start);
        own_line = &own_line[own_line.iter().take_while(|answer| answer.at < span.start).count()..];
        let below = own_line.iter().copied().take_while(|answer| answer.at < span.end);
        let mut answers = heading.beside.into_iter().chain(below);
        let answer = answers.next();
        let second = answers.next();
        Section { number: heading.number, span, heading: Some(heading), answer, second }
    })
}
