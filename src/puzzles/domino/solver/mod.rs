//! TODO

mod remaining;

pub use self::remaining::{DominoPlaces, Neighbours};
