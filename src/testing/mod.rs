//! Helpers for the tests inside the crate.

#[path = "../../tests/support/pty.rs"]
pub mod pty;
#[path = "../../tests/support/sweep.rs"]
mod sweep;

use std::fs;

use fearless_simd::Level;

pub use self::sweep::{sampled, seeded};
use crate::contract::{GenerateOptions, InputFile, Random};
use crate::input::Source;
use crate::puzzles::Puzzles;
use crate::search::{CancelToken, Observer, SolveContext, Stopped};

pub fn context() -> SolveContext {
    SolveContext::default()
}

/// The lowest SIMD level available. `.ci/run` reruns tests with `portable` in their names under the
/// `test-scalar-path` feature.
pub fn most_portable_level() -> Level {
    #[cfg(feature = "test-scalar-path")]
    return Level::fallback();
    #[cfg(not(feature = "test-scalar-path"))]
    Level::baseline()
}

pub fn parsed(text: &str) -> InputFile {
    Puzzles::default().parse(Source::new("test.in", text), &context()).unwrap()
}

/// An input for the puzzle called `name`.
pub fn generated(name: &str, seed: u64) -> String {
    let puzzle = Puzzles::default().by_name(name).unwrap().clone();
    let options = GenerateOptions::default();
    let cases = puzzle.generate(options, &mut Random::new(seed), &context()).unwrap();
    puzzle.join_cases(&cases.iter().map(|case| case.input_text()).collect::<Vec<_>>())
}

/// The contest's output for a whole file.
pub fn solved(file: &InputFile, context: &SolveContext) -> String {
    let mut output = Vec::new();
    for index in 0..file.len() {
        let answer = file.answer(index, context).unwrap();
        file.write_output(index, &answer, context, &mut output).unwrap();
    }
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
