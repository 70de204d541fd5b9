//! The table of files against programs.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Style;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Cell, Row, StatefulWidget, Table, TableState, Widget};

use super::file_verdict::file_verdict;
use crate::judge::FileVerdict;
use crate::render::prose;
use crate::tui::loaded_file::LoadedFile;
use crate::tui::state::State;
use ratatui::text::Text;

pub struct ProgramTable<'a>(pub &'a State);

impl Widget for ProgramTable<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let State { case_list: list, programs, program, theme, .. } = self.0;
        let block = theme.panel("Files and programs");
        let key_lines = (programs.len() as u16).min(area.height / 3);
        let [table, key] = block
            .inner(area)
            .layout(&Layout::vertical([Constraint::Fill(1), Constraint::Length(key_lines)]));
        block.render(area, buffer);
        let width =
            (table.width.saturating_sub(13) / programs.len() as u16).saturating_sub(1).clamp(1, 16);

        // Only the rows in sight are made.
        let (selected, height) = (
            list.selected().map_or(0, |row| row.file),
            usize::from(table.height).saturating_sub(2).max(1),
        );
        let first = selected / height * height;
        let name_width =
            usize::from(table.width).saturating_sub((usize::from(width) + 1) * programs.len() + 1);
        let row = |file: &LoadedFile| {
            let cells = file
                .runs
                .iter()
                .map(|run| Cell::from(file_verdict(file, run, width.into(), *theme)));
            Row::new([Cell::from(prose::tail(&file.name, name_width))].into_iter().chain(cells))
        };
        let style =
            |index: usize| if index == *program { theme.highlight() } else { Style::new().bold() };
        let heading = (0..programs.len())
            .map(|index| Cell::from(Span::styled((index + 1).to_string(), style(index))));
        let passed = |index: usize| {
            list.total(|file| (file.overall(&file.runs[index]) == Some(FileVerdict::Ok)).into())
                .to_string()
        };
        let totals = [format!("ok of {}", list.files.len())]
            .into_iter()
            .chain((0..programs.len()).map(passed));
        let widths = [Constraint::Fill(1)]
            .into_iter()
            .chain(programs.iter().map(|_| Constraint::Length(width)));
        let rows = Table::new(list.files.iter().skip(first).take(height).map(row), widths)
            .header(Row::new([Cell::default()].into_iter().chain(heading)))
            .footer(Row::new(totals).style(theme.quiet()))
            .highlight_symbol(Span::styled("▸", theme.accent()));
        StatefulWidget::render(
            rows,
            table,
            buffer,
            &mut TableState::new().with_selected(selected - first),
        );

        let names = programs
            .iter()
            .enumerate()
            .skip(program / usize::from(key_lines.max(1)) * usize::from(key_lines));
        let names = names.map(|(index, name)| {
            Line::from(vec![
                " ".into(),
                Span::styled((index + 1).to_string(), style(index)),
                format!(" {name}").into(),
            ])
        });
        Text::from_iter(names).render(key, buffer);
    }
}
