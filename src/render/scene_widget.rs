//! A whole scene, drawn where its layout says.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Rect};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span, Text};
use ratatui::widgets::{Paragraph, Widget};

use super::board_widget::BoardWidget;
use super::layout::{PlacedPanel, SceneLayout};
use super::panels::PanelWidget;
use super::sample::Samples;
use super::scale::{DrawStyle, Projection};
use super::theme::Theme;
use super::{legend, prose, rulers};
use crate::grid::Size;
use crate::scene::{Board, BoardStyle, Cell, Fill, Mark, Scene};

pub struct SceneWidget<'a> {
    pub scene: &'a Scene,
    pub layout: &'a SceneLayout,
    pub theme: Theme,
}

impl Widget for SceneWidget<'_> {
    fn render(self, _: Rect, buffer: &mut Buffer) {
        let Self { scene, layout, theme } = self;
        for (captions, area) in
            [(&layout.heading, layout.heading_area), (&layout.caption, layout.caption_area)]
        {
            prose::write(buffer, area, &prose::lines(captions, area.width, theme));
        }
        for (board, placed) in scene.boards.iter().zip(&layout.boards) {
            BoardWidget { board, projection: placed.projection, theme }.render(placed.area, buffer);
            draw_header(board, placed.header, buffer, theme);
            if let Some(area) = layout.minimap {
                draw_minimap(board, placed.projection, area, buffer, theme);
            }
        }
        Paragraph::new(legend::lines(scene, layout.legend.width, theme))
            .render(layout.legend, buffer);
        for &PlacedPanel { index, area, has_border } in &layout.panels {
            PanelWidget { panel: &scene.panels[index], has_border, theme }.render(area, buffer);
        }
    }
}

/// The board's tile, with the title and the note beside it.
fn draw_header(board: &Board, mut area: Rect, buffer: &mut Buffer, theme: Theme) {
    let indent = |area: Rect, columns: usize| {
        area.layout::<2>(&Layout::horizontal([
            Constraint::Length(columns as u16),
            Constraint::Fill(1),
        ]))[1]
    };
    // ASCII has no half blocks to draw a tile exactly with.
    let is_exact = |widget: &BoardWidget<'_>| {
        widget.projection.samples == widget.board.size()
            && (!theme.ascii || widget.projection.pitch == 2)
    };
    let tile = board.tile.as_deref().and_then(|tile| {
        // The tile shrinks before the title is cut.
        let Size { rows, columns } = prose::size_of(area);
        let rows = if rows > 2 { rows - 1 } else { rows };
        let spare = columns.saturating_sub(rulers::margin(board).columns + board.title.len() + 1);
        BoardWidget::small(
            tile,
            Size::new(rows, spare.max(tile.size().columns).min(columns)),
            2,
            theme,
        )
    });
    if let Some(tile) = tile.filter(is_exact) {
        area = indent(area, rulers::margin(board).columns);
        tile.render(area, buffer);
        area = indent(area, tile.size().columns + 1);
    }
    let title = board.title.as_str().bold();
    let note = Span::styled(&board.note, theme.quiet());
    let lines = if area.height > 1 {
        vec![title.into(), note.into()]
    } else if title.width() + 2 + note.width() <= area.width.into() {
        vec![Line::from(vec![title, "  ".into(), note])]
    } else {
        vec![title.into()]
    };
    Text::from_iter(lines.into_iter().map(|line| prose::clipped(line, area.width.into())))
        .render(area, buffer);
}

/// All of `board`, with the part that `window` shows picked out.
fn draw_minimap(board: &Board, window: Projection, area: Rect, buffer: &mut Buffer, theme: Theme) {
    let Some(whole) = Projection::whole(board.size(), prose::size_of(area), DrawStyle::Blocks, 1)
    else {
        return;
    };
    let mut cells = Samples::of(board, whole).cells;
    let to_samples = |start: usize, length: usize, samples: usize, cells: usize| {
        start * samples / cells..((start + length) * samples).div_ceil(cells)
    };
    let rows =
        to_samples(window.corner.row, window.window.rows, whole.samples.rows, board.size().rows);
    let columns = to_samples(
        window.corner.column,
        window.window.columns,
        whole.samples.columns,
        board.size().columns,
    );
    for point in whole.samples.points() {
        let is_in_view = rows.contains(&point.row) && columns.contains(&point.column);
        cells[point] = match (is_in_view, theme.has_colour()) {
            (true, true) => Cell { mark: Mark::None, ..cells[point] },
            (false, true) => Cell { mark: Mark::Dimmed, ..cells[point] },
            (_, false) => Cell::filled(Fill::Piece(u8::from(!is_in_view))),
        };
    }
    let minimap = Board::new(BoardStyle::Canvas, cells);
    BoardWidget::small(&minimap, prose::size_of(area), 1, theme).render(area, buffer);
}
