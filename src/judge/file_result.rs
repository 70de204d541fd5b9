//! How one program, or the stored answer, did on one file.

use super::assessment::lost_answers;
use super::file_verdict::FileVerdict;
use super::run::RunReport;
use super::verdict::Judgement;
use crate::text::counted;

#[derive(Clone)]
pub struct FileResult {
    pub verdict: FileVerdict,
    pub cases: usize,
    pub failed: usize,
    /// The cases with a right answer.
    pub passed: usize,
    pub first_failure: Option<Judgement>,
    /// Why the file could not be judged, on one line.
    pub problem: Option<String>,
    /// Notes on format deviations that were accepted, though a judge might reject them.
    pub notes: Vec<String>,
    /// Whether the same program has had notes of all these kinds on earlier files.
    pub repeats_notes: bool,
    pub run: Option<RunReport>,
}

impl FileResult {
    /// A one-line description: the problem or the first failure, or else the number of cases.
    pub fn detail(&self) -> String {
        let run = self.run.as_ref();
        match (&self.problem, run.and_then(|run| run.unwritten.as_ref()), &self.first_failure) {
            (Some(problem), ..) => problem.clone(),
            (_, Some(name), _) => format!("it did not write {name}"),
            (_, _, Some(failure)) => failure.line(),
            _ if self.failed > 0 => lost_answers(self.failed),
            _ => run.and_then(RunReport::bad_exit).unwrap_or_else(|| counted(self.cases, "case")),
        }
    }

    pub fn unjudged(verdict: FileVerdict, cases: usize, problem: String) -> Self {
        Self {
            verdict,
            cases,
            failed: cases,
            passed: 0,
            first_failure: None,
            problem: Some(problem),
            notes: Vec::new(),
            repeats_notes: false,
            run: None,
        }
    }
}
