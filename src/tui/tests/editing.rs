//! The editor, from keys and clicks to the screen.

use super::harness::{COLOUR, Harness, MONO};
use crate::puzzles::SAMPLES;
use crate::testing::sampled;
use crate::tui::layout::{EditorLayout, Panes};
use crate::tui::update::Event;

fn editing(sample: usize) -> Harness {
    let mut browser = Harness::new(MONO, &[SAMPLES[sample]]);
    browser.press("i").shows(&["editing"]);
    browser
}

#[test]
fn each_puzzle_in_the_editor() {
    for (name, sample, keys) in
        [("two-tiling", 0, "→ "), ("statue", 1, "\t>"), ("domino", 3, "5→\n↓")]
    {
        let mut browser = editing(sample);
        insta::assert_snapshot!(name, browser.press(keys).screen());
        insta::assert_snapshot!(format!("{name}-large"), browser.resize(160, 48).screen());
    }
}

#[test]
fn a_typed_number_shows_in_the_tray_and_is_undone() {
    let mut browser = editing(3);
    browser.shows(&["32 covers"]).press("5");
    browser.shows(&[
        "0 covers",
        "too many: 5 (+1)",
        "too few: 6 (-1)",
        "5 appears 9 times",
        "not saved",
    ]);
    browser.press("⌫").shows(&["32 covers"]).lacks(&["(+1)", "not saved"]);
    browser.press("⌫").shows(&["nothing to undo"]);
}

#[test]
fn two_cells_are_swapped_by_keys_or_by_clicks() {
    let mut keys = editing(3);
    let mut clicks = editing(3);
    keys.press("\n→\n")
        .shows(&["cursor: 6 at row 1, column 2"])
        .shows(&["not saved"])
        .lacks(&["(+1)"]);
    let cell = |column| {
        let pane = Panes::of(&clicks.state).editor;
        let layout = EditorLayout::new(&clicks.state).unwrap();
        let is_cell =
            |&at: &_| layout.cell_at(at).is_some_and(|address| address.point.column == column);
        pane.positions().find(is_cell).unwrap()
    };
    let [first, second] = [0, 1].map(cell);
    assert_eq!(clicks.click(first.x, first.y).click(second.x, second.y).screen(), keys.screen());
    clicks.click_on("undo").lacks(&["not saved"]);
}

#[test]
fn a_draft_that_is_not_valid_says_why_and_is_edited_on() {
    let mut browser = Harness::new(MONO, &[("a.in", "1\n@@. @..\n... ...\n... ...\n")]);
    browser.press("i→→↓@").shows(&["not valid", "left tile is disconnected"]);
    browser.press(".→@").shows(&["cursor: @ at row 2, column 1", "2 cells"]).lacks(&["not valid"]);
}

#[test]
fn a_statue_gains_and_loses_pieces() {
    let mut browser = editing(1);
    browser.shows(&["3 triples"]).press("-").shows(&["Only a piece"]);
    browser.press("\t>|<").shows(&["3 triples", "Piece 1 of 5"]);
    browser.press("+").shows(&["Piece 2 of 6"]).lacks(&["3 triples"]);
    browser.press("-").shows(&["3 triples"]).press("q").shows(&["cursor: q", "ctrl-c quit"]);
}

#[test]
fn the_cursor_stays_in_sight_on_a_large_grid() {
    let grid = format!("300 300\n{}", format!("{}\n", "a".repeat(300)).repeat(300));
    let mut browser = Harness::new(MONO, &[("a.in", &format!("1\n{grid}1 1\na\n"))]);
    browser.press("i⇟⇟⇟z").shows(&["z at row 61, column 1", "z?"]);
}

#[test]
fn a_draft_stays_listed_and_quitting_asks() {
    let mut browser = editing(3);
    browser.press("5\x1b").shows(&["draft", "0 covers"]).lacks(&["editing"]);
    browser.press("kq").shows(&["unsaved edits"]).press("\x1b").lacks(&["unsaved edits"]);
    browser.press("Gi⌫").shows(&["editing", "32 covers"]).press("q").lacks(&["unsaved edits"]);
}

#[test]
fn a_paste_in_a_prompt_is_text() {
    let mut browser = editing(3);
    browser.press("\x1bo").apply(Event::Paste("q\rx\t\x1b.in".to_owned()));
    browser.shows(&["open: qx.in"]);
}

#[test]
fn the_editor_fits_any_screen() {
    for (sample, theme) in [(0, MONO), (2, COLOUR), (3, COLOUR)] {
        let mut browser = Harness::new(theme, &[SAMPLES[sample]]);
        browser.press("i↓→\n");
        let heights = |width| (0..32).step_by(4).map(move |height| (width, height));
        for (width, height) in sampled(30, (0..140).step_by(7).flat_map(heights)) {
            let screen = browser.resize(width, height).click(width / 4, height / 2).screen();
            assert!(width < 24 || height < 8 || screen.contains("editing"), "{screen}");
        }
    }
}

#[test]
fn the_help_has_the_editors_keys_and_passes_them_on() {
    let mut browser = editing(3);
    browser.press("?").shows(&["Swap two cells", "Save, copy"]).lacks(&["Next, previous case"]);
    browser.press("k").shows(&["editing"]).lacks(&["Help"]).press("?5").shows(&["not saved"]);
    // Letters set cells in this puzzle, so the help omits keys that are letters.
    editing(1).press("?").shows(&["Duplicate, remove", "Ctrl-C"]).lacks(&["Save, copy"]);
}
