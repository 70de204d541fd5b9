//! An output, as one claim for each case.

use std::collections::BTreeMap;

use super::Judgement;
use super::reader::{CaseOutput, Headings, Reader, Strictness};
use crate::input::{Source, framing};
use crate::puzzle::{Claim, InputFile};
use crate::scene::Animation;
use crate::search::Count;

/// A program's output for an input file.
#[derive(Debug)]
pub struct ParsedOutput {
    source: Source,
    answers: Vec<CaseOutput>,
    /// Answers to cases that the input does not have: the case's number, and a message.
    pub extras: Vec<(u64, String)>,
    /// What was accepted though a judge might not.
    pub notes: Vec<String>,
}

impl ParsedOutput {
    pub fn read(file: &InputFile, source: Source, strictness: Strictness) -> Self {
        let mut reader = Reader {
            file,
            source: &source,
            strictness,
            answers: vec![CaseOutput { claim: Claim::Missing, section: 0..0 }; file.len()],
            extras: Vec::new(),
            deviations: BTreeMap::new(),
        };
        let all = match strictness {
            Strictness::Lenient => framing::without_fences(source.tokens()),
            Strictness::Strict => source.tokens(),
        };
        match Headings::find(&all, file.puzzle, file.len()) {
            Some(headings) => reader.read_headed(&all, &headings),
            None => reader.read_bare(&all),
        }
        let note = |(&deviation, &at)| {
            format!("{}; a judge might not accept this", reader.tell(deviation, at))
        };
        let mut notes: Vec<String> = reader.deviations.iter().map(note).collect();
        let encoding = source.ensure_text().err().or_else(|| source.malformed_byte(all.span()));
        notes.extend(encoding.map(|error| {
            format!("line {}: {}", source.line_number(error.span.start), error.message)
        }));
        let Reader { answers, extras, .. } = reader;
        Self { source, answers, extras, notes }
    }

    pub fn name(&self) -> &str {
        self.source.name()
    }

    pub fn claim(&self, index: usize) -> &Claim {
        &self.answers[index].claim
    }

    /// Each case's number and judgement, given each one's truth; then the extra cases'.
    pub fn judgements<'a>(
        &'a self,
        file: &'a InputFile,
        right_answers: &'a [Count],
    ) -> impl Iterator<Item = (u64, Judgement)> {
        let judge = |(index, right_answer)| {
            Judgement::new(file.case(index), self.claim(index), right_answer)
        };
        let extras =
            self.extras.iter().map(|(number, message)| (*number, Judgement::extra(message)));
        (1..).zip(right_answers.iter().enumerate().map(judge)).chain(extras)
    }

    /// The program's own picture for a case, if it drew one.
    pub fn animation(&self, file: &InputFile, index: usize) -> Option<Animation> {
        file.case(index).draw_output(self.source.tokens().part(self.answers[index].section.clone()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::SAMPLES;
    use crate::testing::parsed;

    fn read(text: &str, strictness: Strictness) -> ParsedOutput {
        ParsedOutput::read(&parsed(SAMPLES[3].1), Source::new("a.out", text), strictness)
    }

    #[test]
    fn an_answer_goes_to_the_case_that_its_heading_names() {
        let output = read("Case #2\n7\nCase #3\n8\n", Strictness::Lenient);
        assert_eq!(
            [output.claim(0), output.claim(1)],
            [&Claim::Missing, &Claim::Answer(7_u8.into())]
        );
        assert_eq!(output.extras[0].0, 3);
    }

    #[test]
    fn a_deviation_is_a_note_or_under_strict_a_verdict() {
        let text = "Case #1\n32\nCase #2\n024\n";
        assert!(read(text, Strictness::Lenient).notes[0].starts_with("`024` on line 4"));
        let strict = read(text, Strictness::Strict);
        assert!(matches!(
            [strict.claim(0), strict.claim(1)],
            [Claim::Answer(_), Claim::Malformed(_)]
        ));
    }
}
