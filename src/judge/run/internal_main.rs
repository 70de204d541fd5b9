//! The entry point of the helper processes.

use std::ffi::OsString;
use std::io;

use super::internal::SUPERVISOR_ARGUMENT;
use super::supervisor::supervise;
#[cfg(target_os = "linux")]
use super::{internal, tracer};

/// Runs the helper that `arguments` (without the binary's name) select. `None` if there is none.
pub fn run_internal(arguments: &[OsString]) -> Option<io::Result<()>> {
    match arguments.first()?.to_str()? {
        SUPERVISOR_ARGUMENT => Some(supervise()),
        #[cfg(target_os = "linux")]
        internal::TRACER_ARGUMENT => Some(tracer::trace(&arguments[1..])),
        #[cfg(target_os = "linux")]
        internal::TRACEE_ARGUMENT => Some(tracer::become_tracee(&arguments[1..])),
        _ => None,
    }
}
