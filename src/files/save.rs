//! Writing new files without overwriting existing ones.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

/// Fails if the name is taken.
pub fn create(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Remove a partly written file.
    File::create_new(path)?.write_all(bytes).inspect_err(|_| _ = fs::remove_file(path))
}

/// Writes `text` to `wanted`, or to `wanted-2`, `wanted-3` and so on if that name is taken.
pub fn to_new_file(wanted: &Path, text: &str) -> io::Result<PathBuf> {
    let mut path = wanted.to_owned();
    for attempt in 2.. {
        match create(&path, text.as_bytes()) {
            Ok(()) => break,
            Err(error)
                if error.kind() == ErrorKind::AlreadyExists && wanted.file_stem().is_some() =>
            {
                let mut name = wanted.file_stem().unwrap_or_default().to_owned();
                name.push(format!("-{attempt}"));
                if let Some(extension) = wanted.extension() {
                    name.push(".");
                    name.push(extension);
                }
                path = wanted.with_file_name(name);
            }
            Err(error) => return Err(error),
        }
    }
    Ok(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_taken_name_gets_a_number() {
        let folder = tempfile::tempdir().unwrap();
        let wanted = folder.path().join("case.in");
        let paths = ["one", "two", "three"].map(|text| to_new_file(&wanted, text).unwrap());
        assert_eq!(
            paths,
            ["case.in", "case-2.in", "case-3.in"].map(|name| folder.path().join(name))
        );
        assert_eq!(fs::read_to_string(wanted).unwrap(), "one");
    }
}
