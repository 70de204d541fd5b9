//! Judging a whole output at once, with only the searches that it needs.

use std::ops::Range;

use super::file_verdict::FileVerdict;
use super::submission::Submission;
use super::tally::Tally;
use super::verdict::{Judgement, Verdict};
use crate::contract::{Answer, InputFile, UndecidedCase};
use crate::search::{SolveContext, Stopped};
use crate::text::counted;

/// A cache of the right answers to one file's cases, each searched when first needed.
pub struct Answers {
    /// One for each case of the file.
    known: Vec<Option<Answer>>,
    /// The one case to judge, if not all of them are.
    only: Option<usize>,
}

impl Answers {
    pub fn new(file: &InputFile, only: Option<usize>) -> Self {
        Self { known: vec![None; file.len()], only }
    }

    fn cases(&self) -> Range<usize> {
        self.only.map_or(0..self.known.len(), |index| index..index + 1)
    }

    /// The index of each case to judge, with its answer if that is known.
    pub fn known(&self) -> impl Iterator<Item = (usize, Option<&Answer>)> {
        self.cases().map(|index| (index, self.known[index].as_ref()))
    }

    /// Takes the legal pictures in `submission` as their cases' answers, so that later outputs are
    /// judged without a search.
    pub fn adopt_pictures(&mut self, submission: &Submission) {
        for (index, answer) in self.known.iter_mut().enumerate() {
            if answer.is_none() {
                *answer = submission.shown_answer(index);
            }
        }
    }

    /// Judges `submission`. Cases with a legal picture are not searched, which could be very slow.
    pub fn assess<'a>(
        &'a mut self,
        file: &'a InputFile,
        submission: &'a Submission,
        context: &SolveContext,
    ) -> Result<Assessment<'a>, Stopped> {
        let is_needed = |&index: &usize| {
            self.known[index].is_none() && submission.shown_answer(index).is_none()
        };
        let needed: Vec<_> = self.cases().filter(is_needed).collect();
        context.expect_cases(needed.len());
        let blocks = context.map_blocks(0..needed.len(), |block| {
            let answers = needed[block].iter().map(|&index| file.answer(index, context));
            answers.collect::<Result<Vec<_>, _>>()
        })?;
        for (index, answer) in needed.into_iter().zip(blocks.into_iter().flatten()) {
            self.known[index] = Some(answer);
        }

        let extras = if self.only.is_none() { &submission.extras[..] } else { &[] };
        let tally = submission.tally(self.cases(), |index| self.known[index].as_ref(), extras);
        Ok(Assessment { file, submission, answers: self, extras, tally })
    }

    /// The cases whose search stopped without finding any solution.
    pub fn undecided(&self) -> impl Iterator<Item = UndecidedCase> {
        self.cases().filter_map(|index| match &self.known[index] {
            Some(Answer::Undecided(why)) if why.found().is_none() => {
                Some(UndecidedCase { index, why: *why })
            }
            _ => None,
        })
    }
}

/// An output, judged.
pub struct Assessment<'a> {
    file: &'a InputFile,
    submission: &'a Submission,
    answers: &'a Answers,
    extras: &'a [Judgement],
    pub tally: Tally,
}

impl Assessment<'_> {
    pub fn verdict(&self) -> FileVerdict {
        FileVerdict::of(&self.tally, self.submission.run.as_ref())
            .expect("every answer that a verdict needs has been searched for")
    }

    /// The judgements of the decided cases, followed by those of the extra cases.
    pub fn judgements(&self) -> impl Iterator<Item = Judgement> {
        let judge = |index: usize| {
            let answer = self.answers.known[index].as_ref();
            self.submission.judgement(&*self.file.puzzle, index, answer)
        };
        let judged = self.answers.cases().filter_map(judge);
        let decided = judged.filter(|judgement| judgement.verdict != Verdict::Undecided);
        decided.chain(self.extras.iter().cloned())
    }

    pub fn failures(&self) -> impl Iterator<Item = Judgement> {
        self.judgements().filter(|judgement| judgement.verdict.is_failure())
    }

    /// The first wrong answer, which is the most informative, or else the first failure.
    pub fn failure_to_explain(&self) -> Option<Judgement> {
        let has_wrong = self.tally.count(Verdict::Wrong) > 0;
        self.failures().find(|failure| !has_wrong || failure.verdict == Verdict::Wrong)
    }

    /// The failures, except missing answers that a failed run may have lost.
    pub fn blamed(&self) -> impl Iterator<Item = Judgement> {
        self.failures().filter(|failure| !self.submission.may_have_lost(failure))
    }

    /// The cases that have the verdict [`Verdict::Undecided`].
    pub fn undecided(&self) -> impl Iterator<Item = UndecidedCase> {
        self.answers.undecided().filter(|case| {
            let answer = Answer::Undecided(case.why);
            self.submission.verdict(case.index, Some(&answer)) == Some(Verdict::Undecided)
        })
    }

    /// A line for each failure, then the summary. `name` writes a verdict's name.
    pub fn report(&self, name: impl Fn(Verdict) -> String) -> impl Iterator<Item = String> {
        let lost = self.failures().filter(|failure| self.submission.may_have_lost(failure)).count();
        let lost = (lost > 0).then(|| lost_answers(lost));
        let summary = self.tally.summary(&name);
        let lines = self.blamed().map(move |failure| failure.line_with(&name(failure.verdict)));
        lines.chain(lost).chain([summary])
    }
}

/// The message for `count` answers that are missing because the run was cut short.
pub fn lost_answers(count: usize) -> String {
    let cases = counted(count, "case");
    format!("no answer to {cases}; buffered output is lost, so any of them may have stopped it")
}
