//! The legend, as lines of swatches and their meanings.

use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use super::palette::Paint;
use super::theme::{Theme, shade};
use crate::grid::Point;
use crate::scene::{BoardStyle, Cell, Fill, LegendEntry, Mark, Scene};

pub fn lines(scene: &Scene, width: u16, theme: Theme) -> Vec<Line<'_>> {
    let style = scene.boards.first().map_or(BoardStyle::Squares, |board| board.style);
    let mut lines: Vec<Line<'_>> = Vec::new();
    // Without colour, the pieces of a small board are told apart by outlines or letters.
    let is_small = scene.boards.iter().all(|board| board.cells.cells().len() <= 64);
    let is_colour_only = |sample: Cell| {
        sample.mark == Mark::None && matches!(sample.fill, Fill::Piece(_) | Fill::Letter(_))
    };
    let is_needed =
        |entry: &&LegendEntry| theme.has_colour() || !is_small || !is_colour_only(entry.sample);
    for entry in scene.legend.iter().filter(is_needed) {
        let spans = [swatch(entry.sample, style, theme), " ".into(), entry.meaning.as_str().into()];
        let needed = 2 + spans.iter().map(Span::width).sum::<usize>();
        match lines.last_mut().filter(|line| line.width() + needed <= width.into()) {
            Some(line) => line.extend(["  ".into()].into_iter().chain(spans)),
            None => lines.push(Line::from_iter(spans)),
        }
    }
    lines
}

fn swatch(sample: Cell, board: BoardStyle, theme: Theme) -> Span<'static> {
    let paint = Paint::of(sample, board, Point::default());
    match (theme.sign(sample), sample.fill) {
        (sign, _) if theme.has_colour() => {
            Span::styled(format!("{} ", sign.unwrap_or(' ')), theme.on(paint))
        }
        (Some(sign), _) => sign.to_string().bold(),
        (None, _) if sample.mark == Mark::Dimmed => "a".dim(),

        (None, Fill::Bare) if board == BoardStyle::Squares => "▒".into(),

        (None, _) => shade(sample).to_string().into(),
    }
}
