//! What `explain` learns from further runs, on programs for which a plausible cause is false.

use serde_json::Value;

use crate::explain::{findings, tests_for, with_student};
use crate::harness::{BINARY, Folder, generated, run, sample};

/// Explains `script` on `a.in`. The script has tilescope as `$0`, and its input in the file `in`.
fn explained(input: &str, script: &str) -> Vec<Value> {
    let folder = Folder::with(&[("a.in", &input)]);
    let script = format!("cat > in; {script}");
    folder.run(&["explain", "a.in", "--json", "--", "sh", "-c", &script, BINARY]).json()
}

#[test]
fn a_limit_on_cases_is_not_carried_state() {
    let folder = Folder::with(&[("tests/1.in", &sample("domino-50.in"))]);
    let finding = &findings(&folder, "domino", "twenty-cases")[0];
    assert_eq!(finding["cause"], "too-many-cases");
    assert_eq!(finding["summary"], "it fails on any file of more than 20 cases");
    assert!(finding["input"].as_str().unwrap().starts_with("21\n"));
}

#[test]
fn a_program_that_trips_over_the_empty_line_between_cases_misreads_its_input() {
    let script = "grep -q '^$' in && exit 1; \"$0\" solve in";
    let finding = &explained(&generated("domino", 1, 5), script)[0];
    assert_eq!(finding["cause"], "input-layout");
    assert!(finding["input"].as_str().unwrap().starts_with("2\n"));
}

#[test]
fn a_crash_that_needs_the_files_own_spacing_keeps_that_spacing() {
    let input = generated("domino", 1, 5);
    let ends_in_space = "grep -q ' $' in && exit 1; \"$0\" solve in";
    // The first is spaced alike throughout, and the second on one line only.
    for input in [
        input.replace('\n', " \n"),
        input.replacen("\n\n", "\n\n \n", 2).replacen("\n\n \n", "\n\n", 1),
    ] {
        let finding = &explained(&input, ends_in_space)[0];
        assert_eq!(finding["cause"], "input-layout", "{finding}");
        assert!(finding["input"].as_str().unwrap().contains(" \n"));
    }
}

#[test]
fn a_program_that_passes_on_the_files_own_bytes_is_told_so() {
    let input = format!("Boards\n{}", sample("domino.in"));
    let finding = &explained(&input, "grep -q Boards in && \"$0\" solve in")[0];
    assert_eq!(finding["cause"], "input-layout");
    assert!(finding["summary"].as_str().unwrap().contains("--raw-input"));
}

#[test]
fn an_extra_case_0_is_only_an_extra_case() {
    let folder = tests_for("domino");
    folder.write("a.out", format!("Case #0\n5\n{}", sample("domino.ans")));
    let ran = folder.run(&["explain", "tests/1.in", "--output", "a.out"]);
    assert_eq!(ran.expect(2, &["extra"]).out.lines().count(), 1);
}

#[test]
fn a_wrong_answer_with_a_bad_exit_status_is_blamed_on_its_own_case() {
    let script = "\"$0\" solve in | sed 's/^24$/25/'; exit 1";
    let finding = &explained(&sample("domino.in"), script)[0];
    assert_eq!((&finding["cause"], &finding["case"]), (&"unknown".into(), &2.into()));
}

#[test]
fn an_answer_that_is_wrong_only_before_other_cases_is_not_carried_state() {
    let script = "\"$0\" solve in | sed '2{$!s/$/0/}'";
    assert_eq!(explained(&sample("domino.in"), script)[0]["cause"], "unknown");
}

#[test]
fn a_list_longer_than_the_usual_limit_on_standard_error_is_compared() {
    let folder = Folder::with(&[("tests/1.in", &sample("domino.in"))]);
    // Both orders of each double make 4,096 entries of 170 bytes.
    let ran = with_student(&folder, &["explain", "tests"], "domino", "both-ways list");
    ran.expect(1, &["Its list has 32 covers more than once"]);
}

#[test]
fn a_note_that_a_program_earns_on_every_file_is_said_once() {
    let folder = tests_for("statue");
    for command in ["test", "explain"] {
        let ran =
            folder.run(&[command, "tests", "--", "sh", "-c", "echo hello; \"$0\" solve", BINARY]);
        assert_eq!(ran.expect(0, &[]).err.matches("note:").count(), 1);
    }
}

#[test]
fn an_extra_case_0_and_no_last_case_is_not_numbering_from_0() {
    let script = "printf 'Case #0\\n7\\n'; \"$0\" solve in | head -n -2";
    assert_eq!(explained(&generated("domino", 1, 5), script)[0]["cause"], "unknown");
}

#[test]
fn a_last_case_that_is_never_answered_is_named() {
    let script = "\"$0\" solve in | head -n -2";
    assert_eq!(explained(&generated("domino", 1, 5), script)[0]["cause"], "skips-last-case");
}

#[test]
fn a_wrong_answer_on_a_board_beyond_the_contests_is_judged_like_any_other() {
    let order_8 = run(&["generate", "domino", "--order", "8", "--cases", "1"], "").ok();
    for input in ["0 0 1\n0 . 1\n1 . .\n", &order_8] {
        let folder = Folder::with(&[("a.in", &input), ("a.out", &"Case #1\n77\n")]);
        folder.run(&["check", "a.in", "a.out"]).expect(1, &["got 77", "explain"]);
    }
}

#[test]
fn a_solution_that_the_program_lists_is_never_drawn_as_missed() {
    let script = "echo 0; \"$0\" solve in | grep -qx 1 && echo solution 1 2 3 >&2; true";
    let findings = explained("4\n1 3\nabc\n1 1\na\n1 1\nb\n1 1\nc\n1 1\nd\n", script);
    assert!(findings.iter().all(|finding| finding["role"].is_null()), "{findings:?}");
}
