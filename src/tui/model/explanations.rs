//! What is known of why a case fails.

use crate::judge::{Explanation, Submission};
use crate::tui::jobs::{ByAddress, CaseId, FileId};

/// A case as one output answers it.
pub type JudgedCase = (CaseId, ByAddress<Submission>);

#[derive(Default)]
pub struct Explanations {
    /// The case that is being looked into.
    pub pending: Option<JudgedCase>,
    /// The number of the run that is under way for it, or 0.
    pub run: usize,
    /// The case that was last looked into, with the result unless that went wrong.
    pub last: Option<(JudgedCase, Option<ByAddress<Explanation>>)>,
    /// The file in the list that holds the newest smallest input.
    pub smallest_file: Option<FileId>,
}
