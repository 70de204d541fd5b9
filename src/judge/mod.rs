//! Judging a program's output, case by case.
//!
//! An output is first read into a claim for each case. A claim and the case's
//! true answer then give a verdict, so verdicts can appear as the answers do.

mod file_verdict;
mod output;
mod preview;
mod reader;
mod report;
mod run;
mod stress;
mod suite;
mod validate;
mod verdict;

pub use self::file_verdict::FileVerdict;
pub use self::output::ParsedOutput;
pub use self::preview::Preview;
pub use self::reader::Strictness;
pub use self::report::{VerdictCounts, failure_line};
pub use self::run::{
    Ending, Executable, Program, RunOptions, RunReport, SUPERVISOR_ARGUMENT, is_source_file,
    printable_lines, supervise,
};
pub use self::stress::{Tester, Trial};
pub use self::suite::{FileResult, TestFile};
pub use self::validate::validate_input;
pub use self::verdict::{Judgement, Verdict};
