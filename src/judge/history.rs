//! What is kept of one program's outputs, to tell afterwards why it failed.

use std::sync::Arc;

use super::assessment::Answers;
use super::explain::{Evidence, FailedFile};
use super::submission::Submission;
use super::verdict::Judgement;
use crate::contract::InputFile;

#[derive(Default)]
pub struct History {
    pub evidence: Evidence,
    pub first_failed: Option<FailedFile>,
    /// The smallest file for each puzzle and each kind of failure.
    pub smallest_failed: Vec<FailedFile>,
}

impl History {
    fn add_failure(&mut self, new: FailedFile) {
        self.first_failed.get_or_insert_with(|| new.clone());
        let kind = |failed: &FailedFile| (failed.file.puzzle.spec().name, failed.symptom);
        let size = |failed: &FailedFile| failed.file.source.text().len();
        match self.smallest_failed.iter_mut().find(|kept| kind(kept) == kind(&new)) {
            Some(kept) if size(&new) < size(kept) => *kept = new,
            Some(_) => {}
            None => self.smallest_failed.push(new),
        }
    }

    /// Records a judged output as evidence, and as a failure if it is one.
    pub fn add(
        &mut self,
        file: &Arc<InputFile>,
        submission: Submission,
        answers: &Answers,
        failure: Option<Judgement>,
    ) {
        self.evidence.add(file, &submission, answers.known());
        if let Some(failed) =
            FailedFile::new(file.clone(), Arc::new(submission.shortened()), failure)
        {
            self.add_failure(failed);
        }
    }
}
