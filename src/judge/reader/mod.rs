//! Cutting an output into an answer for each case, by the rule in `docs/checking.md`.
//!
//! The lexer finds all that could be a heading or an answer. `sections` chooses among them, and
//! `deviation` compares what was chosen with the contest's format.

mod claims;
mod deviation;
mod lexer;
mod sections;

pub use self::claims::{CaseOutput, Claims, Strictness, read_claims};
