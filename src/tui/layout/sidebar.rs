//! The lines of the sidebar, and which of them are in sight.

use crate::tui::jobs::FileId;
use crate::tui::model::CaseList;

#[derive(Clone, Copy)]
pub enum SidebarLine {
    File(FileId),
    /// A position in the list.
    Row(usize),
}

/// The lines from the row at `top` on. The first always has the name of its file.
pub fn sidebar_lines(list: &CaseList, top: usize) -> impl Iterator<Item = SidebarLine> {
    let rows = list.rows();
    (top..rows.len()).flat_map(move |position| {
        let file = rows[position].file;
        let is_new_file = position == top || rows[position - 1].file != file;
        let has_heading = is_new_file && !list.files[file].is_one_case();
        has_heading
            .then_some(SidebarLine::File(file))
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
        let heading = |position: usize| usize::from(!list.files[rows[position].file].is_one_case());
        let mut first = last;
        let mut used = if rows.is_empty() { 0 } else { 1 + heading(last) };
        while first > 0 {
            used += 1 + heading(first - 1) * usize::from(rows[first - 1].file != rows[first].file);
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
