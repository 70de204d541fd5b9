//! The list of files and cases. Only the lines in sight are looked at.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};
use unicode_width::UnicodeWidthStr;

use super::scrollbar::draw_scrollbar;
use super::short_name::{shortened, without_extension};
use super::summary::Summary;
use crate::render::{Theme, prose};
use crate::text::printable;
use crate::tui::layout::{SidebarLayout, SidebarLine};
use crate::tui::model::{CaseList, OpenFile, Row, SortOrder, State};

/// The width that a name keeps beside a case count, and beside a verdict.
const MIN_NAME_WIDTH: usize = 6;
const MIN_NAME_WIDTH_BESIDE_VERDICT: usize = 12;

pub struct Sidebar<'a>(pub &'a State, pub &'a SidebarLayout);

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self(state, layout) = self;
        let block = state.theme.panel(&list_title("Cases", &state.case_list));
        // The first column has a line's marker.
        let width = usize::from(block.inner(area).width).saturating_sub(1);
        let names: Vec<&str> = layout.lines.iter().map(|&line| &*self.file(line).name).collect();
        let line = |&line: &SidebarLine| self.line(line, &names, width);
        Widget::render(List::new(layout.lines.iter().map(line)).block(block), area, buffer);
        draw_scrollbar(layout.hidden, layout.hidden_above, area, buffer);
    }
}

impl Sidebar<'_> {
    fn file(&self, line: SidebarLine) -> &OpenFile {
        let list = &self.0.case_list;
        &list.files[list.rows()[line.position()].file]
    }

    fn row(&self, line: SidebarLine) -> Row<'_> {
        let list = &self.0.case_list;
        list.row(list.rows()[line.position()])
    }

    fn summary(&self, line: SidebarLine) -> Summary {
        let (state, file) = (self.0, self.file(line));
        match (line, self.row(line)) {
            (SidebarLine::File { .. }, _) => Summary::of_file(file),
            (SidebarLine::Named(_), Row::Case(case)) if !state.case_list.are_files_mixed() => {
                Summary::of_only_case(file, case)
            }
            (SidebarLine::Named(_), Row::Status(_)) => Summary::of_file(file),
            (_, row) => Summary::of_row(state, row),
        }
    }

    fn line(&self, line: SidebarLine, names: &[&str], width: usize) -> Line<'static> {
        let State { case_list: list, theme, .. } = self.0;
        let is_selected = line.position() == list.position();
        let (marker, is_highlighted) = match line {
            SidebarLine::File { is_open: true, .. } => ("▾", false),
            SidebarLine::File { is_open: false, .. } => ("▸", false),
            _ if is_selected && !theme.has_colour() => (">", true),
            _ => (" ", is_selected),
        };
        let mut text = match line {
            SidebarLine::Case(_) => row_line(self.0, self.row(line), width),
            _ => self.named_line(line, names, width),
        };
        text.spans.insert(0, Span::styled(marker, theme.quiet()));
        if is_highlighted { highlighted(text, *theme) } else { text }
    }

    fn named_line(&self, line: SidebarLine, names: &[&str], width: usize) -> Line<'static> {
        let file = self.file(line);
        let summary = self.summary(line);
        let number = match (line, self.row(line)) {
            (SidebarLine::Named(_), Row::Case(case)) if !file.is_one_case() => {
                format!(" {}", case.number())
            }
            _ => String::new(),
        };
        let others: Vec<&str> = names.iter().copied().filter(|&name| name != file.name).collect();
        let room = width.saturating_sub(number.len() + 1 + summary.least_width());
        let is_cut = file.name.width() > room.max(MIN_NAME_WIDTH);
        let name = if is_cut { without_extension(&file.name, &others) } else { &file.name };
        let least =
            if summary.has_verdict() { MIN_NAME_WIDTH_BESIDE_VERDICT } else { MIN_NAME_WIDTH };
        let name = shortened(name, &others, room.max(least.saturating_sub(number.len()))) + &number;
        let is_open = matches!(line, SidebarLine::File { is_open: true, .. });
        summary.after(if is_open { name.bold() } else { name.into() }, width, self.0.theme)
    }
}

/// A panel title: `name`, followed by the filter and the sort order if they are set.
pub fn list_title(name: &str, list: &CaseList) -> String {
    let filter = if list.filter().is_empty() {
        String::new()
    } else {
        format!(" /{}", printable(list.filter()))
    };
    let order = if list.order() == SortOrder::File {
        String::new()
    } else {
        format!(" by {}", list.order().name())
    };
    format!("{name}{filter}{order}")
}

/// A case's number, answer and verdict, or a file's status, `width` wide.
pub fn row_line(state: &State, row: Row<'_>, width: usize) -> Line<'static> {
    let summary = Summary::of_row(state, row);
    let Row::Case(case) = row else {
        return prose::clipped(summary.after(Span::default(), width, state.theme), width);
    };
    let digits = case.file.cases().to_string().len().max(2);
    let number = Span::styled(format!("{:>digits$}", case.number()), state.theme.quiet());
    summary.after(number, width, state.theme)
}

pub fn highlighted(line: Line<'_>, theme: Theme) -> Line<'static> {
    Span::styled(line.to_string(), theme.highlight()).into()
}
