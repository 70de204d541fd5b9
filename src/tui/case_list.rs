//! The list of files and cases, and the user's place in it.

use super::action::Direction;
use super::loaded_file::LoadedFile;
use super::workers::FileId;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Row {
    pub file: FileId,
    pub index: usize,
}

pub enum ListLine {
    File(FileId),
    Row(Row),
}

#[derive(Debug, Default)]
pub struct CaseList {
    pub entries: Vec<LoadedFile>,
    /// Where the user last went. It is kept while that row is away, as in a half-written file.
    pub wanted: Row,
    filter: String,
}

impl CaseList {
    pub fn add(&mut self, name: String) {
        let mut entry = LoadedFile::new(name);
        entry.set_filter(&self.filter);
        self.entries.push(entry);
    }

    pub fn filter(&self) -> &str {
        &self.filter
    }

    pub fn set_filter(&mut self, text: &str) {
        text.clone_into(&mut self.filter);
        self.entries.iter_mut().for_each(|entry| entry.set_filter(text));
    }

    /// The wanted row, or the nearest that is shown.
    pub fn selected(&self) -> Option<Row> {
        let Row { file, index } = self.wanted;
        let entry = self.entries.get(file)?;
        let nearby = entry.shown_from(index).or_else(|| entry.shown_before(index));
        nearby.map(|index| Row { file, index }).or_else(|| {
            self.beside(self.wanted, Direction::Forward)
                .or_else(|| self.beside(self.wanted, Direction::Back))
        })
    }

    fn beside(&self, row: Row, direction: Direction) -> Option<Row> {
        let entries = self.entries.iter().enumerate();
        match direction {
            Direction::Forward => entries.skip(row.file).find_map(|(file, entry)| {
                let from = if file == row.file { row.index.saturating_add(1) } else { 0 };
                Some(Row { file, index: entry.shown_from(from)? })
            }),
            Direction::Back => entries.take(row.file + 1).rev().find_map(|(file, entry)| {
                let before = if file == row.file { row.index } else { usize::MAX };
                Some(Row { file, index: entry.shown_before(before)? })
            }),
        }
    }

    /// The rows shown beyond `row`, nearest first.
    pub fn beyond(&self, row: Row, direction: Direction) -> impl Iterator<Item = Row> {
        std::iter::successors(self.beside(row, direction), move |&row| self.beside(row, direction))
    }

    /// The last row shown in `direction`.
    pub fn end(&self, direction: Direction) -> Option<Row> {
        let mut entries = self.entries.iter().enumerate();
        match direction {
            Direction::Back => {
                entries.find_map(|(file, loaded)| Some(Row { file, index: loaded.shown_from(0)? }))
            }
            Direction::Forward => entries.rev().find_map(|(file, loaded)| {
                Some(Row { file, index: loaded.shown_before(usize::MAX)? })
            }),
        }
    }

    /// The next failed case in `direction`, round the end if need be.
    pub fn next_failure(&self, direction: Direction) -> Option<Row> {
        let selected = self.selected().filter(|_| self.total(|entry| entry.failed) > 0)?;
        let start = self.end(if direction == Direction::Back {
            Direction::Forward
        } else {
            Direction::Back
        })?;
        let mut rows =
            self.beyond(selected, direction).chain([start]).chain(self.beyond(start, direction));
        rows.find(|row| self.entries[row.file].has_failed(row.index))
    }

    /// The lines from `top` on. The first is always the name of its file.
    pub fn lines(&self, top: Row) -> impl Iterator<Item = ListLine> {
        let mut file = None;
        [top].into_iter().chain(self.beyond(top, Direction::Forward)).flat_map(move |row| {
            let heading =
                (file.replace(row.file) != Some(row.file)).then_some(ListLine::File(row.file));
            heading.into_iter().chain([ListLine::Row(row)])
        })
    }

    /// The row to start from: the same as before while the selection is in sight, and otherwise one
    /// that puts it in the middle. Scrolling row by row would redraw the whole list at every key.
    pub fn scrolled(&self, old_top: Row, height: usize) -> Row {
        let Some(selected) = self.selected() else {
            return old_top;
        };

        let below = self.lines(selected).take(height).count();
        let (mut top, mut used) = (selected, 2);
        let mut middle = selected;
        for row in self.beyond(selected, Direction::Back) {
            used += 1 + usize::from(row.file != top.file);
            if used > height {
                break;
            }
            top = row;
            // Near the end of the list there is room to start from further up.
            let leaves_no_gap = used + below - 2 <= height;
            if row == old_top && !leaves_no_gap {
                return row;
            }
            if used <= height / 2 || leaves_no_gap {
                middle = row;
            }
        }
        if selected == old_top && below == height { selected } else { middle }
    }

    pub fn total(&self, count: impl Fn(&LoadedFile) -> usize) -> usize {
        self.entries.iter().map(count).sum()
    }
}
