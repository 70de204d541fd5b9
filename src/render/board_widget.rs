//! One board with its rulers, in colour or in outline.

use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Style;
use ratatui::widgets::Widget;

use super::palette::{GROUND, RULER};
use super::sample::Samples;
use super::scale::{DrawStyle, Projection};
use super::theme::Theme;
use super::{blocks, outline, rulers};
use crate::grid::Size;
use crate::scene::{Board, Rulers};

/// Drawn from the top left of its area.
#[derive(Clone, Copy)]
pub struct BoardWidget<'a> {
    pub board: &'a Board,
    pub projection: Projection,
    pub theme: Theme,
}

impl<'a> BoardWidget<'a> {
    /// All of `board` in half blocks, as large as `room` and `max_pitch` allow.
    pub fn small(board: &'a Board, room: Size, max_pitch: usize, theme: Theme) -> Option<Self> {
        let projection = Projection::whole(board.size(), room, DrawStyle::Blocks, max_pitch)?;
        Some(Self { board, projection, theme })
    }

    /// Like [`small`](Self::small), but in outline if the theme has no half blocks.
    pub fn whole(board: &'a Board, room: Size, max_pitch: usize, theme: Theme) -> Option<Self> {
        let projection =
            Projection::whole(board.size(), room, DrawStyle::for_theme(theme), max_pitch)?;
        Some(Self { board, projection, theme })
    }

    pub fn size(&self) -> Size {
        let picture = self.projection.footprint();
        let margin = rulers::margin(self.board);
        Size::new(picture.rows + margin.rows, picture.columns + margin.columns)
    }
}

impl Widget for BoardWidget<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { board, projection, theme } = self;
        let margin = rulers::margin(self.board);
        let at = Position::new(area.x + margin.columns as u16, area.y + margin.rows as u16);
        let mut ruler = theme.quiet();
        if theme.has_blocks() && board.rulers != Rulers::None {
            // The rulers' dark background also separates pale pieces from a light terminal.
            let rim = u16::from(projection.pitch < 4);
            let ground = Rect {
                width: self.size().columns as u16 + 1 + rim,
                height: self.size().rows as u16,
                x: area.x.saturating_sub(1),
                ..area
            };
            buffer.set_style(ground, Style::new().bg(theme.colour(GROUND)));
            ruler = Style::new().fg(theme.colour(RULER));
        }
        rulers::draw(buffer, at, board, projection, ruler);
        let samples = Samples::of(board, projection);
        match projection.method {
            DrawStyle::Blocks => blocks::draw(buffer, at, &samples, theme),
            DrawStyle::Outline => outline::draw(buffer, at, &samples, theme),
        }
    }
}
