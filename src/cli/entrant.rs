//! One column of `tilescope test`: a program, or the stored answers.

use anyhow::Result;

use super::console::Console;
use crate::judge::{
    CompileError, Executable, FileResult, FileVerdict, Finding, History, Investigation, Program,
    Strictness,
};
use crate::text::printable;

pub struct Entrant {
    pub name: String,
    pub outputs: Outputs,
    pub history: History,
    /// Whether it has failed a file. Build errors and invalid files do not count.
    pub has_failed: bool,
}

/// Where an entrant's outputs come from.
pub enum Outputs {
    Stored,
    Program(Box<Executable>),
    /// The program does not compile, or cannot be started.
    Unbuilt(anyhow::Error),
}

impl Entrant {
    /// `None` stands for the stored answers.
    pub fn new(program: Option<&Program>, console: &Console) -> Self {
        let outputs = match program.map(|program| console.build(program)) {
            None => Outputs::Stored,
            Some(Ok(executable)) => Outputs::Program(executable.into()),
            Some(Err(error)) => {
                console.say(format_args!("error: {error:#}"));
                Outputs::Unbuilt(error)
            }
        };
        let name = printable(program.map_or("the stored answers", |program| &program.short_name));
        Self { name, outputs, history: History::default(), has_failed: false }
    }

    pub fn executable(&self) -> Option<&Executable> {
        if let Outputs::Program(executable) = &self.outputs { Some(executable) } else { None }
    }

    /// Runs `work` on an investigation of this entrant's failures, showing progress.
    pub fn investigate<T>(
        &self,
        strictness: Strictness,
        console: &Console,
        work: impl FnOnce(&Investigation<'_>) -> Result<T>,
    ) -> Option<T> {
        let activity = format!("looking for the cause in {}", self.name);
        console.progress.set_activity(&activity);
        let investigation = Investigation {
            evidence: &self.history.evidence,
            program: self.executable(),
            strictness,
            context: &console.context,
            progress: &|run| console.progress.set_activity(format!("{activity}: run {run}")),
        };
        // The grades do not depend on the cause, so an error is only a note.
        let say = |error: &anyhow::Error| {
            console.say(format_args!("note: no cause was found for {}: {error:#}", self.name));
        };
        work(&investigation).inspect_err(say).ok()
    }

    /// The cause of its first failure.
    pub fn cause(&self, strictness: Strictness, console: &Console) -> Option<Finding> {
        let failed = self.history.first_failed.as_ref()?;
        self.investigate(strictness, console, |investigation| investigation.cause(failed))?
    }
}

/// The result on a file with `cases` cases, for a program whose build failed with `error`.
pub fn unbuilt_result(error: &anyhow::Error, cases: usize) -> FileResult {
    match error.downcast_ref::<CompileError>() {
        Some(error) => FileResult::unjudged(FileVerdict::Unbuilt, cases, error.summary.clone()),
        None => FileResult::unjudged(FileVerdict::Invalid, cases, format!("{error:#}")),
    }
}
