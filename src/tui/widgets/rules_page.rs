//! A puzzle's rules, beside its tiny example.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Layout, Margin, Rect};
use ratatui::text::Span;
use ratatui::widgets::{Clear, Padding, Widget};

use crate::grid::Size;
use crate::render::{BoardWidget, GROUND, Theme, prose};
use crate::scene::{Scene, Tone};

const MAX_WIDTH: u16 = 76;
const PICTURE_WIDTH: u16 = 20;
/// A narrower page has only the text.
const MIN_WIDTH_FOR_PICTURE: u16 = 60;

pub struct RulesPage<'a> {
    pub scene: &'a Scene,
    pub theme: Theme,
}

impl Widget for RulesPage<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let Self { scene, theme } = self;
        let width = area.width.min(MAX_WIDTH);
        let has_picture = width >= MIN_WIDTH_FOR_PICTURE;
        let picture_width = if has_picture { PICTURE_WIDTH } else { 0 };
        let mut paragraphs = Vec::new();
        for caption in &scene.caption {
            paragraphs
                .extend((has_picture && !paragraphs.is_empty()).then(|| Tone::Plain.caption("")));
            paragraphs.push(caption.clone());
        }
        let lines = prose::lines(&paragraphs, width.saturating_sub(picture_width + 4), theme);
        let room = Size::new(area.height.into(), PICTURE_WIDTH.into());
        let boards = scene.boards.iter().filter(|_| has_picture);
        let boards: Vec<_> =
            boards.filter_map(|board| BoardWidget::whole(board, room, 4, theme)).collect();
        // Each board has a title above it, and an empty line below.
        let picture_height: usize = boards.iter().map(|board| board.size().rows + 2).sum();
        let height = lines.len().max(picture_height) as u16 + 2;
        let page = area.centered(Constraint::Length(width), Constraint::Length(height));
        let block =
            theme.panel("Rules").padding(Padding::horizontal(1)).title_bottom(" Esc closes ");
        let columns = Layout::horizontal([Constraint::Length(picture_width), Constraint::Fill(1)]);
        let [mut picture, text] = block.inner(page).layout(&columns);
        Clear.render(page.outer(Margin::new(2, 0)).intersection(area), buffer);
        block.render(page, buffer);
        prose::write(buffer, text, &lines);
        for board in boards {
            let Size { rows, columns } = board.size();
            let heights = [
                Constraint::Length(1),
                Constraint::Length(rows as u16),
                Constraint::Length(1),
                Constraint::Fill(1),
            ];
            let [title, cells, _, rest] = picture.layout(&Layout::vertical(heights));
            if usize::from(cells.height) == rows {
                Span::styled(&board.board.title, theme.quiet()).render(title, buffer);
                if theme.has_blocks() {
                    buffer.set_style(Rect { width: columns as u16, ..cells }, theme.on(GROUND));
                }
                board.render(cells, buffer);
            }
            picture = rest;
        }
    }
}
