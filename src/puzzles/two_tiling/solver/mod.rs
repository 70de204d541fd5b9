//! Two tiles in, their common figures out. `search.rs` opens with the algorithm.

mod bitboard;
mod branching;
mod failed;
mod figures;
mod lanes;
mod note;
mod orientations;
mod passes;
mod places;
mod position;
mod problem;
pub mod search;
mod subtrees;
mod tile;
mod tree;

pub use self::figures::Figures;
pub use self::note::{Areas, Note, PlacedTile};
pub use self::problem::{BOARDS, CONTEST_BOARD, Misfit, Problem};
pub use self::tile::{CONTEST_BOX, Figure, MAX_BOX, Side, Tile};
