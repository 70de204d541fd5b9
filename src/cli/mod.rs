//! Arguments in, exit code out.

mod args;
mod browse;
mod check;
mod console;
mod dispatch;
mod exit;
mod extract;
mod generate;
mod show;
mod solve;
mod stress;

pub use self::dispatch::run;
