//! Cutting an output into one claim for each case.

use std::collections::BTreeMap;
use std::num::NonZero;
use std::ops::Range;

use super::Judgement;
use super::headings::{Headings, index_of};
use crate::engine::Engine;
use crate::input::{Source, Token, Tokens, framing};
use crate::puzzle::reply::{Claim, HeadingForm, Liberty, counts_on, lone_count};
use crate::puzzle::{Answer, InputFile};
use crate::scene::Film;
use crate::text::{counted, quoted};

/// A flood of extra cases is reported by its first few.
const MOST_EXTRAS: usize = 100;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Accept what is clear, with a note.
    Lenient,
    /// Accept only the contest's format, spacing and line ends apart.
    Strict,
}

/// A program's output for an input file.
#[derive(Debug)]
pub struct Replies {
    source: Source,
    replies: Vec<Reply>,
    /// Answers to cases that the input does not have: the case's number, and a message.
    pub extras: Vec<(u64, String)>,
    /// What was accepted though a judge might not.
    pub notes: Vec<String>,
}

#[derive(Clone, Debug)]
struct Reply {
    claim: Claim,
    /// The text between this case's heading and the next.
    section: Range<usize>,
}

impl Replies {
    pub fn read(file: &InputFile, source: Source, strictness: Strictness) -> Self {
        let mut reader = Reader {
            file,
            source: &source,
            strictness,
            replies: vec![Reply { claim: Claim::Missing, section: 0..0 }; file.len()],
            extras: Vec::new(),
            liberties: BTreeMap::new(),
        };
        let all = match strictness {
            Strictness::Lenient => framing::without_fences(source.tokens()),
            Strictness::Strict => source.tokens(),
        };
        match Headings::find(&all, file.puzzle, file.len()) {
            Some(headings) => reader.read_headed(&all, &headings),
            None => reader.read_bare(&all),
        }
        let note = |(&liberty, &at)| {
            format!("{}; a judge might not accept this", reader.tell(liberty, at))
        };
        let notes = reader.liberties.iter().map(note).collect();
        let Reader { replies, extras, .. } = reader;
        Self { source, replies, extras, notes }
    }

    pub fn name(&self) -> &str {
        self.source.name()
    }

    pub fn claim(&self, index: usize) -> &Claim {
        &self.replies[index].claim
    }

    /// Each case's number and judgement, given each one's truth; then the extra cases'.
    pub fn judgements<'a>(
        &'a self,
        file: &'a InputFile,
        truths: &'a [Answer],
    ) -> impl Iterator<Item = (u64, Judgement)> {
        let judge = |(index, &truth)| Judgement::new(file.case(index), self.claim(index), truth);
        let extras =
            self.extras.iter().map(|(number, message)| (*number, Judgement::extra(message)));
        (1..).zip(truths.iter().enumerate().map(judge)).chain(extras)
    }

    /// The program's own picture for a case, if it drew one.
    pub fn film(&self, file: &InputFile, index: usize) -> Option<Film> {
        file.case(index).reply_film(self.source.tokens().part(self.replies[index].section.clone()))
    }
}

struct Reader<'a> {
    file: &'a InputFile,
    source: &'a Source,
    strictness: Strictness,
    replies: Vec<Reply>,
    extras: Vec<(u64, String)>,
    /// Where each liberty was first taken.
    liberties: BTreeMap<Liberty, usize>,
}

impl Reader<'_> {
    fn read_headed(&mut self, all: &Tokens<'_>, headings: &Headings<'_>) {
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
            let earlier = &self.replies[index];
            if earlier.claim != Claim::Missing {
                let [first, again] =
                    [earlier.section.start, at].map(|it| self.source.line_number(it));
                let message =
                    format!("repeated: answered on line {first}, and again on line {again}");
                self.replies[index].claim = Claim::malformed("repeated", message);
                continue;
            }
            if section.peek().is_none() && each.peek().is_none() {
                // The output was cut short just after this heading.
                break;
            }

            let answer_end = self.answer(index, section);
            let after = self.surplus(all.part(answer_end..end), Some(index), headings);
            if !heading.has_form(self.file.puzzle.heading(), all) {
                self.allow(index, Liberty::Heading, at);
            }
            if heading.number < previous {
                self.allow(index, Liberty::Order, at);
            }
            for at in stray.take().into_iter().chain(after) {
                self.allow(index, Liberty::OtherText, at);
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
            self.replies[next].claim = Claim::malformed("garbled", message);
            return text.peek().map(|it| it.at).filter(|&at| at < line.span().start);
        }
        if let Some((index, line)) = index.zip(text.clone().lines().find(is_answer)) {
            let message =
                format!("garbled: a second answer follows the first, {}", self.cite(&line));
            self.replies[index].claim = Claim::malformed("garbled", message);
        }
        text.peek().map(|it| it.at)
    }

    /// Counts alone, in the cases' order.
    fn read_bare<'a>(&mut self, all: &Tokens<'a>) {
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
        let is_timing = |line: &Tokens<'_>| line.start().next().is_some_and(framing::is_timing);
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
            let is_garbled = lacking > 0 && rest.span() == line.span() && !is_timing(&line) && {
                let following = all
                    .part(line.span().end..all.span().end)
                    .lines()
                    .take(4)
                    .flat_map(counts)
                    .next();
                following.map_or(is_void && next == 0, |count| self.is_displaced(count, next))
            };
            if is_garbled {
                let message = format!("garbled: expected an answer, found {}", self.cite(&line));
                self.replies[next].claim = Claim::malformed("garbled", message);
                (next, lacking) = (next + 1, lacking - 1);
            } else {
                stray = stray.or(rest.peek());
            }
        }
        if let Some((stray, last)) = stray.zip(next.min(cases).checked_sub(1)) {
            self.allow(last, Liberty::OtherText, stray.at);
        }
    }

    /// Whether `count`, which follows a line of text, belongs to the case after `index`. Nothing
    /// but the truth can tell a garbled answer from a debug line in an output that is cut short.
    fn is_displaced(&self, count: Token<'_>, index: usize) -> bool {
        let engine = Engine::new(NonZero::new(1));
        let is_answer_to = |index| {
            index < self.file.len() && self.file.case(index).solve(&engine).ok() == count.number()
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
            self.allow(index, Liberty::NoHeading, at);
        }
        if let Some(stray) = stray {
            self.allow(index, Liberty::OtherText, stray.at);
        }
    }

    /// Reads the answer that starts `section`, and returns where it ends.
    fn answer(&mut self, index: usize, section: Tokens<'_>) -> usize {
        let reading = self.file.case(index).read_reply(section.clone());
        self.replies[index] = Reply { claim: reading.claim, section: section.span() };
        if let Some((liberty, at)) = reading.liberty {
            self.allow(index, liberty, at);
        }
        reading.end
    }

    fn extra(&mut self, number: u64, at: usize) {
        if self.extras.len() < MOST_EXTRAS {
            let (line, cases) = (self.source.line_number(at), counted(self.file.len(), "case"));
            let hint = if number == 0 { ", numbered from 1" } else { "" };
            self.extras.push((
                number,
                format!("extra: answered on line {line}, but the input has {cases}{hint}"),
            ));
        }
    }

    fn allow(&mut self, index: usize, liberty: Liberty, at: usize) {
        match (self.strictness, &self.replies[index].claim) {
            (Strictness::Lenient, _) => _ = self.liberties.entry(liberty).or_insert(at),
            (Strictness::Strict, Claim::Answer(_) | Claim::Absurd(_) | Claim::Proven) => {
                self.replies[index].claim = Claim::malformed("format", self.tell(liberty, at));
            }
            // It has a graver fault already.
            (Strictness::Strict, _) => {}
        }
    }

    fn tell(&self, liberty: Liberty, at: usize) -> String {
        let all = self.source.tokens();
        let line = all.part(at..all.span().end);
        let wanted = self.file.puzzle.output_format();
        let fault = match liberty {
            Liberty::Heading | Liberty::NoHeading => {
                format!("is not the contest's format: {wanted}")
            }
            Liberty::Order => "is out of order".to_owned(),
            Liberty::Spelling => "is not spelled as the contest has it".to_owned(),
            Liberty::OtherText => "is no part of any answer".to_owned(),
        };
        format!("{} {fault}", self.cite(&line))
    }

    /// "`text` on line 7"
    fn cite(&self, from: &Tokens<'_>) -> String {
        let (start, line) = (from.start().span().start, from.start().line());
        let text = line.as_ref().map_or(&[][..], |line| line.rest().trim_ascii_end());
        format!("{} on line {}", quoted(text), self.source.line_number(start))
    }
}
