//! The rules of `docs/architecture.md`, held against the source.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// Each folder may import only from those after it.
const LAYERS: [&str; 12] = [
    "cli", "tui", "judge", "files", "render", "puzzles", "contract", "scene", "input", "search",
    "grid", "text",
];
/// The same within `tui/`.
const TUI_LAYERS: [&str; 8] =
    ["event_loop", "widgets", "update", "layout", "model", "terminal", "keymap", "jobs"];

/// A module's path from the crate's root, or a name's.
type ModulePath = Vec<String>;

struct Module {
    /// Without its tests.
    text: String,
    /// Without its comments too.
    code: String,
    is_index: bool,
}

fn modules() -> BTreeMap<ModulePath, Module> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let mut modules = BTreeMap::new();
    for entry in walkdir::WalkDir::new(&root) {
        let file = entry.unwrap().into_path();
        let stem = file.strip_prefix(&root).unwrap().with_extension("");
        let mut path: Vec<_> = stem.iter().map(|part| part.to_str().unwrap().to_owned()).collect();
        let is_left_out = path.iter().any(|part| ["tests", "testing", "main"].contains(&&**part));
        if is_left_out || file.extension().is_none_or(|kind| kind != "rs") {
            continue;
        }
        let is_index = path.pop_if(|last| last == "mod").is_some();
        let whole = std::fs::read_to_string(&file).unwrap();
        let text = whole.split("mod tests {").next().unwrap().to_owned();
        let lines = text.lines().filter(|line| !line.trim_start().starts_with("//"));
        let code = lines.collect::<Vec<_>>().join("\n");
        modules.insert(path, Module { text, code, is_index });
    }
    modules
}

/// Reads the paths at the start of `text`, of which `a::{b, c::{self, d}}` has three, and returns
/// what follows them.
fn read_paths<'a>(mut text: &'a str, mut path: ModulePath, paths: &mut Vec<ModulePath>) -> &'a str {
    loop {
        text = text.trim_start();
        if let Some(mut list) = text.strip_prefix('{') {
            while !list.starts_with('}') {
                let rest = read_paths(list, path.clone(), paths);
                list = rest[rest.find([',', '}']).unwrap()..].trim_start_matches(',').trim_start();
            }
            return &list[1..];
        }
        let end = text.find(|next: char| !next.is_alphanumeric() && next != '_').unwrap();
        match &text[..end] {
            "crate" => path.clear(),
            "super" => _ = path.pop(),
            "self" | "" => {}
            name => path.push(name.to_owned()),
        }
        match text[end..].strip_prefix("::") {
            Some(rest) => text = rest,
            None => {
                paths.push(path);
                return &text[end..];
            }
        }
    }
}

/// Every path in a module's code that starts with `crate`, `super` or `self`.
fn paths_in(own: &ModulePath, module: &Module) -> Vec<ModulePath> {
    let mut paths = Vec::new();
    for start in ["crate::", "super::", "self::"] {
        for (at, _) in module.code.match_indices(start) {
            if !module.code[..at].ends_with("::") {
                read_paths(&module.code[at..], own.clone(), &mut paths);
            }
        }
    }
    paths
}

/// The module that defines what `path` names, through any re-exports.
fn definer(path: &[String], modules: &BTreeMap<ModulePath, Module>) -> ModulePath {
    let length = (1..=path.len()).rfind(|&length| modules.contains_key(&path[..length])).unwrap();
    let (own, module) = modules.get_key_value(&path[..length]).unwrap();
    let exports = if module.is_index { paths_in(own, module) } else { Vec::new() };
    match exports.iter().find(|export| export.last() == path.get(length)) {
        Some(export) => definer(export, modules),
        None => own.clone(),
    }
}

/// For each file with code, the other files that it imports from.
fn imports() -> BTreeMap<ModulePath, BTreeSet<ModulePath>> {
    let modules = modules();
    let mut imports = BTreeMap::new();
    for (own, module) in modules.iter().filter(|(_, module)| !module.is_index) {
        let definers = paths_in(own, module).into_iter().map(|path| definer(&path, &modules));
        imports.insert(own.clone(), definers.filter(|definer| definer != own).collect());
    }
    imports
}

/// The files that are on a circle of imports, or import from one.
fn on_circles(mut imports: BTreeMap<ModulePath, BTreeSet<ModulePath>>) -> Vec<String> {
    loop {
        let remaining: BTreeSet<_> = imports.keys().cloned().collect();
        let imported: BTreeSet<_> = imports.values().flatten().cloned().collect();
        imports.retain(|own, others| imported.contains(own) && !others.is_disjoint(&remaining));
        if imports.len() == remaining.len() {
            return imports.keys().map(|path| path.join("::")).collect();
        }
    }
}

#[test]
fn a_folder_imports_only_from_those_below_it() {
    let rank = |layers: &[&str], name: &str| {
        layers.iter().position(|layer| *layer == name).unwrap_or_else(|| panic!("{name} is new"))
    };
    for (own, others) in imports() {
        for other in others {
            let mut is_allowed = rank(&LAYERS, &own[0]) <= rank(&LAYERS, &other[0]);
            if own[0] == "tui" && other[0] == "tui" {
                is_allowed = rank(&TUI_LAYERS, &own[1]) <= rank(&TUI_LAYERS, &other[1]);
            }
            if own.contains(&"solver".to_owned()) {
                is_allowed =
                    other.starts_with(&own[..3]) || ["search", "grid"].contains(&&*other[0]);
            }
            assert!(is_allowed, "{own:?} imports {other:?}");
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle_of_any_length() {
    let mut imports = imports();
    assert_eq!(on_circles(imports.clone()), [""; 0]);

    // The search follows re-exports: `cli::check` names `judge::assessment` only through one.
    let path = |text: &str| text.split("::").map(str::to_owned).collect::<Vec<_>>();
    imports.get_mut(&path("judge::tally")).unwrap().insert(path("cli::check"));
    assert!(on_circles(imports).contains(&"judge::assessment".to_owned()));
}

#[test]
fn each_library_and_each_puzzle_is_known_only_where_it_belongs() {
    let owners: [(&[&str], &[&str]); 3] = [
        (&["clap"], &["cli"]),
        (&["ratatui"], &["cli", "tui", "render"]),
        (&["domino", "statue", "tiling", "omino"], &["cli", "puzzles"]),
    ];
    for (path, module) in modules() {
        let text = module.text.to_lowercase();
        for (words, folders) in owners {
            let known = words.iter().find(|word| text.contains(*word));
            assert!(folders.contains(&&*path[0]) || known.is_none(), "{path:?} knows {known:?}");
        }
    }
}

#[test]
fn a_mod_rs_only_lists_and_re_exports() {
    for (path, module) in modules().iter().filter(|(_, module)| module.is_index) {
        assert!(!module.code.contains("fn ") && !module.code.contains("struct "), "{path:?}");
    }
}
