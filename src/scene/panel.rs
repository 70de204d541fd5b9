//! What stands beside the boards: the legend and the side panels.

use std::sync::Arc;

use super::board::Board;
use super::caption::{Caption, Tone};
use super::cell::{Cell, Fill, Mark};
use crate::search::Count;

/// What one colour or mark means.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegendEntry {
    pub sample: Cell,
    pub meaning: String,
}

impl LegendEntry {
    pub fn fill(fill: Fill, meaning: impl Into<String>) -> Self {
        Self { sample: Cell::filled(fill), meaning: meaning.into() }
    }

    pub fn mark(mark: Mark, meaning: impl Into<String>) -> Self {
        Self { sample: Cell { mark, ..Cell::filled(Fill::Piece(0)) }, meaning: meaning.into() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Panel {
    pub title: String,
    /// Follows the title after a comma, where there is room. It may be empty.
    pub subtitle: String,
    pub content: PanelContent,
    pub importance: Importance,
}

impl Panel {
    pub fn with_subtitle(self, subtitle: impl Into<String>) -> Self {
        Self { subtitle: subtitle.into(), ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// Shown where the boards leave room.
    Extra,
    /// The picture is hard to follow without it, so room is found for it.
    Needed,
}

impl Importance {
    pub fn panel(self, title: impl Into<String>, content: PanelContent) -> Panel {
        Panel { title: title.into(), subtitle: String::new(), content, importance: self }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PanelContent {
    Sheet(Sheet),
    /// The current row is kept in sight.
    List(Vec<ListRow>),
    /// Rows of a name and some values.
    Table(Vec<Vec<Caption>>),
}

/// Small titled boards, all at one scale.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sheet {
    pub boards: Arc<[Board]>,
    /// The number of consecutive boards that form a group and stay on one row.
    pub group: usize,
    pub current: Option<usize>,
    /// The number of boards left out, if `boards` is one page of a longer list.
    pub elsewhere: Count,
}

impl Sheet {
    pub fn new(boards: Arc<[Board]>, current: Option<usize>) -> Self {
        Self { boards, group: 1, current, elsewhere: Count::ZERO }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ListRow {
    /// The row's depth in a tree, for indentation.
    pub depth: usize,
    pub text: String,
    /// Remarks after the text, in the quiet tone, the most useful first.
    pub notes: Vec<String>,
    pub tone: Tone,
    pub is_current: bool,
}

impl ListRow {
    /// The notes that fit whole in `width`, each after its separator.
    pub fn notes_within(&self, width: usize) -> String {
        let mut joined = String::new();
        for note in &self.notes {
            let longer = format!("{joined}{}{note}", if joined.is_empty() { " " } else { "; " });
            if longer.chars().count() > width {
                break;
            }
            joined = longer;
        }
        joined
    }
}
