//! A figure and its pieces in, the triples out. `search.rs` opens with the algorithm.

mod bitmap;
mod bloom_filter;
mod divisor;
mod fingerprint;
mod letters;
mod problem;
pub mod search;
mod shape_index;
mod triples;
mod verify;

pub use self::letters::{EMPTY, Letters, MAX_SIDE};
pub use self::problem::{FEW_CELLS, MAX_PIECES, Piece, Statue};
pub use self::search::Note;
pub use self::shape_index::{Kind, PlacedPiece, Placement, ShapeIndex};
pub use self::triples::{NoTriple, Triples};
