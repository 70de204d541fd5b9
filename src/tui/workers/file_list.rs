//! Giving files their numbers, from any thread.

use std::sync::{Arc, Mutex, PoisonError};

use super::event::{EventSink, FileId, WorkerEvent};

#[derive(Clone)]
pub struct FileList {
    next: Arc<Mutex<FileId>>,
    send: EventSink,
}

impl FileList {
    pub fn new(send: &EventSink) -> Self {
        Self { next: Arc::default(), send: send.clone() }
    }

    /// Lists files by these names, and returns the number of the first.
    pub fn add(&self, names: Vec<String>) -> FileId {
        // Under the lock, the events are sent in the order of the numbers.
        let mut next = self.next.lock().unwrap_or_else(PoisonError::into_inner);
        let first = *next;
        *next += names.len();
        (self.send)(WorkerEvent::Listed(names));
        first
    }
}
