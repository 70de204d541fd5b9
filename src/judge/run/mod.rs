//! Building and running a user's program, as a judge would.

mod build;
mod class;
mod compile;
mod confine;
mod data_files;
mod executable;
mod file_hint;
mod internal;
mod internal_main;
mod java;
mod languages;
mod locate;
mod opened_files;
mod processes;
mod program;
mod protocol;
mod run_report;
mod script;
mod sources;
mod streams;
mod supervisor;
mod template;
#[cfg(target_os = "linux")]
mod tracer;
mod workspace;

pub use self::class::Class;
pub use self::compile::CompileError;
pub use self::executable::{Executable, RunMode};
pub use self::internal_main::run_internal;
pub use self::languages::is_source_file;
pub use self::locate::ensure_startable;
pub use self::program::{Program, RunOptions, Scope, split_command};
pub use self::protocol::Ending;
pub use self::run_report::{RunReport, printable_lines};
pub use self::sources::read_text;
