//! The paths that a terminal types when files are dropped on it.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use super::complete::expand_home;

/// Whether pasted `text` starts like a path. `//` and `/*` start a comment in an input instead.
pub fn is_dropped_path(text: &str) -> bool {
    let start = text.trim_start().trim_start_matches(['\'', '"']);
    let starts_with = |prefixes: &[&str]| prefixes.iter().any(|prefix| start.starts_with(prefix));
    starts_with(&["/", "~/", "file://"]) && !starts_with(&["//", "/*"])
}

/// The paths in `text`: the whole text if that path exists, or else its words, split like a shell.
pub fn typed_paths(text: &str) -> Vec<PathBuf> {
    let literal = expand_home(text);
    let trimmed = path_of(text.trim());
    if let Some(path) = [literal, trimmed.clone()].into_iter().find(|path| path.exists()) {
        return vec![path];
    }
    match shlex::split(&text.replace('\r', "\n")) {
        Some(words) if words.first().is_some_and(|first| path_of(first).exists()) => {
            words.iter().map(|word| path_of(word)).collect()
        }
        _ => vec![trimmed],
    }
}

fn path_of(word: &str) -> PathBuf {
    let Some(url) = word.strip_prefix("file://") else { return expand_home(word) };
    // Skip the URL's host name, if any.
    let mut parts = url[url.find('/').unwrap_or(0)..].split('%');
    let mut bytes = Vec::from(parts.next().unwrap_or_default());
    for part in parts {
        match part.get(..2).and_then(|hex| u8::from_str_radix(hex, 16).ok()) {
            Some(byte) => bytes.extend([byte].into_iter().chain(part.bytes().skip(2))),
            None => bytes.extend(format!("%{part}").bytes()),
        }
    }
    OsString::from_vec(bytes).into()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn a_path_may_be_bare_quoted_escaped_or_a_url() {
        let folder = folder_with(&[("my é.in", "")]);
        let path = folder.path().join("my é.in");
        let at = folder.path().display();
        for text in [
            format!("{at}/my é.in"),
            format!("'{at}/my é.in' "),
            format!("\"{at}/my é.in\""),
            format!("{at}/my\\ é.in "),
            format!("file://{at}/my%20%C3%A9.in\r\n"),
            format!("file://localhost{at}/my%20é.in"),
        ] {
            assert!(is_dropped_path(&text), "{text}");
            assert_eq!(typed_paths(&text), std::slice::from_ref(&path), "{text}");
        }
        assert_eq!(typed_paths(&format!("'{at}/my é.in' {at}")).len(), 2);
        assert!(!is_dropped_path("// a board\n[[0, 0, 1], [1, 1, 0]]"));
    }
}
