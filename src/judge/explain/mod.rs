//! Telling why an output is wrong.
//!
//! `rules.rs` needs only the output: it solves the cases as programs with known mistakes would.
//! `experiments.rs` runs the program on other inputs. `listed.rs` compares a list of solutions that the
//! program printed. `investigation.rs` decides which to believe.

mod evidence;
mod experiments;
mod finding;
mod hypothesis;
mod investigation;
mod listed;
mod rules;
mod tables;

pub use self::evidence::Evidence;
pub use self::finding::{Finding, UNKNOWN};
pub use self::hypothesis::Hypothesis;
pub use self::investigation::{FailedFile, Investigation};
pub use self::listed::compare_list;
pub use self::rules::quick_findings;
