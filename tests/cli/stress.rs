//! `stress` against the programs in `tests/support/faulty.rs`.

use std::collections::HashSet;

use crate::harness::{BINARY, Folder, Ran, example};
use crate::reference::{orientations, statue, two_tiling};

fn stress(folder: &Folder, puzzle: &str, options: &[&str], mistake: &str) -> Ran {
    folder.run(&[&["stress", puzzle], options, &["--", &example("faulty"), mistake]].concat())
}

/// The saved input, which must be small and must fail on its own.
#[track_caller]
fn caught(puzzle: &str, mistake: &str) -> String {
    let folder = Folder::with(&[]);
    let name = format!("{puzzle}-failure.in");
    stress(&folder, puzzle, &[], mistake)
        .expect(1, &["Wrong", "┌", &format!("tilescope {name} -- ")]);
    folder
        .run(&["check", &name, "--", &example("faulty"), mistake])
        .expect(1, &["1 case: 0 ok, 1 wrong"]);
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

/// Runs `script` as the program, with tilescope as `$0` and the input in `in`.
fn stress_script(folder: &Folder, options: &[&str], script: &str) -> Ran {
    folder.run(
        &[&["stress"], options, &["--", "sh", "-c", &format!("cat > in; {script}"), BINARY]]
            .concat(),
    )
}

#[test]
fn the_default_run_grows_until_a_16_bit_count_overflows() {
    let folder = Folder::with(&[]);
    let script = "if [ $(tr -cd a-z < in | wc -c) -gt 65535 ] && [ ! -e once ]; then touch once; exit 9; fi; \"$0\" solve in";
    stress_script(&folder, &["statue"], script).expect(1, &["exit status: 9"]);
    folder.run(&["validate", "statue-failure.in"]).expect(0, &[]);
}

#[test]
fn a_counter_example_is_connected_unless_it_cannot_be() {
    assert!(!stress(&Folder::with(&[]), "statue", &[], "no-colours").out.contains("disconnected"));
    let folder = Folder::with(&[]);
    let options = ["statue", "--size", "small"];
    let script = "grep -q '^[a-z][.][a-z]$' in && grep -q '^1 3$' in && exit 9; \"$0\" solve in";
    folder.write("gap.in", "4\n1 3\nabc\n1 3\na.c\n1 1\nb\n1 1\nb\n1 1\nb\n");
    stress_script(
        &folder,
        &[&options[..], &["--connected"]].concat(),
        &format!("{} connected-only < in", example("faulty")),
    )
    .expect(0, &[]);
    stress(&folder, "statue", &options[1..], "connected-only").expect(1, &["is disconnected"]);
    stress_script(&folder, &["statue", "--from", "gap.in"], script)
        .expect(1, &["piece 1 is disconnected"]);
}

#[test]
fn from_shrinks_a_file_that_fails() {
    let folder = Folder::with(&[("all.in", &crate::harness::sample("two-tiling-all.in"))]);
    stress(&folder, "two-tiling", &["--from", "all.in"], "seven-rows")
        .expect(1, &["all.in failed. Shrunk to 1 case"]);
    assert!(folder.read("two-tiling-failure.in").ends_with("\n\n"));
    stress_script(&folder, &["two-tiling", "--from", "all.in"], "\"$0\" solve in")
        .expect(0, &["nothing to shrink"]);
    stress(&folder, "domino", &["--from", "all.in"], "wrapping").expect(3, &["not domino"]);
}

#[test]
fn the_suggested_command_gives_a_shell_the_same_words() {
    let word = "exit 1 # it's\ta\n\\n \x1b é $HOME";
    let ran = Folder::with(&[]).run(&["stress", "domino", "--", "sh", "-c", word]).expect(1, &[]);
    let script =
        format!("tilescope() {{ printf %s \"$5\"; }}; {}", ran.out.lines().last().unwrap());
    assert_eq!(
        std::process::Command::new("bash").args(["-c", &script]).output().unwrap().stdout,
        word.as_bytes()
    );
}

#[test]
fn a_terminal_gets_a_progress_bar() {
    let command = crate::pty::command(
        BINARY,
        &["stress", "domino", "--rounds", "100000", "--", BINARY, "solve"],
    );
    crate::pty::Pty::start(command, (80, 24)).wait_for("/100000 [").send("\x03").wait_for_exit();
}
