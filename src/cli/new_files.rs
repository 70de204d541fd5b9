//! Writing files whose names must be free.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::files::save;
use crate::text::path_name;

/// For files that belong together. Half of them among other files would be worse than none.
pub fn ensure_free(mut paths: impl Iterator<Item = PathBuf>) -> Result<()> {
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} exists, and is never overwritten; name another folder", path_name(taken));
    }
    Ok(())
}

pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    save::create(path, bytes).with_context(|| format!("cannot write {}", path_name(path)))
}
