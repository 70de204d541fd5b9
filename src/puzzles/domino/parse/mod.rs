//! Reading boards in all the ways that people write them, in two steps.
//!
//! 1. Text to rows of cells. `line.rs` tells data from titles, `symbols.rs` splits it, and `rows.rs`
//!    builds the rows. No later code sees a comma, a quote or a bracket.
//! 2. Rows to boards. `file.rs` takes the count, and `cut.rs` finds where each board ends.
//!
//! `game.rs` reads Dominosa's games, which need no second step. `exact.rs` is a fast path for
//! files that are spaced exactly as in the contest.

mod cut;
mod exact;
mod file;
mod game;
mod grid;
mod line;
mod rows;
mod symbols;

pub use self::file::{is_data, read, resembles};
