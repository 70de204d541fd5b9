//! `generate --suite` and `solve --write`.

use crate::harness::{Folder, example, sample};

/// Generates the set of seed 2. Its first `files` must have the `checksum` of the released set, and
/// each of the `slips` must fail on a file that names its cause.
#[track_caller]
fn check_test_set(puzzle: &str, (files, checksum): (usize, u32), slips: &[(&str, &str)]) {
    let folder = Folder::with(&[]);
    let generated = folder.run(&["generate", puzzle, "--suite", "set", "--seed", "2"]);
    assert_eq!((generated.code, &*generated.err), (0, ""));
    let text: String = (1..=files).map(|number| folder.read(&format!("set/{number}.in"))).collect();
    let add = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
    assert_eq!(text.bytes().fold(0, add), checksum);

    folder.run(&["validate", "set"]).expect(0, &[" 0 invalid"]);
    folder.run(&["test", "set", "--strict"]).ok();
    for (slip, cause) in slips {
        let mut lines = generated.out.lines().filter(|line| line.contains(cause));
        let is_caught = lines.any(|line| {
            let file = format!("set/{}", line.split_whitespace().next().unwrap());
            let ran =
                folder.run(&["test", &file, "--json", "--", &example("student"), puzzle, slip]);
            ran.verdicts() == ["wrong"]
        });
        assert!(is_caught, "{slip}: {}", generated.out);
    }
}

#[test]
fn the_domino_set_is_valid_and_catches_what_it_says() {
    let slips = [("wraps", "row-wrap"), ("short", "overflow"), ("middle-row", "misses-places")];
    check_test_set("domino", (8, 3_350_062_704), &slips);
}

#[test]
fn the_statue_set_is_valid_and_catches_what_it_says() {
    let slips = [
        ("no-mirror", "no-mirror"),
        ("untrimmed", "keeps-margins"),
        ("no-colour", "ignores-colour"),
    ];
    check_test_set("statue", (20, 1_978_705_721), &slips);
}

#[test]
fn the_two_tiling_set_is_valid_and_catches_what_it_says() {
    let slips = [("no-mirror", "no-mirror"), ("seven", "small-board")];
    check_test_set("two-tiling", (12, 2_846_107_371), &slips);
}

#[test]
fn a_test_set_never_overwrites_a_file() {
    let folder = Folder::with(&[("set/3.ans", &"mine")]);
    folder.run(&["generate", "two-tiling", "--suite", "set"]).expect(3, &["set/3.ans exists"]);
    assert_eq!(folder.path("set").read_dir().unwrap().count(), 1);
}

#[test]
fn answers_are_written_only_where_there_are_none() {
    let folder = Folder::with(&[
        ("t/1.in", &sample("domino.in")),
        ("t/2.in", &sample("statue.in")),
        ("t/2.ans", &"mine"),
        ("t/3.in", &"1\n@@. @x.\n"),
    ]);
    folder
        .run(&["solve", "t", "--write"])
        .expect(3, &["wrote t/1.ans", "kept t/2.ans", "t/3.in:2"]);
    assert_eq!([folder.read("t/1.ans"), folder.read("t/2.ans")], [&*sample("domino.ans"), "mine"]);
    assert!(!folder.path("t/3.ans").exists());
    folder.run(&["solve", "t/1.in", "t/2.in"]).expect(3, &["--write"]);
}
