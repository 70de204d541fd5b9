//! The puzzles, a folder each.

mod domino;
mod registry;
mod samples;
mod statue;
#[cfg(test)]
mod tests;
mod two_tiling;

pub use self::registry::{InputOptions, PUZZLES, parse_input, puzzle_named, resembles_an_input};
pub use self::samples::SAMPLES;
pub use self::two_tiling::{BOARDS, CONTEST_BOARD};
