//! The contract that every puzzle meets. The rest of the program knows puzzles through it alone.

mod claim;
mod contract;
mod file;
mod random;
pub mod replay;

pub use self::claim::{Claim, Flaw, HeadingForm, Liberty, Reading, counts_on, lone_count};
pub use self::contract::{
    Answer, Case, Evidence, Extent, Generated, Parsed, Puzzle, Recipe, Scale, Solutions,
};
pub use self::file::{InputFile, read_announced};
pub use self::random::Random;
pub use self::replay::{Happening, Moment, Narrator};
