//! What the user can press.

use crossterm::event::KeyCode;
use ratatui::layout::Position;

/// Which way to go through cases, steps, solutions or any other sequence.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Forward,
    Back,
}

impl Direction {
    /// `position` moved by `distance`, saturating.
    pub fn moved(self, position: usize, distance: usize) -> usize {
        match self {
            Self::Forward => position.saturating_add(distance),
            Self::Back => position.saturating_sub(distance),
        }
    }

    /// `position` moved by one, wrapping around within `0..length`.
    pub fn cycled(self, position: usize, length: usize) -> usize {
        match self {
            Self::Forward => (position + 1) % length,
            Self::Back => (position + length - 1) % length,
        }
    }
}

/// A key press, or a mouse event with its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Control(char),
    Click(Position),
    Wheel(Direction, Position),
}

impl Key {
    /// Some terminals send these control characters for Backspace and Enter.
    pub fn normalised(self) -> Self {
        match self {
            Self::Control('h') => Self::Plain(KeyCode::Backspace),
            Self::Control('j' | 'm') => Self::Plain(KeyCode::Enter),
            key => key,
        }
    }

    pub fn character(self) -> Option<char> {
        if let Self::Plain(KeyCode::Char(character)) = self { Some(character) } else { None }
    }

    pub fn name(self) -> String {
        let name = match self {
            Self::Control(letter) => return format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Plain(KeyCode::Char(' ')) => "Space",
            Self::Plain(KeyCode::Down) => "↓",
            Self::Plain(KeyCode::Up) => "↑",
            Self::Plain(KeyCode::Left) => "←",
            Self::Plain(KeyCode::Right) => "→",
            Self::Plain(KeyCode::PageDown) => "PgDn",
            Self::Plain(KeyCode::PageUp) => "PgUp",
            Self::Plain(KeyCode::BackTab) => "Shift-Tab",
            Self::Click(_) | Self::Wheel(..) => "Mouse",
            Self::Plain(code) => return code.to_string(),
        };
        name.to_owned()
    }

    /// The name as a hint spells it: `tab`, `ctrl-c`, `N`.
    pub fn hint_name(self) -> String {
        match self.character() {
            Some(character) if character != ' ' => character.to_string(),
            _ => self.name().to_lowercase(),
        }
    }
}
