//! Judging a program's output, case by case.
//!
//! An output is first read into a claim for each case. [`Verdict::of`] holds a claim against what
//! is known of the answer, and [`FileVerdict::of`] sums those verdicts up. Every command and the
//! browser go through these two functions.

mod assessment;
mod entrant;
mod explain;
mod file_result;
mod file_verdict;
mod history;
mod preview;
mod reader;
mod run;
mod submission;
mod tally;
mod test_set;
mod validate;
mod verdict;

pub use self::assessment::Answers;
pub use self::entrant::{Entrant, Outputs, TestFile};
pub use self::explain::{
    Evidence, Explanation, FailedFile, Finding, Investigation, SmallestInput, compare_list,
    time_budget,
};
pub use self::file_result::FileResult;
pub use self::file_verdict::FileVerdict;
pub use self::preview::Preview;
pub use self::reader::Strictness;
pub use self::run::{
    Class, CompileError, Executable, Program, RunOptions, RunReport, Scope, ensure_startable,
    is_source_file, printable_lines, run_internal, split_command,
};
pub use self::submission::Submission;
pub use self::tally::Tally;
pub use self::test_set::TestSet;
pub use self::validate::validate_input;
pub use self::verdict::{Judgement, Verdict};
