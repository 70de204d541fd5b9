//! Saving drafts when the process is terminated, so that the next start can mention them.

use std::fs::{self, DirBuilder, Permissions};
use std::os::unix::fs::{DirBuilderExt, PermissionsExt};
use std::path::PathBuf;
use std::{env, io};

use super::save::to_new_file;

/// The extension of an empty file that marks a draft as not yet mentioned to the user.
const MARKER: &str = "new";

/// The folder for drafts, following the XDG Base Directory Specification.
fn folder() -> Option<PathBuf> {
    let given = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    Some(given.or_else(|| Some(env::home_dir()?.join(".local/state")))?.join("tilescope"))
}

/// Saves a draft in the state folder or, if that fails, in the current folder.
pub fn keep(name: &str, text: &str) -> io::Result<PathBuf> {
    let in_own_folder = || {
        let folder = folder().ok_or(io::ErrorKind::NotFound)?;
        // Drafts are private, also if the folder exists already.
        DirBuilder::new().recursive(true).mode(0o700).create(&folder)?;
        fs::set_permissions(&folder, Permissions::from_mode(0o700))?;
        let path = to_new_file(&folder.join(name), text)?;
        fs::write(path.with_extension(MARKER), "").map(|()| path)
    };
    in_own_folder().or_else(|_| to_new_file(name.as_ref(), text))
}

/// The drafts that have not been mentioned.
pub fn unmentioned() -> Vec<PathBuf> {
    let entries =
        folder().and_then(|folder| folder.read_dir().ok()).into_iter().flatten().flatten();
    let markers =
        entries.map(|entry| entry.path()).filter(|path| path.extension() == Some(MARKER.as_ref()));
    let mut drafts: Vec<_> =
        markers.map(|path| path.with_extension("in")).filter(|path| path.is_file()).collect();
    drafts.sort_unstable();
    drafts
}

pub fn note_mentioned(drafts: &[PathBuf]) {
    for draft in drafts {
        let _ = fs::remove_file(draft.with_extension(MARKER));
    }
}
