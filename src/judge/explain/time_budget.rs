//! How a timeout is explained within three timeouts. Each constant is a part of one timeout.
//!
//! The user's own run takes 1, `OTHER_FILES` 0.2, `MEASURING` 1.7, and `CHECKED_RUN` 0.1.

/// For all files after the one that timed out.
pub const OTHER_FILES: f64 = 0.2;
pub const MEASURING: f64 = 1.7;
/// An error that leads to an endless loop comes early.
pub const CHECKED_RUN: f64 = 0.1;

// When each step of the measuring ends, from the start of the first. A full run may follow them.
pub const SIMPLE_CASES_END: f64 = 0.1;
pub const OWN_INPUT_END: f64 = 0.45;
pub const NEW_CASES_END: f64 = 0.6;
