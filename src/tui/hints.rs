//! The actions that the last line names. Their keys come from the table of keys.

use super::action::Direction::{Back, Forward};
use super::action::{Action, Question};
use super::keys::{Key, bound_keys};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum When {
    Always,
    InOverview,
    OnCase,
    Stepping,
    /// Where there is a list of solutions.
    Listing,
    Searching,
    Failing,
    Zoomed,
    /// While the picture is scaled down.
    Reduced,
    PanelsHidden,
    Comparing,
    Scrolling,
    Editing,
}

pub struct Hint {
    actions: &'static [Action],
    pub word: &'static str,
    pub when: When,
    /// A narrow line drops the lowest first.
    pub worth: u8,
}

impl Hint {
    /// `j/k`, from the keys that are free.
    pub fn keys(&self, is_free: impl Fn(Key) -> bool) -> String {
        let keys = self.actions.iter().filter_map(|&wanted| {
            bound_keys().find(|&(key, action)| action == wanted && is_free(key))
        });
        let names = keys
            .map(|(key, _)| key.name())
            .map(|name| if name.len() > 1 { name.to_lowercase() } else { name });
        names.collect::<Vec<_>>().join(if self.actions.len() > 2 { "" } else { "/" })
    }
}

const fn hint(actions: &'static [Action], word: &'static str, when: When, worth: u8) -> Hint {
    Hint { actions, word, when, worth }
}

#[rustfmt::skip]
pub const HINTS: &[Hint] = &[
    hint(&[Action::Case(Forward), Action::Case(Back)], "case", When::OnCase, 8),
    hint(&[Action::Step(Back), Action::Case(Forward), Action::Case(Back), Action::Step(Forward)], "move", When::InOverview, 4),
    hint(&[Action::OpenCase], "open", When::InOverview, 8),
    hint(&[Action::Failure(Forward)], "failed", When::Failing, 8),
    hint(&[Action::NextProgram], "program", When::Comparing, 7),
    hint(&[Action::Pan([1, 0]), Action::Pan([-1, 0])], "scroll", When::Scrolling, 7),
    hint(&[Action::Sort], "sort", When::InOverview, 5),
    hint(&[Action::Ask(Question::Filter)], "filter", When::InOverview, 5),
    hint(&[Action::Step(Back), Action::Step(Forward)], "step", When::Stepping, 7),
    hint(&[Action::KeyStep(Forward)], "next end", When::Searching, 6),
    hint(&[Action::Solution(Back), Action::Solution(Forward)], "solution", When::Listing, 5),
    hint(&[Action::Play], "play", When::Stepping, 2),
    hint(&[Action::NextTab(Forward)], "view", When::OnCase, 7),
    hint(&[Action::NextPanel], "panel", When::PanelsHidden, 4),
    hint(&[Action::Zoom(Forward), Action::Zoom(Back)], "zoom", When::Reduced, 7),
    hint(&[Action::Pan([0, -1]), Action::Pan([1, 0]), Action::Pan([-1, 0]), Action::Pan([0, 1])], "pan", When::Zoomed, 7),
    hint(&[Action::Overview], "overview", When::OnCase, 6),
    hint(&[Action::Overview], "back", When::InOverview, 7),
    hint(&[Action::Edit], "edit", When::OnCase, 3),
    hint(&[Action::Dismiss], "done", When::Editing, 9),
    hint(&[Action::Solution(Back), Action::Solution(Forward)], "solution", When::Editing, 5),
    hint(&[Action::Save], "save", When::Editing, 8),
    hint(&[Action::Copy], "copy", When::Editing, 6),
    hint(&[Action::Ask(Question::Path)], "open", When::OnCase, 1),
    hint(&[Action::Help], "help", When::Always, 9),
    hint(&[Action::Quit], "quit", When::Always, 10),
];
