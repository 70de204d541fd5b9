//! Finding `Case #7` and its many variants in an output, and telling them from debug lines.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::ops::Range;

use crate::input::{Token, Tokens};
use crate::puzzle::{HeadingForm, Puzzle, lone_count};

#[derive(Clone, Debug)]
pub struct Heading<'a> {
    pub number: u64,
    pub span: Range<usize>,
    /// What stands before the `#`.
    words: &'a [u8],
    next: Next,
}

/// What follows a heading.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Next {
    AnswerBeside,
    AnswerBelow,
    /// Other words on its line, as in `Case #2 took 5 ms`.
    Chatter,
    Other,
}

impl Heading<'_> {
    fn is_answered(&self) -> bool {
        matches!(self.next, Next::AnswerBeside | Next::AnswerBelow)
    }

    /// Whether a judge that compares words would take this for the contest's heading.
    pub fn has_form(&self, form: HeadingForm, all: &Tokens<'_>) -> bool {
        let number = match form {
            HeadingForm::None => return false,
            HeadingForm::Plain => format!("#{}", self.number),
            HeadingForm::Colon => format!("#{}:", self.number),
        };
        let words = all.part(self.span.clone()).map(|token| token.text);
        let before = all.part(all.span().start..self.span.start).rest().last();
        words.eq([b"Case", number.as_bytes()])
            && !before.is_some_and(u8::is_ascii_graphic)
            && all.part(self.span.end..all.span().end).breaks_after(0)
    }
}

const CONTESTS: &[u8] = b"Case";

/// How often some words stand before a `#` with an answer after it.
#[derive(Clone, Copy, Default)]
struct Style {
    answered: usize,
    answered_below: usize,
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
    /// `None` if the output has no headings, or its counts do without them.
    pub fn find(all: &Tokens<'a>, puzzle: &'a dyn Puzzle, cases: usize) -> Option<Self> {
        /// Debug lines may each have words of their own, without end.
        const MOST_STYLES: usize = 1_000;
        let mut styles: HashMap<&[u8], Style> = HashMap::new();
        for heading in candidates(all.clone(), puzzle) {
            if heading.words == CONTESTS || heading.is_answered() && styles.len() < MOST_STYLES {
                let style = styles.entry(heading.words).or_default();
                style.answered += usize::from(heading.is_answered());
                style.answered_below += usize::from(heading.next == Next::AnswerBelow);
            }
        }
        // Of two styles that are used as often, the wordier is the debug line.
        let (usual, style) = styles.into_iter().max_by_key(|&(words, style)| {
            (words == CONTESTS && style.answered > 0, style.answered, Reverse((words.len(), words)))
        })?;
        let bare_counts = || {
            all.clone().lines().filter_map(lone_count).filter(|&it| puzzle.opens_answer(it)).count()
        };
        let is_doubtful = usual != CONTESTS && (!usual.is_empty() || style.answered < cases)
            || style.answered == 0;
        if is_doubtful && bare_counts().saturating_sub(style.answered_below) == cases {
            return None;
        }

        let presence = |headings: &mut dyn Iterator<Item = Heading<'a>>| {
            let mut present = vec![false; cases];
            headings.filter_map(|it| index_of(it.number, cases)).for_each(|it| present[it] = true);
            present
        };
        let present_as_usual = presence(
            &mut candidates(all.clone(), puzzle)
                .filter(|it| it.words == usual && it.next != Next::Chatter),
        );
        let mut headings =
            Self { all: all.clone(), puzzle, usual, present: vec![], present_as_usual };
        let present = presence(&mut headings.iter());
        headings.present = present;
        Some(headings)
    }

    /// A line with other words, before or after the number, counts only where it supplies a case
    /// that would be missing.
    pub fn iter(&self) -> impl Iterator<Item = Heading<'a>> {
        candidates(self.all.clone(), self.puzzle).filter(|heading| {
            let index = index_of(heading.number, self.present_as_usual.len());
            let is_needed = index.is_some_and(|it| !self.present_as_usual[it]);
            match heading.words == self.usual {
                true => heading.next != Next::Chatter || is_needed,
                false => heading.is_answered() && is_needed,
            }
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
    let (mut earliest, mut previous) = (start, None);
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

        let words = words_before(&all.part(earliest..hash), previous);
        (earliest, previous) = (after.span().start, Some(words.text));
        // The next heading may touch this answer.
        let first = after.start().next().map(|token| {
            let digits = token.text.iter().take_while(|byte| byte.is_ascii_digit()).count();
            if digits > 0 && token.text.contains(&b'#') {
                Token { text: &token.text[..digits], ..token }
            } else {
                token
            }
        });
        let next = match (first.is_some_and(|it| puzzle.opens_answer(it)), after.at_line_end()) {
            (true, false) => Next::AnswerBeside,
            (true, true) => Next::AnswerBelow,
            (false, false) => Next::Chatter,
            (false, true) => Next::Other,
        };
        Some(Heading { number, span: words.at..earliest, words: words.text, next })
    })
}

/// The words that end `before`, which reaches back to the heading with the `previous` words.
fn words_before<'a>(before: &Tokens<'a>, previous: Option<&[u8]>) -> Token<'a> {
    let text = before.rest();
    let is_wordy =
        |byte: &&u8| byte.is_ascii_alphabetic() || b" \t_".contains(byte) || !byte.is_ascii();
    let mut start = text.len() - text.iter().rev().take_while(is_wordy).count();
    let starts_line =
        text[..start].last().map_or(previous.is_none(), |byte| b"\r\n".contains(byte));
    // In the middle of a line, earlier words are the previous answer.
    let Range { start: base, end } = before.span();
    let ending_in = |words: &[u8]| {
        let at = if words.is_empty() { text.len() } else { memchr::memmem::rfind(text, words)? };
        before.part(base + at + words.len()..end).peek().is_none().then_some(at)
    };
    let is_one_line = !text.iter().any(|byte| b"\r\n".contains(byte));
    if let Some(at) = ending_in(CONTESTS).or_else(|| ending_in(previous.filter(|_| is_one_line)?))
        && (!starts_line || at < start)
    {
        start = at;
    }
    let words = before.part(base + start..end);
    let (first, last) = (words.peek(), words.clone().last());
    match first.zip(last) {
        Some((first, last)) => {
            Token { text: before.part(first.at..last.end()).rest(), at: first.at }
        }
        None => Token { text: &[], at: end },
    }
}
