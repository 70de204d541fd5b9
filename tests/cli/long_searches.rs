//! Cases that take longer than anyone waits.

use crate::harness::{Folder, board};

/// Hard boards as cases 1, 2, 3 and 5, more than there are threads, around an easy one.
fn folder() -> Folder {
    let hard = board("hard.txt");
    let easy = board("game-id.txt");
    Folder::with(&[
        ("a.in", &format!("{hard}{hard}{hard}{easy}{hard}")),
        ("a.txt", &(1..=5).map(|case| format!("Case #{case}\n0\n")).collect::<String>()),
    ])
}

#[test]
fn the_search_limit_leaves_a_case_undecided_and_prints_the_others() {
    let solve =
        |more: &[&str]| folder().run(&[&["solve", "a.in", "--search-limit", "0.3"], more].concat());
    let ran = solve(&[]).expect(3, &["case 5 is UNDECIDED: about", "stopped after 0.3 s"]);
    assert!(ran.out.ends_with("Case #3\nUNDECIDED\nCase #4\n144\nCase #5\nUNDECIDED\n"), "{ran:?}");
    for more in [&["--json"][..], &["--json", "--solutions", "1"]] {
        let cases = solve(more).expect(3, &[]).json();
        let keys: Vec<_> = cases[0].as_object().unwrap().keys().collect();
        assert_eq!(keys, ["case", "puzzle", "undecided", "reason"]);
        assert_eq!((&cases[0]["undecided"], &cases[3]["count"]), (&true.into(), &144.into()));
    }
    assert_eq!(solve(&["--case", "4"]).ok(), "Case #4\n144\n");
}

#[test]
fn a_count_is_not_judged_by_an_undecided_case() {
    for command in [
        &["check", "a.in", "a.txt"][..],
        &["check", "--judge", "testlib", "a.in", "a.txt", ""],
        &["show", "a.in"],
        &["test", "a.in", "--", "cat", "a.txt"],
        &["stress", "domino", "--from", "a.in", "--", "true"],
    ] {
        let arguments = [&command[..1], &["--search-limit", "0.05"], &command[1..]].concat();
        folder().run(&arguments).expect(3, &["case 1 is UNDECIDED"]);
    }
}

#[test]
fn what_needs_no_undecided_answer_is_still_judged() {
    let check =
        |output| folder().run_with(&["check", "a.in", "-", "--search-limit", "0.3"], output);
    check("Case #1\n0\nCase #2\n-1\nCase #4\n143\n").expect(
        3,
        &[
            "case 1 is UNDECIDED",
            "case 2: wrong: no case comes to -1",
            "case 3: missing: got no answer",
            "case 4: wrong: expected 144, got 143",
        ],
    );
    check("Case #4\n144\n").expect(2, &["5 cases: 1 ok, 4 missing"]);
}

#[test]
fn hard_cases_starve_no_other_and_stop_when_they_are_left() {
    let folder = folder();
    let mut pty = folder.browse(&["a.in", "--jobs", "1"]);
    pty.wait_for("144 covers").wait_for("solved 1/5").wait_for("So far, about");
    let row = |number: &'static str, word: &'static str| {
        move |pty: &crate::pty::Pty| {
            pty.text().lines().any(|line| {
                line.chars().take(8).collect::<String>().contains(number) && line.contains(word)
            })
        }
    };
    pty.wait_until("case 2 is searched", row(" 2 ", "solving"));
    pty.send("j").wait_until("case 1 is paused", row(" 1 ", "paused"));
    pty.send("jj").wait_for("solution 1/144").wait_until("case 2 is paused", row(" 2 ", "paused"));
}

#[test]
fn the_browser_says_what_is_undecided() {
    let folder = folder();
    let mut pty = folder.browse(&["a.in", "--search-limit", "0.3"]);
    pty.wait_for("UNDECIDED: about")
        .wait_until("all are settled", |pty| pty.text().matches("UNDECIDED").count() == 5);
}
