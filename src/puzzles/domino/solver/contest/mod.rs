//! The contest's 7×8 board, which fits in a machine word. `search.rs` opens with the algorithm.

mod bitboard;
mod remaining;
pub mod search;

pub use self::bitboard::{CELLS, ContestBoard};
