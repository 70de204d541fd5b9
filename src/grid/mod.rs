//! Grids, bitboards, and the eight ways to turn them.

mod array;
pub mod bits;
mod cell_set;
mod padded;
mod point;
mod symmetry;

pub use self::array::Grid;
pub use self::cell_set::CellSet;
pub use self::padded::PaddedBytes;
pub use self::point::{Point, Size};
pub use self::symmetry::Symmetry;
