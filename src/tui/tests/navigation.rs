//! Keys and clicks.

use ratatui::layout::Position;

use super::harness::{COLOUR, Harness, MONO, checked};
use crate::puzzles::SAMPLES;
use crate::testing::parsed;
use crate::tui::keymap::{Direction, Key};
use crate::tui::update::Event;

#[test]
fn moving_going_to_and_filtering() {
    let mut browser = Harness::new(MONO, &[SAMPLES[0], SAMPLES[5]]);
    browser.press("k").shows(&["case 1/4"]).press("⇟").shows(&["case 16/50"]);
    browser
        .press("G")
        .shows(&["case 50/50", ">50 "])
        .press(":30\n")
        .shows(&["case 30/50", "solution 1/1638"]);
    browser.press(":51\n").shows(&["case 30/50", "no case 51"]);
    browser.press("/impossible\n").shows(&["case 2/4"]).press("jG").shows(&["case 2/4"]);
    assert!(!browser.screen().contains("domino"));
    browser.press("\x1b").shows(&["case 2/4", "50 cases"]);
    browser
        .press("/domino\n")
        .shows(&["case 1/50"])
        .press("/nothing\n")
        .shows(&["No case matches"]);
}

#[test]
fn the_sidebar_keeps_the_selection_and_every_file_in_sight_and_seldom_scrolls() {
    let mut browser = Harness::new(MONO, &SAMPLES[..7]);
    for key in ["j", "k"] {
        let mut scrolls = 0;
        for _ in 0..60 {
            let scroll = browser.state.sidebar;
            let screen = browser.press(key).shows(&["two-tiling", "595 cases"]).screen();
            assert!(screen.lines().any(|line| line.starts_with("│>")), "{screen}");
            scrolls += usize::from(browser.state.sidebar != scroll);
        }
        assert!((1..=7).contains(&scrolls), "{scrolls}");
    }
}

#[test]
fn braces_go_from_file_to_file_and_only_the_selected_one_is_open() {
    let mut browser = Harness::new(MONO, &[SAMPLES[0], SAMPLES[1], SAMPLES[5]]);
    browser.shows(&["▾two-tiling", "3 triples", "50 cases"]).lacks(&["66 covers"]);
    browser.press("j}").shows(&["case 1/1"]).press("}}").shows(&["case 1/50", "66 covers"]);
    browser.shows(&["▸two-tiling", "█"]).lacks(&["IMPOSSIBLE"]).press("j{{").shows(&["case 1/4"]);
    browser.click_on("domino-50").shows(&["case 1/50"]).press("s").shows(&["30 1638 covers"]);
}

#[test]
fn a_step_on_from_the_last_is_the_first() {
    Harness::new(MONO, &SAMPLES[..1]).shows(&["step 9/9"]).press("l").shows(&["step 0/9"]);
    Harness::new(MONO, &SAMPLES[..1]).press_at_once("jjll").shows(&["step 1/"]);
}

#[test]
fn solutions_and_steps_stop_at_their_ends() {
    let mut browser = Harness::new(MONO, &SAMPLES[..2]);
    browser
        .shows(&["solution 1/1, maybe more", "step 9/9"])
        .press("]]")
        .shows(&["solution 3/3, maybe more"]);
    browser
        .press("[[[0h")
        .shows(&["solution 1/3, maybe more", "step 0/9"])
        .press("ll")
        .shows(&["step 2/9"]);
    browser
        .press("G#9\n")
        .shows(&["solution 3/3 ", "has 3 solutions"])
        .press("0")
        .shows(&["step 0/3"]);
    browser
        .press("k")
        .shows(&["solution 1/1, maybe more"])
        .press("]")
        .shows(&["solution 1/1 ", "has 1 solution"]);
}

#[test]
fn play_runs_from_the_start_to_the_end_and_stops() {
    let mut browser = Harness::new(MONO, &SAMPLES[1..2]);
    browser.press(" ").shows(&["step 0/3"]);
    for step in ["step 1/3", "step 2/3", "step 3/3"] {
        assert!(browser.state.playback.tick_interval().is_some());
        browser.apply(Event::Tick);
        browser.shows(&[step]);
    }
    assert_eq!(browser.state.playback.tick_interval(), None);
}

#[test]
fn n_goes_round_the_failures() {
    let mut browser =
        Harness::new(MONO, &[SAMPLES[3], SAMPLES[1]]).with_output(0, "32 25").with_output(1, "");
    browser.shows(&["failed 2"]).press("n").shows(&["[Output]", "expected 24, got 25"]);
    browser
        .press("n")
        .shows(&["case 1/1", "Missing"])
        .press("n")
        .shows(&["case 2/2"])
        .press("N")
        .shows(&["case 1/1"]);
}

#[test]
fn the_place_is_kept_while_its_case_is_away() {
    let mut browser = Harness::on_disk(MONO, &[("a.in", SAMPLES[3].1)]);
    browser.press("j]]h").shows(&["solution 3/24", "step 27/28"]);
    let first_alone = parsed(SAMPLES[3].1).extract(0);
    browser.write("a.in", &first_alone);
    browser.shows(&["case 1/1", "solution 1/32"]).press("]").shows(&["solution 2/32"]);
    browser.write("a.in", SAMPLES[3].1);
    browser.shows(&["case 2/2", "solution 3/24", "step 27/28"]);
}

#[test]
fn the_filter_reads_a_row_as_it_is_shown() {
    for (text, case) in
        [("1638", 30), ("0 1638 cov", 30), ("39 ", 39), ("49", 49), ("wrong", 2), ("✗", 2)]
    {
        let mut browser = Harness::new(MONO, &[SAMPLES[5]]).with_output(0, "66 1");
        browser.press(&format!("/{text}\n")).shows(&[&format!("case {case}/50")]);
    }
}

#[test]
fn an_extra_case_fails_unless_the_input_is_cut_short() {
    Harness::new(MONO, &[SAMPLES[3]])
        .with_output(0, "32 24 7")
        .shows(&["failed 1", "Case 3: extra"]);
    Harness::new(MONO, &[("cut.in", &SAMPLES[3].1[..150])])
        .with_output(0, "32 24")
        .shows(&["failed 0"]);
}

#[test]
fn a_case_that_is_not_solved_yet_has_no_answer_and_no_reason() {
    let mut browser = Harness::new(MONO, &[SAMPLES[0]]);
    browser.holds_jobs = true;
    browser.press("r").run_job(0);
    browser.shows(&["waiting", "Solving…", "solved 0/4"]).lacks(&["cells"]);
}

#[test]
fn the_row_of_an_error_has_no_verdict_though_the_output_answers_its_case() {
    let cut = SAMPLES[3].1.trim_end().rsplit_once('\n').unwrap().0;
    let files = [("a.in", cut), ("a.ans", include_str!("../../../samples/domino.ans"))];
    let mut browser = Harness::on_disk(MONO, &files);
    browser.shows(&["32 covers ✓"]).press("j");
    for _ in 0..4 {
        browser.shows(&["expected 7 rows"]).press("\t");
    }
    browser.press("x").shows(&["No case is selected"]).press("v").shows(&["error: case 2"]);
}

#[test]
fn the_programs_picture_is_drawn_after_a_flood_of_debug_lines() {
    let answer =
        include_str!("../../../samples/two-tiling.ans").replacen("...221..", "...22...", 1);
    let output = "a debug line\n".repeat(20_000) + &answer;
    let mut browser = Harness::new(MONO, &[SAMPLES[0]]).with_output(0, &output);
    browser.press("n").shows(&["at fault"]).lacks(&["only a count"]);
}

#[test]
fn stepping_forwards_and_back_restores_the_screen() {
    for (puzzle, view) in ["two-tiling", "statue", "domino"].into_iter().zip(["", "\t", "\t\t"]) {
        let mut browser = checked(COLOUR, puzzle);
        let before = browser.press(view).press("0l").frame();
        assert_ne!(browser.press("ll").frame(), before);
        assert_eq!(browser.press("hh").frame(), before);
    }
}

#[test]
fn n_stops_at_the_current_case_unless_its_mistake_is_shown() {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]).with_output(0, "1 1");
    browser.press("n").shows(&["case 1/2", "[Output]"]).press("n").shows(&["case 2/2"]);
}

#[test]
fn possible_is_not_found_in_impossible() {
    let mut browser = Harness::new(MONO, &SAMPLES[..1]);
    browser.press("/POSSIBLE\n").shows(&["20 cells", "2 cells"]).lacks(&["IMPOSSIBLE"]);
}

#[test]
fn s_goes_round_the_orders() {
    let mut browser = Harness::new(MONO, &[SAMPLES[5]]).with_output(0, "66 64 1");
    browser.press("s").shows(&["by answer", "case 30/50"]).press("j").shows(&["case 9/50"]);
    browser.press("s").shows(&["by verdict", "case 3/50"]).press("G").shows(&["case 2/50"]);
    browser.press("s").shows(&["case 2/50"]).press("j").shows(&["case 3/50"]);
}

#[test]
fn the_overview_moves_by_cards_and_draws_only_a_page() {
    let mut browser = Harness::new(MONO, &[SAMPLES[5], SAMPLES[1]]);
    browser.press("vlj").shows(&["Overview", "case 6/50", "page 1 of 7"]);
    assert_eq!(browser.state.thumbnails.len(), 8);
    browser.press("G").shows(&["statue.in", "3 triples"]).press("/1638\n").shows(&["case 30/50"]);
    browser.press("\n").shows(&["solution 1/1638"]).lacks(&["Overview"]);
}

#[test]
fn a_click_chooses_a_case_a_tab_a_step_or_a_card() {
    let mut browser = Harness::new(MONO, &[SAMPLES[5]]);
    browser.click_on("112 covers").shows(&["case 7/50"]);
    browser.click(24, 21).shows(&["step 0/28"]).click(51, 21).shows(&["step 14/28"]);
    browser.apply(Event::Key(Key::Wheel(Direction::Forward, Position::new(40, 10))));
    browser.apply(Event::Key(Key::Wheel(Direction::Back, Position::new(40, 10))));
    browser.apply(Event::Key(Key::Wheel(Direction::Back, Position::new(40, 10))));
    browser.shows(&["step 13/28"]).click_on("Search").shows(&["[Search]"]);
    browser.apply(Event::Key(Key::Wheel(Direction::Forward, Position::new(5, 5))));
    browser
        .shows(&["case 8/50"])
        .press("v")
        .click_on("58 covers")
        .shows(&["Overview", "case 3/50"]);
    browser.click_on("58 covers").shows(&["[Search]", "case 3/50"]);
}

#[test]
fn a_click_on_the_map_chooses_its_pair() {
    let mut browser = Harness::new(MONO, &SAMPLES[6..7]);
    browser.resize(160, 48).press("v").shows(&["case 1/595"]).click(130, 20).lacks(&["case 1/595"]);
    assert!("[]".contains(browser.frame()[(130, 20)].symbol()));
}

#[test]
fn a_small_map_grows_and_still_takes_clicks() {
    let mut browser = Harness::new(COLOUR, &SAMPLES[7..8]);
    browser.resize(160, 48).press("v").shows(&["F   I   L   N"]).click(126, 19);
    // The click selects the T and V pentominoes.
    browser.shows(&["case 47/66", "[ ]"]);
}

#[test]
fn skips_that_come_before_the_replay_are_not_lost() {
    let [mut patient, mut hasty] = [(); 2].map(|()| Harness::new(MONO, &[SAMPLES[3]]));
    hasty.press_at_once("\teeeE");
    assert_eq!(hasty.lacks(&["step 0/"]).screen(), patient.press("\tee").screen());
}

#[test]
fn a_skip_that_comes_early_stays_in_its_view() {
    let [mut patient, mut hasty] = [(); 2].map(|()| Harness::new(MONO, &[SAMPLES[3]]));
    hasty.press_at_once("je\t");
    assert_eq!(hasty.screen(), patient.press("je\t").shows(&["step 0/"]).screen());
}

#[test]
fn the_overview_keeps_keys_from_the_hidden_case() {
    Harness::new(MONO, &[SAMPLES[3]]).press("hv0v").shows(&["step 27/28"]);
}
