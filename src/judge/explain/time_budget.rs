//! The time budget for explaining a timeout. Each constant is a multiple of the timeout.
//!
//! The total is 3: the user's run 1, `OTHER_FILES` 0.2, `MEASURING` 1.7, and `CHECKED_RUN` 0.1.

/// For all files after the one that timed out.
pub const OTHER_FILES: f64 = 0.2;
pub const MEASURING: f64 = 1.7;
/// For the checked build's run. An error that causes an endless loop usually comes early.
pub const CHECKED_RUN: f64 = 0.1;

// Deadlines for the measuring steps, from the start of the first. A full run may follow them.
pub const SIMPLE_CASES_END: f64 = 0.1;
pub const OWN_INPUT_END: f64 = 0.45;
pub const NEW_CASES_END: f64 = 0.6;
