//! Completing a path that is being typed.

use std::fs;
use std::path::PathBuf;

/// Expands a leading `~` in a typed path to the home folder.
pub fn expand_home(typed: &str) -> PathBuf {
    match (typed.strip_prefix('~'), std::env::home_dir()) {
        (Some(rest), Some(home)) if rest.is_empty() || rest.starts_with('/') => {
            home.join(rest.trim_start_matches('/'))
        }
        _ => typed.into(),
    }
}

/// Extends `typed` to the matching names' common prefix. Also returns them, if there are several.
pub fn complete_path(typed: &str) -> (String, Vec<String>) {
    let (folder, start) = typed.split_at(typed.rfind('/').map_or(0, |slash| slash + 1));
    let entries = fs::read_dir(expand_home(if folder.is_empty() { "." } else { folder }));
    let matching = entries.into_iter().flatten().flatten().filter_map(|entry| {
        let name = entry.file_name().into_string().ok()?;
        let is_wanted =
            name.starts_with(start) && (start.starts_with('.') || !name.starts_with('.'));
        is_wanted.then(|| if entry.path().is_dir() { name + "/" } else { name })
    });
    let mut names: Vec<String> = matching.collect();
    names.sort_unstable();
    let Some((first, last)) = names.first().zip(names.last()) else {
        return (typed.to_owned(), names);
    };
    let common: String =
        first.chars().zip(last.chars()).take_while(|(a, b)| a == b).map(|(a, _)| a).collect();
    (format!("{folder}{common}"), if names.len() > 1 { names } else { Vec::new() })
}

/// Completes a command: as one path if that matches anything, or else only its last word.
pub fn complete_command(typed: &str) -> (String, Vec<String>) {
    let whole = complete_path(typed);
    if whole.0 != typed || !whole.1.is_empty() {
        return whole;
    }
    let (start, last_word) = typed.split_at(typed.rfind(' ').map_or(0, |space| space + 1));
    let (completed, choices) = complete_path(last_word);
    (format!("{start}{completed}"), choices)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::folder_with;

    #[test]
    fn completion_goes_as_far_as_the_names_agree() {
        let folder = folder_with(&[("alpha.in", ""), ("alpine.in", ""), ("beta/1.in", "")]);
        let at = |rest: &str| format!("{}/{rest}", folder.path().display());
        assert_eq!(
            complete_path(&at("a")),
            (at("alp"), vec!["alpha.in".into(), "alpine.in".into()])
        );
        assert_eq!(complete_path(&at("b")), (at("beta/"), vec![]));
        assert_eq!(complete_command(&format!("sh {}", at("b"))).0, format!("sh {}", at("beta/")));
        assert_eq!(complete_path(&at("z")), (at("z"), vec![]));
    }
}
