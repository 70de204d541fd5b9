//! The one table behind the keys, the help and the hint line.

use super::action::Direction;
use crossterm::event::KeyCode::{
    self, BackTab, Char, Down, End, Esc, Home, Left, PageDown, PageUp, Right, Tab, Up,
};

use super::action::{Action, Question};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Key {
    Plain(KeyCode),
    Control(char),
}

/// When the hint line mentions a binding.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    /// Where there is a list of solutions.
    Listing,
    Searching,
    Failing,
    Zoomed,
    /// While the picture is scaled down.
    Reduced,
}

pub struct Binding {
    pub keys: &'static [(Key, Action)],
    pub help: &'static str,
    pub hint: Option<Hint>,
}

#[derive(Clone, Copy)]
pub struct Hint {
    /// The binding's keys that are named, by their place in it.
    keys: &'static [usize],
    word: &'static str,
    pub when: When,
    /// A narrow line drops the lowest first.
    pub worth: u8,
}

const fn key(character: char) -> Key {
    Key::Plain(Char(character))
}

const fn hint(keys: &'static [usize], word: &'static str, when: When, worth: u8) -> Option<Hint> {
    Some(Hint { keys, word, when, worth })
}

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = {
    use Action as A;
    use Direction::{Back, Forward};
    use Key::{Control, Plain};
    const fn bind(help: &'static str, hint: Option<Hint>, keys: &'static [(Key, A)]) -> Binding {
        Binding { keys, help, hint }
    }
    &[
        bind("Next or previous case", hint(&[0, 1], "case", When::Always, 7), &[
            (key('j'), A::Case(Forward)), (key('k'), A::Case(Back)),
            (Plain(Down), A::Case(Forward)), (Plain(Up), A::Case(Back))]),
        bind("A page of cases on or back", None, &[
            (Plain(PageDown), A::Page(Forward)), (Plain(PageUp), A::Page(Back))]),
        bind("First or last case", None, &[
            (key('g'), A::EndOfCases(Back)), (key('G'), A::EndOfCases(Forward)),
            (Plain(Home), A::EndOfCases(Back)), (Plain(End), A::EndOfCases(Forward))]),
        bind("Go to a case by number; filter by text", None, &[
            (key(':'), A::Ask(Question::Case)), (key('/'), A::Ask(Question::Filter))]),
        bind("Next or previous failed case", hint(&[0], "failed", When::Failing, 6), &[
            (key('n'), A::Failure(Forward)), (key('N'), A::Failure(Back))]),
        bind("A step on or back", hint(&[1, 0], "step", When::Always, 5), &[
            (key('l'), A::Step(Forward)), (key('h'), A::Step(Back)),
            (Plain(Right), A::Step(Forward)), (Plain(Left), A::Step(Back))]),
        bind("First or last step", None, &[
            (key('0'), A::EndOfSteps(Back)), (key('$'), A::EndOfSteps(Forward))]),
        bind("Search: skip to a solution or dead end; back", hint(&[0], "skip", When::Searching, 6), &[
            (key('e'), A::KeyStep(Forward)), (key('E'), A::KeyStep(Back))]),
        bind("Next or previous solution; go to a solution", hint(&[1, 0], "solution", When::Listing, 3), &[
            (key(']'), A::Solution(Forward)), (key('['), A::Solution(Back)),
            (key('#'), A::Ask(Question::Solution))]),
        bind("Play or pause; slower; faster", hint(&[0], "play", When::Always, 2), &[
            (key(' '), A::Play), (key('<'), A::Speed(Back)), (key('>'), A::Speed(Forward))]),
        bind("Next or previous view", hint(&[0], "view", When::Always, 4), &[
            (Plain(Tab), A::NextTab(Forward)), (Plain(BackTab), A::NextTab(Back))]),
        bind("Zoom in, out, or to fit", hint(&[0, 1], "zoom", When::Reduced, 6), &[
            (key('+'), A::Zoom(Forward)), (key('-'), A::Zoom(Back)), (key('='), A::Fit)]),
        bind("Pan left, down, up or right", hint(&[0, 1, 2, 3], "pan", When::Zoomed, 6), &[
            (key('H'), A::Pan([0, -1])), (key('J'), A::Pan([1, 0])),
            (key('K'), A::Pan([-1, 0])), (key('L'), A::Pan([0, 1]))]),
        bind("Colour by piece or by the figure's own colours", None, &[(key('c'), A::Recolour)]),
        bind("Open a path; reload and run the program again", hint(&[0], "open", When::Always, 1), &[
            (key('o'), A::Ask(Question::Path)), (key('r'), A::Reload)]),
        bind("Save this case as a file; copy it to the clipboard", None, &[
            (key('x'), A::Save), (key('y'), A::Copy)]),
        bind("Suspend; redraw", None, &[(Control('z'), A::Suspend), (Control('l'), A::Redraw)]),
        bind("Close the help or a prompt, or clear the filter", None, &[(Plain(Esc), A::Dismiss)]),
        bind("This help", hint(&[0], "help", When::Always, 8), &[(key('?'), A::Help)]),
        bind("Quit", hint(&[0], "quit", When::Always, 9), &[(key('q'), A::Quit), (Control('c'), A::Quit)]),
    ]
};

impl Key {
    pub fn action(self) -> Option<Action> {
        let mut all = BINDINGS.iter().flat_map(|binding| binding.keys);
        all.find(|(key, _)| *key == self).map(|&(_, action)| action)
    }

    fn name(self) -> String {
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

    /// The keys and the word, for the hint line.
    pub fn hinted(&self) -> Option<(String, &'static str)> {
        let hint = self.hint?;
        let name = |&place: &usize| self.keys[place].0.name();
        let names = hint
            .keys
            .iter()
            .map(name)
            .map(|name| if name.len() > 1 { name.to_lowercase() } else { name });
        Some((
            names.collect::<Vec<_>>().join(if hint.keys.len() > 2 { "" } else { "/" }),
            hint.word,
        ))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_key_is_bound_twice() {
        for &(key, action) in BINDINGS.iter().flat_map(|binding| binding.keys) {
            assert_eq!(key.action(), Some(action));
        }
    }
}
