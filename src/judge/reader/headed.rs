//! Reading an output whose cases have headings.

use super::headings::{Headings, index_of};
use super::state::Reader;
use crate::input::Tokens;
use crate::puzzle::{Claim, FormatDeviation, lone_count};

impl Reader<'_> {
    pub fn read_headed(&mut self, all: &Tokens<'_>, headings: &Headings<'_>) {
        let mut each = headings.iter().peekable();
        let first = each.peek().map_or(all.span().end, |it| it.span.start);
        let mut stray = self.surplus(all.part(all.span().start..first), None, headings);
        let mut previous = 0;
        while let Some(heading) = each.next() {
            let end = each.peek().map_or(all.span().end, |next| next.span.start);
            let (section, at) = (all.part(heading.span.end..end), heading.span.start);
            let Some(index) = index_of(heading.number, self.file.len()) else {
                self.extra(heading.number, at);
                continue;
            };
            let earlier = &self.answers[index];
            if earlier.claim != Claim::Missing {
                let [first, again] =
                    [earlier.section.start, at].map(|it| self.source.line_number(it));
                let message =
                    format!("repeated: answered on line {first}, and again on line {again}");
                self.answers[index].claim = Claim::malformed("repeated", message);
                continue;
            }
            if section.peek().is_none() && each.peek().is_none() {
                // The output was cut short just after this heading.
                break;
            }

            let answer_end = self.answer(index, section);
            let after = self.surplus(all.part(answer_end..end), Some(index), headings);
            if !heading.has_form(self.file.puzzle.heading(), all) {
                self.allow(index, FormatDeviation::Heading, at);
            }
            if heading.number < previous {
                self.allow(index, FormatDeviation::Order, at);
            }
            for at in stray.take().into_iter().chain(after) {
                self.allow(index, FormatDeviation::OtherText, at);
            }
            previous = heading.number;
        }
    }

    /// Deals with what follows the answer to case `index`. Returns its offset if it is mere noise.
    fn surplus(
        &mut self,
        text: Tokens<'_>,
        index: Option<usize>,
        headings: &Headings<'_>,
    ) -> Option<usize> {
        let puzzle = self.file.puzzle;
        let is_answer = |line: &Tokens<'_>| {
            lone_count(line.clone()).is_some_and(|it| puzzle.opens_answer(it))
                || line.clone().any(|it| puzzle.is_verdict(it))
        };
        let is_heading =
            |line: &Tokens<'_>| line.peek().is_some_and(|it| it.starts_with_word("case"));
        let next = index.map_or(0, |it| it + 1);
        if headings.present.get(next) == Some(&false)
            && let Some(line) = text.clone().lines().find(|it| is_answer(it) || is_heading(it))
        {
            let message =
                format!("garbled: {} is not under a heading for this case", self.cite(&line));
            self.answers[next].claim = Claim::malformed("garbled", message);
            return text.peek().map(|it| it.at).filter(|&at| at < line.span().start);
        }
        if let Some((index, line)) = index.zip(text.clone().lines().find(is_answer)) {
            let message =
                format!("garbled: a second answer follows the first, {}", self.cite(&line));
            self.answers[index].claim = Claim::malformed("garbled", message);
        }
        text.peek().map(|it| it.at)
    }
}
