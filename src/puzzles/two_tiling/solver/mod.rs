//! Two tiles in, their common figures out. `search.rs` opens with the algorithm.

mod bitboard;
mod branching;
mod figures;
mod lanes;
mod note;
mod orientations;
mod places;
mod position;
pub mod search;
mod subtrees;
mod tile;

pub use self::figures::Figures;
pub use self::note::{Areas, Note, PlacedTile};
pub use self::tile::{
    BOARDS, CONTEST_BOARD, CONTEST_BOX, Figure, LARGEST_BOX, Misfit, Problem, Side, Tile,
};
