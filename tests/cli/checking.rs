//! `check` on counts, on loose formats, and as other tools' checker.

use crate::harness::{Folder, Ran, sample, sampled};

fn check(name: &str, options: &[&str], output: &str) -> Ran {
    let folder = Folder::with(&[("in", &sample(&format!("{name}.in")))]);
    folder.run_with(&[&["check", "in", "-"], options].concat(), output)
}

#[track_caller]
fn domino_verdicts(output: &str, code: i32, verdicts: &[&str]) {
    assert_eq!(
        check("domino", &["--json"], output).expect(code, &[]).verdicts(),
        verdicts,
        "for {output:?}"
    );
}

#[test]
fn the_statements_outputs_pass() {
    for name in ["two-tiling", "statue", "domino", "domino-50"] {
        check(name, &["--strict"], &sample(&format!("{name}.ans"))).expect(0, &[" ok\n"]);
    }
}

#[test]
fn a_wrong_count_is_given_with_the_right_one() {
    let ran = check("domino", &[], "Case #1\n32\nCase #2\n25\n").expect(1, &[]);
    assert_eq!(ran.out, "case 2: wrong: expected 24, got 25\n2 cases: 1 ok, 1 wrong\n");
    check("statue", &[], "-1\n").expect(1, &["expected 3, got -1"]);
    check("statue", &[], "99999999999999999999999\n").expect(1, &["got 99999999999999999999999"]);
}

#[test]
fn loose_formats_pass_with_a_note_unless_strict() {
    for output in [
        "Case #1: 32\nCase #2: 24\n",
        "#1 32\n#2 24\n",
        "Case 1: 32\nCase 2: 24\n",
        "Case #1\n32\nCase 2\n24\n",
        "Case #1\nCase #1\n32\nCase #2\ndepth #1\n24\ncase 2\n",
        "32\nCase #1 done\n24\nCase #2 done\n",
        "Test #1: 32\ncheck #1: 32\nTest #2: 24\n",
        "working...Case #1\n32\nCase #2\n24\nCase #3\n",
        "Test case #1: 32\nTest case #2: 24\n",
        "Тест #1\n32\nТест #2\n24\n",
        "Board #1: 32 Board #2: 24",
        "Case#1:32\nCase#2:24\n",
        "Case #1: 32\n#2 24\n",
        "32\n24\n",
        "32 24 Time: 0.2 s.",
        "32\n24\nTime: 0.2 s.\n",
        "Case #1\n32\nCase #2\n24\nTime: 0.2 s.\n",
        "Case #2\n24\nCase #1\n32\n",
        "Case #1\n032\nCase #2\n24\n",
        "Case #1\n32Case #2\n24\n",
        "#1:32#2:24",
        "nodes #1 500\n#1 32\nnodes #2 700\n#2 24\n",
        "depth #1 5\n32\n24\n",
        "1 2 3\n32\n24\n",
        "Case #1\n32\nCase #1 took 5 ms\nCase #2 started\nCase #2\n24\n1234 times visited\n",
        "Case #1\n32\n6 1 6 5 3 2 5 0\nCase #2\n24\n",
        "reading\nCase #1\nnodes: 17\n32\ntrying #2 3 times\nCase #2\n5 nodes\n24\n",
    ] {
        check("domino", &[], output).expect(0, &["2 ok", "a judge might not"]);
        check("domino", &["--strict"], output).expect(2, &["malformed"]);
    }
}

#[test]
fn one_bad_case_does_not_spoil_the_next() {
    domino_verdicts("Case #2\n24\n", 2, &["missing", "ok"]);
    domino_verdicts("Case #1\nCase #2\n24\n", 2, &["malformed", "ok"]);
    domino_verdicts("Case #1\nthirty\nCase #2\n23\n", 1, &["malformed", "wrong"]);
    domino_verdicts("Case #1\n32\nCase #1\n32\nCase #2\n24\n", 2, &["malformed", "ok"]);
    domino_verdicts("Case #1\n17\n32\nCase #2\n24\n", 2, &["malformed", "ok"]);
    domino_verdicts("Case #one\n32\nCase #2\n24\n", 2, &["malformed", "ok"]);
    domino_verdicts("Case #1\n32\n24\n", 2, &["ok", "malformed"]);
    domino_verdicts("3x\n24\n", 2, &["malformed", "ok"]);
    domino_verdicts("start\n32\n", 2, &["ok", "missing"]);
    check("domino-50", &[], &format!("66 64\n{}", "noise\n".repeat(49)))
        .expect(2, &["2 ok, 48 missing"]);
}

#[test]
fn an_output_may_be_short_or_long() {
    domino_verdicts("", 2, &["missing", "missing"]);
    domino_verdicts("Case #1\n32\nCase #2", 2, &["ok", "missing"]);
    domino_verdicts("32\n", 2, &["ok", "missing"]);
    domino_verdicts("32\n24\n7\n", 2, &["ok", "ok", "malformed"]);
    check("domino", &[], "Case #1\n32\nCase #2\n24\nCase #3\n1\n")
        .expect(2, &["case 3: malformed: extra"]);
    check("statue", &[], "3\n3\n").expect(2, &["extra"]);
    check("statue", &[], "three\n").expect(2, &["garbled"]);
}

#[test]
fn debug_lines_are_not_taken_for_rows_of_a_picture() {
    let noisy = sample("two-tiling.ans")
        .replace("...22... ...32...\n", "...22... ...32...\nstarting\ndepth=3 a.b\n");
    check("two-tiling", &[], &noisy).expect(0, &["4 ok", "`starting` on line 6"]);
    let strict = check("two-tiling", &["--strict", "--json"], &noisy);
    assert_eq!(strict.verdicts(), ["malformed", "ok", "ok", "ok"]);
}

#[test]
fn other_debug_lines_and_headings_leave_the_verdicts_alone() {
    let clean = sample("two-tiling.ans");
    for output in [
        clean.replace("Case #2", "Solution complete\nCase #2"),
        clean.replace("Case #", "Test #").replace('\n', " "),
        clean.replace("Case #", "#").replace('\n', " "),
    ] {
        check("two-tiling", &[], &output).expect(0, &["4 ok"]);
    }
    for output in ["piece #2: 5 cells\n3\n", "1 2 3\n1 3 5\n2 4 5\n3\n", "Case #1: 3\n"] {
        check("statue", &[], output).expect(0, &["1 ok", "a judge might not"]);
    }
}

#[test]
fn a_picture_for_an_impossible_pair_is_told_so() {
    let boards = "aaa..... aaa.....\n".repeat(3) + &"........ ........\n".repeat(5);
    let output = sample("two-tiling.ans").replace("IMPOSSIBLE\n", &format!("POSSIBLE\n{boards}"));
    check("two-tiling", &[], &output)
        .expect(1, &["case 2: wrong: expected IMPOSSIBLE; left board"]);
}

#[test]
fn the_outputs_that_were_misjudged_get_their_exit_codes() {
    for (name, lenient, strict, has_note) in [
        ("domino.debug-heading", 0, 2, true),
        ("domino.no-hash", 0, 2, true),
        ("statue.debug-hash", 0, 2, true),
        ("two-tiling.debug-verdict", 0, 2, true),
        ("two-tiling.debug-words", 0, 2, true),
        ("two-tiling.stray-byte", 2, 2, true),
        ("two-tiling.one-line", 0, 2, true),
        ("two-tiling.utf-16", 0, 2, true),
        ("two-tiling.lower-case", 0, 0, false),
    ] {
        let folder =
            Folder::with(&[("in", &sample(&format!("{}.in", name.split('.').next().unwrap())))]);
        let output = format!("{}/tests/outputs/{name}.out", env!("CARGO_MANIFEST_DIR"));
        assert_eq!(
            folder.run(&["check", "in", &output]).expect(lenient, &[]).err.contains("note:"),
            has_note,
            "{name}"
        );
        folder.run(&["check", "in", &output, "--strict"]).expect(strict, &[]);
    }
}

const DEBUG_LINES: [&str; 14] = [
    "debug: Case #1",
    "depth #3",
    "depth #1 32",
    "Case #2 took 5 ms",
    "case 1 done",
    "IMPOSSIBLE branch",
    "POSSIBLE so far",
    "searched 12345678",
    "complete 12345678",
    "Solution complete",
    "x=1.5",
    "24 nodes",
    "32 24",
    "expected #1: 32",
];

#[test]
fn a_debug_line_anywhere_neither_spoils_a_right_output_nor_hides_a_wrong_one() {
    for (name, right, wrong) in
        [("domino", "32", "31"), ("statue", "3", "4"), ("two-tiling", "OOPPQQRR", "OOPPQRRR")]
    {
        let folder = Folder::with(&[("in", &sample(&format!("{name}.in")))]);
        let clean = sample(&format!("{name}.ans"));
        for (output, codes) in [(clean.clone(), &[0][..]), (clean.replace(right, wrong), &[1, 2])] {
            let lines: Vec<_> = output.lines().collect();
            let places =
                |debug| (0..=lines.len()).step_by(lines.len() / 8 + 1).map(move |at| (debug, at));
            for (debug, at) in sampled(12, DEBUG_LINES.into_iter().flat_map(places)) {
                let noisy = [&lines[..at], &[debug], &lines[at..]].concat().join("\n");
                let ran = folder.run_with(&["check", "in", "-"], &noisy);
                assert!(codes.contains(&ran.code), "{ran:?} for\n{noisy}");
            }
        }
    }
}

#[test]
fn two_readings_that_differ_are_named() {
    check("domino", &[], "low #1 31\nhigh #1 32\nlow #2 24\nhigh #2 24\n")
        .expect(2, &["on line 1, and again on line 2", "1 ok"]);
}

#[test]
fn a_program_given_as_an_output_gets_a_hint() {
    let folder =
        Folder::with(&[("a.in", &sample("domino.in")), ("solution", &"#!/bin/sh\necho 3\n")]);
    folder.run(&["check", "a.in", "solution"]).expect(3, &["`tilescope check a.in -- ./solution`"]);
    folder.run(&["check", "a.in", crate::harness::BINARY]).expect(3, &["is a program"]);
}

#[test]
fn a_heading_without_its_hash_passes_with_a_note() {
    let folder = Folder::with(&[("in", &sample("domino.in"))]);
    let check = |output: &str| folder.run_with(&["check", "in", "-"], output);
    check("Test 1: 32\nTest 2: 24\n").expect(0, &["a judge might not accept this"]);
    check("Test 1: 32\nTest 2: 25\n").expect(1, &["expected 24, got 25"]);
    check("row 1: 5\n32\nrow 2: 6\n24\n").expect(0, &[]);
}
