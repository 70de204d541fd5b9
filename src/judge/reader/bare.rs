//! Reading an output of counts alone, in the cases' order.

use super::state::Reader;
use crate::input::{Token, Tokens, framing};
use crate::puzzle::{Claim, FormatDeviation, HeadingForm, counts_on, lone_count};
use crate::search::{Count, SolveContext};

impl Reader<'_> {
    pub fn read_bare<'a>(&mut self, all: &Tokens<'a>) {
        let (cases, puzzle) = (self.file.len(), self.file.puzzle);
        let lines = || all.clone().lines();
        let counts = |line| counts_on(line).filter(move |&it| puzzle.opens_answer(it));
        // Lines of several numbers are debug lines, unless the answers are incomplete without them.
        let has_lone = lines().any(|line| lone_count(line).is_some());
        let takes_rows = !has_lone || lines().flat_map(counts).take(cases + 1).count() == cases;
        let counts = |line: Tokens<'a>| {
            let is_answers = takes_rows || lone_count(line.clone()).is_some();
            counts(line).filter(move |_| is_answers)
        };

        let mut lacking = cases.saturating_sub(lines().flat_map(counts).take(cases).count());
        let is_void = lacking == cases;

        let (mut next, mut stray) = (0, None);
        for line in lines() {
            let mut rest = line.clone();
            for token in counts(line.clone()) {
                rest = all.part(token.end()..line.span().end);
                self.bare_answer(next, all.part(token.span()), stray.take());
                next += 1;
            }
            let stands_for_an_answer = || {
                let later = all.part(line.span().end..all.span().end);
                let following = later.lines().take(4).flat_map(counts).next();
                following.map_or(is_void && next == 0, |count| self.is_displaced(count, next))
            };
            let is_text = rest.span() == line.span() && !framing::is_timing_line(&line);
            let is_garbled = lacking > 0 && is_text && stands_for_an_answer();
            if is_garbled {
                let message = format!("garbled: expected an answer, found {}", self.cite(&line));
                self.answers[next].claim = Claim::malformed("garbled", message);
                (next, lacking) = (next + 1, lacking - 1);
            } else {
                stray = stray.or(rest.peek());
            }
        }
        if let Some((stray, last)) = stray.zip(next.min(cases).checked_sub(1)) {
            self.allow(last, FormatDeviation::OtherText, stray.at);
        }
    }

    /// Whether `count`, which follows a line of text, belongs to the case after `index`. Nothing
    /// but the truth can tell a garbled answer from a debug line in an output that is cut short.
    fn is_displaced(&self, count: Token<'_>, index: usize) -> bool {
        let context = SolveContext::default();
        let is_answer_to = |index| {
            index < self.file.len()
                && self.file.case(index).answer(&context).ok() == count.number().map(Count::from)
        };
        is_answer_to(index + 1) && !is_answer_to(index)
    }

    fn bare_answer(&mut self, index: usize, count: Tokens<'_>, stray: Option<Token<'_>>) {
        let at = count.span().start;
        if index >= self.file.len() {
            return self.extra(index as u64 + 1, at);
        }
        self.answer(index, count);
        if self.file.puzzle.heading() != HeadingForm::None {
            self.allow(index, FormatDeviation::NoHeading, at);
        }
        if let Some(stray) = stray {
            self.allow(index, FormatDeviation::OtherText, stray.at);
        }
    }
}
