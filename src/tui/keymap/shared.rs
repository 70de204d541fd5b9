//! The bindings and hints that several modes have.

use crossterm::event::KeyCode::{BackTab, End, Home, Tab};

use super::action::Action::{self, *};
use super::action::Question;
use super::key::Direction::{Back, Forward};
use super::key::Key::{Control, Plain};
use super::table::{Binding, HelpSection, Hint, When, hint, key};

pub const ENDS_OF_CASES: Binding = Binding {
    help: "First, last case",
    keys: &[
        (key('g'), EndOfCases(Back)),
        (key('G'), EndOfCases(Forward)),
        (Plain(Home), EndOfCases(Back)),
        (Plain(End), EndOfCases(Forward)),
    ],
};
pub const NEXT_FILE: Binding = Binding {
    help: "Next, previous file",
    keys: &[(key('}'), File(Forward)), (key('{'), File(Back))],
};
pub const GO_TO_CASE: Binding =
    Binding { help: "Go to a case", keys: &[(key(':'), Ask(Question::Case))] };
pub const FAILURES: Binding = Binding {
    help: "Next, previous failure",
    keys: &[(key('n'), Failure(Forward)), (key('N'), Failure(Back))],
};
pub const SORT: Binding = Binding { help: "Sort the cases", keys: &[(key('s'), Sort)] };
pub const EDIT: Binding = Binding { help: "Edit a copy", keys: &[(key('i'), StartEditing)] };
pub const BOARD: Binding = Binding {
    help: "Larger, smaller board",
    keys: &[(key('b'), ResizeBoard(Forward)), (key('B'), ResizeBoard(Back))],
};
pub const SOLUTIONS: Binding = Binding {
    help: "Next, previous solution",
    keys: &[(key(']'), Solution(Forward)), (key('['), Solution(Back))],
};
pub const GO_TO_SOLUTION: Binding =
    Binding { help: "Go to a solution", keys: &[(key('#'), Ask(Question::Solution))] };
pub const VIEWS: Binding = Binding {
    help: "Next, previous view",
    keys: &[(Plain(Tab), NextTab(Forward)), (Plain(BackTab), NextTab(Back))],
};
pub const RELOAD: Binding = Binding { help: "Reload, and run again", keys: &[(key('r'), Reload)] };
pub const PROGRAM: Binding = Binding { help: "Next program", keys: &[(key('p'), NextProgram)] };
pub const EXPORT: Binding =
    Binding { help: "Save, copy this case", keys: &[(key('x'), Save), (key('y'), Action::Copy)] };
pub const SUSPEND_AND_REDRAW: Binding =
    Binding { help: "Suspend; redraw", keys: &[(Control('z'), Suspend), (Control('l'), Redraw)] };

pub const FILES: HelpSection = HelpSection {
    title: "Files",
    bindings: &[
        Binding { help: "Open an input or output", keys: &[(key('o'), Ask(Question::Path))] },
        Binding { help: "Run a source or command", keys: &[(key('!'), Ask(Question::Command))] },
        RELOAD,
        PROGRAM,
        EXPORT,
    ],
};

pub const TERMINAL: HelpSection = HelpSection {
    title: "Terminal",
    bindings: &[
        Binding { help: "Mouse off, on", keys: &[(key('m'), ToggleMouse)] },
        SUSPEND_AND_REDRAW,
        Binding { help: "This help; the rules", keys: &[(key('?'), Help), (key('R'), Rules)] },
        Binding { help: "Quit", keys: &[(key('q'), Quit), (Control('c'), Quit)] },
    ],
};

pub const HELP_HINT: Hint = hint(&[Help], "help", When::Always, 9);
pub const QUIT_HINT: Hint = hint(&[Quit], "quit", When::Always, 10);
