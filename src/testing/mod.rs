//! Helpers for the tests inside the crate.

#[path = "../../tests/support/pty.rs"]
pub mod pty;

use std::fs;

use proptest::test_runner::{Config, RngSeed};

use crate::input::Source;
use crate::puzzle::{GenerateOptions, InputFile, Puzzle, Random};
use crate::puzzles::{InputOptions, parse_input};
use crate::search::{CancelToken, Observer, SolveContext, Stopped};

/// Every run tries the same cases.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

pub fn context() -> SolveContext {
    SolveContext::default()
}

pub fn parsed(text: &str) -> InputFile {
    parse_input(Source::new("test.in", text), InputOptions::default(), &context()).unwrap()
}

pub fn generated(puzzle: &dyn Puzzle, seed: u64) -> String {
    let options = GenerateOptions::default();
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

/// Runs `search` with an observer that cancels it at its first guess, and expects it to stop soon.
#[track_caller]
pub fn assert_stops_midway<T>(
    search: impl FnOnce(&SolveContext, &mut CancelAtFirstGuess) -> Result<T, Stopped>,
) {
    let context = context();
    let mut observer = CancelAtFirstGuess { token: context.cancel.clone(), events_since: 0 };
    assert_eq!(search(&context, &mut observer).err(), Some(Stopped));
    assert!((1..200).contains(&observer.events_since), "{} events", observer.events_since);
}

pub struct CancelAtFirstGuess {
    token: CancelToken,
    events_since: usize,
}

impl<Piece, Note> Observer<Piece, Note> for CancelAtFirstGuess {
    fn observe(&mut self, event: crate::search::Event<Piece, Note>) -> Result<(), Stopped> {
        if matches!(event, crate::search::Event::Try(..)) {
            self.token.cancel();
        }
        self.events_since += usize::from(self.token.is_cancelled());
        Ok(())
    }
}
