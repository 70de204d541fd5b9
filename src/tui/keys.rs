//! The one table behind the keys and the help.

use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Enter, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};
use ratatui::layout::Position;

use super::action::{Action, Direction, Question};

/// A key, or a button of the mouse with where it points.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Control(char),
    Click(Position),
    Wheel(Direction, Position),
}

pub struct Group {
    pub name: &'static str,
    pub bindings: &'static [Binding],
}

pub struct Binding {
    pub help: &'static str,
    pub keys: &'static [(Key, Action)],
}

#[rustfmt::skip]
pub const GROUPS: &[Group] = {
    use {Action as A, Direction::*, Key::*};
    const fn key(character: char) -> Key {
        Plain(Char(character))
    }
    &[
        Group { name: "Cases", bindings: &[
            Binding { help: "Next, previous case", keys: &[
                (key('j'), A::Case(Forward)), (key('k'), A::Case(Back)),
                (Plain(Down), A::Case(Forward)), (Plain(Up), A::Case(Back))] },
            Binding { help: "A page on, back", keys: &[
                (Plain(PageDown), A::Page(Forward)), (Plain(PageUp), A::Page(Back))] },
            Binding { help: "First, last case", keys: &[
                (key('g'), A::EndOfCases(Back)), (key('G'), A::EndOfCases(Forward)),
                (Plain(Home), A::EndOfCases(Back)), (Plain(End), A::EndOfCases(Forward))] },
            Binding { help: "Go to a case", keys: &[(key(':'), A::Ask(Question::Case))] },
            Binding { help: "Next, previous failure", keys: &[
                (key('n'), A::Failure(Forward)), (key('N'), A::Failure(Back))] },
            Binding { help: "Filter; clear it", keys: &[
                (key('/'), A::Ask(Question::Filter)), (Plain(Esc), A::Dismiss)] },
            Binding { help: "Sort the cases", keys: &[(key('s'), A::Sort)] },
            Binding { help: "Overview; open a case", keys: &[
                (key('v'), A::Overview), (Plain(Enter), A::OpenCase)] },
            Binding { help: "Edit a copy", keys: &[(key('i'), A::Edit)] },
            Binding { help: "Larger, smaller board", keys: &[
                (key('b'), A::Board(Forward)), (key('B'), A::Board(Back))] },
        ] },
        Group { name: "Steps and solutions", bindings: &[
            Binding { help: "A step on, back", keys: &[
                (key('l'), A::Step(Forward)), (key('h'), A::Step(Back)),
                (Plain(Right), A::Step(Forward)), (Plain(Left), A::Step(Back))] },
            Binding { help: "First, last step", keys: &[
                (key('0'), A::EndOfSteps(Back)), (key('$'), A::EndOfSteps(Forward))] },
            Binding { help: "To a branch's end; back", keys: &[
                (key('e'), A::KeyStep(Forward)), (key('E'), A::KeyStep(Back))] },
            Binding { help: "Play; slower, faster", keys: &[
                (key(' '), A::Play), (key('<'), A::Speed(Back)), (key('>'), A::Speed(Forward))] },
            Binding { help: "Next, previous solution", keys: &[
                (key(']'), A::Solution(Forward)), (key('['), A::Solution(Back))] },
            Binding { help: "Go to a solution", keys: &[(key('#'), A::Ask(Question::Solution))] },
        ] },
        Group { name: "Picture", bindings: &[
            Binding { help: "Next, previous view", keys: &[
                (Plain(Tab), A::NextTab(Forward)), (Plain(BackTab), A::NextTab(Back))] },
            Binding { help: "Next side panel", keys: &[(key('t'), A::NextPanel)] },
            Binding { help: "Zoom in, out, to fit", keys: &[
                (key('+'), A::Zoom(Forward)), (key('-'), A::Zoom(Back)), (key('='), A::Fit)] },
            Binding { help: "Pan", keys: &[
                (key('H'), A::Pan([0, -1])), (key('J'), A::Pan([1, 0])),
                (key('K'), A::Pan([-1, 0])), (key('L'), A::Pan([0, 1]))] },
            Binding { help: "A statue's own colours", keys: &[(key('c'), A::Recolour)] },
        ] },
        Group { name: "Files", bindings: &[
            Binding { help: "Open a path", keys: &[(key('o'), A::Ask(Question::Path))] },
            Binding { help: "Reload, and run again", keys: &[(key('r'), A::Reload)] },
            Binding { help: "Next program", keys: &[(key('p'), A::NextProgram)] },
            Binding { help: "Save, copy this case", keys: &[(key('x'), A::Save), (key('y'), A::Copy)] },
        ] },
        Group { name: "Terminal", bindings: &[
            Binding { help: "Mouse off, on", keys: &[(key('m'), A::Mouse)] },
            Binding { help: "Suspend; redraw", keys: &[
                (Control('z'), A::Suspend), (Control('l'), A::Redraw)] },
            Binding { help: "This help", keys: &[(key('?'), A::Help)] },
            Binding { help: "Quit", keys: &[(key('q'), A::Quit), (Control('c'), A::Quit)] },
        ] },
    ]
};

pub fn bound_keys() -> impl Iterator<Item = (Key, Action)> {
    GROUPS.iter().flat_map(|group| group.bindings).flat_map(|binding| binding.keys).copied()
}

impl Key {
    pub fn action(self) -> Option<Action> {
        bound_keys().find(|&(key, _)| key == self).map(|(_, action)| action)
    }

    pub fn name(self) -> String {
        let name = match self {
            Self::Control(letter) => return format!("Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Plain(Char(' ')) => "Space",
            Self::Plain(Down) => "↓",
            Self::Plain(Up) => "↑",
            Self::Plain(Left) => "←",
            Self::Plain(Right) => "→",
            Self::Plain(PageDown) => "PgDn",
            Self::Plain(PageUp) => "PgUp",
            Self::Plain(BackTab) => "Shift-Tab",
            Self::Click(_) | Self::Wheel(..) => "Mouse",
            Self::Plain(code) => return code.to_string(),
        };
        name.to_owned()
    }
}

impl Binding {
    /// The keys, for the help. ASCII has no arrows, and they go without saying.
    pub fn label(&self, ascii: bool) -> String {
        let names =
            self.keys.iter().map(|(key, _)| key.name()).filter(|name| !ascii || name.is_ascii());
        names.collect::<Vec<_>>().join(" ")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        bound_keys().for_each(|(key, action)| assert_eq!(key.action(), Some(action)));
    }
}
