//! Testing programs on one input file after another.

use std::path::Path;

use anyhow::Result;

use super::file_verdict::FileVerdict;
use super::output::ParsedOutput;
use super::reader::Strictness;
use super::report::VerdictCounts;
use super::run::{Executable, RunReport};
use super::verdict::Judgement;
use crate::input::{Origin, Role, Source};
use crate::puzzle::{InputFile, RightAnswers};
use crate::puzzles::{InputOptions, parse_input};
use crate::search::{CancelToken, SolveContext};

/// How one program, or the stored answer, did on one file.
pub struct FileResult {
    pub verdict: FileVerdict,
    pub cases: usize,
    pub failed: usize,
    pub first_failure: Option<(u64, Judgement)>,
    /// Why the file could not be judged.
    pub problem: Option<String>,
    pub run: Option<RunReport>,
}

impl FileResult {
    pub fn unjudged(verdict: FileVerdict, cases: usize, problem: String) -> Self {
        Self {
            verdict,
            cases,
            failed: cases,
            first_failure: None,
            problem: Some(problem),
            run: None,
        }
    }
}

/// An input, solved.
pub struct TestFile {
    file: InputFile,
    answers: RightAnswers,
}

impl TestFile {
    pub fn open(path: &Path, options: InputOptions, context: &SolveContext) -> Result<Self> {
        let file = parse_input(Source::read(&Origin::new(path), Role::Input)?, options, context)?
            .whole()?;
        Ok(Self { answers: file.solve(context)?, file })
    }

    pub fn run(&self, program: &Executable, strictness: Strictness) -> FileResult {
        match program.run(&self.file, &CancelToken::default()) {
            Ok((run, output)) => self.judge(output, Some(run), strictness),
            Err(error) => {
                FileResult::unjudged(FileVerdict::Crashed, self.file.len(), format!("{error:#}"))
            }
        }
    }

    pub fn judge_stored(&self, path: Option<&Path>, strictness: Strictness) -> FileResult {
        let source = path.map(|path| {
            Source::read(&Origin::File(path.to_owned()), Role::Output)
                .map_err(|error| error.to_string())
        });
        match source.unwrap_or(Err("no answer is stored with it".to_owned())) {
            Ok(source) => self.judge(source, None, strictness),
            Err(problem) => FileResult::unjudged(FileVerdict::Missing, self.file.len(), problem),
        }
    }

    fn judge(&self, output: Source, run: Option<RunReport>, strictness: Strictness) -> FileResult {
        let output = ParsedOutput::read(&self.file, output, strictness);
        if let Some(case) = output.undecided(&self.answers).next() {
            return FileResult::unjudged(FileVerdict::Invalid, self.file.len(), case.to_string());
        }
        let judgements = || output.judgements(&self.file, &self.answers);
        let counts = VerdictCounts::of(judgements());
        FileResult {
            verdict: FileVerdict::new(counts.overall(), run.as_ref()),
            cases: self.file.len(),
            failed: counts.failed(),
            first_failure: judgements().find(|(_, judgement)| judgement.verdict.is_failure()),
            problem: None,
            run,
        }
    }
}
