//! The one kind of background job.

use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::file_cache::FileHandle;
use super::ids::FileId;
use super::report::Report;
use crate::contract::InputFile;
use crate::search::{CancelToken, ProgressMeter, SearchProgress, SolveContext, Stopped};

pub type JobId = u64;
pub type EventSink = Arc<dyn Fn(JobEvent) + Send + Sync>;
type Work = Box<dyn FnOnce(&Worker<'_>) -> Result<Report, JobError> + Send>;

pub struct Job {
    pub id: JobId,
    pub priority: Priority,
    pub cancel: CancelToken,
    pub work: Work,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Priority {
    Normal,
    /// For background work, which should not slow the main loop or other jobs.
    Low,
}

/// A job sends any number of `Interim` events, and then exactly one `Ended`.
pub enum JobEvent {
    Interim(JobId, Report),
    Ended(JobId, Result<Report, JobError>),
}

#[derive(Debug)]
pub enum JobError {
    Cancelled,
    /// The input had to be read from disk again, and is no longer the same.
    FileChanged(FileId),
    Panicked(String),
}

impl From<Stopped> for JobError {
    fn from(_: Stopped) -> Self {
        Self::Cancelled
    }
}

impl Job {
    /// Does the work on this thread.
    pub fn run(self, context: &SolveContext, send: &EventSink) {
        let context = SolveContext { cancel: self.cancel, ..context.clone() };
        let worker = Worker { context, id: self.id, send };
        let work = || {
            worker.context.check_cancelled()?;
            (self.work)(&worker)
        };
        let result = panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|panic| {
            let formatted = panic.downcast_ref::<String>().map(String::as_str);
            let message = formatted.or(panic.downcast_ref().copied()).unwrap_or("no message");
            Err(JobError::Panicked(message.to_owned()))
        });
        send(JobEvent::Ended(self.id, result));
    }
}

/// What a job's function is given.
pub struct Worker<'a> {
    pub context: SolveContext,
    id: JobId,
    send: &'a EventSink,
}

impl Worker<'_> {
    pub fn report(&self, report: Report) {
        (self.send)(JobEvent::Interim(self.id, report));
    }

    /// A meter that reports each change of a search's progress.
    pub fn meter(
        &self,
        report: impl Fn(SearchProgress) -> Report + Send + Sync + 'static,
    ) -> ProgressMeter {
        let id = self.id;
        let send = self.send.clone();
        ProgressMeter::with_listener(move |progress| send(JobEvent::Interim(id, report(progress))))
    }

    pub fn load(&self, handle: &FileHandle) -> Result<Arc<InputFile>, JobError> {
        handle.load(&self.context).ok_or(JobError::FileChanged(handle.id))
    }
}
