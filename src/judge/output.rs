//! An output, as one claim for each case.

use super::reader::{CaseOutput, Claims, Strictness, read_claims};
use super::verdict::{Judgement, Verdict};
use crate::input::Source;
use crate::puzzle::{Claim, InputFile, RightAnswers, UndecidedCase};
use crate::scene::Animation;
use crate::search::Count;

/// A program's output for an input file.
#[derive(Debug)]
pub struct ParsedOutput {
    source: Source,
    cases: Vec<CaseOutput>,
    /// Answers to cases that the input does not have: the case's number, and a message.
    pub extras: Vec<(u64, String)>,
    /// What was accepted though a judge might not.
    pub notes: Vec<String>,
}

impl ParsedOutput {
    pub fn read(file: &InputFile, source: Source, strictness: Strictness) -> Self {
        let Claims { cases, extras, notes } = read_claims(file, &source, strictness);
        Self { source, cases, extras, notes }
    }

    pub fn name(&self) -> &str {
        self.source.name()
    }

    /// The name without its folder.
    pub fn file_name(&self) -> &str {
        self.name().rsplit('/').next().unwrap_or_default()
    }

    pub fn claim(&self, index: usize) -> &Claim {
        &self.cases[index].claim
    }

    /// The answer that a case's picture gives, if it obeys the rules. That spares a search, which
    /// on a large board may never end.
    pub fn proven(&self, index: usize) -> Option<Count> {
        if let Claim::Proven(answer) = self.claim(index) { Some(answer.clone()) } else { None }
    }

    /// The cases whose claims need an answer that is undecided.
    pub fn undecided(&self, answers: &RightAnswers) -> impl Iterator<Item = UndecidedCase> {
        answers.undecided().filter(|case| Verdict::of(self.claim(case.index), None).is_none())
    }

    /// The number and judgement of each case that `answers` has, but for the undecided; then, if
    /// that is all, of the extra ones.
    pub fn judgements<'a>(
        &'a self,
        file: &'a InputFile,
        answers: &'a RightAnswers,
    ) -> impl Iterator<Item = (u64, Judgement)> {
        let judge = |(answer, index): (&Result<_, _>, usize)| {
            let judgement = Judgement::new(file.puzzle, self.claim(index), answer.as_ref().ok())?;
            Some((index as u64 + 1, judgement))
        };
        let extras = self.extras.iter().filter(|_| answers.is_whole_file);
        let extras = extras.map(|(number, message)| (*number, Judgement::extra(message)));
        answers.counts.iter().zip(answers.first..).filter_map(judge).chain(extras)
    }

    /// Lets go of most of a text that is far longer than its answers need.
    pub fn trimmed(self) -> Self {
        let most = (128 << 10) + 512 * self.cases.len();
        let start = self.source.text().get(..most).map(|start| Source::new(self.name(), start));
        Self { source: start.unwrap_or(self.source), ..self }
    }

    /// What the program printed for a case, as far as that is kept.
    pub fn text_of(&self, index: usize) -> &[u8] {
        let text = &self.source.text()[..];
        let section = &self.cases[index].section;
        // With nothing under its heading, or no heading, all that there is may be the clue.
        if section.is_empty() && self.cases.iter().take(100).all(|case| case.section.is_empty()) {
            return text;
        }
        &text[section.start.min(text.len())..section.end.min(text.len())]
    }

    /// The program's own picture for a case, if it drew one.
    pub fn animation(&self, file: &InputFile, index: usize) -> Option<Animation> {
        let (CaseOutput { section, answer, .. }, all) = (&self.cases[index], self.source.tokens());
        let answer =
            all.part(answer.clone().filter(|answer| answer.end <= all.span().end)?).next()?;
        file.case(index)
            .draw_output(answer, all.part(answer.end()..section.end.min(all.span().end)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::input::Source;
    use crate::judge::reader::Strictness;
    use crate::puzzle::Claim;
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
