//! What reading an output has in common, with headings or without.

use std::collections::BTreeMap;

use crate::input::{Source, Tokens};
use crate::judge::output::{Reply, Strictness};
use crate::puzzle::{Claim, InputFile, Liberty};
use crate::text::{counted, quoted};

/// A flood of extra cases is reported by its first few.
const MOST_EXTRAS: usize = 100;

pub struct Reader<'a> {
    pub file: &'a InputFile,
    pub source: &'a Source,
    pub strictness: Strictness,
    pub replies: Vec<Reply>,
    pub extras: Vec<(u64, String)>,
    /// Where each liberty was first taken.
    pub liberties: BTreeMap<Liberty, usize>,
}

impl Reader<'_> {
    /// Reads the answer that starts `section`, and returns where it ends.
    pub fn answer(&mut self, index: usize, section: Tokens<'_>) -> usize {
        let reading = self.file.case(index).read_reply(section.clone());
        self.replies[index] = Reply { claim: reading.claim, section: section.span() };
        if let Some((liberty, at)) = reading.liberty {
            self.allow(index, liberty, at);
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

    pub fn allow(&mut self, index: usize, liberty: Liberty, at: usize) {
        match (self.strictness, &self.replies[index].claim) {
            (Strictness::Lenient, _) => _ = self.liberties.entry(liberty).or_insert(at),
            (Strictness::Strict, Claim::Answer(_) | Claim::Absurd(_) | Claim::Proven) => {
                self.replies[index].claim = Claim::malformed("format", self.tell(liberty, at));
            }
            // It has a graver fault already.
            (Strictness::Strict, _) => {}
        }
    }

    pub fn tell(&self, liberty: Liberty, at: usize) -> String {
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
    pub fn cite(&self, from: &Tokens<'_>) -> String {
        let (start, line) = (from.start().span().start, from.start().line());
        let text = line.as_ref().map_or(&[][..], |line| line.rest().trim_ascii_end());
        format!("{} on line {}", quoted(text), self.source.line_number(start))
    }
}
