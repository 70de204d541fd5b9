//! The table of files against programs.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Cell, Row, StatefulWidget, Table, TableState, Widget};

use super::verdict_cell::marked_verdict;
use crate::judge::FileVerdict;
use crate::render::prose;
use crate::tui::model::{OpenFile, State};

const FILE_WIDTH: usize = 10;
/// Narrower columns could not tell names apart, so more programs take more pages.
const MIN_COLUMN_WIDTH: usize = 8;
const MAX_COLUMN_WIDTH: usize = 20;

pub struct ProgramTable<'a>(pub &'a State);

impl Widget for ProgramTable<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let State { case_list: list, programs, program: current, theme, .. } = self.0;
        let mut block = theme.panel("Files and programs");
        let table = block.inner(area);
        let room = usize::from(table.width).saturating_sub(FILE_WIDTH + 1);
        let per_page = (room / (MIN_COLUMN_WIDTH + 1)).clamp(1, programs.len());
        let first = current / per_page * per_page;
        let shown = first..programs.len().min(first + per_page);
        let width = (room / per_page).saturating_sub(1).min(MAX_COLUMN_WIDTH);
        let name_width = usize::from(table.width).saturating_sub((width + 1) * per_page + 1);
        let footer =
            format!(" {}, {} of {} ", programs[*current].name(), current + 1, programs.len());
        block = block.title_bottom(Line::styled(footer, Style::reset()));
        block.render(area, buffer);

        let heading = |index: usize| {
            let style = if index == *current { theme.highlight() } else { Style::new().bold() };
            let name = programs[index].name();
            // Commands tend to differ at the end and file names at the start, so keep that part.
            let name = match programs[index].program.command.len() {
                1 => prose::clipped(name.into(), width).to_string(),
                _ => prose::tail(&name, width),
            };
            Cell::from(Span::styled(name, style))
        };
        let row = |file: &OpenFile| {
            let cells =
                shown.clone().map(|index| Cell::from(marked_verdict(file, index, width, *theme)));
            Row::new([Cell::from(prose::tail(&file.name, name_width))].into_iter().chain(cells))
        };
        let tests = || (0..list.files.len()).filter(|&id| !self.0.is_smallest_input(id));
        let passed = |index: usize| {
            let is_ok = |&id: &usize| list.files[id].verdict(index) == Some(FileVerdict::Ok);
            tests().filter(is_ok).count().to_string()
        };
        let totals =
            [format!("ok of {}", tests().count())].into_iter().chain(shown.clone().map(passed));
        let widths = [name_width].into_iter().chain(shown.clone().map(|_| width));
        // Only the rows in sight are made.
        let selected = list.selected().map_or(0, |row| row.file);
        let height = usize::from(table.height).saturating_sub(2).max(1);
        let top = selected / height * height;
        let rows = list.files.iter().skip(top).take(height).map(row);
        let rows = Table::new(rows, widths.map(|width| Constraint::Length(width as u16)))
            .header(Row::new([Cell::default()].into_iter().chain(shown.clone().map(heading))))
            .footer(Row::new(totals).style(theme.quiet()))
            .highlight_symbol(Span::styled("▸", theme.accent()));
        StatefulWidget::render(
            rows,
            table,
            buffer,
            &mut TableState::new().with_selected(selected - top),
        );
    }
}
