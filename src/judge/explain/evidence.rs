//! The answers that one program gave, right and wrong.

use std::sync::Arc;

use num_bigint::BigInt;

use super::finding::AnswerCount;
use crate::contract::{Answer, Case, Claim, InputFile, OutputPicture};
use crate::judge::run::Ending;
use crate::judge::submission::Submission;
use crate::judge::verdict::Verdict;
use crate::search::Count;

/// The most wrong answers kept from one file. The same limit applies to right answers.
const MAX_PER_FILE: usize = 1_000;
/// Once the kept inputs total this size, a file is added only if it has the first wrong answer.
const MAX_BYTES: usize = 64 << 20;
/// The most answers that a changed rule is asked to predict. Checking a picture costs far less.
const MAX_PREDICTED: usize = 60;

/// A program's answer to one case. For a yes/no answer, `right` and `claimed` are 1 or 0.
#[derive(Clone)]
pub struct Observation {
    pub file: Arc<InputFile>,
    pub index: usize,
    pub right: Count,
    pub claimed: BigInt,
    pub picture: Option<Arc<dyn OutputPicture>>,
    pub is_wrong: bool,
}

impl Observation {
    /// `None` unless the case's verdict is ok or wrong.
    pub fn new(
        file: &Arc<InputFile>,
        submission: &Submission,
        index: usize,
        answer: Option<&Answer>,
    ) -> Option<Self> {
        let is_wrong = match submission.verdict(index, answer)? {
            Verdict::Ok => false,
            Verdict::Wrong => true,
            _ => return None,
        };
        let comparable = |answer: Count| file.puzzle.spec().output.comparable(answer);
        let claimed = match submission.claim(index) {
            Claim::Answer(count) | Claim::Proven(count) => comparable(count.clone()).into(),
            // An unparsable number becomes a value that no rule predicts.
            Claim::Absurd(text) => text.parse().unwrap_or(BigInt::from(i128::MIN)),
            _ => BigInt::from(1),
        };
        // Only pictures are judged without an answer, and rules ignore `right` for those.
        let right = answer.and_then(Answer::best_known).map_or(Count::from(1_u8), comparable);
        let picture = submission.picture(index).cloned();
        Some(Self { file: file.clone(), index, right, claimed, picture, is_wrong })
    }

    pub fn case(&self) -> &dyn Case {
        self.file.case(self.index)
    }
}

#[derive(Default)]
pub struct Evidence {
    observations: Vec<Observation>,
    bytes: usize,
    /// For each run that did not time out, its puzzle's name and whether it passed.
    finished: Vec<(&'static str, bool)>,
}

impl Evidence {
    /// `answers` has the indices of the cases to add, each with what is known of its answer.
    pub fn add<'a>(
        &mut self,
        file: &Arc<InputFile>,
        submission: &Submission,
        answers: impl Iterator<Item = (usize, Option<&'a Answer>)>,
    ) {
        let mut right = Vec::new();
        let mut wrong = Vec::new();
        let mut has_failed = submission.has_run_failed() || !submission.extras.is_empty();
        for (index, answer) in answers {
            let verdict = submission.verdict(index, answer);
            has_failed |= verdict.is_some_and(Verdict::is_failure);
            let is_right = verdict == Some(Verdict::Ok);
            let kept = if is_right { &mut right } else { &mut wrong };
            if kept.len() < MAX_PER_FILE {
                kept.extend(Observation::new(file, submission, index, answer));
            }
        }
        if submission.run.as_ref().is_some_and(|run| run.ending != Ending::TimedOut) {
            self.finished.push((file.puzzle.spec().name, !has_failed));
        }
        let has_first_wrong =
            !wrong.is_empty() && !self.observations.iter().any(|seen| seen.is_wrong);
        if self.bytes < MAX_BYTES || has_first_wrong {
            self.bytes += file.source.text().len();
            self.observations.extend(wrong.into_iter().chain(right));
        }
    }

    /// How many runs on inputs of `puzzle` did not time out, and how many of those failed.
    pub fn finished(&self, puzzle: &str) -> AnswerCount {
        let runs = self.finished.iter().filter(|&&(name, _)| name == puzzle);
        AnswerCount { all: runs.clone().count(), wrong: runs.filter(|(_, passed)| !passed).count() }
    }

    /// The observations for `puzzle`, cheapest to test first. Wrong and right answers alternate, so
    /// that a rule is tested on both.
    pub fn about(&self, puzzle: &str) -> Vec<Observation> {
        let all = self.observations.iter().filter(|seen| seen.file.puzzle.spec().name == puzzle);
        let (pictures, mut others): (Vec<&Observation>, Vec<&Observation>) =
            all.partition(|seen| seen.picture.is_some());
        others.sort_by_key(|seen| (&seen.right, seen.file.source.text().len()));
        let mut turns = [0, 0];
        let mut ranked = Vec::new();
        for seen in others {
            turns[usize::from(seen.is_wrong)] += 1;
            ranked.push(((turns[usize::from(seen.is_wrong)], !seen.is_wrong), seen));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        let others = ranked.into_iter().map(|(_, seen)| seen).take(MAX_PREDICTED);
        pictures.into_iter().chain(others).cloned().collect()
    }
}
