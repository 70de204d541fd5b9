//! Snapshots, and what every screen must have.

use ratatui::Terminal;
use ratatui::backend::TestBackend;

use super::harness::{COLOUR, Harness, MONO, checked};
use crate::puzzles::SAMPLES;
use crate::render::{Depth, Frame, SceneLayout, SceneOptions, Theme};
use crate::scene::{Board, BoardStyle, Scene, Tone};
use crate::testing::{context, parsed, solved};
use crate::tui::layout::{CaseLayout, Panes};
use crate::tui::widgets::draw_screen;

const PUZZLES: [&str; 3] = ["two-tiling", "statue", "domino"];
const VIEWS: [(&str, &str); 4] =
    [("solution", ""), ("search", "\tee"), ("output", "\t"), ("input", "\tl")];

#[test]
fn each_view_of_each_puzzle() {
    for puzzle in PUZZLES {
        let mut browser = checked(MONO, puzzle);
        for (view, keys) in VIEWS {
            insta::assert_snapshot!(
                format!("{puzzle}-{view}"),
                browser.press(keys).resize(80, 24).screen()
            );
            insta::assert_snapshot!(
                format!("{puzzle}-{view}-large"),
                browser.resize(160, 48).screen()
            );
        }
        insta::assert_debug_snapshot!(
            format!("{puzzle}-in-colour"),
            checked(COLOUR, puzzle).frame()
        );
    }
}

#[test]
fn other_screens() {
    let mut browser = Harness::new(MONO, &SAMPLES[..4]);
    insta::assert_snapshot!("impossible", browser.press("j").screen());
    insta::assert_snapshot!("help", browser.press("?").screen());
    insta::assert_snapshot!("zoomed", browser.press("\x1bjjjj++LJ").screen());
    insta::assert_snapshot!("overview", browser.press("v").screen());
    insta::assert_snapshot!("narrow", browser.press("vj]").resize(44, 22).screen());
    insta::assert_snapshot!("tiny", browser.resize(30, 12).screen());
    insta::assert_snapshot!("error", Harness::new(MONO, &[("bad.in", "1\n@@. @x.\n")]).screen());
}

#[test]
fn every_view_has_its_board_and_its_verdict_at_80_by_24() {
    for (depth, ascii) in [Depth::Mono, Depth::Ansi16, Depth::Ansi256]
        .into_iter()
        .flat_map(|depth| [(depth, false), (depth, true)])
    {
        for (puzzle, verdict) in PUZZLES.into_iter().zip([
            "Wrong: left board",
            "expected 3, got 4",
            "expected 32, got 31",
        ]) {
            let mut browser = checked(Theme { depth, ascii }, puzzle);
            for (view, keys) in VIEWS {
                browser.press(keys).shows(&[verdict, "q quit"]).lacks(&["Needs", "0/0"]);
                assert!(
                    view != "search" || browser.screen().contains("Search log"),
                    "{}",
                    browser.screen()
                );
            }
        }
    }
}

#[test]
fn nothing_is_said_of_the_right_solution_under_a_wrong_one() {
    checked(MONO, "domino").press("n").shows(&["tilescope's cover"]).lacks(&["Cover 1 of"]);
    checked(MONO, "statue").press("n").lacks(&["make the figure"]);
}

#[test]
fn each_method_is_named_with_the_steps_of_all_three() {
    let mut browser = Harness::new(MONO, &SAMPLES[3..4]);
    browser.press("\t").shows(&["forced moves: ", "plain ", "weights ", "a method"]);
    insta::assert_snapshot!("weights", browser.press("alllll").shows(&["weights: "]).screen());
    browser.press("e").resize(120, 35).shows(&["counted apart"]).resize(80, 24);
    browser.press("aeee").shows(&["plain backtracking: ", "3|4 is used, at 4,5", "Stack"]);
    insta::assert_snapshot!("plain", browser.screen());
    Harness::new(MONO, &SAMPLES[8..]).press("G\t").shows(&["weights: "]);
    Harness::new(MONO, &SAMPLES[..1]).press("a").shows(&["only one search"]);
}

#[test]
fn each_puzzle_has_its_rules() {
    for (sample, words) in [(0, "A figure is"), (1, "A triple is"), (3, "A place of")] {
        let mut browser = Harness::new(MONO, &[SAMPLES[sample]]);
        insta::assert_snapshot!(
            format!("rules-{sample}"),
            browser.press("R").shows(&["Rules", words]).screen()
        );
        browser.press("R").lacks(&["Rules"]);
    }
}

#[test]
fn the_list_has_both_answers_and_one_line_for_a_statue() {
    checked(MONO, "domino").shows(&["31 ≠ 32 ✗"]);
    checked(MONO, "statue").shows(&["4 ≠ 3 ✗"]).lacks(&["▸ 1"]);
}

/// Whatever stands beside it, a board is as easy to read as it would be with a line of text above and below.
#[test]
fn panels_and_captions_give_way_to_the_board_at_every_size() {
    let pitch =
        |layout: Option<SceneLayout>| layout.map_or(0, |layout| layout.boards[0].projection.pitch);
    let order_12 = include_str!("../../../tests/boards/game-id.txt");
    let browsers = PUZZLES.map(|puzzle| checked(COLOUR, puzzle));
    for mut browser in browsers.into_iter().chain([Harness::new(COLOUR, &[("a", order_12)])]) {
        for (view, keys) in VIEWS {
            browser.press(keys);
            for (width, height) in (80..=170)
                .step_by(15)
                .flat_map(|width| [24, 28, 30, 35, 41, 48].map(|height| (width, height)))
            {
                browser.resize(width, height).frame();
                let shown = CaseLayout::new(&browser.state);
                let Some(board) = shown.scene.boards.first() else { continue };
                let line = vec![Tone::Plain.caption("text")];
                let untitled =
                    shown.scene.boards.iter().map(|board| Board { tile: None, ..board.clone() });
                let bare = Scene {
                    boards: untitled.collect(),
                    heading: line.clone(),
                    caption: line,
                    ..Scene::default()
                };
                let frame = Some(Frame { bottom_lines: shown.timeline.height });
                let options = SceneOptions { frame, ..SceneOptions::plain(COLOUR, 10) };
                let alone =
                    pitch(SceneLayout::new(&bare, &[], Panes::of(&browser.state).main, options));
                let readable = if board.style == BoardStyle::Pairs { 4 } else { 2 };
                let place = format!("{view} at {width}×{height}");
                assert!(pitch(shown.layout.clone()) >= alone.min(readable), "{place}");
            }
        }
    }
    let mut browser = Harness::new(COLOUR, &[("a", order_12)]);
    browser.resize(120, 35).shows(&["11   5   8 │ 5"]);
}

#[test]
fn a_finished_solution_has_no_newest_piece_and_no_ghost() {
    let mut browser = Harness::new(MONO, &SAMPLES[..1]);
    browser.lacks(&["+ new", "▒"]).press("h").shows(&["+ new", "▒ to cover"]);
}

#[test]
fn the_map_names_the_tile_that_the_failures_share() {
    let file = parsed(SAMPLES[6].1);
    let right = solved(&file, &context());
    let give_up = |(answer, index): (&str, usize)| {
        if file.extract(index).starts_with("1\n@@. ") && file.extract(index).contains("\n@.. ") {
            format!("Case #{}: IMPOSSIBLE\n", index + 1)
        } else {
            format!("Case{answer}")
        }
    };
    let output = String::from_iter(right.split("Case").skip(1).zip(0..).map(give_up));
    let mut browser = Harness::new(MONO, &SAMPLES[6..7]).with_output(0, &output);
    insta::assert_snapshot!(
        "map",
        browser.resize(160, 48).press("vn").shows(&["failures have this tile"]).screen()
    );
}

#[test]
fn the_map_of_the_pentominoes_has_their_letters() {
    let mut browser = Harness::new(MONO, &SAMPLES[7..8]);
    browser.press("v").shows(&["F I L N P T U V W X Y Z"]);
    // The sample pairs them in that order, and its last two cases are X with Z, and Y with Z.
    for (keys, row) in [("g", "F"), (":65\n", "X"), ("G", "Y")] {
        let screen = browser.press(keys).screen();
        let line = screen.lines().find(|line| line.contains("[]")).unwrap();
        assert!(line.rsplit("││").next().unwrap().trim_start().starts_with(row), "{screen}");
    }
}

#[test]
fn every_thumbnail_has_a_picture_without_colour() {
    for sample in [0, 1, 3] {
        let screen = Harness::new(MONO, &[SAMPLES[sample]]).press("v").screen();
        let picture = String::from_iter(screen.lines().skip(2).take(4));
        assert!(picture.contains(['▀', '█', '▒', '░', 'a']), "{screen}");
    }
}

#[test]
fn a_larger_board_in_each_view() {
    let mut browser = Harness::new(MONO, &SAMPLES[7..8]);
    insta::assert_snapshot!("wide-solution", browser.press("bb").screen());
    insta::assert_snapshot!("wide-search", browser.press("\te").screen());
    insta::assert_snapshot!("wide-overview", browser.press("v").resize(160, 48).screen());
}

#[test]
fn a_frame_of_another_size_than_the_state_knows_is_left_blank() {
    let mut browser = Harness::new(MONO, &SAMPLES[3..4]);
    browser.resize(140, 45).frame();
    let mut terminal = Terminal::new(TestBackend::new(60, 20)).unwrap();
    let frame = terminal.draw(|frame| draw_screen(frame, &browser.state)).unwrap();
    assert!(frame.buffer.content.iter().all(|cell| cell.symbol() == " "));
}

#[test]
fn a_large_cover_shows_its_dominoes_without_colour() {
    let mut browser = Harness::new(MONO, &SAMPLES[8..]);
    insta::assert_snapshot!("order-20", browser.press("G").shows(&["+/- zoom"]).screen());
}
