//! Building and running a user's program, as a judge would.

mod build;
mod executable;
mod file_hint;
mod java;
mod processes;
mod program;
mod protocol;
mod report;
mod streams;
mod supervisor;
mod workspace;

pub use self::build::is_source_file;
pub use self::executable::Executable;
pub use self::program::{Program, RunOptions};
pub use self::protocol::{Ending, SUPERVISOR_ARGUMENT};
pub use self::report::{RunReport, printable_lines};
pub use self::supervisor::supervise;
