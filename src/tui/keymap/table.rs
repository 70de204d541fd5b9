//! The types that make up a keymap.

use crossterm::event::KeyCode;

use super::action::Action;
use super::key::Key;

pub struct Keymap {
    pub sections: &'static [HelpSection],
    /// In the order in which the last line shows them.
    pub hints: &'static [Hint],
    /// What a key that is not in the table does.
    pub otherwise: fn(Key) -> Option<Action>,
}

/// A heading on the help page.
pub struct HelpSection {
    pub title: &'static str,
    pub bindings: &'static [Binding],
}

/// A line on the help page.
pub struct Binding {
    /// At most 24 characters, so that the help page has two columns at 80×24.
    pub help: &'static str,
    pub keys: &'static [(Key, Action)],
}

/// An entry in the hint line. Its keys are looked up in the keymap from `actions`.
pub struct Hint {
    actions: &'static [Action],
    pub word: &'static str,
    pub when: When,
    /// If the line is too narrow, the lowest priority is dropped first.
    pub priority: u8,
}

/// The condition under which a hint is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    CaseHasFailed,
    SeveralFiles,
    SeveralPrograms,
    HasOwnColouring,
    HasSteps,
    HasSolutions,
    InSearchView,
    HasMethods,
    Zoomed,
    ZoomWouldHelp,
    PanelsHidden,
    HasSmallestInput,
    /// The smallest input is the last row of the list, and is not selected.
    SmallestInputIsLast,
}

pub const fn key(character: char) -> Key {
    Key::Plain(KeyCode::Char(character))
}

pub const fn hint(
    actions: &'static [Action],
    word: &'static str,
    when: When,
    priority: u8,
) -> Hint {
    Hint { actions, word, when, priority }
}

impl Keymap {
    pub fn bound_keys(&self) -> impl Iterator<Item = (Key, Action)> {
        let bindings = self.sections.iter().flat_map(|section| section.bindings);
        bindings.flat_map(|binding| binding.keys).copied()
    }

    pub fn action(&self, pressed: Key) -> Option<Action> {
        let bound = self.bound_keys().find(|&(key, _)| key == pressed);
        bound.map(|(_, action)| action).or_else(|| (self.otherwise)(pressed))
    }

    pub fn keys_for(&self, wanted: Action) -> impl Iterator<Item = Key> {
        self.bound_keys().filter(move |&(_, action)| action == wanted).map(|(key, _)| key)
    }
}

impl Hint {
    /// The hint's keys, such as `j/k`: for each action, the first key that `is_free` accepts,
    /// meaning that it does not type a cell. `None` if an action has no such key.
    pub fn keys(&self, keymap: &Keymap, is_free: impl Fn(Key) -> bool) -> Option<String> {
        let name = |&action: &Action| keymap.keys_for(action).find(|&key| is_free(key));
        let names = self.actions.iter().map(|action| name(action).map(Key::hint_name));
        let separator = if self.actions.len() > 2 { "" } else { "/" };
        Some(names.collect::<Option<Vec<_>>>()?.join(separator))
    }
}
