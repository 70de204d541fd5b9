//! From sections to a claim for each case, with what is missing, repeated or extra.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::deviation::FormatCheck;
use super::lexer::{Candidates, MAX_EXTRAS};
use super::sections::{Section, Sections};
use crate::contract::{Claim, FormatDeviation, HeadingForm, InputFile, OutputPicture};
use crate::input::{Source, framing};
use crate::text::{counted, quoted};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Accept what is clear, with a note.
    Lenient,
    /// Accept only the contest's format, except for spacing and line ends.
    Strict,
}

#[derive(Clone, Debug)]
pub struct CaseOutput {
    pub claim: Claim,
    /// The byte range of the output that belongs to this case.
    pub section: Range<usize>,
    pub picture: Option<Arc<dyn OutputPicture>>,
    is_answered: bool,
    is_repeated: bool,
}

#[derive(Debug)]
pub struct Claims {
    pub cases: Vec<CaseOutput>,
    /// Answers to cases that the input does not have: the case's number, and a message.
    pub extras: Vec<(u64, String)>,
    /// Notes on format deviations that were accepted, then on any encoding error.
    pub notes: Vec<String>,
    /// The kinds of those deviations, in the order of `notes`.
    pub deviations: Vec<FormatDeviation>,
}

pub fn read_claims(file: &InputFile, source: &Source, strictness: Strictness) -> Claims {
    let whole = source.tokens();
    let all = framing::without_fences(whole.clone());
    let found = Candidates::find(all.clone(), file);
    let mut reader = ClaimReader {
        file,
        check: FormatCheck { source, all: whole.clone(), format: &file.puzzle.spec().output },
        strictness,
        cases: vec![
            CaseOutput {
                claim: Claim::Missing,
                section: 0..0,
                picture: None,
                is_answered: false,
                is_repeated: false,
            };
            file.len()
        ],
        words: vec![None; file.len()],
        extras: Vec::new(),
        deviations: BTreeMap::new(),
    };
    let sections = Sections::new(&found, file.len(), all.span().end);
    let mut has_section = vec![false; file.len()];
    for index in sections.iter().filter_map(|section| reader.index_of(section.number)) {
        has_section[index] = true;
    }
    let lacks_section = |index: usize| has_section.get(index) == Some(&false);

    let mut previous = 0;
    let mut first_read = None;
    let mut last_read = None;
    for mut section in sections.iter() {
        let is_last = section.span.end == all.span().end;
        let Some(index) = reader.index_of(section.number) else {
            reader.extra(&section);
            continue;
        };

        // If the next case has no heading, a second answer here is probably that case's.
        if lacks_section(index + 1)
            && let Some(orphan) = section.second.take()
        {
            reader.orphan(index + 1, orphan.at);
            section.span.end = orphan.at;
        }
        reader.read(index, &section, is_last);
        if section.number < previous {
            reader.deviate(index, FormatDeviation::Order, section.span.start);
        }
        previous = section.number;
        first_read = first_read.or(Some(index));
        last_read = Some(index);
    }

    // What lies outside every section counts against the nearest case.
    let first = sections.iter().next();
    let end = all.span().end;
    let start = first.as_ref().map_or(end, |first| first.span.start);
    let first_text = whole.part(0..start).start().next();
    match (found.own_line.first().filter(|answer| answer.at < start), first_text) {
        (Some(orphan), _) if lacks_section(0) => reader.orphan(0, orphan.at),
        (_, Some(text)) if first.is_none() && file.len() > 0 => {
            let message =
                format!("garbled: expected an answer, found {}", reader.check.cite(text.at));
            reader.cases[0].claim = Claim::malformed(message);
        }
        _ => {}
    }
    for (index, span) in [(first_read, 0..start), (last_read, end..source.text().len())] {
        let text = whole.part(span.start..span.end.min(whole.span().end)).start().next();
        let deviations = reader
            .check
            .encoding(span)
            .into_iter()
            .chain(text.map(|text| (FormatDeviation::OtherText, text.at)));
        for (index, (deviation, at)) in index.into_iter().cycle().zip(deviations) {
            reader.deviate(index, deviation, at);
        }
    }
    let note = |(&deviation, &at)| {
        format!("{}; a judge might not accept this", reader.check.describe(deviation, at))
    };
    let mut notes: Vec<_> = reader.deviations.iter().map(note).collect();
    let encoding = source.ensure_text().err().or_else(|| source.malformed_byte(all.span()));
    notes.extend(
        encoding.map(|error| {
            format!("line {}: {}", source.line_number(error.span.start), error.message)
        }),
    );
    let deviations = reader.deviations.into_keys().collect();
    Claims { cases: reader.cases, extras: reader.extras, notes, deviations }
}

struct ClaimReader<'a> {
    file: &'a InputFile,
    check: FormatCheck<'a>,
    strictness: Strictness,
    cases: Vec<CaseOutput>,
    /// For each case that is answered, the words of its heading.
    words: Vec<Option<&'a [u8]>>,
    extras: Vec<(u64, String)>,
    /// Where each deviation first occurs.
    deviations: BTreeMap<FormatDeviation, usize>,
}

impl<'a> ClaimReader<'a> {
    fn index_of(&self, number: u64) -> Option<usize> {
        (1..=self.file.len() as u64).contains(&number).then(|| number as usize - 1)
    }

    fn read(&mut self, index: usize, section: &Section<'a>, is_last: bool) {
        if self.cases[index].is_repeated {
            return;
        }
        let source = self.check.source;
        let earlier = self.cases[index].clone();
        let words = section.heading.map(|heading| heading.words);
        let Some(answer) = section.answer else { return self.unanswered(index, section, is_last) };
        let parsed = self
            .file
            .case(index)
            .read_claim(answer, self.check.all.part(answer.end()..section.span.end));
        if earlier.is_answered {
            // Two styles of heading that agree are no contradiction.
            if self.words[index] != words && parsed.claim == earlier.claim {
                return self.deviate(index, FormatDeviation::OtherText, section.span.start);
            }
            let [first, again] =
                [earlier.section.start, section.span.start].map(|at| source.line_number(at));
            let message = format!("repeated: answered on line {first}, and again on line {again}");
            self.cases[index].claim = Claim::malformed(message);
            self.cases[index].is_repeated = true;
            return;
        }

        let deviations = self.check.of_section(section, answer, &parsed);
        // If the format puts the answer beside the heading, a line below is not a second answer.
        let is_certain = self.file.puzzle.spec().output.heading == HeadingForm::Colon
            && section.heading.is_some_and(|heading| heading.beside.is_some());
        let claim = match section.second.filter(|_| !is_certain) {
            Some(second) => Claim::malformed(format!(
                "garbled: a second answer follows the first, {}",
                self.check.cite(second.at)
            )),
            None => parsed.claim,
        };
        self.cases[index] = CaseOutput {
            claim,
            section: section.span.clone(),
            picture: parsed.picture,
            is_answered: true,
            is_repeated: false,
        };
        self.words[index] = words;
        let echo = (!earlier.section.is_empty())
            .then_some((FormatDeviation::OtherText, earlier.section.start));
        for (deviation, at) in deviations.chain(echo) {
            self.deviate(index, deviation, at);
        }
    }

    /// Handles a heading with no answer. It is only stray text if the case is answered elsewhere.
    fn unanswered(&mut self, index: usize, section: &Section<'_>, is_last: bool) {
        if self.cases[index].is_answered {
            return self.deviate(index, FormatDeviation::OtherText, section.span.start);
        }
        let start = section.heading.map_or(section.span.start, |heading| heading.span.end);
        let line = || self.check.all.part(start..section.span.end).start().line();
        if self.cases[index].section.is_empty() && (line().is_some() || !is_last) {
            let found =
                line().map_or("nothing".to_owned(), |line| quoted(line.rest().trim_ascii_end()));
            let message =
                format!("expected {}, found {found}", self.file.puzzle.spec().output.answer_name);
            self.cases[index].claim = Claim::malformed(message);
        }
        self.cases[index].section = section.span.clone();
    }

    fn orphan(&mut self, index: usize, at: usize) {
        if self.cases[index].claim == Claim::Missing {
            let message =
                format!("garbled: {} is not under a heading for this case", self.check.cite(at));
            self.cases[index].claim = Claim::malformed(message);
        }
    }

    fn extra(&mut self, section: &Section<'_>) {
        if self.extras.len() < MAX_EXTRAS {
            let line = self.check.source.line_number(section.span.start);
            let cases = counted(self.file.len(), "case");
            let hint = if section.number == 0 { ", numbered from 1" } else { "" };
            self.extras.push((
                section.number,
                format!("extra: answered on line {line}, but the input has {cases}{hint}"),
            ));
        }
    }

    fn deviate(&mut self, index: usize, deviation: FormatDeviation, at: usize) {
        match (self.strictness, &self.cases[index].claim) {
            (Strictness::Lenient, _) => _ = self.deviations.entry(deviation).or_insert(at),
            (Strictness::Strict, Claim::Answer(_) | Claim::Absurd(_) | Claim::Proven(_)) => {
                self.cases[index].claim = Claim::malformed(self.check.describe(deviation, at));
            }
            // The case already has a worse fault.
            (Strictness::Strict, _) => {}
        }
    }
}
