//! The contract that every puzzle meets. The rest of the program knows puzzles through it alone.

mod case;
mod claim;
mod draft;
mod file;
mod map;
mod narrator;
mod outcome;
mod random;
mod recorder;
pub mod replay;
mod search_log;
mod traits;

pub use self::case::{Case, Check, Draw, Print, Solve, shared_cases};
pub use self::claim::{Claim, FormatDeviation, HeadingForm, Mistake, ParsedClaim};
pub use self::draft::{Draft, DraftFormat, Tool};
pub use self::file::{InputFile, RightAnswers, read_announced};
pub use self::map::{CaseMap, MapEntries, MapEntry, MapKey};
pub use self::narrator::{LogEntry, Move, ReplayStep, SearchNarrator, counted_so_far};
pub use self::outcome::{ListLength, Outcome, Solutions, UndecidedCase, searched_in_vain};
pub use self::random::Random;
pub use self::replay::record;
pub use self::traits::{
    GenerateOptions, Generated, Generator, InputFormat, InputSize, OutputFormat, Parsed, Puzzle,
    STRESS_CYCLE, StressOptions,
};
