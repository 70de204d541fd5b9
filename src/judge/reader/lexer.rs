//! Finding everything in an output that could be a heading or an answer, in one pass.

use std::ops::Range;

use crate::contract::{InputFile, Puzzle};
use crate::input::{Token, Tokens, framing};

/// The most extra cases that are reported.
pub const MAX_EXTRAS: usize = 100;

/// Roughly the most unanswered headings kept for each wording, beyond one for each case.
const MAX_ECHOES: usize = 100_000;

/// How a heading is worded, from least to most like the contest's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Wording {
    /// `Test #1` or `Test 1:`
    OtherWords,
    /// `#1`
    HashAlone,
    /// `Case 1`
    NoHash,
    /// `case #1`
    AnyLetterCase,
    Contest,
}

#[derive(Clone, Debug)]
pub struct Heading<'a> {
    pub span: Range<usize>,
    /// What stands before the number.
    pub words: &'a [u8],
    pub wording: Wording,
    pub number: u64,
    /// The answer that follows on the same line.
    pub beside: Option<Token<'a>>,
    /// Whether other text follows on that line, as in `Case #2 took 5 ms`.
    pub has_text: bool,
    /// Whether an answer on a line of its own comes before any other heading.
    pub is_answered_below: bool,
}

impl<'a> Heading<'a> {
    fn new(span: Range<usize>, words: &'a [u8], wording: Wording, number: u64) -> Self {
        Self {
            span,
            words,
            wording,
            number,
            beside: None,
            has_text: false,
            is_answered_below: false,
        }
    }

    pub fn is_answered(&self) -> bool {
        self.beside.is_some() || self.is_answered_below
    }

    /// Whether the heading is followed by text that is not an answer, as in a debug line.
    pub fn is_remark(&self) -> bool {
        self.has_text && self.beside.is_none()
    }
}

#[derive(Default)]
pub struct Candidates<'a> {
    /// The possible headings. Unanswered ones are dropped past `MAX_ECHOES`.
    pub headings: Vec<Heading<'a>>,
    /// Answers on lines of their own. Past `max_headingless`, only two are kept per heading.
    pub own_line: Vec<Token<'a>>,
    /// The first answers for an output with no headings: `own_line`, plus lines of several numbers
    /// and malformed numbers.
    pub headingless: Vec<Token<'a>>,
    own_line_since_heading: usize,
    max_headingless: usize,
    /// The number of unanswered headings for each wording.
    unanswered: [usize; Wording::Contest as usize + 1],
}

impl<'a> Candidates<'a> {
    pub fn find(all: Tokens<'a>, file: &InputFile) -> Self {
        let found = Self::find_with(all.clone(), file, take_heading);
        let has_answered_heading = |found: &Self| found.headings.iter().any(Heading::is_answered);
        // Debug lines often look like `row 1: 5`, so that form counts only if nothing else answers.
        let may_be_answered = |colon: usize| {
            let mut after = all.part(all.span().start + colon + 1..all.span().end);
            !found.own_line.is_empty() || file.puzzle.take_answer(&mut after).is_some()
        };
        if has_answered_heading(&found)
            || found.own_line.len() >= file.len()
            || !memchr::memchr_iter(b':', all.rest()).any(may_be_answered)
        {
            return found;
        }
        Some(Self::find_with(all, file, take_plain_heading))
            .filter(has_answered_heading)
            .unwrap_or(found)
    }

    fn find_with(
        all: Tokens<'a>,
        file: &InputFile,
        take_heading: impl Fn(&mut Tokens<'a>) -> Option<Heading<'a>>,
    ) -> Self {
        let mut found = Self { max_headingless: file.len() + MAX_EXTRAS, ..Self::default() };
        for mut line in all.lines() {
            found.take_leading_answers(&mut line, &*file.puzzle);
            while let Some(mut heading) = take_heading(&mut line) {
                heading.beside = take_answer(&mut line, &*file.puzzle);
                heading.has_text = !is_over(&line) && !starts_heading(&line);
                found.add_heading(heading);
            }
        }
        found
    }

    fn add_heading(&mut self, heading: Heading<'a>) {
        if let Some(last) = self.headings.last().filter(|last| !last.is_answered()) {
            let count = &mut self.unanswered[last.wording as usize];
            *count += 1;
            if *count > self.max_headingless + MAX_ECHOES {
                self.headings.pop();
            }
        }
        self.headings.push(heading);
        self.own_line_since_heading = 0;
    }

    fn take_leading_answers(&mut self, line: &mut Tokens<'a>, puzzle: &dyn Puzzle) {
        let mut rest = line.clone();
        let has_room = self.headingless.len() < self.max_headingless;
        match take_answer(&mut rest, puzzle) {
            Some(answer) if is_over(&rest) || starts_heading(&rest) => {
                if self.own_line.len() < self.max_headingless || self.own_line_since_heading < 2 {
                    self.own_line.push(answer);
                }
                self.headingless.extend(has_room.then_some(answer));
                self.own_line_since_heading += 1;
                if let Some(heading) = self.headings.last_mut() {
                    heading.is_answered_below |= heading.beside.is_none();
                }
                *line = rest;
            }
            _ if has_room && line.rest()[0].is_ascii_digit() && puzzle.spec().output.is_count => {
                let words = line.clone().take_while(|&word| !is_the_end(word));
                let is_numbers =
                    line.clone().find(|word| !word.is_integer()).is_none_or(is_the_end);
                if is_numbers || words.clone().nth(1).is_none() {
                    self.headingless.extend(words.take(self.max_headingless));
                }
            }
            _ => {}
        }
    }
}

fn is_the_end(word: Token<'_>) -> bool {
    framing::is_timing(word) || framing::is_closing(word)
}

/// Whether `line` is finished, apart from any timing report or closing mark such as `...`.
fn is_over(line: &Tokens<'_>) -> bool {
    line.rest().is_empty() || line.start().next().is_none_or(is_the_end)
}

/// Whether `line` continues directly with a `Case` or `#` heading, with no other words first.
fn starts_heading(line: &Tokens<'_>) -> bool {
    let start = line.start();
    start.rest().first().is_some_and(|first| b"#Cc".contains(first))
        && take_heading(&mut start.clone())
            .is_some_and(|heading| heading.wording > Wording::OtherWords)
}

/// Takes the answer that starts `line`, with any more of it that is on this line.
fn take_answer<'a>(line: &mut Tokens<'a>, puzzle: &dyn Puzzle) -> Option<Token<'a>> {
    let mut rest = line.clone();
    let answer = puzzle.take_answer(&mut rest)?;
    // The next heading may follow with no space, if the program forgot a newline.
    (rest.breaks_after(0) || starts_heading(&rest)).then(|| {
        *line = rest;
        answer
    })
}

/// Takes `line` up to the end of its first heading: `#` or `Case`, a number, and a
/// colon or a space.
fn take_heading<'a>(line: &mut Tokens<'a>) -> Option<Heading<'a>> {
    line.skip_space();
    let text = line.rest();
    let start = line.span().start;
    let is_case =
        |at: usize| text.get(at..at + 4).is_some_and(|word| word.eq_ignore_ascii_case(b"case"));
    let (marker, number, rest) = (0..text.len()).find_map(|at| {
        let marker = match text[at] {
            b'#' => at..at + 1,
            b'C' | b'c' if is_case(at) => at + 4..at + 4,
            _ => return None,
        };
        let mut rest = line.part(start + marker.end..line.span().end);
        let number = rest.take_digits()?.number()?;
        let mut ahead = rest.clone();
        ahead.skip_space();
        if ahead.rest().starts_with(b":") {
            ahead.advance(1);
            return Some((marker, number, ahead));
        }
        rest.breaks_after(0).then_some((marker, number, rest))
    })?;

    let words = line.part(start..start + marker.start);
    let words = &text[..words.last().map_or(0, |last| last.end() - start)];
    let case_at = words.len().checked_sub(4).filter(|&at| is_case(at));
    let wording = match (case_at, marker.is_empty()) {
        (Some(0), true) => Wording::NoHash,
        (Some(0), false) if words == b"Case" => Wording::Contest,
        (Some(0), false) => Wording::AnyLetterCase,
        _ if words.is_empty() => Wording::HashAlone,
        _ => Wording::OtherWords,
    };
    *line = rest;
    // What comes before the word `Case` may be the end of the last answer.
    let span = start + case_at.unwrap_or(0)..line.span().start;
    Some(Heading::new(span, words, wording, number))
}

/// Takes words, a number and a colon from the start of `line`, as in `Test 1:`.
fn take_plain_heading<'a>(line: &mut Tokens<'a>) -> Option<Heading<'a>> {
    line.skip_space();
    let start = line.span().start;
    let length = line.rest().iter().position(|byte| byte.is_ascii_digit() || *byte == b':')?;
    let words = line.rest()[..length].trim_ascii_end();
    let mut rest = line.part(start + length..line.span().end);
    let number = rest.take_digits()?.number()?;
    rest.skip_space();
    if words.is_empty() || !rest.rest().starts_with(b":") {
        return None;
    }
    rest.advance(1);
    *line = rest;
    Some(Heading::new(start..line.span().start, words, Wording::OtherWords, number))
}
