//! Which jobs run, and what happens when they fail.

use std::sync::Arc;
use std::time::Duration;

use super::harness::{Harness, MONO};
use crate::contract::{Case, Draft, Draw, InputFile, Outcome, Print, Solve};
use crate::puzzles::SAMPLES;
use crate::scene::{Animation, Board, Scene};
use crate::search::{Count, SolveContext, Stopped};
use crate::testing::parsed;
use crate::tui::jobs::{CaseId, FileHandle, JobError, JobEvent, Report};
use crate::tui::model::Task;
use crate::tui::update::Event;

const HARD: &str = include_str!("../../../tests/boards/hard.txt");

/// A case whose answer is its number. Solving case 13 panics.
struct Numbered(u64);

impl crate::contract::Diagnose for Numbered {}

impl Case for Numbered {
    fn draft(&self) -> Draft {
        panic!("no draft")
    }

    fn constraint_violation(&self) -> Option<(usize, String)> {
        None
    }
}

impl Solve for Numbered {
    fn count(&self, _: &SolveContext) -> Result<Count, Stopped> {
        assert!(self.0 != 13, "unlucky");
        Ok(self.0.into())
    }

    fn outcome(&self, context: &SolveContext) -> Result<Outcome, Stopped> {
        self.count(context).map(|_| Outcome::Unsolvable("it is made up".to_owned()))
    }
}

impl Print for Numbered {
    fn input_text(&self) -> String {
        panic!("no text")
    }
}

impl Draw for Numbered {
    fn draw_input(&self, _: &SolveContext) -> Result<Animation, Stopped> {
        Ok(Animation::still(Scene::default()))
    }

    fn draw_thumbnail(&self, _: &SolveContext) -> Result<Vec<Board>, Stopped> {
        panic!("no thumbnail")
    }

    fn draw_search(&self, _: usize, _: &SolveContext) -> Result<Animation, Stopped> {
        panic!("no search")
    }
}

/// A browser that has just read a file of `Numbered` cases, and holds its jobs.
fn numbered(cases: u64) -> Harness {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]);
    browser.holds_jobs = true;
    browser.press("r");
    let cases = Box::new((1..=cases).map(Numbered).collect::<Vec<_>>());
    let handle = FileHandle::new(0, InputFile { cases, ..parsed(SAMPLES[3].1) }, None);
    let load = browser.jobs.pop_back().unwrap();
    browser.receive(JobEvent::Ended(load.id, Ok(Report::InputRead(0, None, Ok(Arc::new(handle))))));
    browser
}

#[test]
fn batches_start_at_the_selected_case_and_go_round() {
    let mut browser = numbered(8);
    browser.press(":5\n");
    let mut batches = Vec::new();
    while !browser.jobs.is_empty() {
        if let Some(Task::Batch(_, indices)) = browser.state.tasks.get(browser.jobs[0].id) {
            batches.extend(indices.clone());
        }
        browser.run_job(0);
    }
    // Case 2 was taken before the key came, and case 5 has a search of its own.
    assert_eq!(batches, [1, 5, 6, 7, 0, 2, 3]);
}

#[test]
fn a_panic_fails_its_case_and_no_other_of_its_batch() {
    let mut browser = numbered(2_000);
    browser.holds_jobs = false;
    browser.shows(&["solved 1999/2000"]).press("n").shows(&["case 13/2000", "13  solver failed"]);
    browser.press("\t\t").shows(&["The solver failed on this case: unlucky"]);
    browser.press("j").shows(&["it is made up"]);
}

#[test]
fn a_panic_in_any_other_job_is_shown_and_the_browser_goes_on() {
    let mut browser = numbered(2);
    browser.holds_jobs = false;
    browser.press("\t").shows(&["tilescope failed: no search"]);
    browser.press("i").shows(&["tilescope failed: no draft"]).lacks(&["editing"]);
    browser.press_at_once("xq").shows(&["tilescope failed: no text"]);
    assert!(!browser.has_quit, "the user must see that the save failed");
    browser.press("v").shows(&["Overview"]).press("q");
    assert!(browser.has_quit);
}

#[test]
fn the_lookahead_waits_for_every_case() {
    let mut browser = Harness::new(MONO, &[SAMPLES[0]]);
    browser.press("j");
    browser.holds_jobs = true;
    browser.press("r");
    while !browser.tasks().iter().any(|task| matches!(task, Task::Lookahead(_))) {
        browser.run_job(0);
    }
    browser.shows(&["solved 4/4", "Looking for a figure on 9×9"]);

    // A panic on the larger board leaves the case's own answer as it is.
    let is_lookahead = |id| matches!(browser.state.tasks.get(id), Some(Task::Lookahead(_)));
    let id = browser.jobs.iter().map(|job| job.id).find(|&id| is_lookahead(id)).unwrap();
    browser.receive(JobEvent::Ended(id, Err(JobError::Panicked("unlucky".to_owned()))));
    browser.shows(&["solved 4/4", "undecided there"]).lacks(&["solver failed"]);
}

#[test]
fn no_key_within_a_case_starts_its_search_again() {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]);
    browser.holds_jobs = true;
    browser.press("j");
    let search = Task::Search(CaseId { file: 0, index: 1 });
    let searches = |browser: &Harness| {
        let jobs = browser.jobs.iter();
        let is_search = |id: &_| browser.state.tasks.get(*id) == Some(&search);
        jobs.map(|job| job.id).filter(is_search).collect::<Vec<_>>()
    };
    let first = searches(&browser);
    assert_eq!(first.len(), 1);
    browser.press("]\t\t\t\t]vv#7\n").frame();
    assert_eq!(searches(&browser), first);
    browser.run_jobs().shows(&["solution 7/24"]).press("]\t\t\t\t[");
    assert!(searches(&browser).is_empty(), "its result is kept");
}

#[test]
fn selecting_a_case_takes_over_its_background_search_and_keeps_the_result() {
    let text = format!("{}{HARD}", include_str!("../../../tests/boards/game-id.txt"));
    let mut browser = Harness::empty(MONO, crate::testing::folder_with(&[("a.in", &text)]));
    browser.context.search_limit = Some(Duration::from_millis(200));
    browser.holds_jobs = true;
    browser.press(&format!("o{}\n", browser.folder.path().display()));
    let search = Task::Search(CaseId { file: 0, index: 1 });
    while browser.tasks() != [search.clone()] {
        browser.run_job(0);
    }
    let id = browser.jobs[0].id;
    browser.press("j");
    // The 30 s limit on background searches does not apply to the selected case.
    for _ in 0..200 {
        browser.apply(Event::Poll);
    }
    assert_eq!(browser.state.tasks.get(id), Some(&search));
    browser.run_jobs().press("k").run_jobs().press("j");
    assert!(!browser.tasks().contains(&search));
    browser.run_jobs().shows(&["UNDECIDED: about"]);
}

#[test]
fn quitting_waits_for_a_save_and_for_a_copy() {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]);
    browser.holds_jobs = true;
    assert!(!browser.press("xyq").has_quit);
    assert!(browser.run_jobs().has_quit);
    let saved = std::fs::read_to_string(browser.folder.path().join("domino-case-1.in")).unwrap();
    assert_eq!(Some(saved), browser.clipboard);
    assert!(browser.state.exit_messages[0].ends_with("domino-case-1.in"));
}

#[test]
fn a_draft_that_is_saved_just_before_quitting_needs_no_question() {
    let mut browser = Harness::new(MONO, &[SAMPLES[3]]);
    assert!(browser.press_at_once("i5xq").has_quit);
    assert!(browser.folder.path().join("domino-1-draft.in").exists());
}

#[test]
fn what_a_job_reports_of_an_earlier_reading_is_dropped() {
    let mut browser = Harness::on_disk(MONO, &[("a.in", SAMPLES[3].1)]);
    browser.holds_jobs = true;
    let stale = browser.press("j").events_of_job(0);
    browser.holds_jobs = false;
    browser.write("a.in", SAMPLES[5].1).shows(&["solution 1/64"]);
    for event in stale {
        browser.receive(event);
    }
    browser.shows(&["solution 1/64"]).lacks(&[" 2        24 covers"]);
}
