//! TODO

mod bitmap;
mod shape_index;
mod verify;

pub use self::shape_index::{PlacedPiece, Placement, Shape, ShapeIndex};
pub use self::verify::Verifier;
