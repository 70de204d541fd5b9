//! One picture, with all that explains it.

use super::board::Board;
use super::caption::Caption;
use super::panel::{LegendEntry, Panel};

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scene {
    /// What must be read first, such as a verdict. It stands above the boards.
    pub heading: Vec<Caption>,
    /// Drawn side by side, as large as they fit.
    pub boards: Vec<Board>,
    pub legend: Vec<LegendEntry>,
    pub caption: Vec<Caption>,
    /// The most useful first. A small screen shows as many as fit.
    pub panels: Vec<Panel>,
}
