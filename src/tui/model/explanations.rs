//! What is known of why a case fails.

use crate::judge::{Explanation, Submission};
use crate::tui::jobs::{ByAddress, CaseId, FileId};

/// A case, with the output that it is judged on.
pub type JudgedCase = (CaseId, ByAddress<Submission>);

#[derive(Default)]
pub struct Explanations {
    /// The case that is being explained.
    pub pending: Option<JudgedCase>,
    /// The number of the program run in progress for `pending`, or 0.
    pub run: usize,
    /// The last case investigated, with its explanation, or `None` if the investigation failed.
    pub last: Option<(JudgedCase, Option<ByAddress<Explanation>>)>,
    /// The file in the list that holds the newest smallest input.
    pub smallest_file: Option<FileId>,
}
