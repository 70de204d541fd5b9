//! A chart of a whole file, for a puzzle whose cases have a place in one.

use std::collections::BTreeMap;

use crate::grid::Grid;
use crate::scene::Scene;
use crate::search::Count;

/// A case's place on the map. Cases that ask the same question share it.
pub type MapKey = [u64; 2];

/// What is known of the cases at one place.
#[derive(Clone, Debug)]
pub struct MapEntry {
    /// One of them, and a failed one if any has failed.
    pub case: usize,
    pub answer: Count,
    pub failed: usize,
}

pub type MapEntries = BTreeMap<MapKey, MapEntry>;

pub struct CaseMap {
    pub title: &'static str,
    pub scene: Scene,
    /// The case that each cell of the scene's board stands for.
    pub cases: Grid<Option<usize>>,
}
