//! A board in, its covers out. `search.rs` opens with the algorithm.

mod board;
mod branching;
mod cache;
pub mod contest;
mod covers;
mod flaw;
mod matrix;
mod note;
mod position;
pub mod search;
mod weights;

pub use self::board::{Board, Domino, HOLE, MOST_ORDER, MOST_POSITIONS, Order, Place};
pub use self::covers::Covers;
pub use self::flaw::Flaw;
pub use self::note::{Need, Note};
