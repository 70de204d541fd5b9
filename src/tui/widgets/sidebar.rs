//! The list of cases under their files. Only the rows in sight are looked at.

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Style, Stylize};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, Borders, List, Widget};
use unicode_width::UnicodeWidthStr;

use crate::judge::Verdict;
use crate::render::prose;
use crate::scene::Tone;
use crate::text::printable;
use crate::tui::app::State;
use crate::tui::case_list::{ListLine, Row};
use crate::tui::loaded_file::sign;
use crate::tui::progress::Progress;

pub struct Sidebar<'a>(pub &'a State);

impl Widget for Sidebar<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let State { case_list, theme, top, .. } = self.0;
        let title = match case_list.filter() {
            "" => " Cases".to_owned(),
            filter => format!(" Cases /{}", printable(filter)),
        };
        let block = Block::new().borders(Borders::RIGHT).border_style(theme.tone(Tone::Quiet));
        let (width, selected) = (usize::from(area.width.saturating_sub(2)), case_list.selected());
        let item = |line: ListLine| match line {
            ListLine::File(file) => {
                Line::from(format!(" {}", prose::tail(&case_list.entries[file].name, width)).bold())
            }
            ListLine::Row(row) => self.row(row, Some(row) == selected, width),
        };
        let lines = selected.iter().flat_map(|_| case_list.lines(*top)).take(area.height.into());
        let list =
            List::new(lines.map(item)).block(block.title(Span::styled(title, theme.accent())));
        Widget::render(list, area, buffer);
    }
}

impl Sidebar<'_> {
    fn row(&self, row: Row, is_selected: bool, width: usize) -> Line<'static> {
        let file = &self.0.case_list.entries[row.file];
        let (progress, verdict) = (file.progress(row.index), file.verdict(row.index));
        let digits = file.cases().to_string().len().max(3);
        let number = progress.map_or(" ".to_owned(), |_| format!("{:>digits$}", row.index + 1));
        let tone = match progress {
            Some(Progress::Solved(_)) => Tone::Plain,
            Some(Progress::Failed) => Tone::Bad,
            None if file.error().is_some() => Tone::Bad,
            _ => Tone::Quiet,
        };
        let mark = verdict.map_or(String::new(), |verdict| format!(" {} ", sign(verdict)));
        let room = width.saturating_sub(number.len() + mark.width());
        let spans = [
            (if is_selected { ">" } else { " " }.to_owned(), Tone::Plain),
            (number, Tone::Quiet),
            (format!("{:room$.room$}", format!(" {}", file.label(row.index))), tone),
            (mark, if verdict == Some(Verdict::Ok) { Tone::Good } else { Tone::Bad }),
        ];
        let style =
            |tone| if is_selected { Style::new().reversed() } else { self.0.theme.tone(tone) };
        spans.into_iter().map(|(text, tone)| Span::styled(text, style(tone))).collect()
    }
}
