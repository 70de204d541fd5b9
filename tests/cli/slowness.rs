//! Programs that use up their time: the files that catch them, and what `explain` says.

use serde_json::Value;

use crate::harness::{BINARY, Folder, generated, sample};

/// It answers rightly, unless its input has a row of the second board of `domino.in`.
fn hangs_on_the_second_board() -> String {
    let input = sample("domino.in");
    let row = input.lines().last().unwrap();
    format!("cat > in; grep -q '{row}' in && exec sleep 60; \"$0\" solve in")
}

fn explained(folder: &Folder, path: &str, script: &str) -> Value {
    let arguments = ["explain", path, "--json", "--timeout", "3", "--", "sh", "-c", script, BINARY];
    folder.run(&arguments).expect(1, &[]).json().remove(0)
}

fn with_the_sample() -> Folder {
    Folder::with(&[("a.in", &sample("domino.in"))])
}

#[test]
fn a_program_that_is_right_where_it_finishes_is_too_slow() {
    let finding = explained(&with_the_sample(), "a.in", &hangs_on_the_second_board());
    assert_eq!((&finding["cause"], &finding["case"]), (&"too-slow".into(), &2.into()));
    assert!(finding["input"].as_str().unwrap().starts_with("1\n"));
    assert!(finding["finished"].as_u64().unwrap() > 0);
    assert_eq!(finding["right"], finding["finished"]);
    assert_eq!(finding["growth"][0]["unit"], "cases");
    // One run that is cut short supports no estimate.
    assert!(finding.get("estimated_seconds").is_none());
}

#[test]
fn a_program_that_finishes_nothing_is_not_called_slow() {
    let folder = with_the_sample();
    let finding = explained(&folder, "a.in", "cat > in; exec sleep 60");
    assert_eq!((&finding["cause"], &finding["finished"]), (&"stops".into(), &0.into()));
}

#[test]
fn a_program_that_is_wrong_where_it_finishes_is_not_called_slow() {
    let folder = with_the_sample();
    let wrong = hangs_on_the_second_board().replace("\"$0\" solve in", "echo 7777");
    let finding = explained(&folder, "a.in", &wrong);
    assert_eq!((&finding["cause"], &finding["right"]), (&"stops".into(), &0.into()));
    assert!(finding["summary"].as_str().unwrap().contains(", and fails "));
}

#[test]
fn only_the_first_of_many_files_gets_the_whole_timeout() {
    let folder = Folder::with(&[("t/0.in", &generated("domino", 1, 1))]);
    for number in 1..=30 {
        folder.write(&format!("t/{number}.in"), sample("domino.in"));
    }
    let script = hangs_on_the_second_board();
    folder
        .run(&["explain", "t", "--timeout", "2", "--", "sh", "-c", &script, BINARY])
        .expect(1, &["t/1.in: the program timed out", "29 more files went unjudged"]);
}

#[test]
fn a_statue_is_timed_by_its_pieces() {
    let folder = Folder::with(&[("a.in", &generated("statue", 1, 40))]);
    let script = "cat > in; [ $(head -n 1 in) -gt 15 ] && exec sleep 60; \"$0\" solve in";
    let finding = explained(&folder, "a.in", script);
    assert_eq!(finding["growth"][0]["unit"], "pieces");
    let input = finding["input"].as_str().unwrap();
    let pieces: usize = input.lines().next().unwrap().parse().unwrap();
    assert!((16..40).contains(&pieces), "{pieces}");
    folder.run_with(&["validate", "-"], input).ok();
}

#[test]
fn the_browser_shows_its_progress_and_then_the_times() {
    let script = hangs_on_the_second_board();
    let folder = with_the_sample();
    let mut pty = folder.browse(&["a.in", "--timeout", "3", "--", "sh", "-c", &script, BINARY]);
    pty.wait_for("Looking for the cause… Run ").wait_for("Case 2 uses up its time, even alone");
    pty.wait_for("It runs out of time on some inputs, but is right").wait_for("over 3.000 s");
}

#[test]
fn stress_ends_with_the_tests_of_speed() {
    // Only the figure of those starts with a row of one letter that is 96 long.
    let script = "cat > in; sed -n 3p in | grep -qx 'a\\{96\\}' && exit 1; \"$0\" solve in";
    let arguments = ["stress", "statue", "--size", "max", "--rounds", "4", "--", "sh", "-c"];
    Folder::with(&[]).run(&[&arguments[..], &[script, BINARY]].concat()).expect(1, &["Round 3"]);
}

/// Each naive method needs a minute or more for its file.
#[test]
#[ignore = "needs g++"]
fn good_programs_pass_a_test_set_and_naive_ones_fail_it() {
    let source = |name: &str| format!("{}/tests/{name}.cpp", env!("CARGO_MANIFEST_DIR"));
    for (puzzle, good, slow, naive) in [
        ("statue", "slow/statue_good", "slow/statue", "every-triple"),
        ("domino", "slips/domino", "slow/domino", "every-tiling"),
        ("two-tiling", "slips/two_tiling", "slow/two_tiling", "every-figure"),
    ] {
        let folder = Folder::with(&[]);
        let listing = folder.run(&["generate", puzzle, "--suite", "set"]).ok();
        folder.run(&["test", "set", "--memory-limit", "256", "--", &source(good)]).ok();
        let line = listing.lines().find(|line| line.contains(naive)).unwrap();
        let file = format!("set/{}", line.split_whitespace().next().unwrap());
        let explained =
            folder.run(&["explain", &file, "--json", "--timeout", "5", "--", &source(slow), naive]);
        assert_eq!(explained.expect(1, &[]).json()[0]["cause"], "too-slow", "{puzzle}");
    }
}

#[test]
fn an_extra_answer_is_a_failure_even_if_every_case_is_right() {
    let folder =
        Folder::with(&[("t/1.in", &sample("domino.in")), ("t/2.in", &generated("domino", 1, 1))]);
    let script = hangs_on_the_second_board() + "; printf 'Case #2\\n1\\n'";
    let arguments = ["test", "t", "--csv", "--timeout", "2", "--", "sh", "-c", &script, BINARY];
    folder.run(&arguments).expect(1, &["stops,timeout,malformed"]);
}

#[test]
fn a_program_that_loops_on_an_empty_line_misreads_its_input() {
    let script = "cat > in; grep -q '^$' in && exec sleep 60; sleep 0.4; \"$0\" solve in";
    let folder = Folder::with(&[("a.in", &generated("domino", 1, 2))]);
    assert_eq!(explained(&folder, "a.in", script)["cause"], "input-layout");
}
