//! Judging a program's output, case by case.
//!
//! An output is first read into a claim for each case. A claim and the case's
//! true answer then give a verdict, so verdicts can appear as the answers do.

mod output;
mod preview;
mod program;
mod reader;
mod report;
mod stress;
pub mod supervisor;
mod validate;
mod verdict;

pub use self::output::ParsedOutput;
pub use self::preview::Preview;
pub use self::program::{Program, RunReport};
pub use self::reader::Strictness;
pub use self::report::{VerdictCounts, failure_line, run_report};
pub use self::stress::{Tester, Trial};
pub use self::validate::validate_input;
pub use self::verdict::{Judgement, Verdict};
