//! `stress` against the programs in `tests/support/faulty.rs`.

use std::collections::HashSet;
use std::path::Path;

use crate::harness::{BINARY, Folder, Ran};
use crate::reference::{orientations, statue, two_tiling};

fn faulty() -> String {
    let path = Path::new(BINARY).with_file_name("examples").join("faulty");
    assert!(path.exists(), "build it first: cargo build --example faulty");
    path.to_str().unwrap().to_owned()
}

fn stress(folder: &Folder, puzzle: &str, options: &[&str], mistake: &str) -> Ran {
    folder.run(&[&["stress", puzzle], options, &["--", &faulty(), mistake]].concat())
}

/// The saved input, which must be small and must fail on its own.
#[track_caller]
fn caught(puzzle: &str, mistake: &str) -> String {
    let (folder, name) = (Folder::with(&[]), format!("{puzzle}-failure.in"));
    stress(&folder, puzzle, &[], mistake)
        .expect(1, &["Wrong", "┌", &format!("tilescope {name} -- ")]);
    folder.run(&["check", &name, "--", &faulty(), mistake]).expect(1, &["1 case: 0 ok, 1 wrong"]);
    let input = folder.read(&name);
    assert!(input.len() < 200, "{input}");
    input
}

#[test]
fn it_catches_a_board_of_seven_rows() {
    caught("two-tiling", "seven-rows");
}

#[test]
fn it_catches_forgotten_mirror_images() {
    caught("two-tiling", "no-mirrors");
}

#[test]
fn it_catches_ignored_colours() {
    assert_eq!(statue::parse(&caught("statue", "no-colours")).pieces.len(), 4);
}

#[test]
fn it_catches_miscounted_triplets() {
    assert_eq!(statue::parse(&caught("statue", "triplets")).pieces.len(), 4);
}

#[test]
fn it_catches_a_domino_that_wraps() {
    caught("domino", "wrapping");
}

#[test]
fn a_failure_that_needs_two_cases_keeps_two() {
    let folder = Folder::with(&[]);
    stress(&folder, "domino", &[], "stale-count").expect(1, &["Shrunk to 2 cases"]);
}

#[test]
fn right_programs_pass() {
    for puzzle in ["two-tiling", "statue", "domino"] {
        let ran =
            stress(&Folder::with(&[]), puzzle, &["--rounds", "15"], &format!("{puzzle}-right"));
        ran.expect(0, &["15 rounds passed"]);
    }
}

#[test]
fn the_default_rounds_cover_every_pair() {
    let folder = Folder::with(&[]);
    let script = "tee round | tail -n +2 >> seen; \"$0\" solve round";
    folder.run(&["stress", "two-tiling", "--", "sh", "-c", script, BINARY]).expect(0, &[]);
    let pairs = two_tiling::parse(&format!("0 {}", folder.read("seen"))).into_iter().map(|pair| {
        let mut classes = pair.map(|tile| orientations(&tile, true));
        classes.sort();
        classes
    });
    assert_eq!(pairs.collect::<HashSet<_>>().len(), 595);
}

#[test]
fn a_saved_input_never_replaces_a_file() {
    let folder = Folder::with(&[("mine.in", &"precious")]);
    stress(&folder, "domino", &["--save", "mine.in"], "wrapping")
        .expect(1, &["Saved as mine-2.in"]);
    assert_eq!(folder.read("mine.in"), "precious");
}

#[test]
fn a_crash_shrinks_to_the_least_input() {
    let folder = Folder::with(&[]);
    folder
        .run(&["stress", "statue", "--", "sh", "-c", "echo boom >&2; exit 4"])
        .expect(1, &["exit status: 4", "boom"]);
    assert_eq!(folder.read("statue-failure.in").lines().count(), 11);
}
