//! Helpers for the tests inside the crate.

use std::fs;

use proptest::test_runner::{Config, RngSeed};

use crate::input::Source;
use crate::puzzle::{GenerateOptions, InputFile, InputSize, Puzzle, Random};
use crate::puzzles::parse_input;
use crate::search::SolveContext;

#[path = "../../tests/support/pty.rs"]
pub mod pty;

/// Every run tries the same cases.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn context() -> SolveContext {
    SolveContext::default()
}

pub fn parsed(text: &str) -> InputFile {
    parse_input(Source::new("test.in", text), None, &context()).unwrap()
}

pub fn generated(puzzle: &dyn Puzzle, seed: u64) -> String {
    let options = GenerateOptions { cases: None, size: InputSize::Small };
    let cases = puzzle.generate(options, &mut Random::new(seed), &context()).unwrap();
    puzzle.join_cases(&Vec::from_iter(cases.iter().map(|case| case.input_text())))
}

/// The contest's output for a whole file.
pub fn solved(file: &InputFile, context: &SolveContext) -> String {
    let mut output = Vec::new();
    (0..file.len())
        .for_each(|index| file.case(index).write_output(index + 1, context, &mut output).unwrap());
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
