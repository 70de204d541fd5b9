//! A board in, its covers out. `search.rs` opens with the algorithm.

mod board;
mod covers;
mod remaining;
pub mod search;

pub use self::board::{ALL_CELLS, CELLS, Domino, DominoBoard, NUMBERS, Places};
pub use self::covers::{Covers, NoCover};
pub use self::search::Note;
