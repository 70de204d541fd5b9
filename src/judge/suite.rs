//! Testing programs on one input file after another.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::Arc;

use super::assessment::{Answers, lost_answers};
use super::explain::{Evidence, FailedFile};
use super::file_verdict::FileVerdict;
use super::reader::Strictness;
use super::run::{Executable, RunReport};
use super::submission::Submission;
use super::verdict::{Judgement, Verdict};
use crate::contract::{FormatDeviation, InputFile, UndecidedCase};
use crate::input::{Diagnostic, Origin, Role, Source};
use crate::puzzles::Puzzles;
use crate::search::{SolveContext, Stopped};
use crate::text::counted;

/// How one program, or the stored answer, did on one file.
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

/// What is kept of one program's runs, to tell afterwards why it failed.
#[derive(Default)]
pub struct History {
    pub evidence: Evidence,
    pub first_failed: Option<FailedFile>,
    /// The smallest file for each puzzle and each kind of failure.
    pub smallest_failed: Vec<FailedFile>,
    /// The format deviations seen in the program's outputs so far.
    deviations: BTreeSet<FormatDeviation>,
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

/// An input, with the answers that its outputs have needed so far.
pub struct TestFile<'a> {
    pub file: Arc<InputFile>,
    answers: Answers,
    context: &'a SolveContext,
}

impl<'a> TestFile<'a> {
    pub fn open(
        path: &Path,
        puzzles: &Puzzles,
        context: &'a SolveContext,
    ) -> Result<Self, Diagnostic> {
        let source = Source::read(&Origin::new(path), Role::Input, &context.threads)?;
        Ok(Self::new(puzzles.parse(source, context)?.whole()?, context))
    }

    pub fn new(file: InputFile, context: &'a SolveContext) -> Self {
        Self { answers: Answers::new(&file, None), file: Arc::new(file), context }
    }

    pub fn run(
        &mut self,
        program: &Executable,
        strictness: Strictness,
        history: &mut History,
    ) -> Result<FileResult, Stopped> {
        match Submission::of_program(&self.file, program, strictness, &self.context.cancel) {
            Ok(submission) => self.judge(submission, history),
            Err(error) => Ok(self.unjudged(FileVerdict::Invalid, format!("{error:#}"))),
        }
    }

    pub fn judge_stored(
        &mut self,
        path: Option<&Path>,
        strictness: Strictness,
        history: &mut History,
    ) -> Result<FileResult, Stopped> {
        let Some(path) = path else {
            let problem = "no answer is stored with it".to_owned();
            return Ok(self.unjudged(FileVerdict::Missing, problem));
        };
        match Source::read(&Origin::File(path.to_owned()), Role::Output, &self.context.threads) {
            Ok(source) => self.judge(Submission::read(&self.file, &source, strictness), history),
            Err(error) => Ok(self.unjudged(FileVerdict::Missing, error.summary())),
        }
    }

    /// The first case whose search found nothing, even if no verdict needs its answer.
    pub fn first_undecided(&self) -> Option<UndecidedCase> {
        self.answers.undecided().next()
    }

    pub fn unjudged(&self, verdict: FileVerdict, problem: String) -> FileResult {
        FileResult::unjudged(verdict, self.file.len(), problem)
    }

    pub fn judge(
        &mut self,
        submission: Submission,
        history: &mut History,
    ) -> Result<FileResult, Stopped> {
        let assessment = self.answers.assess(&self.file, &submission, self.context)?;
        let verdict = assessment.verdict();
        let undecided = assessment.undecided().next();
        let failed = assessment.tally.failed();
        let first_failure = assessment.blamed().next();
        let passed = assessment.tally.count(Verdict::Ok);
        let notes = submission.notes.clone();
        let run = submission.run.clone();
        let is_known = |kind: &FormatDeviation| history.deviations.contains(kind);
        let kinds = &submission.deviations;
        let repeats_notes = run.is_some() && !kinds.is_empty() && kinds.iter().all(is_known);
        history.deviations.extend(kinds);
        let failure = assessment.failure_to_explain();
        history.add(&self.file, submission, &self.answers, failure);
        if let Some(case) = undecided {
            return Ok(FileResult {
                notes,
                repeats_notes,
                ..self.unjudged(verdict, case.to_string())
            });
        }
        let cases = self.file.len();
        Ok(FileResult {
            verdict,
            cases,
            failed,
            passed,
            first_failure,
            problem: None,
            notes,
            repeats_notes,
            run,
        })
    }
}
