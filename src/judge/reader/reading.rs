//! Choosing the headings and answers that count. It never asks what the right answer is.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::lexer::{Candidates, Heading, Wording};
use crate::input::Token;

/// Debug lines may each have words of their own, without end.
const MOST_STYLES: usize = 1_000;

/// A stretch of the output that speaks of one case.
#[derive(Clone, Debug)]
pub struct Section<'a> {
    /// The case's number, which the input may not have.
    pub number: u64,
    pub span: Range<usize>,
    pub heading: Option<&'a Heading<'a>>,
    pub answer: Option<Token<'a>>,
    /// The first further answer on a line of its own.
    pub second: Option<Token<'a>>,
}

/// The headings that have the same words.
#[derive(Default)]
struct Style {
    /// The numbers of the input's cases that it answers.
    cases: HashSet<u64>,
    answered_below: usize,
}

/// The sections of the output that ends at `end`, in its order.
pub fn sections<'a>(
    found: &'a Candidates<'a>,
    cases: usize,
    end: usize,
) -> Box<dyn Iterator<Item = Section<'a>> + 'a> {
    let is_case = |heading: &Heading<'_>| (1..=cases as u64).contains(&heading.number);
    let mut styles: HashMap<&[u8], Style> = HashMap::new();
    for heading in found.headings.iter().filter(|heading| heading.is_answered() && is_case(heading))
    {
        if styles.len() < MOST_STYLES || styles.contains_key(heading.words) {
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

    // Answers in order, with no headings, are one more reading.
    let bare_wins = match usual {
        None => !found.loose.is_empty() && !found.headings.iter().any(is_plainly_a_heading),
        Some(usual) if is_plainly_a_heading(usual) => false,
        Some(usual) => {
            let unclaimed = found
                .lone
                .len()
                .saturating_sub(styles.get(usual.words).map_or(0, |style| style.answered_below));
            unclaimed >= answered(usual) + usize::from(usual.wording == Wording::HashAlone)
        }
    };
    if bare_wins {
        return Box::new(in_order(found, cases, end));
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
    let chosen = Vec::from_iter(found.headings.iter().filter(|heading| match is_case(heading) {
        true => {
            best[heading.number as usize - 1] == Some(rank(heading))
                && (heading.is_answered() || is_usual(heading))
        }
        false => {
            is_usual(heading)
                && heading.is_answered()
                && !heading.has_text
                && Some(heading.wording) >= top_wording
        }
    }));
    Box::new(under_headings(found, chosen, end))
}

fn is_plainly_a_heading(heading: &Heading<'_>) -> bool {
    heading.wording >= Wording::NoHash && !heading.is_remark()
}

/// Lines of several numbers count only where the answers are complete with them and not without.
fn in_order<'a>(
    found: &'a Candidates<'a>,
    cases: usize,
    end: usize,
) -> impl Iterator<Item = Section<'a>> {
    let answers = if found.lone.is_empty() || found.loose.len() == cases {
        &found.loose
    } else {
        &found.lone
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
    chosen: Vec<&'a Heading<'a>>,
    end: usize,
) -> impl Iterator<Item = Section<'a>> {
    let mut lone = &found.lone[..];
    (0..chosen.len()).map(move |index| {
        let heading = chosen[index];
        let span = heading.span.start..chosen.get(index + 1).map_or(end, |next| next.span.start);
        lone = &lone[lone.iter().take_while(|answer| answer.at < span.start).count()..];
        let below = lone.iter().copied().take_while(|answer| answer.at < span.end);
        let mut answers = heading.beside.into_iter().chain(below);
        let (answer, second) = (answers.next(), answers.next());
        Section { number: heading.number, span, heading: Some(heading), answer, second }
    })
}
