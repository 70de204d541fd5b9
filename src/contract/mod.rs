//! The contract that every puzzle meets. The rest of the program knows puzzles through it alone.

mod answer;
mod case;
mod cause;
mod changed_rule;
mod claim;
mod diagnosis;
mod draft;
mod file;
mod generator;
mod map;
mod narrator;
mod outcome;
mod puzzle;
mod random;
mod recorder;
mod replay;
mod search_log;
mod spec;
mod stepping;

pub use self::answer::{Answer, UndecidedCase};
pub use self::case::{
    Case, CaseStream, Diagnose, Draw, Lists, PieceSets, Print, SizeSeries, Solve, shared_cases,
};
pub use self::cause::Cause;
pub use self::changed_rule::{ChangedRule, ChangedRules, Inference, Observed, shared_rules};
pub use self::claim::{Claim, FormatDeviation, HeadingForm, OutputPicture, ParsedClaim, Violation};
pub use self::diagnosis::{ListComparison, PrintStatements, Witness, WitnessRole};
pub use self::draft::{Draft, DraftFormat, Tool};
pub use self::file::InputFile;
pub use self::generator::{
    GenerateOptions, Generated, Generator, InputSize, STRESS_CYCLE, SpeedTest, TestPlan,
};
pub use self::map::{CaseMap, MapEntries, MapEntry, MapKey};
pub use self::narrator::{LogEntry, Move, ReplayStep, SearchNarrator, counted_so_far};
pub use self::outcome::{ListLength, Outcome, Solutions, searched_in_vain};
pub use self::puzzle::{BoardChoice, InputFormat, Parsed, Puzzle};
pub use self::random::Random;
pub use self::replay::record;
pub use self::spec::{EditorSpec, OutputSpec, Spec};
pub use self::stepping::{StepCount, count_steps};
