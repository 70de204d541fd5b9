//! `generate --suite` and `solve --write`.

use crate::harness::{Folder, example, sample};

#[test]
fn a_test_set_is_valid_and_its_files_catch_what_it_says() {
    for (puzzle, slips) in [
        (
            "domino",
            &[("wraps", "row-wrap"), ("short", "overflow"), ("middle-row", "misses-places")][..],
        ),
        (
            "statue",
            &[
                ("no-mirror", "no-mirror"),
                ("untrimmed", "keeps-margins"),
                ("no-colour", "ignores-colour"),
            ],
        ),
        ("two-tiling", &[("no-mirror", "no-mirror"), ("seven", "small-board")]),
    ] {
        let folder = Folder::with(&[]);
        let generated = folder.run(&["generate", puzzle, "--suite", "set"]);
        assert_eq!((generated.code, &*generated.err), (0, ""), "{puzzle}");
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
            assert!(is_caught, "{puzzle} {slip}: {}", generated.out);
        }
    }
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

/// The checksums are those of the sets that the released program writes.
#[test]
fn a_seed_keeps_its_test_set() {
    for (puzzle, files, checksum) in [
        ("two-tiling", 12, 2_846_107_371),
        ("statue", 20, 1_978_705_721),
        ("domino", 8, 3_350_062_704),
    ] {
        let folder = Folder::with(&[]);
        folder.run(&["generate", puzzle, "--suite", ".", "--seed", "2"]).expect(0, &[]);
        let text: String = (1..=files).map(|number| folder.read(&format!("{number}.in"))).collect();
        let add = |sum: u32, byte: u8| sum.wrapping_mul(31).wrapping_add(byte.into());
        assert_eq!(text.bytes().fold(0, add), checksum, "{puzzle}");
    }
}
