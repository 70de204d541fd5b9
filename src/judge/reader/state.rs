//! What reading an output has in common, with headings or without.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::input::{Source, Tokens};
use crate::puzzle::{Claim, FormatDeviation, InputFile};
use crate::text::{counted, quoted};

/// A flood of extra cases is reported by its first few.
const MOST_EXTRAS: usize = 100;

pub struct Reader<'a> {
    pub file: &'a InputFile,
    pub source: &'a Source,
    pub strictness: Strictness,
    pub answers: Vec<CaseOutput>,
    pub extras: Vec<(u64, String)>,
    /// Where each deviation was first taken.
    pub deviations: BTreeMap<FormatDeviation, usize>,
}

impl Reader<'_> {
    /// Reads the answer that starts `section`, and returns where it ends.
    pub fn answer(&mut self, index: usize, section: Tokens<'_>) -> usize {
        let reading = self.file.case(index).read_claim(section.clone());
        self.answers[index] = CaseOutput { claim: reading.claim, section: section.span() };
        if let Some((deviation, at)) = reading.deviation {
            self.allow(index, deviation, at);
        }
        reading.end
    }

    pub fn extra(&mut self, number: u64, at: usize) {
        if self.extras.len() < MOST_EXTRAS {
            let (line, cases) = (self.source.line_number(at), counted(self.file.len(), "case"));
            let hint = if number == 0 { ", numbered from 1" } else { "" };
            self.extras.push((
                number,
                format!("extra: answered on line {line}, but the input has {cases}{hint}"),
            ));
        }
    }

    pub fn allow(&mut self, index: usize, deviation: FormatDeviation, at: usize) {
        match (self.strictness, &self.answers[index].claim) {
            (Strictness::Lenient, _) => _ = self.deviations.entry(deviation).or_insert(at),
            (Strictness::Strict, Claim::Answer(_) | Claim::Absurd(_) | Claim::Proven) => {
                self.answers[index].claim = Claim::malformed("format", self.tell(deviation, at));
            }
            // It has a graver fault already.
            (Strictness::Strict, _) => {}
        }
    }

    pub fn tell(&self, deviation: FormatDeviation, at: usize) -> String {
        let all = self.source.tokens();
        let line = all.part(at..all.span().end);
        let wanted = self.file.puzzle.output_summary();
        let error = match deviation {
            FormatDeviation::Heading | FormatDeviation::NoHeading => {
                format!("is not the contest's format: {wanted}")
            }
            FormatDeviation::Order => "is out of order".to_owned(),
            FormatDeviation::Spelling => "is not spelled as the contest has it".to_owned(),
            FormatDeviation::OtherText => "is no part of any answer".to_owned(),
        };
        format!("{} {error}", self.cite(&line))
    }

    /// "`text` on line 7"
    pub fn cite(&self, from: &Tokens<'_>) -> String {
        let (start, line) = (from.start().span().start, from.start().line());
        let text = line.as_ref().map_or(&[][..], |line| line.rest().trim_ascii_end());
        format!("{} on line {}", quoted(text), self.source.line_number(start))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Strictness {
    /// Accept what is clear, with a note.
    Lenient,
    /// Accept only the contest's format, spacing and line ends apart.
    Strict,
}

#[derive(Clone, Debug)]
pub struct CaseOutput {
    pub claim: Claim,
    /// The text between this case's heading and the next.
    pub section: Range<usize>,
}
