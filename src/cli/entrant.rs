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
    /// Whether a file has failed through its own fault.
    pub has_failed: bool,
}

/// Where its outputs come from.
pub enum Outputs {
    Stored,
    Program(Box<Executable>),
    /// It does not compile, or cannot be started.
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

    /// Looks into its failures through `work`, and shows the progress of that.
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
        // The grades stand without a cause.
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

/// The result, for a file of this many `cases`, of a program whose build gave this `error`.
pub fn unbuilt_result(error: &anyhow::Error, cases: usize) -> FileResult {
    match error.downcast_ref::<CompileError>() {
        Some(error) => FileResult::unjudged(FileVerdict::Unbuilt, cases, error.summary.clone()),
        None => FileResult::unjudged(FileVerdict::Invalid, cases, format!("{error:#}")),
    }
}
