//! The list of keys.

use ratatui::buffer::Buffer;
use ratatui::layout::{Constraint, Rect};
use ratatui::text::{Line, Span};
use ratatui::widgets::{Block, BorderType, Clear, Padding, Paragraph, Widget};

use crate::tui::app::State;
use crate::tui::keys::BINDINGS;

const KEY_COLUMN: usize = 16;

/// A box in the middle of the screen, clear of the status and hint lines.
fn area(screen: Rect) -> Rect {
    let longest = BINDINGS.iter().map(|binding| binding.help.len()).max().unwrap_or(0);
    let (width, height) = ((KEY_COLUMN + longest + 4) as u16, BINDINGS.len() as u16 + 2);
    let room = Rect { height: screen.height.saturating_sub(2), ..screen };
    room.centered(Constraint::Length(width), Constraint::Length(height))
}

/// How far the help can be scrolled.
pub fn hidden_lines(screen: Rect) -> usize {
    (BINDINGS.len() + 2).saturating_sub(area(screen).height.into())
}

pub fn draw(state: &State, scroll: usize, buffer: &mut Buffer) {
    let (area, hidden) = (area(state.screen), hidden_lines(state.screen));
    let lines = BINDINGS.iter().skip(scroll.min(hidden)).map(|binding| {
        let keys = format!("{:KEY_COLUMN$}", binding.label(state.theme.ascii));
        Line::from(vec![Span::styled(keys, state.theme.accent()), Span::raw(binding.help)])
    });
    let block = Block::bordered()
        .border_type(BorderType::Rounded)
        .padding(Padding::horizontal(1))
        .title(" Help: keys ")
        .title_bottom(if hidden > 0 { " j/k for more " } else { "" });
    Clear.render(area, buffer);
    Paragraph::new(Vec::from_iter(lines)).block(block).render(area, buffer);
}
