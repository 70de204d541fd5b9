//! Finding the output that goes with an input.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::stamp::{Stamp, stamp};

/// Finds outputs beside inputs, listing each folder only when it has changed.
#[derive(Default)]
pub struct Siblings {
    folders: HashMap<PathBuf, Listing>,
}

#[derive(Default)]
struct Listing {
    stamp: Stamp,
    /// Names by their lower case.
    names: HashMap<OsString, Vec<OsString>>,
}

impl Siblings {
    /// Forgets the folders that have changed.
    pub fn refresh(&mut self) {
        // Time stamps are coarse, so a second change may hide behind a recent one.
        let is_settled = |folder: &Path| {
            let age = folder
                .metadata()
                .and_then(|metadata| metadata.modified())
                .map(|metadata| metadata.elapsed());
            !matches!(age, Ok(Ok(age)) if age < Duration::from_secs(2))
        };
        self.folders.retain(|folder, listing| listing.stamp == stamp(folder) && is_settled(folder));
    }

    /// `NAME.out`, or else `NAME.ans`, in any letter case.
    pub fn output_for(&mut self, input: &Path) -> Option<PathBuf> {
        let folder = input
            .parent()
            .filter(|parent| !parent.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        let listing = self.folders.entry(folder.to_owned()).or_insert_with(|| {
            let mut listing = Listing { stamp: stamp(folder), ..Listing::default() };
            for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
                let name = entry.file_name();
                listing.names.entry(name.to_ascii_lowercase()).or_default().push(name);
            }
            listing
        });
        ["out", "ans"].into_iter().find_map(|extension| {
            let wanted = input.with_extension(extension);
            let names = listing.names.get(&wanted.file_name()?.to_ascii_lowercase())?;
            let name = names
                .iter()
                .min_by_key(|&name| (Path::new(name).file_stem() != input.file_stem(), name))?;
            Some(input.with_file_name(name)).filter(|output| output != input && output.is_file())
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn out_comes_before_ans_in_either_case() {
        let folder = folder_with(&[("1.ans", ""), ("1.OUT", ""), ("2.ANS", ""), ("bai.out", "")]);
        let beside = |name| Siblings::default().output_for(&folder.path().join(name));
        assert_eq!(beside("1.in"), Some(folder.path().join("1.OUT")));
        assert_eq!(beside("2.in"), Some(folder.path().join("2.ANS")));
        assert_eq!(beside("BAI.INP"), Some(folder.path().join("bai.out")));
        assert_eq!(beside("3.in"), None);
    }
}
