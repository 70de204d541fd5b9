//! Starting a program that may write only in its own folder.

use std::io;
use std::path::Path;
use std::process::{Child, Command};

/// A confined program's `TMPDIR`. It is inside its own folder, since it cannot write to `/tmp`.
pub const TEMPORARY_FOLDER: &str = ".tmp";

/// Landlock restricts the calling thread and its children, so the program is spawned from a new
/// thread and the supervisor stays unrestricted. Older kernels enforce only what they support.
#[cfg(target_os = "linux")]
pub fn spawn_confined(command: &mut Command, folder: &Path) -> io::Result<Child> {
    std::thread::scope(|scope| {
        let spawn = || {
            restrict_this_thread(folder).map_err(io::Error::other)?;
            command.spawn()
        };
        let thread = std::thread::Builder::new().spawn_scoped(scope, spawn)?;
        thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

#[cfg(not(target_os = "linux"))]
pub fn spawn_confined(command: &mut Command, _folder: &Path) -> io::Result<Child> {
    command.spawn()
}

#[cfg(target_os = "linux")]
fn restrict_this_thread(folder: &Path) -> Result<(), landlock::RulesetError> {
    use landlock::{
        ABI, AccessFs, Ruleset, RulesetAttr, RulesetCreatedAttr, Scope, path_beneath_rules,
    };

    let writes = AccessFs::from_write(ABI::V3);
    // As root, a program could otherwise make a device file for the whole disk.
    let allowed = writes & !(AccessFs::MakeBlock | AccessFs::MakeChar);
    Ruleset::default()
        .handle_access(writes)?
        .scope(Scope::Signal)?
        .create()?
        .add_rules(path_beneath_rules([folder, Path::new("/dev/null")], allowed))?
        .restrict_self()?;
    Ok(())
}
