//! The cases of all files, filtered and sorted, and the user's place among them.

use std::collections::BTreeMap;

use num_traits::ToPrimitive;

use super::action::Direction;
use super::filter::Filter;
use super::loaded_file::LoadedFile;
use super::workers::FileId;
use crate::judge::Verdict;

/// With fewer rows than this, the list follows every new answer.
const FEW_ROWS: usize = 20_000;

/// A case, or the line that stands for a file's error or for its loading.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Row {
    pub file: FileId,
    pub index: usize,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Order {
    #[default]
    File,
    /// The largest first.
    Answer,
    /// Failures first.
    Verdict,
}

impl Order {
    pub fn next(self) -> Self {
        [Self::Answer, Self::Verdict, Self::File][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["file", "answer", "verdict"][self as usize]
    }

    fn key(self, file: &LoadedFile, row: usize) -> u64 {
        match self {
            Self::File => 0,
            // Floats of one sign are in the order of their bits.
            Self::Answer => file
                .answer(row)
                .and_then(ToPrimitive::to_f64)
                .map_or(u64::MAX, |answer| u64::MAX - 1 - answer.to_bits()),
            Self::Verdict => match file.verdict(row) {
                Some(Verdict::Ok) => u64::MAX - 1,
                verdict => verdict.map_or(u64::MAX, |verdict| verdict as u64),
            },
        }
    }
}

#[derive(Debug, Default)]
pub struct CaseList {
    pub files: Vec<LoadedFile>,
    /// Where the user last went. It is kept while that row is away, as in a half-written file.
    wanted: Row,
    filter: String,
    order: Order,
    /// The rows that are shown, and the position of the selected one.
    rows: Vec<Row>,
    position: usize,
    /// How many rows have changed since `rows` was made; `usize::MAX` if rows have come or gone.
    changes: usize,
}

impl CaseList {
    pub fn starting_at(wanted: Row) -> Self {
        Self { wanted, ..Self::default() }
    }

    pub fn rows(&self) -> &[Row] {
        &self.rows
    }

    pub fn position(&self) -> usize {
        self.position
    }

    pub fn selected(&self) -> Option<Row> {
        self.rows.get(self.position).copied()
    }

    pub fn wanted(&self) -> Row {
        self.wanted
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn order(&self) -> Order {
        self.order
    }

    /// The case that was in sight stays selected when a filter is cleared.
    pub fn set_filter(&mut self, text: &str) {
        if !self.filter.is_empty() {
            self.wanted = self.selected().unwrap_or(self.wanted);
        }
        if self.filter != text {
            text.clone_into(&mut self.filter);
            self.rebuild();
        }
    }

    /// Selects the first row of the new order, which is the one that it was asked for.
    pub fn set_order(&mut self, order: Order) {
        self.order = order;
        self.rebuild();
        if order != Order::File {
            self.select(0);
        }
    }

    /// Selects the row at `position`, or the last.
    pub fn select(&mut self, position: usize) {
        self.position = position.min(self.rows.len().saturating_sub(1));
        self.wanted = self.selected().unwrap_or(self.wanted);
    }

    /// Selects `row`, clearing the filter if that hides it.
    pub fn go_to(&mut self, row: Row) {
        self.wanted = row;
        self.find_wanted();
        if self.selected() != Some(row) {
            self.filter.clear();
            self.rebuild();
        }
    }

    /// Notes that so many answers or verdicts have changed.
    pub fn note_results(&mut self, rows: usize) {
        if !self.filter.is_empty() || self.order != Order::File {
            self.changes = self.changes.saturating_add(rows);
        }
    }

    pub fn note_new_rows(&mut self) {
        self.changes = usize::MAX;
    }

    /// Catches up with the files. A long list does so only now and then while it is being solved.
    pub fn refresh(&mut self) {
        if self.changes == 0 {
            return;
        }
        let cases = self.total(LoadedFile::cases);
        if cases < FEW_ROWS || self.changes >= cases / 8 || self.total(|file| file.solved) == cases
        {
            self.rebuild();
        }
    }

    fn rebuild(&mut self) {
        let text = self.filter.to_lowercase();
        self.rows.clear();
        for (id, file) in self.files.iter().enumerate() {
            let mut filter = Filter::new(&text, file);
            let kept = (0..file.rows())
                .filter(|&row| filter.as_mut().is_none_or(|filter| filter.keeps(row)));
            self.rows.extend(kept.map(|index| Row { file: id, index }));
        }
        if self.order != Order::File {
            // Few keys differ, so dealing the rows out beats sorting them.
            let mut by_key: BTreeMap<u64, Vec<Row>> = BTreeMap::new();
            for row in self.rows.drain(..) {
                by_key
                    .entry(self.order.key(&self.files[row.file], row.index))
                    .or_default()
                    .push(row);
            }
            self.rows.extend(by_key.into_values().flatten());
        }
        self.changes = 0;
        self.find_wanted();
    }

    /// Moves to the wanted row, or to the nearest of its file.
    fn find_wanted(&mut self) {
        let (rows, wanted) = (&self.rows, self.wanted);
        let after = match self.order {
            Order::File => rows.partition_point(|&row| row < wanted),
            _ => rows.iter().position(|&row| row == wanted).unwrap_or(0),
        };
        let is_in_file =
            |position: usize| rows.get(position).is_some_and(|row| row.file == wanted.file);
        let steps_back =
            after == rows.len() || !is_in_file(after) && is_in_file(after.wrapping_sub(1));
        self.position = after.saturating_sub(usize::from(steps_back));
    }

    /// The position of the nearest failed case from `skip` rows away, round the end if need be.
    pub fn next_failure(&self, direction: Direction, skip: usize) -> Option<usize> {
        let count = if self.total(LoadedFile::failures) > 0 { self.rows.len() } else { 0 };
        let mut positions = (skip..skip + count).map(|away| match direction {
            Direction::Forward => (self.position + away) % count,
            Direction::Back => (self.position + 2 * count - away) % count,
        });
        positions.find(|&position| {
            self.files[self.rows[position].file].is_failure(self.rows[position].index)
        })
    }

    pub fn total(&self, count: impl Fn(&LoadedFile) -> usize) -> usize {
        self.files.iter().map(count).sum()
    }
}
