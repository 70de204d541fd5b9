//! A table of keys for each mode, with its help and its hints.
//!
//! To add a key: give it an [`Action`], bind it in the tables of the modes that should have it,
//! and carry it out in `update/actions.rs`. The help page is made from the table.

mod action;
mod browsing;
mod editor;
mod key;
mod overlays;
mod shared;
mod table;

pub use self::action::{Action, EditAction, Question};
pub use self::browsing::{CASE_VIEW, OVERVIEW, RUN_VIEW};
pub use self::editor::{EDITOR, PIECE_EDITOR, editor_buttons};
pub use self::key::{Direction, Key};
pub use self::overlays::{HELP, PROMPT, QUIT_QUESTION, RULES, SCROLLING_HELP};
pub use self::table::{HelpSection, Hint, Keymap, When};

#[cfg(test)]
pub const ALL_KEYMAPS: [&Keymap; 10] = [
    &RULES,
    &CASE_VIEW,
    &RUN_VIEW,
    &OVERVIEW,
    &EDITOR,
    &PIECE_EDITOR,
    &HELP,
    &SCROLLING_HELP,
    &PROMPT,
    &QUIT_QUESTION,
];
