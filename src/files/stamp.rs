//! Telling whether a file has changed. Polling also works on network drives and across renames.

use std::os::unix::fs::MetadataExt;
use std::path::Path;

/// Differs whenever a file has been written or replaced. `None` for a missing file.
pub type Stamp = Option<(u64, u64, [i64; 4])>;

pub fn stamp(path: &Path) -> Stamp {
    let metadata = path.metadata().ok()?;
    Some((
        metadata.ino(),
        metadata.len(),
        [metadata.mtime(), metadata.mtime_nsec(), metadata.ctime(), metadata.ctime_nsec()],
    ))
}
