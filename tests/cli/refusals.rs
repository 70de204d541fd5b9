//! Bad input gets exit code 3, nothing on standard output, and the place and the cause.

use std::process::Command;

use crate::harness::{BINARY, Folder, finish, run, sample};

#[track_caller]
fn refused(input: impl AsRef<[u8]>, place: &str, cause: &str) {
    let ran = Folder::with(&[("bad.in", &input)]).run(&["solve", "bad.in"]);
    assert_eq!(ran.expect(3, &[&format!("bad.in:{place}: "), cause]).out, "");
}

fn changed(name: &str, from: &str, to: &str) -> String {
    assert!(sample(name).contains(from));
    sample(name).replacen(from, to, 1)
}

#[test]
fn fewer_cases_than_announced() {
    refused(
        changed("domino.in", "2\n", "3\n"),
        "15:16",
        "expected 3 cases, but the file ends after 2",
    );
    refused(changed("domino.in", "2\n", "3\n") + "...\n", "16:1", "fewer cases than announced");
    refused(
        changed("two-tiling.in", "4\n", "5\n"),
        "16:8",
        "expected 5 cases, but the file ends after 4",
    );
    refused(
        changed("statue.in", "5\n", "6\n"),
        "24:6",
        "expected 6 pieces, but the file ends after 5",
    );
    refused("1\n@@. @..\n", "2:8", "expected row 2 of the left tile, but the file ends");
}

#[test]
fn a_missing_row_is_reported_at_its_board_if_empty_lines_show_it() {
    let boards = run(&["generate", "domino", "--cases", "3"], "").ok();
    let mut lines: Vec<_> = boards.lines().collect();
    lines.remove(11);
    refused(
        lines.join("\n"),
        "10:1",
        "case 2: expected 7 rows in the board that starts here, found 6",
    );
    refused(lines[1..].join("\r\n"), "9:1", "case 2: expected 7 rows");
}

#[test]
fn a_row_of_the_wrong_length() {
    refused(
        changed("domino.in", "6 6 0 1 6 0 4 4", "6 6 0 1 6 0 4"),
        "3:1",
        "a row of 8 numbers, found 7",
    );
    refused(
        changed("domino.in", "6 1 6 5 3 2 5 0", "6 1 6 5 3 2 5"),
        "2:1",
        "a row of 8 numbers, found 7",
    );
    refused(changed("domino.in", "6 1 6 5 3 2 5 0", "6 1 6 5 3 2 5 0 1"), "2:1", "found 9");
    refused(changed("two-tiling.in", ".@. .@.", ".@. .@.."), "3:5", "a row of 3 cells");
    refused(
        changed("two-tiling.in", ".@. .@.", ".@."),
        "3:4",
        "row 2 of the right tile, but the line ends",
    );
    refused(
        changed("statue.in", "..abb", "..ab"),
        "9:1",
        "expected 5 cells in row 1 of piece 1, found 4",
    );
    refused(changed("statue.in", "..abb", "..abbb"), "9:1", "found 6");
    refused("1\n2 3\na\nb\n1 1\na\n", "3:1", "expected 3 cells in row 1 of the figure, found 1");
}

#[test]
fn a_tile_or_a_piece_that_is_not_one() {
    refused("1\n@.@ @..\n... ...\n... ...\n", "2:1", "the left tile is disconnected");
    refused("1\n@.. ...\n... ...\n... ...\n", "2:5", "the right tile is empty");
    refused(changed("statue.in", "1 2\nbb", "1 2\n.."), "18:1", "piece 3 is empty");
    refused("1\n1 1\na\n0 0\n", "4:1", "piece 1 is empty");
}

#[test]
fn a_character_that_does_not_belong() {
    refused(changed("domino.in", "6 6 0 1", "6 7 0 1"), "3:3", "a number from 0 to 6, found `7`");
    refused(changed("domino.in", "6 6 0 1", "6 10 1"), "3:3", "a number from 0 to 6, found `10`");
    refused(changed("domino.in", "6 1 6 5", "6 1 x 5"), "2:5", "found `x`");
    refused(
        changed("two-tiling.in", ".@@ .@.", ".@x .@."),
        "2:3",
        "expected `@` or `.`, found `x`",
    );
    refused(changed("statue.in", "..abb", "..aBb"), "9:4", "mixed letter case");
    refused(changed("statue.in", "..abb", "..a*b"), "9:4", "a letter or `.`");
}

#[test]
fn a_faulty_start_is_not_taken_for_a_title_or_a_count() {
    let uncounted = &sample("domino.in")[2..];
    refused(uncounted.replacen('1', "l", 1), "1:3", "found `l`");
    refused(uncounted.replace(' ', "").replacen('6', "b", 1), "1:1", "found `b`");
    refused(uncounted.replacen("6 6 6 0", "-1 6 6 0", 1), "8:1", "found `-1`");
    refused(changed("domino.in", "6 1", "O 1"), "2:1", "found `O`");
    refused("1\n@ @..\n@@. ...\n... ...\n", "2:1", "a row of 3 cells");
    refused("1\n**. *..\n", "2:1", "--puzzle");
    let one_line = sample("domino.in").replace('\n', " ");
    refused(
        one_line.trim_end().strip_suffix(" 3").unwrap(),
        "1:115",
        "a board of 56 numbers, found 55",
    );
}

#[test]
fn a_file_of_another_kind() {
    refused(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "3:1", "binary file");
    refused("", "1:1", "the file is empty");
    refused("Dear coach,\nit fails.\n", "1:1", "an input for one of two-tiling, statue and domino");
    for output in ["two-tiling.ans", "domino.ans", "statue.ans"] {
        refused(sample(output), "1:1", "output file");
    }
    refused("32\n24\nTime: 0.2 s.\n", "1:1", "output file");
    refused("2 3\n##\n#.\n#.\n..\n", "1:1", "Bronze");
}

#[test]
fn the_limits() {
    refused(changed("domino.in", "2\n", "1000001\n"), "1:1", "past the limit of 1,000,000");
    refused(changed("domino.in", "2\n", "4000000000\n"), "1:1", "past the limit of 1,000,000");
    refused(changed("two-tiling.in", "4\n", "99999999999999999999999\n"), "1:1", "past the limit");
    refused(changed("statue.in", "5\n", "1001\n"), "1:1", "past the limit of 1,000");
    refused(changed("statue.in", "5 5", "5 2001"), "2:3", "past the limit of 2,000");

    let folder = Folder::with(&[]);
    std::fs::File::create(folder.path("huge.in")).unwrap().set_len((512 << 20) + 1).unwrap();
    folder.run(&["solve", "huge.in"]).expect(3, &["huge.in", "512 MiB"]);
}

#[test]
#[cfg(target_os = "linux")]
fn endless_input_is_refused_under_a_memory_cap() {
    for (script, cause) in
        [("\"$0\" solve /dev/zero", "binary file"), ("yes 1 | \"$0\" solve", "512 MiB")]
    {
        let mut command = Command::new("sh");
        command.args(["-c", &format!("ulimit -v 2097152; {script}"), BINARY]);
        finish(command, b"").expect(3, &[cause]);
    }
}

#[test]
fn the_puzzle_can_be_forced() {
    run(&["solve", "--puzzle", "two-tiling"], sample("domino.in"))
        .expect(3, &["<stdin>:2:1", "expected `@` or `.`"]);
}

#[test]
fn control_characters_are_never_echoed() {
    let name = "\x1b[2J\u{9b}.in";
    let nasty = "\x1b]0;x\x07";
    let bad = changed("domino.in", "6 6 0 1", &format!("6 {nasty} 1"));
    let folder = Folder::with(&[
        (name, &bad),
        ("good.in", &sample("domino.in")),
        ("out", &format!("Case #1\n{nasty}")),
    ]);
    let echo = format!("printf '{nasty}' >&2; exit 1");
    for arguments in [
        &["solve", name][..],
        &["solve", "--case", nasty],
        &["check", "good.in", "out"],
        &["check", "good.in", "out", "--json"],
        &["check", "good.in", "--", nasty],
        &["check", "good.in", "--", "sh", "-c", &echo],
        &["show", "good.in", "--output", "out"],
    ] {
        let ran = folder.run(arguments);
        assert!(!format!("{}{}", ran.out, ran.err).contains(['\x1b', '\x07', '\u{9b}']), "{ran:?}");
    }
}
