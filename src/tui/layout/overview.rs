//! The overview's grid of cards, and the map or table beside it.

use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::panes::Panes;
use crate::contract::CaseMap;
use crate::render::{SceneLayout, SceneOptions};
use crate::tui::model::State;

/// Two boards 8 columns wide and a gap, with a margin on each side.
const CARD_WIDTH: u16 = 19;
/// The fewest entries for which the map is shown.
const MIN_ON_A_MAP: usize = 20;

/// Where the cards and the map go.
pub struct OverviewLayout {
    pub gallery: Rect,
    /// For the table of several programs, or else for the selected file's map. It may be empty.
    pub side: Rect,
    pub columns: usize,
    /// The positions in the list of the cards on this page.
    pub page: Range<usize>,
    /// How many cards a full page has.
    pub capacity: usize,
    card_height: u16,
}

impl OverviewLayout {
    pub fn new(state: &State) -> Self {
        let body = Panes::of(state).body;
        let list = &state.case_list;
        let selected = state.selected_file().and_then(|file| file.loaded());
        let has_map = selected.is_some_and(|file| file.map.len() >= MIN_ON_A_MAP);
        let programs = state.programs.len();
        let map_width = match (body.width, body.height) {
            _ if programs > 1 => (20 + 13 * programs.min(20) as u16)
                .min(body.width * 3 / 5)
                .min(body.width.saturating_sub(CARD_WIDTH + 2)),
            (120.., 42..) if has_map => 78,
            (64.., 21..) if has_map => 40,
            _ => 0,
        };
        let [gallery, side] = body.layout(&Layout::horizontal([Fill(1), Length(map_width)]));
        let inner = gallery.inner(Margin::new(1, 1));
        let thumbnails = list.loaded_files().map(|file| file.puzzle().spec().thumbnail_lines);
        // A line above for the file's name, and one below for the answer.
        let card_height = thumbnails.max().unwrap_or(0) + 2;
        let columns = usize::from(inner.width / CARD_WIDTH).max(1);
        let capacity = columns * usize::from(inner.height / card_height).max(1);
        let first = list.position() / capacity * capacity;
        Self {
            gallery,
            side,
            columns,
            page: first..list.rows().len().min(first + capacity),
            capacity,
            card_height,
        }
    }

    /// Each card's position in the list, and its area.
    pub fn cards(&self) -> impl Iterator<Item = (usize, Rect)> {
        let inner = self.gallery.inner(Margin::new(1, 1));
        let pitch = inner.width / self.columns as u16;
        self.page.clone().enumerate().map(move |(index, position)| {
            let row = (index / self.columns) as u16;
            let column = (index % self.columns) as u16;
            let x = inner.x + column * pitch + pitch.saturating_sub(CARD_WIDTH) / 2 + 1;
            (
                position,
                Rect::new(x, inner.y + row * self.card_height, CARD_WIDTH - 2, self.card_height)
                    .intersection(inner),
            )
        })
    }

    /// The selected file's map, laid out.
    pub fn case_map(&self, state: &State) -> Option<(CaseMap, SceneLayout)> {
        if self.side.is_empty() || state.programs.len() > 1 {
            return None;
        }
        let file = state.selected_file()?.loaded()?;
        let selected =
            state.selected_case().and_then(|case| file.handle.map_keys.get(case.id().index));
        let map = file.puzzle().draw_map(&file.map, selected.copied())?;
        let options = SceneOptions::plain(state.theme, 4, 1);
        let layout =
            SceneLayout::new(&map.scene, &[], self.side.inner(Margin::new(1, 1)), options)?;
        Some((map, layout))
    }
}
