//! Reading boards in all the ways that people write them, in two steps.
//!
//! 1. Text to rows of cells. `line.rs` tells data from titles, `symbols.rs` splits the data, and
//!    `items.rs` queues the rows. No later code sees a comma, a quote or a bracket.
//! 2. Rows to boards. `file.rs` takes the count, and `size_line.rs` or `boundary.rs` finds where
//!    each board ends.
//!
//! `game.rs` reads Dominosa's games, which need no second step. `exact.rs` is a fast path for
//! files of evenly spaced contest boards.

mod boundary;
mod exact;
mod file;
mod game;
mod grid;
mod items;
mod line;
mod row;
mod size_line;
mod symbols;

pub use self::file::{is_data, read, resembles};
