//! How a section differs from the contest's format.

use std::ops::Range;

use super::lexer::{Heading, Wording};
use super::sections::Section;
use crate::contract::{FormatDeviation, HeadingForm, OutputSpec, ParsedClaim};
use crate::input::{Source, Token, Tokens};
use crate::text::quoted;

/// Compares an output with what its contest's judge reads.
pub struct FormatCheck<'a> {
    pub source: &'a Source,
    pub all: Tokens<'a>,
    pub format: &'a OutputSpec,
}

impl FormatCheck<'_> {
    /// Each deviation of `section` and its offset, given the answer that was read from it.
    pub fn of_section(
        &self,
        section: &Section<'_>,
        answer: Token<'_>,
        parsed: &ParsedClaim,
    ) -> impl Iterator<Item = (FormatDeviation, usize)> + use<> {
        let all = &self.all;
        let form = self.format.heading;
        let text_in = |span: Range<usize>| {
            Some((FormatDeviation::OtherText, all.part(span).start().next()?.at))
        };
        let heading = match section.heading {
            None => (form != HeadingForm::None).then_some((FormatDeviation::NoHeading, answer.at)),
            Some(heading) if !self.has_form(heading) => {
                Some((FormatDeviation::Heading, heading.span.start))
            }
            Some(heading) if self.format.is_judged_by_line && !self.is_on_own_line(heading) => {
                Some((FormatDeviation::Layout, heading.span.start))
            }
            Some(_) => None,
        };
        let before = section.heading.and_then(|heading| text_in(heading.span.end..answer.at));
        [
            heading,
            before,
            parsed.deviation,
            text_in(parsed.end..section.span.end),
            self.encoding(section.span.clone()),
        ]
        .into_iter()
        .flatten()
    }

    /// Whether a judge that compares words would take this for the contest's heading.
    fn has_form(&self, heading: &Heading<'_>) -> bool {
        let number = match self.format.heading {
            HeadingForm::None => return false,
            HeadingForm::Plain => format!("#{}", heading.number),
            HeadingForm::Colon => format!("#{}:", heading.number),
        };
        let least =
            if self.format.is_judged_by_line { Wording::AnyLetterCase } else { Wording::Contest };
        let all = &self.all;
        let span = heading.span.clone();
        heading.wording >= least
            && all.part(span.clone()).skip(1).map(|word| word.text).eq([number.as_bytes()])
            && !self.source.text()[..span.start].last().is_some_and(u8::is_ascii_graphic)
            && all.part(span.end..all.span().end).breaks_after(0)
    }

    /// Whether the heading starts its line, and has its answer beside it.
    fn is_on_own_line(&self, heading: &Heading<'_>) -> bool {
        let mut before = self.source.text()[..heading.span.start]
            .iter()
            .rev()
            .filter(|byte| !b" \t".contains(byte));
        heading.beside.is_some()
            && before.next().is_none_or(|byte| b"\r\n".contains(byte) || !byte.is_ascii())
    }

    /// The first byte within `span` that the judge would refuse.
    pub fn encoding(&self, span: Range<usize>) -> Option<(FormatDeviation, usize)> {
        let text = self.format.is_judged_by_line.then(|| &self.source.text()[span.clone()])?;
        let is_refused = |byte: &u8| !matches!(byte, b' '..=b'~' | b'\t' | b'\r' | b'\n');
        let offset = (span.start == 0 && self.source.was_utf16())
            .then_some(0)
            .or(text.iter().position(is_refused))?;
        Some((FormatDeviation::Encoding, span.start + offset))
    }

    pub fn describe(&self, deviation: FormatDeviation, at: usize) -> String {
        let cause = match deviation {
            FormatDeviation::Encoding => {
                let cause = match &self.source.text()[at..] {
                    _ if self.source.was_utf16() => "UTF-16",
                    [0xef, 0xbb, 0xbf, ..] => "a byte-order mark",
                    _ => "a character that is not printable ASCII",
                };
                return format!("line {} has {cause}", self.source.line_number(at));
            }
            FormatDeviation::Heading | FormatDeviation::NoHeading => {
                format!("is not the contest's format: {}", self.format.summary)
            }
            FormatDeviation::Order => "is out of order".to_owned(),
            FormatDeviation::Spelling => "is not spelled as the contest has it".to_owned(),
            FormatDeviation::Layout => "is not broken into lines as the contest has it".to_owned(),
            FormatDeviation::OtherText => "is no part of any answer".to_owned(),
        };
        format!("{} {cause}", self.cite(at))
    }

    /// Quotes the line from offset `at`, as in "`text` on line 7".
    pub fn cite(&self, at: usize) -> String {
        let all = &self.all;
        let mut from = all.part(at.min(all.span().end)..all.span().end).start();
        let start = from.span().start;
        let line = from.line();
        format!(
            "{} on line {}",
            quoted(line.map_or(&[][..], |line| line.rest().trim_ascii_end())),
            self.source.line_number(start)
        )
    }
}
