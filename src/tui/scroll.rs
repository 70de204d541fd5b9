//! The lines of the sidebar, and which of them are in sight.

use super::case_list::{CaseList, Row};
use super::workers::FileId;

#[derive(Clone, Copy)]
pub enum SidebarLine {
    File(FileId),
    /// A position in the list.
    Row(usize),
}

/// The lines from the row at `top` on. The first is always the name of its file.
pub fn sidebar_lines(rows: &[Row], top: usize) -> impl Iterator<Item = SidebarLine> {
    (top..rows.len()).flat_map(move |position| {
        let is_new_file = position == top || rows[position - 1].file != rows[position].file;
        is_new_file
            .then_some(SidebarLine::File(rows[position].file))
            .into_iter()
            .chain([SidebarLine::Row(position)])
    })
}

/// The row to start from: `top` while the selection is in sight, and otherwise one that puts it in
/// the middle. Scrolling row by row would redraw the whole list at every key.
pub fn sidebar_top(list: &CaseList, top: usize, height: usize) -> usize {
    let rows = list.rows();
    // The earliest start from which the row at `last` is within so many lines.
    let earliest = |last: usize, lines: usize| {
        let (mut first, mut used) = (last, 2);
        while first > 0 {
            used += 1 + usize::from(rows[first - 1].file != rows[first].file);
            if used > lines {
                break;
            }
            first -= 1;
        }
        first
    };
    let selected = list.position();
    let top = if (earliest(selected, height)..=selected).contains(&top) {
        top
    } else {
        earliest(selected, height / 2)
    };
    top.min(earliest(rows.len().saturating_sub(1), height))
}
