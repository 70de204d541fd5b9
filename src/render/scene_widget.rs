//! A scene with its insets and caption, laid out in an area.

use std::borrow::Cow;

use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::{Modifier, Style};
use ratatui::widgets::Widget;

use super::board_widget::BoardWidget;
use super::layout::{CaptionLines, Panel, SceneLayout};
use super::sample::Samples;
use super::scale::{Method, Projection, Viewport};
use super::theme::Theme;
use super::{blocks, prose};
use crate::grid::Point;
use crate::scene::{Board, Cell, Fill, Mark, Scene, Tone};

/// A scene, and how it is to be shown.
#[derive(Clone, Copy)]
pub struct SceneWidget<'a> {
    pub scene: &'a Scene,
    pub caption_lines: usize,
    pub theme: Theme,
    pub viewport: Viewport,
}

impl SceneWidget<'_> {
    /// `None` if `area` is too small.
    pub fn layout(&self, area: Rect) -> Option<SceneLayout> {
        let filled = self.caption(area.width).len().min(area.height.into()) as u16;
        let lines = CaptionLines { kept: self.caption_lines as u16, filled };
        SceneLayout::new(self.scene, area, lines, self.theme, self.viewport)
    }

    pub fn draw(&self, layout: &SceneLayout, buffer: &mut Buffer) {
        self.draw_boards(layout, buffer);
        prose::write(buffer, layout.caption, &self.caption(layout.caption.width));
    }

    pub fn caption(&self, width: u16) -> Vec<(Cow<'_, str>, Style)> {
        prose::lines(&self.scene.caption, width, self.theme)
    }

    pub fn draw_boards(&self, layout: &SceneLayout, buffer: &mut Buffer) {
        let bold = Style::new().add_modifier(Modifier::BOLD);
        for (board, panel) in self.scene.boards.iter().zip(&layout.boards) {
            let Some((area, view)) = panel.picture else { continue };
            if view.method == Method::Blocks {
                let titles = (!board.title.is_empty() || layout.zoom > 0).then_some(panel.label);
                let insets = layout
                    .insets
                    .iter()
                    .flat_map(|it| it.picture.map(|it| it.0).into_iter().chain([it.label]));
                let above =
                    insets.chain(titles).map(Rect::bottom).filter(|&bottom| bottom <= area.top());
                let top = above.max().unwrap_or(layout.area.top());
                let bounds = Rect {
                    y: top,
                    height: layout.caption.top().saturating_sub(top),
                    ..buffer.area
                };
                blocks::draw_rim(buffer, area, bounds, view, self.theme);
            }
            BoardWidget { samples: Samples::of(board, view), theme: self.theme }
                .render(area, buffer);
            match layout.zoom {
                0 => prose::write(buffer, panel.label, &[(&board.title, bold)]),
                _ => prose::write(
                    buffer,
                    panel.label,
                    &[(&whereabouts(board, view), self.theme.tone(Tone::Quiet))],
                ),
            }
            if let Some((area, whole)) = layout.overview {
                BoardWidget { samples: overview(board, whole, view), theme: self.theme }
                    .render(area, buffer);
            }
        }
        for (inset, panel) in self.scene.insets.iter().zip(&layout.insets) {
            if let Some((area, view)) = panel.picture {
                BoardWidget { samples: Samples::of(inset, view), theme: self.theme }
                    .render(area, buffer);
            }
            self.label_inset(buffer, inset, panel);
        }
    }

    fn label_inset(&self, buffer: &mut Buffer, inset: &Board, panel: &Panel) {
        let (area, quiet) = (panel.label, self.theme.tone(Tone::Quiet));
        let title = (inset.title.as_str(), Style::new().add_modifier(Modifier::BOLD));
        // The note of a board of squares only stands in for its picture.
        let note = if inset.chequered && panel.picture.is_some() { "" } else { &inset.note };
        prose::write(buffer, Rect { height: area.height.min(1), ..area }, &[title]);
        if area.height == 1 {
            let indent = (inset.title.len() as u16 + 2).min(area.width);
            if note.len() <= usize::from(area.width - indent) {
                prose::write(
                    buffer,
                    Rect { x: area.x + indent, width: area.width - indent, ..area },
                    &[(note, quiet)],
                );
            }
        } else {
            let lines: Vec<_> =
                prose::wrap(note, area.width.into()).into_iter().map(|it| (it, quiet)).collect();
            prose::write(
                buffer,
                Rect { y: area.y + 1, height: area.height.saturating_sub(1), ..area },
                &lines,
            );
        }
    }
}

/// `rows 21-50, columns 1-40`
fn whereabouts(board: &Board, view: Projection) -> String {
    let first = board.origin + view.corner + Point::new(1, 1);
    let last = board.origin + view.corner + Point::new(view.window.rows, view.window.columns);
    format!("rows {}-{}, columns {}-{}", first.row, last.row, first.column, last.column)
}

/// The `whole` board, with the part that `window` shows picked out.
fn overview(board: &Board, whole: Projection, window: Projection) -> Samples {
    let mut samples = Samples::of(board, whole);
    let to_samples = |start: usize, length: usize, samples: usize, cells: usize| {
        start * samples / cells..((start + length) * samples).div_ceil(cells)
    };
    let (size, cells) = (whole.samples, board.size());
    let rows = to_samples(window.corner.row, window.window.rows, size.rows, cells.rows);
    let columns =
        to_samples(window.corner.column, window.window.columns, size.columns, cells.columns);
    for point in size.points() {
        let cell = &mut samples.cells[point];
        (cell.glyph, cell.mark) = (0, Mark::None);
        if rows.contains(&point.row) && columns.contains(&point.column) {
            *cell =
                Cell { piece: u32::MAX, fill: Fill::Bare, mark: Mark::Focus, ..Cell::default() };
        }
    }
    samples
}
