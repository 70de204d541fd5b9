//! The jobs that have been started and have not ended, and what each is for.

use std::collections::BTreeMap;

use crate::search::CancelToken;
use crate::tui::jobs::{CaseId, FileId, FilePart, JobId};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Task {
    /// Finds the files in paths and folders. If `selects`, the first one is then selected.
    List {
        selects: bool,
    },
    Complete,
    Scan,
    Load {
        file: FileId,
        part: FilePart,
        is_stream: bool,
    },
    NameProgram,
    Build(usize),
    Run(FileId, usize),
    /// Holds the indices of the batch's cases.
    Batch(FileId, Vec<usize>),
    Search(CaseId),
    Lookahead(CaseId),
    Draw(CaseId),
    Explain(CaseId),
    Thumbnails(Vec<CaseId>),
    CopyToDraft,
    /// A save or a copy, which quitting waits for.
    Export,
}

impl Task {
    /// Whether this builds or runs a program. These go one at a time, so that timings are accurate.
    pub fn is_timed(&self) -> bool {
        matches!(self, Self::Build(_) | Self::Run(..))
    }

    pub fn reads(&self, wanted: FileId) -> bool {
        matches!(*self, Self::Load { file, .. } if file == wanted)
    }

    /// Whether the task uses the loaded version of `file`, and must be cancelled on a reload.
    pub fn depends_on(&self, file: FileId) -> bool {
        match self {
            Self::Load { file: id, part: FilePart::Output, .. }
            | Self::Run(id, _)
            | Self::Batch(id, _) => *id == file,
            Self::Search(case) | Self::Lookahead(case) | Self::Draw(case) | Self::Explain(case) => {
                case.file == file
            }
            Self::Thumbnails(cases) => cases.iter().any(|case| case.file == file),
            _ => false,
        }
    }
}

struct Started {
    task: Task,
    cancel: CancelToken,
    /// How many polls have passed since it was started.
    age: u32,
}

/// The jobs in progress. Dropping a cancelled job's reports is the only guard against stale
/// results, so a job must be cancelled as soon as any of its inputs is out of date.
#[derive(Default)]
pub struct Tasks {
    started: BTreeMap<JobId, Started>,
    next_id: JobId,
}

impl Tasks {
    pub fn add(&mut self, task: Task) -> (JobId, CancelToken) {
        let cancel = CancelToken::default();
        self.next_id += 1;
        self.started.insert(self.next_id, Started { task, cancel: cancel.clone(), age: 0 });
        (self.next_id, cancel)
    }

    /// `None` if the job has been cancelled.
    pub fn get(&self, id: JobId) -> Option<&Task> {
        let started = self.started.get(&id)?;
        (!started.cancel.is_cancelled()).then_some(&started.task)
    }

    /// Forgets a job that has ended, and returns its task unless it was cancelled.
    pub fn finish(&mut self, id: JobId) -> Option<Task> {
        let started = self.started.remove(&id)?;
        (!started.cancel.is_cancelled()).then_some(started.task)
    }

    /// The tasks that have not been cancelled.
    pub fn active(&self) -> impl Iterator<Item = &Task> {
        self.started.keys().filter_map(|&id| self.get(id))
    }

    pub fn has(&self, task: &Task) -> bool {
        self.active().any(|active| active == task)
    }

    /// All tasks, including cancelled ones whose jobs have not ended.
    pub fn unfinished(&self) -> impl Iterator<Item = &Task> {
        self.started.values().map(|started| &started.task)
    }

    pub fn cancel(&mut self, is_void: impl Fn(&Task) -> bool) {
        for started in self.started.values().filter(|started| is_void(&started.task)) {
            started.cancel.cancel();
        }
    }

    /// Adds one poll to every task's age, and returns the active tasks at least `age` polls old.
    pub fn count_poll(&mut self, age: u32) -> Vec<Task> {
        let mut old = Vec::new();
        for started in self.started.values_mut() {
            started.age = started.age.saturating_add(1);
            if started.age >= age && !started.cancel.is_cancelled() {
                old.push(started.task.clone());
            }
        }
        old
    }
}
