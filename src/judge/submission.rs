//! An output as one claim for each case, with the run that printed it.

use std::ops::Range;
use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;

use super::reader::{CaseOutput, Claims, Strictness, read_claims};
use super::run::{Executable, RunMode, RunReport};
use super::tally::Tally;
use super::verdict::{Judgement, Verdict};
use crate::contract::{Answer, Claim, FormatDeviation, InputFile, OutputPicture, Puzzle};
use crate::grid::PaddedBytes;
use crate::input::Source;

use crate::search::CancelToken;
use crate::text::counted;

/// The bytes that [`Submission::shortened`] keeps: a fixed amount, plus an amount for each case.
const KEPT_BYTES: usize = 128 << 10;
const KEPT_BYTES_PER_CASE: usize = 1 << 10;

#[derive(Debug)]
pub struct Submission {
    /// Where the text came from, for messages.
    pub name: String,
    /// The output. Each case's `section` is a range in it.
    text: PaddedBytes,
    cases: Vec<CaseOutput>,
    /// The verdicts on answers to cases that the input does not have.
    pub extras: Vec<Judgement>,
    /// Notes on format deviations that were accepted, then on any encoding error.
    pub notes: Vec<String>,
    /// The kinds of those deviations, in the order of `notes`.
    pub deviations: Vec<FormatDeviation>,
    /// `None` for an output that was read from a file.
    pub run: Option<RunReport>,
}

impl Submission {
    pub fn read(file: &InputFile, source: &Source, strictness: Strictness) -> Self {
        let Claims { cases, extras, notes, deviations } = read_claims(file, source, strictness);
        let extras = extras.into_iter().map(|(number, message)| Judgement::extra(number, message));
        Self {
            name: source.name().to_owned(),
            text: source.text().clone(),
            cases,
            extras: extras.collect(),
            notes,
            deviations,
            run: None,
        }
    }

    /// Runs `program` on `file`. It is an error only if the program cannot be started.
    pub fn of_program(
        file: &InputFile,
        program: &Executable,
        timeout: Duration,
        strictness: Strictness,
        cancel: &CancelToken,
    ) -> Result<Self> {
        Ok(Self::of_run(file, program.run(file, RunMode::Judged, timeout, cancel)?, strictness))
    }

    pub fn of_run(file: &InputFile, ran: (RunReport, Source), strictness: Strictness) -> Self {
        let (run, output) = ran;
        let mut submission = Self::read(file, &output, strictness);
        // Drop the encoding note: it advises on saving a file, and a run has none.
        submission.notes.truncate(submission.deviations.len());
        Self { run: Some(run), ..submission }
    }

    pub fn claims(&self) -> impl ExactSizeIterator<Item = &Claim> {
        self.cases.iter().map(|case| &case.claim)
    }

    /// Whether the last case is the only one with a missing answer.
    pub fn lacks_only_the_last(&self) -> bool {
        let first_missing = self.claims().position(|claim| *claim == Claim::Missing);
        first_missing.is_some_and(|index| index + 1 == self.cases.len())
    }

    pub fn claim(&self, index: usize) -> &Claim {
        &self.cases[index].claim
    }

    /// The answer that the case's picture proves, if the picture is legal.
    pub fn shown_answer(&self, index: usize) -> Option<Answer> {
        match &self.cases[index].claim {
            Claim::Proven(size) => Some(Answer::Shown(size.clone())),
            _ => None,
        }
    }

    /// `None` if the verdict needs an `answer` and none is given.
    pub fn verdict(&self, index: usize, answer: Option<&Answer>) -> Option<Verdict> {
        Verdict::of(&self.cases[index].claim, answer)
    }

    pub fn judgement(
        &self,
        puzzle: &dyn Puzzle,
        index: usize,
        answer: Option<&Answer>,
    ) -> Option<Judgement> {
        let mut judgement = Judgement::new(puzzle, index, &self.cases[index].claim, answer)?;
        if self.may_have_lost(&judgement) {
            judgement.message = "the run stopped, perhaps in another case".to_owned();
        }
        Some(judgement)
    }

    /// Whether the answer is missing from a failed run, and so may be lost through another case.
    pub fn may_have_lost(&self, judgement: &Judgement) -> bool {
        self.has_run_failed() && judgement.verdict == Verdict::Missing && self.cases.len() > 1
    }

    /// Counts the verdicts on `cases`, and on the `extras`.
    pub fn tally<'a>(
        &self,
        cases: Range<usize>,
        answer: impl Fn(usize) -> Option<&'a Answer>,
        extras: &[Judgement],
    ) -> Tally {
        let mut tally = Tally::default();
        for index in cases {
            tally.add(self.verdict(index, answer(index)));
        }
        for extra in extras {
            tally.add(Some(extra.verdict));
        }
        tally
    }

    /// The program's own picture for a case, if it drew one.
    pub fn picture(&self, index: usize) -> Option<&Arc<dyn OutputPicture>> {
        self.cases[index].picture.as_ref()
    }

    /// Its run, if that crashed or had to be stopped.
    pub fn failed_run(&self) -> Option<&RunReport> {
        self.run.as_ref().filter(|run| run.failed())
    }

    pub fn has_run_failed(&self) -> bool {
        self.failed_run().is_some()
    }

    /// What the program printed for a case.
    pub fn text_of(&self, index: usize) -> &[u8] {
        // If no section was recognised, the whole output may show why.
        if self.has_sections() { &self.text[self.cases[index].section.clone()] } else { &self.text }
    }

    fn has_sections(&self) -> bool {
        self.cases.iter().any(|case| !case.section.is_empty())
    }

    /// Drops the middle of each long section, to save memory when a submission is kept. Only
    /// [`text_of`](Self::text_of) is affected.
    pub fn shortened(mut self) -> Self {
        let budget = KEPT_BYTES + KEPT_BYTES_PER_CASE * self.cases.len();
        if self.text.len() <= budget {
            return self;
        }
        let mut kept = Vec::new();
        if !self.has_sections() {
            append_both_ends(&self.text, budget, &mut kept);
        }
        let share = budget / self.cases.len().max(1);
        for case in &mut self.cases {
            let start = kept.len();
            append_both_ends(&self.text[case.section.clone()], share, &mut kept);
            case.section = start..kept.len();
        }
        Self { text: kept.into(), ..self }
    }
}

/// Appends all of `text`, or else `length` bytes from its two ends.
fn append_both_ends(text: &[u8], length: usize, kept: &mut Vec<u8>) {
    if text.len() <= length {
        return kept.extend(text);
    }
    kept.extend(&text[..length / 2]);
    kept.extend(format!("\n[{} left out]\n", counted(text.len() - length, "byte")).bytes());
    kept.extend(&text[text.len() - length.div_ceil(2)..]);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzles::SAMPLES;
    use crate::testing::parsed;

    fn read(sample: usize, text: &str, strictness: Strictness) -> Submission {
        Submission::read(&parsed(SAMPLES[sample].1), &Source::new("a.out", text), strictness)
    }

    #[test]
    fn an_answer_goes_to_the_case_that_its_heading_names() {
        let output = read(3, "Case #2\n7\nCase #3\n8\n", Strictness::Lenient);
        assert_eq!(output.cases[0].claim, Claim::Missing);
        assert_eq!(output.cases[1].claim, Claim::Answer(7_u8.into()));
        assert_eq!(output.extras[0].number, 3);
    }

    #[test]
    fn a_deviation_is_a_note_or_under_strict_a_verdict() {
        let text = "Case #1\n32\nCase #2\n024\n";
        assert!(read(3, text, Strictness::Lenient).notes[0].starts_with("`024` on line 4"));
        let strict = read(3, text, Strictness::Strict);
        assert!(matches!(strict.cases[0].claim, Claim::Answer(_)));
        assert!(matches!(strict.cases[1].claim, Claim::Malformed(_)));
    }

    #[test]
    fn shortening_keeps_every_picture_and_both_ends_of_a_section() {
        let flood = format!("POSSIBLE\n{}", "a debug line\n".repeat(100_000));
        let text = include_str!("../../samples/two-tiling.ans").replacen("POSSIBLE\n", &flood, 1);
        let output = read(0, &text, Strictness::Lenient).shortened();
        assert!(output.text.len() < text.len() / 5);
        assert!(output.picture(0).is_some() && output.picture(3).is_some());
        let first = String::from_utf8_lossy(output.text_of(0));
        assert!(
            first.starts_with("Case #1") && first.contains("left out") && first.contains("221")
        );
        assert!(output.text_of(3).starts_with(b"Case #4"));
    }
}
