//! The command line: parses the arguments, runs a command and returns its exit code.

mod answer_files;
mod args;
mod browse;
mod check;
mod completions;
mod console;
mod dispatch;
mod exit;
mod explain;
mod explanation_parts;
mod explanation_report;
mod extract;
mod generate;
mod grade_sheet;
mod judges;
mod judging_args;
mod new_files;
mod ordered_output;
mod program_args;
mod progress_line;
mod puzzle_args;
mod report_folder;
mod show;
mod solve;
mod solving_args;
mod stress;
mod student_page;
mod test;
mod test_report;
mod test_row;
mod validate;
mod wrapping;

pub use self::dispatch::run;
