//! A board in, its covers out. `search.rs` opens with the algorithm.

mod board;
mod board_progress;
mod branching;
mod cache;
pub mod contest;
mod covers;
mod flaw;
pub mod forced;
mod matrix;
mod note;
pub mod plain;
mod position;
pub mod search;
mod weights;

pub use self::board::{Board, Domino, HOLE, MAX_ORDER, MAX_POSITIONS, Order, Place};
pub use self::covers::Covers;
pub use self::flaw::Flaw;
pub use self::note::{Need, Note};
