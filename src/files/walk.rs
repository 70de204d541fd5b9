//! Listing every file below a folder, in natural order.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::input::Diagnostic;
use crate::text::{grouped, path_name};

const MAX_FILES: usize = 200_000;
const VERSION_CONTROL: [&str; 3] = [".git", ".hg", ".svn"];

pub enum Entry {
    /// Anything but a folder.
    File(PathBuf),
    /// A folder that cannot be listed, or a link that leads nowhere.
    Unreadable(PathBuf),
}

/// Links are followed, but no folder is entered twice.
pub fn walk(folder: &Path) -> Result<Vec<Entry>, Diagnostic> {
    let root = folder.canonicalize().unwrap_or_else(|_| folder.to_owned());
    let mut entered = HashSet::new();
    let is_wanted = |entry: &DirEntry| {
        if entry.depth() == 0 || !entry.file_type().is_dir() {
            return true;
        }
        let Ok(real) = entry.path().canonicalize() else { return true };
        // Skip links to folders inside the root, which are listed anyway, or above it, which loop.
        let leads_back =
            entry.path_is_symlink() && (real.starts_with(&root) || root.starts_with(&real));
        !leads_back
            && !VERSION_CONTROL.iter().any(|name| entry.file_name() == *name)
            && entered.insert(real)
    };
    let mut entries = Vec::new();
    for entry in WalkDir::new(folder).follow_links(true).into_iter().filter_entry(is_wanted) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => entries.push(Entry::File(entry.into_path())),
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => {
                entries.push(Entry::Unreadable(error.path().unwrap_or(folder).to_owned()))
            }
        }
        if entries.len() > MAX_FILES {
            let limit = grouped(MAX_FILES as u64);
            let message =
                format!("the folder is past the limit of {limit} files; name its subfolders");
            return Err(Diagnostic::of_file(path_name(folder), message));
        }
    }
    // A folder's own files come before those of its subfolders.
    entries.sort_by_cached_key(|(Entry::File(path) | Entry::Unreadable(path))| {
        let folders: Vec<_> = path.parent().into_iter().flatten().map(natural_key).collect();
        (folders, path.file_name().map(natural_key))
    });
    Ok(entries)
}

/// Runs of digits compare as numbers, so `2.in` comes before `10.in`.
pub fn natural_key(name: &std::ffi::OsStr) -> Vec<(usize, Vec<u8>)> {
    let name = name.as_encoded_bytes();
    let key = |run: &[u8]| {
        let number = &run[run.iter().take_while(|&&digit| digit == b'0').count()..];
        if run[0].is_ascii_digit() {
            (number.len(), number.to_vec())
        } else {
            (usize::MAX, run.to_ascii_lowercase())
        }
    };
    name.chunk_by(|one, next| one.is_ascii_digit() == next.is_ascii_digit())
        .map(key)
        .chain([(0, name.to_vec())])
        .collect()
}
