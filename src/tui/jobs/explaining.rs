//! Looking into why the selected case is wrong.

use std::sync::Arc;

use super::file_cache::FileHandle;
use super::job::{Failure, Worker};
use super::report::Report;
use crate::judge::{
    Evidence, Executable, FailedFile, Investigation, Judgement, Strictness, Submission,
};
use crate::scene::Tone;

/// The indices of some cases of a file, by their verdicts.
pub struct JudgedCases {
    pub handle: Arc<FileHandle>,
    pub submission: Arc<Submission>,
    pub right: Vec<usize>,
    pub wrong: Vec<usize>,
}

pub struct ExplainRequest {
    /// The selected file comes first.
    pub files: Vec<JudgedCases>,
    /// `None` if the selected case is right, and only the run failed.
    pub failure: Option<Judgement>,
    pub program: Option<Arc<Executable>>,
    pub strictness: Strictness,
}

pub fn explain(request: ExplainRequest, worker: &Worker<'_>) -> Result<Report, Failure> {
    let ExplainRequest { files, failure, program, strictness } = request;
    let context = &worker.context;
    let file = worker.load(&files[0].handle)?;
    let mut evidence = Evidence::default();
    for (position, judged) in files.iter().enumerate() {
        context.check_cancelled()?;
        let input = if position == 0 { file.clone() } else { worker.load(&judged.handle)? };
        evidence.add(&input, &judged.submission, &judged.right, &judged.wrong);
    }
    let program = program.as_deref();
    let investigation =
        Investigation { evidence: &evidence, program, strictness, context, progress: &|_| {} };
    let failed = FailedFile { file, submission: files[0].submission.clone(), failure };
    let findings = investigation.explain(&failed).unwrap_or_else(|error| {
        worker.report(Report::Notice(Tone::Bad.caption(format!("No cause found: {error:#}"))));
        Vec::new()
    });
    Ok(Report::Explained(findings.into()))
}
