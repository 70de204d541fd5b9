//! Tests of the real binary.

mod agreement;
mod architecture;
mod bringing_in;
mod browser;
mod checking;
mod class;
mod class_isolation;
mod commands;
mod domino_forms;
mod domino_orders;
mod editing;
mod explain;
mod explain_lines;
mod explain_runs;
mod file_hints;
mod folders;
mod harness;
mod input_forms;
mod judges;
mod left_out;
mod long_searches;
mod official;
mod programs;
mod progress;
#[path = "../support/pty.rs"]
mod pty;
mod recipes;
#[path = "../reference/mod.rs"]
mod reference;
mod refusals;
mod reports;
mod slides;
#[path = "../slips/mod.rs"]
mod slips;
mod slowness;
mod solvers;
mod sources;
mod spoilt_outputs;
mod ssh;
mod stress;
#[path = "../support/sweep.rs"]
mod sweep;
mod terminals;
mod test_sets;
mod validate;
mod wide_boards;
mod wrapping;
