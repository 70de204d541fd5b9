//! The contract that every puzzle meets. The rest of the program knows puzzles through it alone.

mod claim;
mod contract;
mod file;
mod random;
pub mod replay;

pub use self::claim::{
    Claim, FormatDeviation, HeadingForm, Mistake, ParsedClaim, counts_on, lone_count,
};
pub use self::contract::{
    Answer, Case, GenerateOptions, Generated, InputSize, ListLength, Outcome, Parsed, Puzzle,
    Solutions,
};
pub use self::file::{InputFile, read_announced};
pub use self::random::Random;
pub use self::replay::{Move, ReplayStep, ReplayView};
