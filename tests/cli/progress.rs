//! Long work shows itself on a terminal, and only there.

use crate::harness::{BINARY, Folder, board, sample};

/// A quick case, and one whose search outlasts any test.
fn folder() -> Folder {
    let input = format!("{}\n{}", board("game-id.txt"), board("hard.txt"));
    Folder::with(&[("a.in", &input), ("a.out", &"Case #1\n1\nCase #2\n1\n")])
}

#[test]
fn each_command_that_searches_says_how_far_it_is() {
    for command in ["solve a.in", "check a.in a.out", "test a.in", "explain a.in"] {
        let arguments: Vec<&str> = command.split(' ').collect();
        folder().browse(&arguments).wait_for("solved 1/2; case 2: about ");
    }
    folder().browse(&["show", "a.in", "--case", "2"]).wait_for("case 2: about ");
}

#[test]
fn an_answer_is_printed_while_the_next_is_searched_for() {
    folder().browse(&["solve", "a.in"]).wait_for("Case #1").wait_for("solved 1/2");
}

#[test]
fn the_line_is_gone_at_the_end_and_is_never_in_a_pipe() {
    let folder = folder();
    let arguments = ["solve", "a.in", "--search-limit", "1"];
    let piped = folder.run(&arguments).expect(3, &["UNDECIDED"]);
    assert_eq!(piped.err.lines().count(), 1);
    let mut pty = folder.browse(&arguments);
    pty.wait_for_exit();
    assert!(pty.text().starts_with(&format!("{}case 2 is UNDECIDED", piped.out)), "{}", pty.text());
    assert!(!pty.text().contains("solved 1/2"));
}

#[test]
fn answers_come_in_order_and_a_closed_pipe_ends_the_search() {
    let folder = folder();
    folder.write("all.in", sample("two-tiling-all.in"));
    // `yes` ends only once the pipe is closed, so the first answer cannot be written before that.
    let script = format!(
        "'{BINARY}' solve all.in > all.out; {{ yes; '{BINARY}' solve a.in; }} | true; echo done"
    );
    let mut command = crate::pty::command("sh", &["-c", &script]);
    command.cwd(folder.path(""));
    crate::pty::Pty::start(command, (80, 24)).wait_for("done");
    assert_eq!(folder.read("all.out"), folder.run(&["solve", "all.in"]).ok());
}
