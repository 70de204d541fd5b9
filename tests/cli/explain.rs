//! `explain`, on plain solutions with one slip each.

use serde_json::{Value, json};

use crate::harness::{Folder, Ran, board, example, run, sample};

/// A folder with `tests/`, which holds inputs for `puzzle`.
pub fn tests_for(puzzle: &str) -> Folder {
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

pub fn with_student(folder: &Folder, arguments: &[&str], puzzle: &str, slip: &str) -> Ran {
    let student = example("student");
    let slip: Vec<_> = slip.split(' ').collect();
    folder.run(&[arguments, &["--", &student, puzzle], &slip].concat())
}

pub fn findings(folder: &Folder, puzzle: &str, slip: &str) -> Vec<Value> {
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
        assert_fails_again(folder, puzzle, slip, &findings[0]);
    }
}

/// The finding's input must be small and valid, and the program must fail on it.
#[track_caller]
fn assert_fails_again(folder: &Folder, puzzle: &str, slip: &str, finding: &Value) {
    let input = finding["input"].as_str().unwrap();
    assert!(input.len() < 250, "{slip}: {input}");
    folder.write("small.in", input);
    folder.run(&["validate", "small.in"]).ok();
    let checked = with_student(folder, &["check", "small.in"], puzzle, slip);
    assert!(matches!(checked.code, 1 | 2), "{slip}: {checked:#?}");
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
            ("one-place", "misses-places", Some("missed")),
            ("two-places", "misses-places", Some("missed")),
            ("no-undo", "missing-undo", Some("missed")),
            ("no-undo-or-reset", "missing-undo", Some("missed")),
            ("column-by-column", "swaps-rows-and-columns", Some("missed")),
            ("unset", "varies", None),
            ("negative-garbage", "varies", None),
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
            ("three-turns", "misses-orientations", Some("missed")),
            ("last-piece", "skips-pieces", Some("missed")),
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
            ("stale-copies", "carried-state", Some("invented")),
        ],
    );
}

#[test]
fn a_slip_that_no_rule_describes_gets_no_cause_and_a_right_program_no_finding() {
    for (puzzle, slips) in [
        ("domino", &["plus-one", "nothing", "short-row", "no-max", "no-min"][..]),
        ("two-tiling", &["gives-up", "swapped"]),
    ] {
        let folder = tests_for(puzzle);
        assert_eq!(findings(&folder, puzzle, "none"), Vec::<Value>::new());
        for slip in slips {
            let causes = findings(&folder, puzzle, slip);
            assert!(!causes.is_empty(), "{slip} passes");
            assert!(causes.iter().all(|each| each["cause"] == "unknown"), "{causes:#?}");
            assert_fails_again(&folder, puzzle, slip, &causes[0]);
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
    explained.expect(1, &["Likely cause", "the same 2 answers", "repeats"]);
}

#[test]
fn a_fit_that_may_be_chance_names_no_cause_in_any_command() {
    // Only the mirror image turned upside down fits, so a program that never mirrors answers 0 too.
    let input = "3\n2 3\nabx\nc.y\n2 2\nc.\nab\n1 1\nx\n1 1\ny\n";
    let folder = Folder::with(&[]);
    for number in 1..=30 {
        folder.write(&format!("tests/{number}.in"), input);
        folder.write(&format!("tests/{number}.out"), "0\n");
    }
    folder.write("tests/31.in", "3\n1 3\nabc\n1 1\na\n1 1\nb\n1 1\nc\n");
    folder.write("tests/31.out", "1\n");
    for ran in [
        with_student(&folder, &["test", "tests"], "statue", "unturned-mirror"),
        folder.run(&["test", "tests"]),
        folder.run(&["check", "tests/1.in", "tests/1.out"]),
    ] {
        assert!(!ran.expect(1, &["run `tilescope explain`"]).err.contains("cause"));
    }
    assert!(!folder.run(&["explain", "tests"]).expect(1, &["misses"]).out.contains("cause"));
    assert!(!folder.run(&["show", "tests/1.in", "--view", "output"]).ok().contains("cause"));
    assert_causes(&folder, "statue", &[("unturned-mirror", "misses-orientations", Some("missed"))]);
}

#[test]
fn lost_places_are_named_one_by_one() {
    let summary = |slip: &str| findings(&tests_for("domino"), "domino", slip)[0]["summary"].clone();
    assert_eq!(summary("one-place"), "no domino lies down from row 3, column 4");
    assert_eq!(
        summary("two-places"),
        "no domino lies down from row 3, column 4; or down from row 5, column 3"
    );
}

#[test]
fn a_program_that_never_checks_for_a_used_domino_is_known_by_its_answer() {
    let folder = tests_for("domino");
    folder.write("a.out", "Case #1\n1292697\nCase #2\n1292697\n");
    let ran = folder.run(&["explain", "tests/1.in", "--output", "a.out", "--json"]);
    assert_eq!(ran.json()[0]["cause"], "reuses-piece");
}

#[test]
fn the_text_has_the_failure_then_the_input_then_the_cause_and_saves_over_no_file() {
    let folder = tests_for("domino");
    folder.write("small.in", "precious");
    let ran =
        with_student(&folder, &["explain", "tests", "--save", "small.in"], "domino", "no-undo");
    let saved = folder.read("small-2.in");
    assert_eq!(folder.read("small.in"), "precious");
    assert_eq!(run(&["solve"], &saved).ok(), "Case #1\n1\n");
    let parts =
        ["case 1: wrong", &saved, "expected 1, got 0", "It misses one cover", "Likely cause"];
    let places = parts.map(|part| ran.out.find(part).expect(part));
    assert!(places.is_sorted(), "{}", ran.out);
}

#[test]
fn several_programs_are_explained_in_turn() {
    let folder = tests_for("domino");
    let runs =
        ["wraps", "none", "first-only"].map(|slip| format!("{} domino {slip}", example("student")));
    let mut arguments = vec!["explain", "tests", "--json", "--run", "./absent"];
    arguments.extend(runs.iter().flat_map(|command| ["--run", command]));
    let lines = folder.run(&arguments).expect(3, &["absent"]).json();
    let found: Vec<Value> =
        lines.iter().map(|line| json!([line["program"], line["cause"]])).collect();
    assert_eq!(found, [json!([runs[0], "row-wrap"]), json!([runs[2], "first-only"])]);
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
        findings.iter().map(|each| format!("{} {}", each["role"], each["pieces"])).collect()
    };
    assert_eq!(listed("right.txt").ok(), "");
    assert_eq!(roles("twice.txt"), [r#""repeated" [1,2,3]"#]);
    let mut other: Vec<_> = roles("other.txt");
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
fn the_browser_finds_the_cause_and_lists_the_smallest_input() {
    let folder = tests_for("domino");
    let mut browser = folder.browse(&["tests/1.in", "--", &example("student"), "domino", "wraps"]);
    browser.wait_for("failed 1").send("n").wait_for("Likely cause").wait_for("not neighbours");
    browser.send("\t").wait_for("Standard error");
    let seen = browser.raw.len();
    browser.send("\x1b[Z").wait_for("not neighbours");
    assert!(!String::from_utf8_lossy(&browser.raw[seen..]).contains("Looking"));
    browser.wait_for("G smallest input").send("G").wait_for("expected 1, got").wait_for("failed 1");
    browser.wait_for("not neighbours");
    assert!(!String::from_utf8_lossy(&browser.raw[seen..]).contains("Looking"));
    browser.send("\x1b[Z").wait_for("case 1/1").send("\x1b[Z0l").wait_for("step 1/28");
    browser.send("i").wait_for("editing").send("\x1b").wait_for("q quit").send("k");
    assert!(browser.send("xq").wait_for_exit().success());
    let mut saved = std::fs::read_dir(folder.path("")).unwrap().map(|entry| entry.unwrap().path());
    let saved = saved.find(|path| path.is_file()).unwrap();
    assert_eq!(folder.run(&["solve", saved.to_str().unwrap()]).ok(), "Case #1\n1\n");
}
