//! The user's programs, and how far each has been built.

use std::sync::Arc;

use crate::files::Stamp;
use crate::judge::{Executable, Program};
use crate::text::printable;
use crate::tui::jobs::OutputError;

pub struct UserProgram {
    pub program: Program,
    /// `None` until it is built, and again after its code has changed.
    pub build: Option<Build>,
}

pub struct Build {
    /// The stamps of the code files before the build. `None` if the build panicked.
    pub stamps: Option<Vec<Stamp>>,
    pub result: Result<Arc<Executable>, Arc<OutputError>>,
}

impl UserProgram {
    pub fn name(&self) -> String {
        printable(&self.program.short_name)
    }
}
