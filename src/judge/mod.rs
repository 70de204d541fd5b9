//! Judging a program's output, case by case.
//!
//! An output is first read into a claim for each case. A claim and the case's
//! true answer then give a verdict, so verdicts can appear as the answers do.

mod output;
mod preview;
mod program;
mod reader;
mod stress;
pub mod supervisor;
mod verdict;

pub use self::output::ParsedOutput;
pub use self::preview::Preview;
pub use self::program::{Program, RunReport};
pub use self::reader::Strictness;
pub use self::stress::{Tester, Trial};
pub use self::verdict::{Judgement, Verdict};
