//! The puzzles, a folder each.

mod domino;
mod outputs;
mod registry;
mod samples;
mod statue;
#[cfg(test)]
mod tests;
mod tried_orientations;
mod two_tiling;

pub use self::domino::{MAX_ORDER, METHOD_NAMES, Order};
pub use self::registry::{PuzzleOptions, Puzzles};
pub use self::samples::{SAMPLES, WRONG_SAMPLES};
pub use self::two_tiling::BOARDS;
