//! TODO

mod verify;
mod shape_index;
mod bitmap;

pub use self::shape_index::{PlacedPiece, Placement, Shape, ShapeIndex};
pub use self::verify::Verifier;

