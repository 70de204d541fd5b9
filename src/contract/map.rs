//! A chart of a whole file, for a puzzle whose cases have a place in one.

use std::collections::BTreeMap;

use crate::grid::Grid;
use crate::scene::Scene;
use crate::search::Count;

/// A case's position on the map. Equivalent cases have the same key.
pub type MapKey = [u64; 2];

/// A summary of the cases that share a key.
#[derive(Clone, Debug)]
pub struct MapEntry {
    /// The index of one of the cases, preferably a failed one.
    pub case: usize,
    pub answer: Count,
    pub failed: usize,
}

pub type MapEntries = BTreeMap<MapKey, MapEntry>;

pub struct CaseMap {
    pub title: &'static str,
    /// For where the scene's legend does not fit: with colours, and without.
    pub short_legends: [&'static str; 2],
    pub scene: Scene,
    /// The case that each cell of the scene's board stands for.
    pub cases: Grid<Option<usize>>,
}
