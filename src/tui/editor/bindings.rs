//! The editor's keys. Those of the pieces are signs, since every letter paints a statue.

use crossterm::event::KeyCode;

use crate::grid::Symmetry;
use crate::puzzle::{Draft, Puzzle, Tool};
use crate::tui::action::Direction::{self, Back, Forward};
use crate::tui::keys::Key;

/// The rows that PgUp and PgDn move by.
const PAGE: isize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditAction {
    /// Down and across.
    Move([isize; 2]),
    NextGrid(Direction),
    Set(u8),
    /// The puzzle's own [`Tool`].
    UseTool,
    Swap,
    Turn(Symmetry),
    Duplicate,
    Remove,
    Undo,
}

impl EditAction {
    pub fn of(key: Key, puzzle: &dyn Puzzle, draft: &Draft) -> Option<Self> {
        let code = match key {
            Key::Plain(code) => code,
            Key::Control('h') => KeyCode::Backspace,
            Key::Control('j' | 'm') => KeyCode::Enter,
            _ => return None,
        };
        let turn = |mirrored, quarter_turns| Self::Turn(Symmetry { mirrored, quarter_turns });
        Some(match (code, puzzle.has_pieces()) {
            (KeyCode::Up, _) => Self::Move([-1, 0]),
            (KeyCode::Down, _) => Self::Move([1, 0]),
            (KeyCode::Left, _) => Self::Move([0, -1]),
            (KeyCode::Right, _) => Self::Move([0, 1]),
            (KeyCode::PageUp, _) => Self::Move([-PAGE, 0]),
            (KeyCode::PageDown, _) => Self::Move([PAGE, 0]),
            (KeyCode::Home, _) => Self::Move([0, -PAGE]),
            (KeyCode::End, _) => Self::Move([0, PAGE]),
            (KeyCode::Tab, true) => Self::NextGrid(Forward),
            (KeyCode::BackTab, true) => Self::NextGrid(Back),
            (KeyCode::Enter, _) => Self::Swap,
            (KeyCode::Backspace, _) => Self::Undo,
            (KeyCode::Delete, _) => Self::Set(puzzle.cell_character(draft, '.')?),
            (KeyCode::Char(' '), _) => Self::UseTool,
            (KeyCode::Char('>'), true) => turn(false, 1),
            (KeyCode::Char('<'), true) => turn(false, 3),
            (KeyCode::Char('|'), true) => turn(true, 0),
            (KeyCode::Char('+'), true) => Self::Duplicate,
            (KeyCode::Char('-'), true) => Self::Remove,
            (KeyCode::Char(typed), _) => Self::Set(puzzle.cell_character(draft, typed)?),
            _ => return None,
        })
    }
}

/// The keys that stand under the draft, each with its word. A click presses one.
pub fn buttons(puzzle: &dyn Puzzle) -> Vec<(Key, &'static str)> {
    let key = |character| Key::Plain(KeyCode::Char(character));
    let mut buttons = match puzzle.tool() {
        Tool::Toggle(_) => vec![(key(' '), "set or clear")],
        Tool::Swap => vec![(Key::Plain(KeyCode::Enter), "swap")],
        Tool::Paint => Vec::new(),
    };
    if puzzle.has_pieces() {
        buttons.push((Key::Plain(KeyCode::Tab), "next piece"));
        let signs = [('>', "turn"), ('|', "mirror"), ('+', "duplicate"), ('-', "remove")];
        buttons.extend(signs.map(|(sign, word)| (key(sign), word)));
    }
    buttons.push((Key::Plain(KeyCode::Backspace), "undo"));
    buttons
}
