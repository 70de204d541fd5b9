//! `explain`, on plain solutions with one slip each.

use serde_json::{Value, json};

use crate::harness::{Folder, Ran, board, example, run, sample};

/// A folder with `tests/`, which holds inputs for `puzzle`.
fn tests_for(puzzle: &str) -> Folder {
    let folder = Folder::with(&[]);
    match puzzle {
        "domino" => folder.write("tests/1.in", sample("domino.in")),
        "two-tiling" => folder.write("tests/1.in", board("quick-pairs.in")),
        _ => {
            for seed in 1..=10 {
                let arguments = ["generate", "statue", "--connected", "--seed", &seed.to_string()];
                folder.write(&format!("tests/{seed}.in"), run(&arguments, "").ok());
            }
        }
    }
    folder
}

fn with_student(folder: &Folder, arguments: &[&str], puzzle: &str, slip: &str) -> Ran {
    let student = example("student");
    let slip = Vec::from_iter(slip.split(' '));
    folder.run(&[arguments, &["--", &student, puzzle], &slip].concat())
}

fn findings(folder: &Folder, puzzle: &str, slip: &str) -> Vec<Value> {
    let ran = with_student(folder, &["explain", "tests", "--json"], puzzle, slip);
    assert_eq!(ran.code == 0, ran.out.is_empty(), "{slip}: {ran:#?}");
    ran.json()
}

/// Each slip must get this cause and no other, and a witness with this role.
#[track_caller]
fn assert_causes(folder: &Folder, puzzle: &str, table: &[(&str, &str, Option<&str>)]) {
    for &(slip, cause, role) in table {
        let findings = findings(folder, puzzle, slip);
        assert!(!findings.is_empty(), "{slip} passes");
        assert!(findings.iter().all(|each| each["cause"] == cause), "{slip}: {findings:#?}");
        assert_eq!(findings[0]["role"].as_str(), role, "{slip}: {findings:#?}");
    }
}

#[test]
fn each_known_domino_slip_gets_its_cause() {
    assert_causes(
        &tests_for("domino"),
        "domino",
        &[
            ("stale-count", "carried-state", None),
            ("crashes", "stops", None),
            ("first-only", "first-only", Some("missed")),
            ("wraps", "row-wrap", Some("invented")),
            ("both-ways", "doubles-twice", Some("repeated")),
            ("unsorted", "ordered-pairs", Some("invented")),
            ("low-first", "ordered-pairs", Some("missed")),
            ("short-column", "misses-places", Some("missed")),
            ("middle-row", "misses-places", Some("missed")),
            ("unset", "varies", None),
            ("from-zero", "numbers-from-zero", None),
        ],
    );
    let folder = Folder::with(&[("tests/1.in", &sample("domino-many-covers.in"))]);
    assert_causes(&folder, "domino", &[("short", "overflow", None)]);
}

#[test]
fn each_known_statue_slip_gets_its_cause() {
    assert_causes(
        &tests_for("statue"),
        "statue",
        &[
            ("crashes", "stops", None),
            ("first-only", "first-only", Some("missed")),
            ("no-mirror", "no-mirror", Some("missed")),
            ("no-rotation", "no-rotation", Some("missed")),
            ("untrimmed", "keeps-margins", Some("missed")),
            ("no-colour", "ignores-colour", Some("invented")),
            ("every-way", "counts-repeats", Some("repeated")),
            ("every-order", "counts-repeats", Some("repeated")),
            ("reuse", "reuses-piece", Some("invented")),
            ("twins", "merges-twins", Some("missed")),
        ],
    );
    let thirteen_cells = format!("13\n1 3\naaa\n{}", "1 1\na\n".repeat(13));
    let folder = Folder::with(&[("tests/1.in", &thirteen_cells)]);
    assert_causes(&folder, "statue", &[("byte", "overflow", None)]);
}

#[test]
fn each_known_two_tiling_slip_gets_its_cause() {
    assert_causes(
        &tests_for("two-tiling"),
        "two-tiling",
        &[
            ("no-mirror", "no-mirror", Some("missed")),
            ("no-rotation", "no-rotation", Some("missed")),
            ("untrimmed", "keeps-margins", Some("missed")),
            ("seven", "small-board", Some("missed")),
            ("wraps", "row-wrap", Some("invented")),
            ("stale-copies", "carried-state", None),
        ],
    );
}

#[test]
fn a_slip_outside_the_table_gets_no_cause_and_a_right_program_no_finding() {
    for (puzzle, slips) in [
        ("domino", &["plus-one", "nothing", "short-row"][..]),
        ("statue", &["three-turns", "last-piece"]),
        ("two-tiling", &["gives-up", "swapped"]),
    ] {
        let folder = tests_for(puzzle);
        assert_eq!(findings(&folder, puzzle, "none"), Vec::<Value>::new());
        for slip in slips {
            let causes = Vec::from_iter(findings(&folder, puzzle, slip));
            assert!(!causes.is_empty(), "{slip} passes");
            assert!(causes.iter().all(|each| each["cause"] == "unknown"), "{causes:#?}");
        }
    }
}

#[test]
fn a_statue_is_cut_down_to_the_set_that_is_missed() {
    let input = "5\n1 3\nabc\n1 1\nz\n1 1\na\n1 1\nb\n1 1\nz\n1 1\nc\n";
    let folder = Folder::with(&[("tests/1.in", &input)]);
    let finding = &findings(&folder, "statue", "last-piece")[0];
    assert_eq!((&finding["role"], &finding["pieces"]), (&json!("missed"), &json!([2, 3, 5])));
}

#[test]
fn a_crash_is_blamed_on_its_own_case_or_on_none() {
    let folder = tests_for("domino");
    assert_eq!(findings(&folder, "domino", "crashes")[0]["case"], 2);
    for arguments in [["test", "tests"], ["check", "tests/1.in"]] {
        let ran = with_student(&folder, &arguments, "domino", "crashes").expect(1, &["explain"]);
        assert!(!ran.out.contains("case 1"), "{ran:#?}");
    }
}

#[test]
fn other_commands_add_a_line_of_cause_on_standard_error_but_a_judge_does_not() {
    let folder = tests_for("domino");
    folder.write("a.out", "Case #1\n4096\nCase #2\n3072\n");
    folder.write("a.ans", sample("domino.ans"));
    for ran in [
        folder.run(&["check", "tests/1.in", "a.out"]),
        with_student(&folder, &["test", "tests"], "domino", "both-ways"),
    ] {
        assert!(ran.err.contains("Likely cause: it lays each double in two ways"), "{ran:#?}");
        assert!(!ran.out.contains("cause"), "{ran:#?}");
    }
    let judged = folder.run(&["check", "--judge", "testlib", "tests/1.in", "a.out", "a.ans"]);
    assert!(judged.code == 1 && !judged.err.contains("cause") && !judged.err.contains("explain"));
    let explained = folder.run(&["explain", "tests/1.in", "--output", "a.out"]);
    explained.expect(1, &["Likely cause", "Fits both answers", "repeats"]);
}

#[test]
fn a_cause_that_no_new_case_has_confirmed_says_so() {
    // Only the mirror image turned upside down fits, so both slips answer 0.
    let input = "3\n2 3\nabx\nc.y\n2 2\nc.\nab\n1 1\nx\n1 1\ny\n";
    let folder = Folder::with(&[]);
    for number in 1..=5 {
        folder.write(&format!("tests/{number}.in"), input);
        folder.write(&format!("tests/{number}.out"), "0\n");
    }
    folder.write("tests/6.in", "3\n1 3\nabc\n1 1\na\n1 1\nb\n1 1\nc\n");
    folder.write("tests/6.out", "1\n");
    let tested = with_student(&folder, &["test", "tests"], "statue", "unturned-mirror");
    tested.expect(1, &["never mirrors", "To confirm it, run `tilescope explain`"]);
    folder.run(&["explain", "tests"]).expect(1, &["never mirrors", "With `-- PROGRAM`"]);
    assert_causes(&folder, "statue", &[("unturned-mirror", "unknown", Some("missed"))]);
}

#[test]
fn a_list_is_compared_with_the_true_one() {
    let folder = Folder::with(&[
        ("a.in", &"4\n1 3\naaa\n1 1\na\n1 1\na\n1 1\na\n1 1\nb\n"),
        ("right.txt", &"debug\nsolution 3 1 2\n"),
        ("twice.txt", &"solution 1 2 3\nsolution 3 2 1\n"),
        ("other.txt", &"solution 1 2 4\n"),
        ("bad.txt", &"solution 1 2 9\n"),
    ]);
    let listed = |name: &str| folder.run(&["explain", "a.in", "--json", "--listed", name]);
    let roles = |name: &str| {
        let findings = listed(name).expect(1, &[]).json();
        Vec::from_iter(findings.iter().map(|each| format!("{} {}", each["role"], each["pieces"])))
    };
    assert_eq!(listed("right.txt").ok(), "");
    assert_eq!(roles("twice.txt"), [r#""repeated" [1,2,3]"#]);
    let mut other = roles("other.txt");
    other.sort();
    assert_eq!(other, [r#""invented" [1,2,4]"#, r#""missed" [1,2,3]"#]);
    listed("bad.txt").expect(3, &["bad.txt:1"]);
}

#[test]
fn a_program_that_lists_its_covers_is_shown_each_one_that_it_invents() {
    let folder = tests_for("domino");
    let findings = findings(&folder, "domino", "wraps list");
    let listed = findings.iter().filter(|each| each["cause"] == "unknown");
    assert_eq!(listed.filter(|each| each["role"] == "invented").count(), 34 - 24);
    with_student(&folder, &["explain", "tests"], "domino", "plus-one").expect(1, &["cerr <<"]);
}

#[test]
fn the_browser_finds_the_cause_and_saves_the_small_input() {
    let folder = tests_for("domino");
    let mut browser = folder.browse(&["tests/1.in", "--", &example("student"), "domino", "wraps"]);
    browser.wait_for("failed 1").send("n").wait_for("Likely cause").wait_for("not neighbours");
    browser.send("\t").wait_for("Standard error");
    let seen = browser.raw.len();
    browser.send("\x1b[Z").wait_for("not neighbours");
    assert!(!String::from_utf8_lossy(&browser.raw[seen..]).contains("Looking"));
    assert!(browser.send("xq").wait_for_exit().success());
    let mut saved = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    let saved = saved.find(|path| path.is_file()).unwrap();
    assert_eq!(folder.run(&["solve", saved.to_str().unwrap()]).ok(), "Case #1\n24\n");
}
