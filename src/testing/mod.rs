//! Helpers for the tests inside the crate.

use std::fs;

use proptest::test_runner::{Config, RngSeed};

use crate::input::Source;
use crate::puzzle::{InputFile, Puzzle, Random, Recipe, Scale};
use crate::puzzles::parse_input;
use crate::search::Engine;

#[path = "../../tests/support/pty.rs"]
pub mod pty;

/// Every run tries the same cases.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn engine() -> Engine {
    Engine::new(None)
}

pub fn parsed(text: &str) -> InputFile {
    parse_input(Source::new("test.in", text), None, &engine()).unwrap()
}

pub fn generated(puzzle: &dyn Puzzle, seed: u64) -> String {
    let recipe = Recipe { cases: None, scale: Scale::Small };
    puzzle.compose(&puzzle.generate(recipe, &mut Random::new(seed), &engine()).unwrap())
}

/// The contest's output for a whole file.
pub fn solved(file: &InputFile, engine: &Engine) -> String {
    let mut output = Vec::new();
    (0..file.len())
        .for_each(|index| file.case(index).write_output(index + 1, engine, &mut output).unwrap());
    String::from_utf8(output).unwrap()
}

pub fn folder_with(files: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}
