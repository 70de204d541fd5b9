//! Snapshots, and what every screen must have.

use std::collections::{BTreeMap, BTreeSet};

use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::layout::Rect;

use super::harness::{COLOUR, Harness, MONO, checked};
use crate::puzzles::SAMPLES;
use crate::render::{Depth, Theme};
use crate::scene::{Fill, Label, Mark, PIECE_COLOURS};
use crate::testing::sampled;
use crate::testing::{context, parsed, solved};
use crate::tui::layout::CaseLayout;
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
    checked(MONO, "domino").press("n").shows(&["only a count"]).lacks(&["Cover 1 of"]);
    checked(MONO, "statue").press("n").lacks(&["make the figure"]);
}

#[test]
fn each_method_is_named_with_the_steps_of_all_three() {
    let mut browser = Harness::new(MONO, &SAMPLES[3..4]);
    browser.press("\t").shows(&[
        "Method: forced moves, 491",
        "plain backtracking, 8,783",
        "weights, 71",
        "a method",
    ]);
    insta::assert_snapshot!(
        "weights",
        browser.press("alllll").shows(&["Method: weights"]).screen()
    );
    browser.press("e").resize(120, 35).shows(&["counted apart"]).resize(80, 24);
    browser.press("aeee").shows(&["Method: plain", "3|4 is used, at row 4, column 5", "Stack"]);
    insta::assert_snapshot!("plain", browser.screen());
    Harness::new(MONO, &SAMPLES[8..]).press("G\t").shows(&["Method: weights"]);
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
    checked(MONO, "domino").shows(&["got 31, not 32 ✗"]);
    checked(MONO, "statue").resize(120, 35).shows(&["statue.in    4, not 3 ✗"]).lacks(&["> 1"]);
}

/// The boards' areas, or nothing if the view has no picture.
fn board_areas(browser: &mut Harness) -> Vec<Rect> {
    browser.frame();
    let layout = CaseLayout::new(&browser.state).layout;
    layout.iter().flat_map(|layout| &layout.boards).map(|board| board.area).collect()
}

#[test]
fn a_board_has_one_size_and_place_in_every_view() {
    let order_12 = include_str!("../../../tests/boards/game-id.txt");
    let heights = |width| [20, 24, 28, 35, 48].map(|height| (width, height));
    let sizes: Vec<(u16, u16)> = sampled(6, (60..=170).step_by(20).flat_map(heights));
    for theme in [COLOUR, MONO] {
        let browsers = PUZZLES.map(|puzzle| checked(theme, puzzle));
        let large = Harness::new(theme, &[("a", order_12)]).with_output(0, "0");
        let margins = "3\n3 5\n.....\n.abc.\n.....\n1 1\na\n1 1\nb\n1 1\nc\n";
        let statue = Harness::new(theme, &[("a", margins)]).with_output(0, "0");
        for mut browser in browsers.into_iter().chain([large, statue]) {
            let views = ["", "\tee", "\t", "\t"].map(|keys| {
                browser.press(keys);
                let at_size = |&(width, height)| board_areas(browser.resize(width, height));
                sizes.iter().map(at_size).collect::<Vec<_>>()
            });
            assert!(views[0].iter().all(|areas| !areas.is_empty()));
            assert!(views.iter().all(|view| *view == views[0]), "{}", browser.screen());
        }
    }
}

#[test]
fn a_board_takes_the_largest_size_that_fits() {
    for (sample, pitches) in [(0, [3, 4, 6]), (2, [1, 1, 2]), (3, [4, 6, 10])] {
        let mut browser = Harness::new(COLOUR, &[SAMPLES[sample]]);
        for ((width, height), pitch) in [(80, 24), (120, 35), (160, 48)].into_iter().zip(pitches) {
            browser.resize(width, height).frame();
            let projection = CaseLayout::new(&browser.state).layout.unwrap().boards[0].projection;
            assert_eq!((projection.pitch, projection.samples), (pitch, projection.window));
        }
    }
    let mut browser =
        Harness::new(COLOUR, &[("a", include_str!("../../../tests/boards/game-id.txt"))]);
    browser.resize(120, 35).shows(&["11   5   8 │ 5"]);
}

#[test]
fn a_domino_keeps_its_colour_from_cover_to_cover() {
    let mut browser = Harness::new(COLOUR, &[SAMPLES[3]]);
    let mut fills = BTreeMap::new();
    for _ in 0..32 {
        browser.frame();
        let cells = browser.state.playback.scene().unwrap().boards[0].cells.cells().to_vec();
        for cell in &cells {
            let halves = cells.iter().filter(|other| other.piece == cell.piece);
            let domino: BTreeSet<Label> = halves.map(|half| half.label).collect();
            assert_eq!(*fills.entry(domino).or_insert(cell.fill), cell.fill);
        }
        browser.press("]");
    }
    assert!(
        (0..PIECE_COLOURS).all(|colour| fills.values().any(|&fill| fill == Fill::Piece(colour)))
    );
    browser.press("c").shows(&["in every cover", "varies"]);
}

#[test]
fn a_statues_misfit_is_a_part_of_its_piece() {
    let mut browser = Harness::new(COLOUR, &[SAMPLES[2]]);
    browser.press("\t");
    for _ in 0..40 {
        browser.press("l").frame();
        let cells = browser.state.playback.scene().unwrap().boards[0].cells.cells();
        let tried = cells.iter().filter(|cell| cell.fill == Fill::Refused);
        let faults = cells.iter().filter(|cell| cell.mark == Mark::Fault).count();
        assert_eq!(faults > 0, tried.clone().count() > 0);
        assert!(faults == 0 || tried.clone().any(|cell| cell.mark == Mark::None));
    }
}

#[test]
fn a_finished_solution_has_no_newest_piece_and_no_ghost() {
    let mut browser = Harness::new(MONO, &SAMPLES[..1]);
    browser.lacks(&["+ just laid", "▒"]).press("h").shows(&["+ just laid", "▒ to cover"]);
}

#[test]
fn the_map_names_the_tile_that_the_failures_share() {
    let file = parsed(SAMPLES[6].1);
    let right = solved(&file, &context());
    let flush = |(answer, index): (&str, usize)| {
        if file.extract(index).starts_with("1\n@@. ") && file.extract(index).contains("\n@.. ") {
            format!("Case #{}: IMPOSSIBLE\n", index + 1)
        } else {
            format!("Case{answer}")
        }
    };
    let output: String = right.split("Case").skip(1).zip(0..).map(flush).collect();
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
        let picture: String = screen.lines().skip(2).take(4).collect();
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
