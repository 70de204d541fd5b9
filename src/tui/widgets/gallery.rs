//! The overview: a page of cards, and the selected file's map.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};
use ratatui::widgets::{Paragraph, Widget};

use super::program_table::ProgramTable;
use super::short_name::shortened;
use super::sidebar::{highlighted, list_title, row_line};
use crate::grid::Size;
use crate::render::{BoardWidget, GROUND, SceneWidget, prose};
use crate::tui::layout::OverviewLayout;
use crate::tui::model::State;

pub struct Gallery<'a>(pub &'a State);

impl Widget for Gallery<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let State { case_list: list, theme, .. } = self.0;
        let layout = OverviewLayout::new(self.0);
        let pages = list.rows().len().div_ceil(layout.capacity);
        let mut block = theme.panel(&list_title("Overview", list));
        if pages > 1 {
            let page = format!(" page {} of {pages} ", layout.page.start / layout.capacity + 1);
            block = block.title_bottom(Line::from(page).right_aligned());
        }
        let empty =
            if list.rows().is_empty() { " No case matches. Esc clears the filter." } else { "" };
        Paragraph::new(empty).block(block).render(layout.gallery, buffer);
        for (position, card) in layout.cards() {
            self.draw_card(position, position == layout.page.start, card, buffer);
        }
        if self.0.programs.len() > 1 {
            ProgramTable(self.0).render(layout.side, buffer);
        }
        if let Some((map, placed)) = layout.case_map(self.0) {
            let mut block = theme.panel(map.title);
            // If there is no room for the legend, put a short one on the border.
            if placed.legend.is_empty() {
                let legend = map.short_legends[usize::from(!theme.has_colour())];
                block = block.title_bottom(format!(" {legend} "));
            }
            block.render(layout.side, buffer);
            SceneWidget { scene: &map.scene, layout: &placed, theme: *theme }
                .render(layout.side, buffer);
        }
    }
}

impl Gallery<'_> {
    fn draw_card(&self, position: usize, is_first: bool, card: Rect, buffer: &mut Buffer) {
        let State { case_list: list, thumbnails, theme, .. } = self.0;
        let row = list.rows()[position];
        let width = usize::from(card.width);
        let lines = [Constraint::Length(1), Constraint::Fill(1), Constraint::Length(1)];
        let [heading, picture, label] = card.layout(&Layout::vertical(lines));
        if is_first || list.rows()[position - 1].file != row.file {
            let name = &list.files[row.file].name;
            let nearby =
                &list.files[row.file.saturating_sub(1)..list.files.len().min(row.file + 2)];
            let others: Vec<&str> =
                nearby.iter().map(|file| &*file.name).filter(|other| other != name).collect();
            shortened(name, &others, width).bold().render(heading, buffer);
        }
        let line = row_line(self.0, list.row(row), width);
        if position == list.position() {
            highlighted(line, *theme).render(label, buffer);
            Span::styled("▸", theme.accent())
                .render(Rect { x: label.x.saturating_sub(1), ..label }, buffer);
        } else {
            line.render(label, buffer);
        }

        let thumbnail = list.row(row).case().and_then(|case| thumbnails.get(&case.id()));
        let boards = thumbnail.map_or(&[][..], Vec::as_slice);
        if theme.has_colour() && !boards.is_empty() {
            buffer.set_style(picture, theme.on(GROUND));
        }
        let slots = Layout::horizontal(boards.iter().map(|_| Constraint::Fill(1)))
            .spacing(1)
            .split(picture);
        for (board, &slot) in boards.iter().zip(slots.iter()) {
            if let Some(widget) = BoardWidget::small(board, prose::size_of(slot), 2, *theme) {
                let Size { rows, columns } = widget.size();
                let [width, height] =
                    [columns, rows].map(|length| Constraint::Length(length as u16));
                widget.render(slot.centered(width, height), buffer);
            }
        }
    }
}
