//! Arguments in, exit code out.

mod args;
mod browse;
mod check;
mod completions;
mod console;
mod dispatch;
mod exit;
mod extract;
mod generate;
mod judges;
mod program_args;
mod show;
mod solve;
mod stress;
mod test;
mod test_report;
mod validate;

pub use self::dispatch::run;
