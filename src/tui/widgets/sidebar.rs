//! The list of cases under their files. Only the rows in sight are looked at.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};
use unicode_width::UnicodeWidthStr;

use super::file_verdict::file_verdict;
use crate::judge::Verdict;
use crate::render::{Theme, prose};
use crate::scene::Tone;
use crate::text::{abridged, printable};
use crate::tui::case_list::{CaseList, Order, Row};
use crate::tui::loaded_file::{LoadedFile, sign};
use crate::tui::progress::Progress;
use crate::tui::scroll::{SidebarLine, sidebar_lines};
use crate::tui::state::State;

pub struct Sidebar<'a>(pub &'a State);

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let State { case_list: list, theme, top, .. } = self.0;
        let block = theme.panel(&list_title("Cases", list));
        let width = usize::from(block.inner(area).width);
        let item = |line: SidebarLine| match line {
            SidebarLine::File(file) => file_line(&list.files[file], width, *theme),
            SidebarLine::Row(position) => {
                let is_selected = position == list.position();
                let mut line =
                    case_line(list, list.rows()[position], width.saturating_sub(2), *theme);
                line.spans.insert(0, if is_selected { "▸" } else { " " }.into());
                line.push_span(" ");
                if is_selected { highlighted(line, *theme) } else { line }
            }
        };
        let lines = sidebar_lines(list.rows(), *top).take(area.height.into());
        Widget::render(List::new(lines.map(item)).block(block), area, buffer);
    }
}

/// `name`, with the filter and the order.
pub fn list_title(name: &str, list: &CaseList) -> String {
    let filter = if list.filter().is_empty() {
        String::new()
    } else {
        format!(" /{}", printable(list.filter()))
    };
    let order = if list.order() == Order::File {
        String::new()
    } else {
        format!(" by {}", list.order().name())
    };
    format!("{name}{filter}{order}")
}

/// A case's number, answer and verdict, `width` wide.
pub fn case_line(list: &CaseList, row: Row, width: usize, theme: Theme) -> Line<'static> {
    let file = &list.files[row.file];
    let (label, verdict) = (file.label(row.index), file.verdict(row.index));
    let Some(progress) = file.progress(row.index) else {
        let tone = if file.error().is_some() { Tone::Bad } else { Tone::Quiet };
        return prose::clipped(
            Line::from(Span::styled(format!("{label:width$}"), theme.tone(tone))),
            width,
        );
    };
    let tone = match progress {
        _ if file.has_failed(row.index) => Tone::Bad,
        Progress::Solved(_) | Progress::Undecided(_) => Tone::Plain,
        Progress::Panicked => Tone::Bad,
        Progress::Waiting | Progress::Solving(_) | Progress::Paused(_) => Tone::Quiet,
    };
    let number = format!("{:>1$} ", row.index + 1, file.cases().to_string().len().max(2));
    let mark = verdict.map_or(String::new(), |verdict| format!(" {}", sign(verdict)));
    let room = width.saturating_sub(number.len() + mark.width());
    let label = prose::clipped(abridged(&label, room).into(), room).to_string();
    Line::from(vec![
        Span::styled(number, theme.quiet()),
        Span::styled(format!("{label:>room$}"), theme.tone(tone)),
        Span::styled(
            mark,
            theme.tone(if verdict == Some(Verdict::Ok) { Tone::Good } else { Tone::Bad }),
        ),
    ])
}

pub fn highlighted(line: Line<'_>, theme: Theme) -> Line<'static> {
    Span::styled(line.to_string(), theme.highlight()).into()
}

/// A file's name and, with a program, its verdict and time.
fn file_line(file: &LoadedFile, width: usize, theme: Theme) -> Line<'static> {
    let room = if file.runs.is_empty() {
        0
    } else {
        width.saturating_sub(2 + file.name.width().min(width / 3))
    };
    let verdict = file_verdict(file, file.shown(), room, theme);
    let room = width.saturating_sub(1 + verdict.width());
    let name = prose::tail(&file.name, room.saturating_sub(usize::from(verdict.width() > 0)));
    let gap = " ".repeat(room.saturating_sub(name.width()));
    Line::from(vec![format!(" {name}{gap}").bold(), verdict])
}
