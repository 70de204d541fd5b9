//! The keys of the overlays: the help, the rules, a prompt, and the question before quitting.

use crossterm::event::KeyCode::{
    Backspace, Delete, Down, End, Enter, Esc, Home, Left, Right, Tab, Up,
};
use tui_input::InputRequest;

use super::action::Action::*;
use super::key::Direction::{Back, Forward};
use super::key::Key::{Control, Plain};
use super::shared::SUSPEND_AND_REDRAW;
use super::table::{Binding, HelpSection, Keymap, When, hint, key};

const CLOSE_HELP: Binding =
    Binding { help: "Close", keys: &[(key('?'), CloseOverlay), (Plain(Esc), CloseOverlay)] };

/// Any other key closes the help and is then performed.
pub static HELP: Keymap = Keymap {
    sections: &[HelpSection { title: "Help", bindings: &[CLOSE_HELP, SUSPEND_AND_REDRAW] }],
    hints: &[],
    otherwise: |key| Some(PassOn(key)),
};

/// For a help page that is taller than the screen.
pub static SCROLLING_HELP: Keymap = Keymap {
    sections: &[HelpSection {
        title: "Help",
        bindings: &[
            Binding {
                help: "Scroll",
                keys: &[
                    (key('j'), ScrollHelp(Forward)),
                    (key('k'), ScrollHelp(Back)),
                    (Plain(Down), ScrollHelp(Forward)),
                    (Plain(Up), ScrollHelp(Back)),
                ],
            },
            CLOSE_HELP,
            SUSPEND_AND_REDRAW,
        ],
    }],
    hints: &[],
    otherwise: |key| Some(PassOn(key)),
};

pub static RULES: Keymap = Keymap {
    sections: &[HelpSection {
        title: "Rules",
        bindings: &[
            Binding {
                help: "Close",
                keys: &[(key('R'), CloseOverlay), (Plain(Esc), CloseOverlay)],
            },
            SUSPEND_AND_REDRAW,
        ],
    }],
    hints: &[],
    otherwise: |key| Some(PassOn(key)),
};

pub static PROMPT: Keymap = Keymap {
    sections: &[HelpSection {
        title: "Prompt",
        bindings: &[
            Binding {
                help: "Accept, cancel",
                keys: &[(Plain(Enter), Accept), (Plain(Esc), CloseOverlay)],
            },
            Binding { help: "Complete a path", keys: &[(Plain(Tab), Complete)] },
            Binding {
                help: "Move",
                keys: &[
                    (Plain(Left), EditLine(InputRequest::GoToPrevChar)),
                    (Plain(Right), EditLine(InputRequest::GoToNextChar)),
                    (Plain(Home), EditLine(InputRequest::GoToStart)),
                    (Control('a'), EditLine(InputRequest::GoToStart)),
                    (Plain(End), EditLine(InputRequest::GoToEnd)),
                    (Control('e'), EditLine(InputRequest::GoToEnd)),
                ],
            },
            Binding {
                help: "Delete",
                keys: &[
                    (Plain(Backspace), Erase),
                    (Plain(Delete), EditLine(InputRequest::DeleteNextChar)),
                    (Control('w'), EditLine(InputRequest::DeletePrevWord)),
                    (Control('u'), EditLine(InputRequest::DeleteLine)),
                ],
            },
            SUSPEND_AND_REDRAW,
            Binding { help: "Quit", keys: &[(Control('c'), Quit)] },
        ],
    }],
    hints: &[],
    otherwise: |key| Some(EditLine(InputRequest::InsertChar(key.character()?))),
};

pub static QUIT_QUESTION: Keymap = Keymap {
    sections: &[HelpSection {
        title: "Unsaved edits",
        bindings: &[
            Binding { help: "Save the drafts", keys: &[(key('x'), SaveDrafts)] },
            Binding { help: "Stay", keys: &[(Plain(Esc), CloseOverlay)] },
            Binding {
                help: "Quit",
                keys: &[
                    (key('q'), QuitWithoutSaving),
                    (key('y'), QuitWithoutSaving),
                    (Control('c'), QuitWithoutSaving),
                ],
            },
        ],
    }],
    hints: &[
        hint(&[SaveDrafts], "save", When::Always, 9),
        hint(&[CloseOverlay], "stay", When::Always, 8),
        hint(&[QuitWithoutSaving], "quit", When::Always, 10),
    ],
    otherwise: |_| Some(CloseOverlay),
};
