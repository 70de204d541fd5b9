//! The list of cases under their files. Only the rows in sight are looked at.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{List, Widget};
use unicode_width::UnicodeWidthStr;

use super::file_verdict::file_verdict;
use crate::judge::{FileVerdict, RunReport, Verdict};
use crate::render::{Theme, prose};
use crate::scene::Tone;
use crate::text::printable;
use crate::tui::jobs::Output;
use crate::tui::layout::{SidebarLine, sidebar_lines};
use crate::tui::model::{CaseList, CaseView, OpenFile, Order, Progress, Row, State, sign};

/// Beside a file's name.
const MAX_ANSWER_WIDTH: usize = 11;

pub struct Sidebar<'a>(pub &'a State);

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let State { case_list: list, theme, sidebar_top, .. } = self.0;
        let block = theme.panel(&list_title("Cases", list));
        let width = usize::from(block.inner(area).width);
        let item = |line: SidebarLine| match line {
            // It has no verdict of its own, which would count as one more test.
            SidebarLine::File(file) if self.0.is_smallest_input(file) => {
                prose::clipped(format!(" {}", list.files[file].name).bold().into(), width)
            }
            SidebarLine::File(file) => {
                let mut line = file_line(self.0, &list.files[file], width.saturating_sub(1));
                line.spans.insert(0, " ".into());
                line
            }
            SidebarLine::Row(position) => {
                let is_selected = position == list.position();
                let id = list.rows()[position];
                let file = &list.files[id.file];
                let room = width.saturating_sub(2);
                let mut line = match list.row(id) {
                    Row::Case(case) if file.is_one_case() => {
                        named_case_line(self.0, file, case, room)
                    }
                    row => row_line(row, room, *theme),
                };
                line.spans.insert(0, if is_selected { "▸" } else { " " }.into());
                line.push_span(" ");
                if is_selected { highlighted(line, *theme) } else { line }
            }
        };
        let lines = sidebar_lines(list, *sidebar_top).take(area.height.into());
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

/// A row, `width` wide.
pub fn row_line(row: Row<'_>, width: usize, theme: Theme) -> Line<'static> {
    match row {
        Row::Case(case) => case_line(case, width, theme),
        Row::Status(file) => {
            let tone = if file.error().is_some() { Tone::Bad } else { Tone::Quiet };
            let text = Span::styled(format!("{:width$}", file.status()), theme.tone(tone));
            prose::clipped(text.into(), width)
        }
    }
}

/// A case's number, answer and verdict.
fn case_line(case: CaseView<'_>, width: usize, theme: Theme) -> Line<'static> {
    let digits = case.file.cases().to_string().len().max(2);
    let number = Span::styled(format!("{:>digits$} ", case.number()), theme.quiet());
    answer_line(number, case, width, theme)
}

/// The same under its file's name. A run that failed, or an extra answer, says more than that.
fn named_case_line(
    state: &State,
    file: &OpenFile,
    case: CaseView<'_>,
    width: usize,
) -> Line<'static> {
    let has_failed = file.verdict(state.program).is_some_and(|verdict| verdict != FileVerdict::Ok);
    let is_unbuilt =
        !state.programs.is_empty() && matches!(case.file.shown().output, Output::Unavailable(_));
    if is_unbuilt
        || has_failed && !case.has_failed()
        || case.file.shown().run().is_some_and(RunReport::failed)
    {
        return file_line(state, file, width);
    }
    let answer = case.contrast(MAX_ANSWER_WIDTH).unwrap_or_else(|| case.short_label(0));
    let room = width.saturating_sub(answer.width() + 1 + 2 * usize::from(case.verdict().is_some()));
    answer_line(format!("{} ", prose::tail(&file.name, room)).bold(), case, width, state.theme)
}

fn answer_line(
    name: Span<'static>,
    case: CaseView<'_>,
    width: usize,
    theme: Theme,
) -> Line<'static> {
    let verdict = case.verdict();
    let tone = match case.progress {
        _ if case.has_failed() => Tone::Bad,
        Progress::Answered(_) => Tone::Plain,
        Progress::Panicked(_) => Tone::Bad,
        Progress::Waiting | Progress::Solving(_) | Progress::Paused(_) => Tone::Quiet,
    };
    let mark = verdict.map_or(String::new(), |verdict| format!(" {}", sign(verdict)));
    let room = width.saturating_sub(name.width() + mark.width());
    let label = case.contrast(room).unwrap_or_else(|| case.short_label(room));
    let label = prose::clipped(label.into(), room).to_string();
    Line::from(vec![
        name,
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
fn file_line(state: &State, file: &OpenFile, width: usize) -> Line<'static> {
    let room = if state.programs.is_empty() {
        0
    } else {
        width.saturating_sub(1 + file.name.width().min(width / 3))
    };
    let verdict = file_verdict(file, state.program, room, state.theme);
    let room = width.saturating_sub(verdict.width());
    let name = prose::tail(&file.name, room.saturating_sub(usize::from(verdict.width() > 0)));
    let gap = " ".repeat(room.saturating_sub(name.width()));
    Line::from(vec![format!("{name}{gap}").bold(), verdict])
}
