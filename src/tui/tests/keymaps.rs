//! What must hold for every mode's table of keys.

use crate::tui::keymap::ALL_KEYMAPS;

#[test]
fn no_key_is_bound_twice_in_a_mode() {
    for keymap in ALL_KEYMAPS {
        for (key, action) in keymap.bound_keys() {
            assert_eq!(keymap.action(key), Some(action), "{key:?}");
        }
    }
}

#[test]
fn every_hint_has_its_keys() {
    for keymap in ALL_KEYMAPS {
        for hint in keymap.hints {
            assert!(hint.keys(keymap, |_| true).is_some(), "{}", hint.word);
        }
    }
}

#[test]
fn every_line_of_help_fits_its_column() {
    let sections = ALL_KEYMAPS.iter().flat_map(|keymap| keymap.sections);
    for binding in sections.flat_map(|section| section.bindings) {
        assert!(binding.help.chars().count() <= 24, "{}", binding.help);
    }
}
