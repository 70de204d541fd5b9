//! The drafts with unsaved edits, where any thread that ends the process can write them out.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::files::recovery;
use crate::tui::jobs::NamedDraft;

#[derive(Clone, Default)]
pub struct UnsavedDrafts(Arc<Mutex<Vec<NamedDraft>>>);

impl UnsavedDrafts {
    pub fn set(&self, drafts: Vec<NamedDraft>) {
        *self.lock() = drafts;
    }

    /// Writes the recovery files. A second caller blocks until then, so it cannot exit too early.
    pub fn write_out(&self) {
        for draft in self.lock().drain(..) {
            let _ = recovery::keep(&format!("{}.in", draft.name), &draft.text());
        }
    }

    fn lock(&self) -> MutexGuard<'_, Vec<NamedDraft>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
