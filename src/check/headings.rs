//! Finding `Case #7` and its many variants in an output, and telling them from debug lines.

use std::collections::HashMap;
use std::ops::Range;

use crate::input::{Token, Tokens};
use crate::puzzle::Puzzle;
use crate::puzzle::reply::Heading as Form;

#[derive(Clone, Debug)]
pub struct Heading<'a> {
    pub number: u64,
    pub span: Range<usize>,
    /// What stands before the `#`.
    words: &'a [u8],
    /// Something that could be an answer comes next.
    answered: bool,
}

impl Heading<'_> {
    /// Whether a judge that compares words would take this for the contest's heading.
    pub fn has_form(&self, form: Form, all: &Tokens<'_>) -> bool {
        let number = match form {
            Form::None => return false,
            Form::Plain => format!("#{}", self.number),
            Form::Colon => format!("#{}:", self.number),
        };
        let words = all.part(self.span.clone()).map(|token| token.text);
        words.eq([b"Case", number.as_bytes()])
            && all.part(self.span.end..all.span().end).breaks_after(0)
    }
}

/// The headings of an output.
pub struct Headings<'a> {
    all: Tokens<'a>,
    puzzle: &'a dyn Puzzle,
    /// The words that this program puts before the `#`.
    usual: &'a [u8],
    /// For each case, whether it has a heading.
    pub present: Vec<bool>,
    /// For each case, whether it has one with the usual words.
    present_as_usual: Vec<bool>,
}

impl<'a> Headings<'a> {
    /// `None` if the output has no headings.
    pub fn find(all: &Tokens<'a>, puzzle: &'a dyn Puzzle, cases: usize) -> Option<Self> {
        /// Debug lines may each have words of their own, without end.
        const MOST_STYLES: usize = 1_000;
        let mut uses: HashMap<&[u8], usize> = HashMap::new();
        for heading in candidates(all.clone(), puzzle) {
            let is_contests = heading.words == b"Case";
            if is_contests || heading.answered && uses.len() < MOST_STYLES {
                *uses.entry(heading.words).or_default() += usize::from(heading.answered);
            }
        }
        let rank =
            |&(words, count): &(&'a [u8], usize)| (words == b"Case" && count > 0, count, words);
        let (usual, _) = uses.into_iter().max_by_key(rank)?;

        let presence = |headings: &mut dyn Iterator<Item = Heading<'a>>| {
            let mut present = vec![false; cases];
            headings.filter_map(|it| index_of(it.number, cases)).for_each(|it| present[it] = true);
            present
        };
        let present_as_usual =
            presence(&mut candidates(all.clone(), puzzle).filter(|it| it.words == usual));
        let mut headings =
            Self { all: all.clone(), puzzle, usual, present: vec![], present_as_usual };
        let present = presence(&mut headings.iter());
        headings.present = present;
        Some(headings)
    }

    /// A line with other words counts only where it supplies a case that would be missing.
    pub fn iter(&self) -> impl Iterator<Item = Heading<'a>> {
        candidates(self.all.clone(), self.puzzle).filter(|heading| {
            let index = index_of(heading.number, self.present_as_usual.len());
            heading.words == self.usual
                || heading.answered && index.is_some_and(|it| !self.present_as_usual[it])
        })
    }
}

/// The index of the case with this `number`, if the input has one.
pub fn index_of(number: u64, cases: usize) -> Option<usize> {
    (1..=cases as u64).contains(&number).then(|| number as usize - 1)
}

/// Every `#` with a number after it.
fn candidates<'a>(all: Tokens<'a>, puzzle: &'a dyn Puzzle) -> impl Iterator<Item = Heading<'a>> {
    let Range { start, end } = all.span();
    let mut earliest = start;
    memchr::memchr_iter(b'#', all.rest()).filter_map(move |offset| {
        let hash = start + offset;
        let mut after = all.part(hash + 1..end);
        after.advance(after.rest().iter().take_while(|&&byte| byte == b' ').count());
        let digits = after.rest().iter().take_while(|byte| byte.is_ascii_digit()).count();
        let number = Token { text: &after.rest()[..digits], at: after.span().start }.number()?;
        after.advance(digits);
        let mut ahead = after.clone();
        ahead.skip_space();
        if ahead.rest().starts_with(b":") {
            after = ahead;
            after.advance(1);
        } else if !after.breaks_after(0) {
            return None;
        }

        let words = words_before(&all.part(earliest..hash), earliest == start);
        earliest = after.span().start;
        Some(Heading {
            number,
            span: words.at..earliest,
            words: words.text,
            answered: after.peek().is_some_and(|token| puzzle.opens_answer(token)),
        })
    })
}

/// The words that end `before`, which reaches back to the previous heading unless it `is_first`.
fn words_before<'a>(before: &Tokens<'a>, is_first: bool) -> Token<'a> {
    let text = before.rest();
    let is_wordy =
        |byte: &&u8| byte.is_ascii_alphabetic() || b" \t_".contains(byte) || !byte.is_ascii();
    let mut start = text.len() - text.iter().rev().take_while(is_wordy).count();
    let starts_line = text[..start].last().map_or(is_first, |byte| b"\r\n".contains(byte));
    // In the middle of a line, earlier words are the previous answer.
    if let Some(at) = memchr::memmem::rfind(text, b"Case")
        && let Range { start: base, end } = before.span()
        && (!starts_line || at < start)
        && before.part(base + at + 4..end).peek().is_none()
    {
        start = at;
    }
    let words = before.part(before.span().start + start..before.span().end);
    let (first, last) = (words.peek(), words.clone().last());
    match first.zip(last) {
        Some((first, last)) => {
            Token { text: before.part(first.at..last.end()).rest(), at: first.at }
        }
        None => Token { text: &[], at: before.span().end },
    }
}
