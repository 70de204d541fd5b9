//! Building and running a user's program, as a judge would.

mod build;
mod executable;
mod file_hint;
mod java;
mod languages;
mod processes;
mod program;
mod protocol;
mod report;
mod script;
mod streams;
mod supervisor;
mod workspace;

pub use self::build::{CompileError, is_executable};
pub use self::executable::Executable;
pub use self::languages::is_source_file;
pub use self::program::{Program, RunOptions};
pub use self::protocol::{Ending, SUPERVISOR_ARGUMENT};
pub use self::report::{RunReport, printable_lines};
pub use self::supervisor::supervise;
