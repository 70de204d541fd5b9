//! The rows of all files, filtered and sorted, and which one is selected.

use std::collections::BTreeMap;
use std::ops::Range;

use num_traits::ToPrimitive;

use super::filter::Filter;
use super::loaded_file::{CaseView, LoadedFile};
use super::open_file::OpenFile;
use crate::judge::Verdict;
use crate::tui::jobs::{CaseId, FileId};
use crate::tui::keymap::Direction;

/// With fewer cases than this, a filtered or sorted list is rebuilt after every change.
const FEW_CASES: usize = 20_000;

/// Identifies a row. [`CaseList::row`] returns its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct RowId {
    pub file: FileId,
    index: usize,
}

impl RowId {
    pub fn first_of(file: FileId) -> Self {
        Self { file, index: 0 }
    }

    /// The case with this row's index, which does not exist if this is a status row.
    pub fn nearest_case(self) -> CaseId {
        CaseId { file: self.file, index: self.index }
    }
}

impl From<CaseId> for RowId {
    fn from(case: CaseId) -> Self {
        Self { file: case.file, index: case.index }
    }
}

#[derive(Clone, Copy)]
pub enum Row<'a> {
    Case(CaseView<'a>),
    /// The file is being read, has no cases, or has an error after its cases.
    Status(&'a OpenFile),
}

impl<'a> Row<'a> {
    fn at(file: &'a OpenFile, index: usize) -> Self {
        file.loaded().and_then(|loaded| loaded.case(index)).map_or(Self::Status(file), Self::Case)
    }

    pub fn case(self) -> Option<CaseView<'a>> {
        if let Self::Case(case) = self { Some(case) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SortOrder {
    File,
    /// The largest first.
    Answer,
    /// Failures first.
    Verdict,
}

impl SortOrder {
    pub fn next(self) -> Self {
        match self {
            Self::File => Self::Answer,
            Self::Answer => Self::Verdict,
            Self::Verdict => Self::File,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::File => "file",
            Self::Answer => "answer",
            Self::Verdict => "verdict",
        }
    }

    /// The sort key of `row`. Rows with no key come last.
    fn key(self, row: Row<'_>) -> Option<u64> {
        match self {
            Self::File => None,
            // Non-negative floats sort in the same order as their bits.
            Self::Answer => Some(u64::MAX - 1 - row.case()?.exact_answer()?.to_f64()?.to_bits()),
            Self::Verdict => match row.case()?.verdict()? {
                Verdict::Ok => Some(u64::MAX - 1),
                verdict => Some(verdict as u64),
            },
        }
    }
}

pub struct CaseList {
    pub files: Vec<OpenFile>,
    /// The row that the user last chose. While it is missing, as in a half-written file, a nearby
    /// row is selected. It is selected again when it returns.
    wanted: RowId,
    filter: String,
    order: SortOrder,
    /// The rows that are shown. They may lag behind `files` until the next
    /// [`refresh`](Self::refresh).
    rows: Vec<RowId>,
    /// The index in `rows` of each file's first row. `None` if the order has mixed the files.
    group_starts: Option<Vec<usize>>,
    /// The index in `rows` of the selected one.
    position: usize,
    /// How many rows have changed since `rows` was made; `usize::MAX` if rows have come or gone.
    changes: usize,
}

impl CaseList {
    pub fn starting_at(wanted: RowId) -> Self {
        Self {
            files: Vec::new(),
            wanted,
            filter: String::new(),
            order: SortOrder::File,
            rows: Vec::new(),
            group_starts: None,
            position: 0,
            changes: 0,
        }
    }

    pub fn rows(&self) -> &[RowId] {
        &self.rows
    }

    pub fn row(&self, id: RowId) -> Row<'_> {
        Row::at(&self.files[id.file], id.index)
    }

    pub fn case(&self, id: CaseId) -> Option<CaseView<'_>> {
        self.row(id.into()).case()
    }

    pub fn position(&self) -> usize {
        self.position
    }

    /// Whether the order has mixed the rows of several files.
    pub fn are_files_mixed(&self) -> bool {
        self.group_starts.is_none()
    }

    /// A group is the rows of one file or, where files are mixed, a single row.
    pub fn group_count(&self) -> usize {
        self.group_starts.as_ref().map_or(self.rows.len(), Vec::len)
    }

    /// The positions of a group's rows.
    pub fn group(&self, index: usize) -> Range<usize> {
        let start = |index: usize| match &self.group_starts {
            Some(starts) => starts.get(index).copied().unwrap_or(self.rows.len()),
            None => index,
        };
        start(index)..start(index + 1)
    }

    pub fn selected_group(&self) -> usize {
        let Some(starts) = &self.group_starts else { return self.position };
        starts.partition_point(|&start| start <= self.position).saturating_sub(1)
    }

    pub fn selected(&self) -> Option<RowId> {
        self.rows.get(self.position).copied()
    }

    pub fn wanted(&self) -> RowId {
        self.wanted
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn order(&self) -> SortOrder {
        self.order
    }

    /// Sets the filter. The selected case stays selected when a filter is cleared.
    pub fn set_filter(&mut self, text: &str) {
        if !self.filter.is_empty() {
            self.wanted = self.selected().unwrap_or(self.wanted);
        }
        if self.filter != text {
            text.clone_into(&mut self.filter);
            self.rebuild();
        }
    }

    /// Sorts the rows and selects the top one. Sorting by file keeps the selection instead.
    pub fn set_order(&mut self, order: SortOrder) {
        self.order = order;
        self.rebuild();
        if order != SortOrder::File {
            self.select(0);
        }
    }

    /// Selects the row at `position`, or the last.
    pub fn select(&mut self, position: usize) {
        self.position = position.min(self.rows.len().saturating_sub(1));
        self.wanted = self.selected().unwrap_or(self.wanted);
    }

    pub fn move_by(&mut self, rows: usize, direction: Direction) {
        self.select(direction.moved(self.position, rows));
    }

    /// Selects the first row of the next or the previous file that has any, if there is one.
    pub fn move_to_file(&mut self, direction: Direction) {
        let Some(current) = self.selected().map(|row| row.file) else { return };
        let is_beyond = |row: &RowId| match direction {
            Direction::Forward => row.file > current,
            Direction::Back => row.file < current,
        };
        let beyond = self.rows.iter().enumerate().filter(|(_, row)| is_beyond(row));
        if let Some((position, _)) = beyond.min_by_key(|(_, row)| row.file.abs_diff(current)) {
            self.select(position);
        }
    }

    /// Selects `row`, clearing the filter if that hides it.
    pub fn go_to(&mut self, row: RowId) {
        self.wanted = row;
        self.refresh();
        self.find_wanted();
        if self.selected() != Some(row) {
            self.filter.clear();
            self.rebuild();
        }
    }

    /// Records that `rows` rows have a new answer or verdict.
    pub fn note_results(&mut self, rows: usize) {
        if !self.filter.is_empty() || self.order != SortOrder::File {
            self.changes = self.changes.saturating_add(rows);
        }
    }

    pub fn note_all_results(&mut self) {
        self.note_results(usize::MAX);
    }

    pub fn note_new_rows(&mut self) {
        self.changes = usize::MAX;
    }

    /// Rebuilds the rows if they have changed. A long list that is being solved does so less often.
    pub fn refresh(&mut self) {
        if self.changes == 0 {
            return;
        }
        let cases = self.total(LoadedFile::cases);
        let is_all_solved = self.total(|file| file.solved) == cases;
        if cases < FEW_CASES || self.changes >= cases / 8 || is_all_solved {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        let text = self.filter.to_lowercase();
        self.rows.clear();
        let mut starts = Vec::new();
        for (id, file) in self.files.iter().enumerate() {
            let mut filter = Filter::new(&text, file);
            let is_kept = |&index: &usize| {
                filter.as_mut().is_none_or(|filter| match Row::at(file, index) {
                    Row::Case(case) => filter.keeps_case(case),
                    Row::Status(file) => filter.keeps_status(file),
                })
            };
            let start = self.rows.len();
            self.rows
                .extend((0..file.rows()).filter(is_kept).map(|index| RowId { file: id, index }));
            starts.extend((self.rows.len() > start).then_some(start));
        }
        self.group_starts = (self.order == SortOrder::File || starts.len() < 2).then_some(starts);
        if self.order != SortOrder::File {
            // There are few distinct keys, so bucketing is faster than sorting.
            let mut by_key: BTreeMap<u64, Vec<RowId>> = BTreeMap::new();
            for id in self.rows.drain(..) {
                let key = self.order.key(Row::at(&self.files[id.file], id.index));
                by_key.entry(key.unwrap_or(u64::MAX)).or_default().push(id);
            }
            for rows in by_key.values() {
                self.rows.extend(rows);
            }
        }
        self.changes = 0;
        self.find_wanted();
    }

    /// Moves to the wanted row, or to the nearest of its file.
    fn find_wanted(&mut self) {
        let rows = &self.rows;
        let wanted = self.wanted;
        let after = match self.order {
            SortOrder::File => rows.partition_point(|&row| row < wanted),
            _ => rows.iter().position(|&row| row == wanted).unwrap_or(0),
        };
        let is_in_file =
            |position: usize| rows.get(position).is_some_and(|row| row.file == wanted.file);
        let steps_back =
            after == rows.len() || !is_in_file(after) && is_in_file(after.wrapping_sub(1));
        self.position = after.saturating_sub(usize::from(steps_back));
    }

    /// The position of the first failure at least `skip` rows away in `direction`, wrapping around.
    pub fn next_failure(&self, direction: Direction, skip: usize) -> Option<usize> {
        let count = if self.total(LoadedFile::failures) > 0 { self.rows.len() } else { 0 };
        let mut positions = (skip..skip + count).map(|away| match direction {
            Direction::Forward => (self.position + away) % count,
            Direction::Back => (self.position + 2 * count - away) % count,
        });
        positions.find(|&at| self.row(self.rows[at]).case().is_some_and(CaseView::is_failure))
    }

    pub fn loaded_files(&self) -> impl Iterator<Item = &LoadedFile> {
        self.files.iter().filter_map(OpenFile::loaded)
    }

    pub fn total(&self, count: impl Fn(&LoadedFile) -> usize) -> usize {
        self.loaded_files().map(count).sum()
    }
}
