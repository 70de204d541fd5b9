//! The rules of `docs/architecture.md`, held against the source.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// Each folder may import only from those after it.
const LAYERS: [&str; 12] = [
    "cli", "tui", "judge", "files", "render", "puzzles", "puzzle", "scene", "input", "search",
    "grid", "text",
];

/// Each source file's path within `src/`, and its text without comments and tests.
fn sources() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let paths = walkdir::WalkDir::new(&root).into_iter().map(|entry| entry.unwrap().into_path());
    let is_source = |path: &PathBuf| {
        path.extension().is_some_and(|kind| kind == "rs")
            && !path.ends_with("tests.rs")
            && !path.iter().any(|part| part == "tests")
            && !path.starts_with(root.join("testing"))
    };
    let read = |path: PathBuf| {
        let text = std::fs::read_to_string(&path).unwrap();
        let lines = text.lines().take_while(|&line| line != "mod tests {");
        let code = Vec::from_iter(lines.filter(|line| !line.trim_start().starts_with("//")));
        (path.strip_prefix(&root).unwrap().to_owned(), code.join("\n"))
    };
    paths.filter(is_source).map(read).collect()
}

/// The names that follow `prefix` in `code`, with those of a `{…}` list.
fn named_after<'a>(prefix: &str, code: &'a str) -> BTreeSet<&'a str> {
    let is_break = |character: char| !character.is_alphanumeric() && character != '_';
    let names = |rest: &'a str| match rest.strip_prefix('{') {
        Some(list) => list.split('}').next().unwrap().split(is_break).collect(),
        None => vec![rest.split(is_break).next().unwrap()],
    };
    code.split(prefix).skip(1).flat_map(names).collect()
}

#[test]
fn a_folder_imports_only_from_those_below_it() {
    for (path, code) in sources().into_iter().filter(|(path, _)| path != Path::new("main.rs")) {
        let layer =
            LAYERS.iter().position(|layer| path.starts_with(layer)).expect("a known folder");
        let is_solver = path.iter().any(|part| part == "solver");
        let allowed = if is_solver { &["search", "grid"] } else { &LAYERS[layer..] };
        for import in named_after("crate::", &code) {
            assert!(allowed.contains(&import), "{path:?} imports {import}");
        }
        assert!(layer == 0 || !code.contains("clap"), "{path:?} knows clap");
        assert!(layer <= 4 || !code.contains("ratatui"), "{path:?} knows ratatui");
    }
}

#[test]
fn no_two_files_import_each_other() {
    let sources = sources();
    let mut imports = BTreeSet::new();
    for (path, code) in &sources {
        let is_index = path.ends_with("mod.rs");
        assert!(
            !is_index || !code.contains("fn ") && !code.contains("struct "),
            "{path:?} has code"
        );
        for sibling in named_after("super::", code) {
            imports.insert((path.clone(), path.with_file_name(format!("{sibling}.rs"))));
        }
    }
    assert!(imports.len() > 100, "the imports were not found");
    for (from, to) in &imports {
        assert!(!imports.contains(&(to.clone(), from.clone())), "{from:?} and {to:?}");
    }
}
