//! The hidden arguments with which this binary starts itself as a helper process.

use std::path::{Path, PathBuf};
use std::{env, io};

pub const SUPERVISOR_ARGUMENT: &str = "--internal-supervisor";
pub const TRACER_ARGUMENT: &str = "--internal-tracer";
#[cfg(target_os = "linux")]
pub const TRACEE_ARGUMENT: &str = "--internal-tracee";

pub fn own_binary() -> io::Result<PathBuf> {
    // This link still works after the binary has been rebuilt or upgraded.
    let link = Path::new("/proc/self/exe");
    if link.exists() { Ok(link.to_owned()) } else { env::current_exe() }
}
