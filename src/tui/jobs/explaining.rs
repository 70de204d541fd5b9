//! The job that explains why the selected case fails.

use std::sync::Arc;

use super::file_cache::FileHandle;
use super::job::{JobError, Worker};
use super::report::Report;
use crate::contract::Answer;
use crate::judge::{
    Evidence, Executable, FailedFile, Investigation, Judgement, Strictness, Submission,
};
use crate::scene::Tone;

/// Some cases of a file, by their indices, with what is known of their answers.
pub struct JudgedCases {
    pub handle: Arc<FileHandle>,
    pub submission: Arc<Submission>,
    pub answers: Vec<(usize, Option<Answer>)>,
}

pub struct ExplainRequest {
    /// The selected file comes first.
    pub files: Vec<JudgedCases>,
    /// `None` if the selected case is right, and only the run failed.
    pub failure: Option<Judgement>,
    pub program: Option<Arc<Executable>>,
    pub strictness: Strictness,
}

pub fn explain(request: ExplainRequest, worker: &Worker<'_>) -> Result<Report, JobError> {
    let ExplainRequest { files, failure, program, strictness } = request;
    let context = &worker.context;
    let file = worker.load(&files[0].handle)?;
    let mut evidence = Evidence::default();
    for (position, judged) in files.iter().enumerate() {
        context.check_cancelled()?;
        let input = if position == 0 { file.clone() } else { worker.load(&judged.handle)? };
        let answers = judged.answers.iter().map(|(index, answer)| (*index, answer.as_ref()));
        evidence.add(&input, &judged.submission, answers);
    }
    let program = program.as_deref();
    let progress = &|runs: usize| worker.report(Report::Explaining(runs));
    let investigation =
        Investigation { evidence: &evidence, program, strictness, context, progress };
    let failed = FailedFile::new(file, files[0].submission.clone(), failure);
    let explanation = failed.map(|failed| investigation.explain(&failed)).transpose();
    let explanation = explanation.unwrap_or_else(|error| {
        worker.report(Report::Notice(Tone::Bad.caption(format!("No cause found: {error:#}"))));
        None
    });
    Ok(Report::Explained(explanation.map(Arc::new)))
}
