//! The help page for the current mode: its columns, and how much of it fits.

use ratatui::layout::{Constraint, Rect};

use super::panes::Panes;
use crate::tui::keymap::HelpSection;
use crate::tui::model::State;

const COLUMN_WIDTH: u16 = 38;

pub struct HelpLayout {
    pub columns: Vec<&'static [HelpSection]>,
    /// The page's area, including its border.
    pub page: Rect,
    /// How far it can be scrolled.
    pub hidden_lines: usize,
}

impl HelpLayout {
    pub fn new(state: &State) -> Self {
        let area = Panes::of(state).body;
        let sections = state.mode_keymap().sections;
        let mut columns = vec![sections];
        if area.width >= 2 * COLUMN_WIDTH + 4 {
            let taller = |&at: &usize| lines(&sections[..at]).max(lines(&sections[at..]));
            let (left, right) =
                sections.split_at((1..sections.len()).min_by_key(taller).unwrap_or(0));
            columns = vec![left, right];
        }
        // The border takes two lines, and the last section needs no empty line after it.
        let height = columns.iter().map(|column| lines(column)).max().unwrap_or(0) + 1;
        let width = COLUMN_WIDTH * columns.len() as u16 + 4;
        let page = area.centered(Constraint::Length(width), Constraint::Length(height as u16));
        Self { columns, page, hidden_lines: height.saturating_sub(area.height.into()) }
    }
}

/// A section has its title, its bindings and an empty line.
fn lines(sections: &[HelpSection]) -> usize {
    sections.iter().map(|section| section.bindings.len() + 2).sum()
}
