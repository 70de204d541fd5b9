//! Telling why an output is wrong.
//!
//! `investigation.rs` takes a failure through three steps:
//!
//! 1. `reduce.rs` finds the smallest input that fails in the same way.
//! 2. `observe.rs` and `source_error.rs` state what further runs show, and which line is at fault.
//! 3. `hypotheses.rs` and `predict.rs` look for a changed rule that predicts the program's answers.
//!
//! Every budget counts runs, bytes or cases, so the result does not depend on the machine's speed.
//! Only a timeout goes another way: `timing.rs` measures the program.

mod count_rules;
mod evidence;
mod explanation;
mod failure;
mod finding;
mod growth;
mod hypotheses;
mod investigation;
mod listed;
mod observe;
mod predict;
mod reduce;
mod scenes;
mod slowness;
mod source_error;
mod spacing;
pub mod time_budget;
mod timing;
mod traceback;
mod trial;
mod witnesses;

pub use self::count_rules::CountRule;
pub use self::evidence::Evidence;
pub use self::explanation::{Explanation, SmallestInput};
pub use self::failure::{FailedFile, Symptom};
pub use self::finding::Finding;
pub use self::investigation::Investigation;
pub use self::listed::compare_list;
