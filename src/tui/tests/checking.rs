//! Outputs and programs that are brought in while the browser runs.

use super::harness::{Harness, MONO};
use crate::input::Origin;
use crate::puzzles::{SAMPLES, WRONG_SAMPLES};
use crate::testing::folder_with;
use crate::tui::model::{Task, WantedFailure};
use crate::tui::update::Event;

const RIGHT: &str = "Case #1\n32\nCase #2\n24\n";
const WRONG: &str = "Case #1\n32\nCase #2\n34\n";

fn with_samples() -> Harness {
    let mut browser = Harness::empty(MONO, folder_with(&[]));
    browser.state.open_at_start(Vec::new(), None);
    browser.apply(Event::Frame);
    browser
}

/// As if the command line named a folder with a wrong output, and no job has run yet.
fn starting_on_a_wrong_output() -> Harness {
    let mut browser =
        Harness::empty(MONO, folder_with(&[("a.in", SAMPLES[3].1), ("a.out", WRONG)]));
    browser.state.wanted_failure = WantedFailure::From(0);
    browser.state.open_at_start(vec![Origin::File(browser.folder.path().to_owned())], None);
    browser
}

#[test]
fn a_newcomer_pastes_an_input_and_then_a_wrong_output() {
    let mut browser = with_samples();
    browser.shows(&["open or paste"]).paste(SAMPLES[3].1).shows(&["pasted-1", "Paste its output"]);
    // The samples' own mistakes no longer count.
    browser.lacks(&["wrong-", "failed"]).paste(&WRONG.replace('\n', "\r"));
    browser.shows(&["[Output]", "case 2/2", "expected 24, got 34", "got 34, not 24", "failed 1 "]);
    browser.paste(RIGHT).shows(&["failed 0", "✓ Ok"]).lacks(&["pasted-2"]);
}

#[test]
fn n_shows_a_sample_mistake_for_each_puzzle() {
    let mut browser = with_samples();
    browser.press("n").shows(&["piece `1` is no copy of its", "at fault"]);
    browser.press("n").shows(&["expected 3, got 0", "It misses 3 triples"]);
    browser.press("n").shows(&["expected 58, got 38", "Likely cause: no domino lies down"]);
}

#[test]
fn an_output_for_another_puzzle_is_refused_and_the_last_one_stays() {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]);
    browser.paste(WRONG).paste(WRONG_SAMPLES[0].2);
    browser.shows(&["That output is for two-tiling, not domino", "got 34, not 24"]);
    Harness::new(MONO, &[("a.in", "junk")]).paste(RIGHT).shows(&["paste its input first"]);
}

#[test]
fn an_opened_or_dropped_output_is_watched() {
    let mut browser = Harness::on_disk(MONO, &[("a.in", SAMPLES[3].1)]);
    let path = browser.write("mine.txt", WRONG).folder.path().join("mine.txt");
    browser.paste(&path.to_string_lossy()).shows(&["mine.txt", "expected 24, got 34"]);
    browser.write("mine.txt", RIGHT).shows(&["failed 0"]);
    browser.press("o").paste(WRONG).shows(&["pasted output", "failed 1"]);
    browser.press(&format!("o{}\n", path.display())).shows(&["mine.txt", "failed 0"]);
}

#[test]
fn an_input_and_its_output_may_be_dropped_together() {
    let folder = folder_with(&[("a.in", SAMPLES[3].1), ("mine.txt", WRONG)]);
    let at = folder.path().display();
    let mut browser = Harness::new(MONO, &[SAMPLES[0]]);
    browser.paste(&format!("{at}/mine.txt {at}/a.in")).shows(&["expected 24, got 34"]);
}

#[test]
fn a_paste_or_a_drop_runs_nothing() {
    let mut browser = Harness::on_disk(MONO, &[("a.in", SAMPLES[3].1), ("a.py", "print(1)")]);
    let source = browser.folder.path().join("a.py");
    browser.paste(&source.to_string_lossy()).shows(&["a.py is a program"]);
    browser.holds_jobs = true;
    browser.paste("!true\n").press("!").paste("true\n");
    assert!(!browser.tasks().contains(&Task::NameProgram));
    assert!(browser.press("\n").tasks().contains(&Task::NameProgram));
}

#[test]
fn the_first_failure_is_shown_unless_the_user_has_moved() {
    starting_on_a_wrong_output().press_at_once("?\x1b").shows(&["[Output]", "case 2/2"]);
    starting_on_a_wrong_output().press_at_once("k").shows(&["[Solution]", "case 1/2"]);
}

#[test]
fn outputs_that_were_given_apart_are_no_evidence_together() {
    let (_, input, output) = WRONG_SAMPLES[2];
    let mut browser = Harness::new(MONO, &[("a", input), ("b", SAMPLES[3].1)]);
    browser.press("}").paste("1 1").press("{").paste(output).shows(&["Likely cause"]);
}

#[test]
fn an_extra_answer_comes_before_a_case_that_is_right() {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]);
    browser.paste("32\n24\n7").shows(&["✗ Case 3: extra", "This case is ok"]).lacks(&["✓ Ok"]);
    browser.paste(WRONG).press("k").lacks(&["✓ ok"]);
}

#[test]
fn a_command_that_cannot_run_is_asked_for_again_and_loses_nothing() {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]);
    browser.paste(WRONG).press("!no-such\n").shows(&["run: no-such", "no such program"]);
    browser.press("\x1b!cat a | cat\n").shows(&["no shell runs this", "got 34, not 24"]);
}
