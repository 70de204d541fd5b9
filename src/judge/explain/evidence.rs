//! The answers that one program gave, right and wrong.

use std::sync::Arc;

use num_bigint::BigInt;

use crate::contract::{Case, Claim, InputFile, OutputPicture};
use crate::judge::assessment::Assessment;
use crate::judge::stress::Trial;
use crate::judge::submission::Submission;
use crate::judge::verdict::Verdict;

/// Of one file, so many wrong answers are kept, and as many right ones.
const MAX_PER_FILE: usize = 1_000;
/// Once the kept inputs are this large, only a file with the first wrong answer is added.
const MAX_BYTES: usize = 64 << 20;

pub struct Observation {
    pub file: Arc<InputFile>,
    pub index: usize,
    /// The count. Where the answer is a verdict, it is 1 for possible.
    pub claimed: BigInt,
    pub picture: Option<Arc<dyn OutputPicture>>,
    pub is_wrong: bool,
}

impl Observation {
    pub fn case(&self) -> &dyn Case {
        self.file.case(self.index)
    }
}

#[derive(Default)]
pub struct Evidence {
    observations: Vec<Observation>,
    /// The answers that were not kept.
    pub dropped: usize,
    bytes: usize,
}

impl Evidence {
    /// Adds the answers to the cases with these indices.
    pub fn add(
        &mut self,
        file: &Arc<InputFile>,
        submission: &Submission,
        right: &[usize],
        wrong: &[usize],
    ) {
        let has_room = self.bytes < MAX_BYTES || !wrong.is_empty() && self.first_wrong().is_none();
        let room = if has_room { MAX_PER_FILE } else { 0 };
        self.bytes += file.source.text().len();
        let before = self.observations.len();
        for (indices, is_wrong) in [(right, false), (wrong, true)] {
            for &index in indices.iter().take(room) {
                let Some(claimed) = claimed(file, submission.claim(index)) else { continue };
                let picture = submission.picture(index).cloned();
                let file = file.clone();
                self.observations.push(Observation { file, index, claimed, picture, is_wrong });
            }
        }
        self.dropped += right.len() + wrong.len() - (self.observations.len() - before);
    }

    pub fn add_assessed(&mut self, file: &Arc<InputFile>, assessment: &Assessment<'_>) {
        let [right, wrong] =
            [Verdict::Ok, Verdict::Wrong].map(|verdict| assessment.cases_with(verdict));
        self.add(file, assessment.submission, &right, &wrong);
    }

    pub fn add_trial(&mut self, trial: &Trial) {
        self.add(&trial.file, &trial.submission, &trial.right, &trial.wrong);
    }

    pub fn first_wrong(&self) -> Option<&Observation> {
        self.observations.iter().find(|seen| seen.is_wrong)
    }

    /// Those for the puzzle of this name. Wrong and right ones take turns, so that a rule meets
    /// both even if time runs out. Those of small files come first, since they cost least.
    pub fn about(&self, puzzle: &str) -> Vec<&Observation> {
        let is_about = |observation: &&Observation| observation.file.puzzle.spec().name == puzzle;
        let mut observations = Vec::from_iter(self.observations.iter().filter(is_about));
        observations.sort_by_key(|seen| seen.file.source.text().len());
        let mut turns = [0, 0];
        let mut ranked = Vec::new();
        for seen in observations {
            turns[usize::from(seen.is_wrong)] += 1;
            ranked.push(((turns[usize::from(seen.is_wrong)], !seen.is_wrong), seen));
        }
        ranked.sort_by_key(|&(rank, _)| rank);
        ranked.into_iter().map(|(_, seen)| seen).collect()
    }
}

fn claimed(file: &InputFile, claim: &Claim) -> Option<BigInt> {
    match claim {
        Claim::Answer(count) if file.puzzle.spec().output.is_count => Some(count.clone().into()),
        Claim::Answer(size) | Claim::Proven(size) => Some(size.clone().min(1_u8.into()).into()),
        Claim::Absurd(text) => text.parse().ok(),
        Claim::Wrong(_) => Some(1.into()),
        Claim::Malformed(_) | Claim::Missing => None,
    }
}
