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
mod show;
mod solve;
mod stress;
mod validate;

pub use self::dispatch::run;
