//! The lines of the sidebar: one for each file, and the selected file's cases below it.

use std::ops::Range;

use ratatui::layout::{Margin, Position, Rect};

use crate::tui::model::{CaseList, SidebarScroll, State};

/// A line of the sidebar. Each variant holds a position in the case list.
#[derive(Clone, Copy)]
pub enum SidebarLine {
    /// The heading of a file with case lines. If `is_open`, they are shown below it.
    File { first: usize, is_open: bool },
    /// A case below its file's heading.
    Case(usize),
    /// A row that stands alone, with its file's name.
    Named(usize),
}

impl SidebarLine {
    pub fn position(self) -> usize {
        let (Self::File { first: position, .. } | Self::Case(position) | Self::Named(position)) =
            self;
        position
    }
}

pub struct SidebarLayout {
    /// The sidebar's area, including its border.
    pub area: Rect,
    pub lines: Vec<SidebarLine>,
    pub scroll: SidebarScroll,
    /// How many lines are out of sight, and how many of those lie above.
    pub hidden: usize,
    pub hidden_above: usize,
}

impl SidebarLayout {
    pub fn new(state: &State, area: Rect) -> Self {
        let list = &state.case_list;
        let height = usize::from(area.height.saturating_sub(2));
        let groups = list.group_count();
        let selected = list.selected_group();
        let cases = if has_case_lines(list, selected) { list.group(selected) } else { 0..0 };

        // The cases take half of the lines, or more if the files need fewer.
        let case_lines = cases.len().min(height.saturating_sub(groups).max(height / 2));
        let files_in_sight = window(state.sidebar.files, selected, groups, height - case_lines);
        let selected_case = list.position().saturating_sub(cases.start);
        let cases_in_sight = window(state.sidebar.cases, selected_case, cases.len(), case_lines);

        let mut lines = Vec::new();
        for group in files_in_sight.clone() {
            let first = list.group(group).start;
            if !has_case_lines(list, group) {
                lines.push(SidebarLine::Named(first));
                continue;
            }
            lines.push(SidebarLine::File { first, is_open: group == selected });
            if group == selected {
                lines.extend(cases_in_sight.clone().map(|case| SidebarLine::Case(first + case)));
            }
        }
        Self {
            area,
            hidden: (groups + cases.len()).saturating_sub(lines.len()),
            hidden_above: files_in_sight.start + cases_in_sight.start,
            lines,
            scroll: SidebarScroll { files: files_in_sight.start, cases: cases_in_sight.start },
        }
    }

    /// The position in the case list of the line at screen position `at`.
    pub fn position_at(&self, at: Position) -> Option<usize> {
        let inner = self.area.inner(Margin::new(1, 1));
        let line = inner.contains(at).then(|| usize::from(at.y - inner.y))?;
        Some(self.lines.get(line)?.position())
    }
}

fn has_case_lines(list: &CaseList, group: usize) -> bool {
    let Some(row) = list.rows().get(list.group(group).start) else { return false };
    let file = &list.files[row.file];
    !list.are_files_mixed() && file.cases() > 0 && !file.is_one_case()
}

/// The visible range of `count` lines. It starts at `top` while that shows `selected`, and
/// otherwise centres on `selected`. Scrolling line by line would redraw the list at every key.
fn window(top: usize, selected: usize, count: usize, height: usize) -> Range<usize> {
    let is_in_sight = (top..top + height).contains(&selected);
    let top = if is_in_sight { top } else { selected.saturating_sub(height / 2) };
    let top = top.min(count.saturating_sub(height));
    top..count.min(top + height)
}
