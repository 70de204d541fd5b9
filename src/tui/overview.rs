//! The overview's state: its thumbnails, and the grid of cards that they go on.

use std::collections::HashMap;
use std::ops::Range;

use ratatui::layout::Constraint::{Fill, Length};
use ratatui::layout::{Layout, Margin, Rect};

use super::case_list::{CaseList, Row};
use super::workers::{FileId, FileVersion};
use crate::puzzle::CaseMap;
use crate::render::{SceneLayout, SceneOptions, Theme};
use crate::scene::Board;

/// Two boards of 8 and a gap, with a margin on each side.
const CARD_WIDTH: u16 = 19;
/// Fewer cases than this show no pattern.
const FEWEST_ON_A_MAP: usize = 20;
/// A few pages' worth. Beyond that they are made again, which is quick.
const MOST_THUMBNAILS: usize = 2_000;

#[derive(Debug, Default)]
pub struct Overview {
    pub is_open: bool,
    pub thumbnails: HashMap<Row, Vec<Board>>,
    /// The rows whose thumbnails were last asked for.
    requested: Vec<Row>,
}

impl Overview {
    /// The cases among `visible` that lack a thumbnail, unless they have all been asked for.
    pub fn request(
        &mut self,
        visible: &[Row],
        list: &CaseList,
    ) -> Option<Vec<(FileVersion, usize)>> {
        if self.thumbnails.len() > MOST_THUMBNAILS {
            self.thumbnails.retain(|row, _| visible.contains(row));
        }
        let is_missing = |row: &Row| {
            row.index < list.files[row.file].cases() && !self.thumbnails.contains_key(row)
        };
        let missing = Vec::from_iter(visible.iter().copied().filter(is_missing));
        if missing.iter().all(|row| self.requested.contains(row)) {
            return None;
        }
        self.requested = missing;
        let case = |row: &Row| {
            Some((
                FileVersion { id: row.file, file: list.files[row.file].file()?.clone() },
                row.index,
            ))
        };
        Some(self.requested.iter().filter_map(case).collect())
    }

    pub fn forget(&mut self, file: FileId) {
        self.thumbnails.retain(|row, _| row.file != file);
        self.requested.retain(|row| row.file != file);
    }
}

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
    pub fn new(body: Rect, list: &CaseList) -> Self {
        let has_map =
            list.selected().is_some_and(|row| list.files[row.file].map.len() >= FEWEST_ON_A_MAP);
        let programs = list.files.first().map_or(0, |file| file.runs.len());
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
        let thumbnails =
            list.files.iter().filter_map(|file| Some(file.file()?.puzzle.thumbnail_lines()));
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
            let (row, column) = ((index / self.columns) as u16, (index % self.columns) as u16);
            let x = inner.x + column * pitch + pitch.saturating_sub(CARD_WIDTH) / 2 + 1;
            (
                position,
                Rect::new(x, inner.y + row * self.card_height, CARD_WIDTH - 2, self.card_height)
                    .intersection(inner),
            )
        })
    }

    /// The selected file's map, laid out.
    pub fn case_map(&self, list: &CaseList, theme: Theme) -> Option<(CaseMap, SceneLayout)> {
        let row = list
            .selected()
            .filter(|row| !self.side.is_empty() && list.files[row.file].runs.len() < 2)?;
        let (loaded, file) = (&list.files[row.file], list.files[row.file].file()?);
        let selected = file.map_keys.get(row.index).copied();
        let map = file.puzzle.draw_map(&loaded.map, selected)?;
        let options = SceneOptions { caption_lines: 1, ..SceneOptions::plain(theme, 4) };
        let layout = SceneLayout::new(&map.scene, self.side.inner(Margin::new(1, 1)), options)?;
        Some((map, layout))
    }
}
