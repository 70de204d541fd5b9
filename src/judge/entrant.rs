//! Judging one program, or the stored answers, on one input after another. `test`, `explain` and
//! `stress` all judge through [`Entrant::judge`].

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::assessment::Answers;
use super::explain::{Investigation, Symptom};
use super::file_result::FileResult;
use super::file_verdict::FileVerdict;
use super::history::History;
use super::reader::Strictness;
use super::run::{CompileError, Executable, Program};
use super::submission::Submission;
use super::verdict::Verdict;
use crate::contract::{FormatDeviation, InputFile, UndecidedCase};
use crate::input::{FileRole, Origin, Source};
use crate::search::{SolveContext, Stopped};
use crate::text::printable;

/// An input, with the answers that its outputs have needed so far.
pub struct TestFile<'a> {
    pub file: Arc<InputFile>,
    /// The output that is judged when there is no program.
    stored_output: Option<PathBuf>,
    answers: Answers,
    context: &'a SolveContext,
}

impl<'a> TestFile<'a> {
    pub fn new(file: InputFile, stored_output: Option<PathBuf>, context: &'a SolveContext) -> Self {
        Self { answers: Answers::new(&file, None), file: Arc::new(file), stored_output, context }
    }

    /// The first case whose search met its limit, even if no verdict needs its answer.
    pub fn first_undecided(&self) -> Option<UndecidedCase> {
        self.answers.undecided().next()
    }
}

/// A program or the stored answers, with the results so far.
pub struct Entrant {
    pub name: String,
    pub outputs: Outputs,
    pub history: History,
    /// Whether a file has failed through the entrant's own fault.
    pub has_failed: bool,
    strictness: Strictness,
    /// The format deviations in its outputs so far.
    deviations: Vec<FormatDeviation>,
}

/// Where an entrant's outputs come from.
pub enum Outputs {
    Stored,
    Program(Box<Executable>),
    /// The program does not compile, or cannot be started.
    Unbuilt(anyhow::Error),
}

/// Why an entrant has no output for a file: the file's verdict, and a message.
type NoOutput = (FileVerdict, String);

impl Entrant {
    /// `None` stands for the stored answers.
    pub fn new(program: Option<Executable>, strictness: Strictness) -> Self {
        let name = program.as_ref().map(|built| printable(&built.program().short_name));
        Self {
            name: name.unwrap_or_else(|| "the stored answers".to_owned()),
            outputs: program.map_or(Outputs::Stored, |built| Outputs::Program(built.into())),
            history: History::default(),
            has_failed: false,
            strictness,
            deviations: Vec::new(),
        }
    }

    pub fn unbuilt(program: &Program, error: anyhow::Error) -> Self {
        let name = printable(&program.short_name);
        Self { name, outputs: Outputs::Unbuilt(error), ..Self::new(None, Strictness::Lenient) }
    }

    pub fn executable(&self) -> Option<&Executable> {
        if let Outputs::Program(executable) = &self.outputs { Some(executable) } else { None }
    }

    /// `progress` is called with the number of each further run.
    pub fn investigation<'a>(
        &'a self,
        context: &'a SolveContext,
        progress: &'a (dyn Fn(usize) + Sync),
    ) -> Investigation<'a> {
        let (evidence, strictness) = (&self.history.evidence, self.strictness);
        Investigation { evidence, program: self.executable(), strictness, context, progress }
    }

    pub fn judge(&mut self, test: &mut TestFile<'_>) -> Result<FileResult, Stopped> {
        let output = self.output(test, None);
        self.record(test, output)
    }

    /// Like [`judge`](Self::judge), with a `limit` that is shorter than the program's timeout.
    /// Running past it is no verdict, and gives `None`.
    pub fn judge_within(
        &mut self,
        test: &mut TestFile<'_>,
        limit: Duration,
    ) -> Result<Option<FileResult>, Stopped> {
        match self.output(test, Some(limit)) {
            Ok(output) if Symptom::of(&output, None) == Some(Symptom::Timeout) => Ok(None),
            output => self.record(test, output).map(Some),
        }
    }

    fn output(&self, test: &TestFile<'_>, limit: Option<Duration>) -> Result<Submission, NoOutput> {
        let TestFile { file, stored_output, context, .. } = test;
        let invalid = |error: &anyhow::Error| (FileVerdict::Invalid, format!("{error:#}"));
        match (&self.outputs, stored_output) {
            (Outputs::Program(program), _) => {
                let timeout = limit.unwrap_or(program.timeout());
                Submission::of_program(file, program, timeout, self.strictness, &context.cancel)
                    .map_err(|error| invalid(&error))
            }
            (Outputs::Unbuilt(error), _) => Err(match error.downcast_ref::<CompileError>() {
                Some(error) => (FileVerdict::Unbuilt, error.summary.clone()),
                None => invalid(error),
            }),
            (Outputs::Stored, Some(path)) => {
                let source = Source::read(&Origin::new(path), FileRole::Output, &context.threads);
                let source = source.map_err(|error| (FileVerdict::Missing, error.summary()))?;
                Ok(Submission::read(file, &source, self.strictness))
            }
            (Outputs::Stored, None) => {
                Err((FileVerdict::Missing, "no answer is stored with it".to_owned()))
            }
        }
    }

    fn record(
        &mut self,
        test: &mut TestFile<'_>,
        output: Result<Submission, NoOutput>,
    ) -> Result<FileResult, Stopped> {
        let result = match output {
            Ok(submission) => self.assess(test, submission)?,
            Err((verdict, problem)) => FileResult::unjudged(verdict, test.file.len(), problem),
        };
        self.has_failed |= (FileVerdict::Missing..FileVerdict::Unbuilt).contains(&result.verdict);
        Ok(result)
    }

    fn assess(
        &mut self,
        test: &mut TestFile<'_>,
        submission: Submission,
    ) -> Result<FileResult, Stopped> {
        let assessment = test.answers.assess(&test.file, &submission, test.context)?;
        let (verdict, cases) = (assessment.verdict(), test.file.len());
        let mut result = match assessment.undecided().next() {
            Some(case) => FileResult::unjudged(verdict, cases, case.to_string()),
            None => FileResult {
                verdict,
                cases,
                failed: assessment.tally.failed(),
                passed: assessment.tally.count(Verdict::Ok),
                first_failure: assessment.blamed().next(),
                problem: None,
                notes: Vec::new(),
                repeats_notes: false,
                run: submission.run.clone(),
            },
        };
        let kinds = &submission.deviations;
        result.notes = submission.notes.clone();
        let new: Vec<_> = kinds.iter().filter(|kind| !self.deviations.contains(kind)).collect();
        result.repeats_notes = submission.run.is_some() && !kinds.is_empty() && new.is_empty();
        self.deviations.extend(new);
        let failure = assessment.failure_to_explain();
        self.history.add(&test.file, submission, &test.answers, failure);
        Ok(result)
    }
}
