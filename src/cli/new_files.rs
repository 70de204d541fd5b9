//! Writing files without overwriting any.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};

use crate::files::save;
use crate::text::path_name;

/// Fails if any of `paths` exists. Check first, so that a set of files is never half written.
pub fn ensure_free(mut paths: impl Iterator<Item = PathBuf>) -> Result<()> {
    if let Some(taken) = paths.find(|path| path.symlink_metadata().is_ok()) {
        bail!("{} exists, and is never overwritten; name another folder", path_name(taken));
    }
    Ok(())
}

pub fn write_new(path: &Path, bytes: &[u8]) -> Result<()> {
    save::create(path, bytes).with_context(|| format!("cannot write {}", path_name(path)))
}
