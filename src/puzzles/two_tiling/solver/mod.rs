//! Two tiles in, their common figures out. `search.rs` opens with the algorithm.

mod figures;
mod lanes;
pub mod search;
mod tile;

pub use self::figures::Figures;
pub use self::search::{Note, PlacedTile};
pub use self::tile::{FRAME, Figure, Side, Tile, common_area};
