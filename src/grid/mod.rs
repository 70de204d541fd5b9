//! Grids, bitboards, and the eight ways to turn them.

mod array;
pub mod bits;
mod padded;
mod point;
mod symmetry;

pub use self::array::Grid;
pub use self::padded::PaddedBytes;
pub use self::point::{Point, Size};
pub use self::symmetry::Symmetry;
