//! Colours and copying behind GNU screen and mosh.

use crate::harness::{BINARY, Folder, run};
use crate::pty::{self, Pty};

fn folder_with_board(order: &str) -> Folder {
    let input = run(&["generate", "domino", "--cases", "1", "--order", order], "").ok();
    Folder::with(&[("a.in", &input)])
}

fn start(folder: &Folder, program: &str, arguments: &[&str]) -> Pty {
    let mut command = pty::command(program, arguments);
    command.cwd(folder.path(""));
    command.env("COLORTERM", "truecolor");
    Pty::start(command, (80, 24))
}

/// The base64 of the first copy that has reached the terminal whole.
fn copied(pty: &Pty) -> Option<String> {
    let raw = String::from_utf8_lossy(&pty.raw);
    let (base64, _) = raw.split_once("\x1b]52;c;")?.1.split_once(['\x07', '\x1b'])?;
    Some(base64.to_owned())
}

fn copy(pty: &mut Pty) -> String {
    pty.wait_for("solved 1/1").send("y").wait_for("Asked the terminal to copy");
    copied(pty.wait_until("the copy", |pty| copied(pty).is_some())).unwrap()
}

#[test]
fn a_case_that_mosh_would_cut_is_refused() {
    let grid = format!("100 100\n{}", format!("{}\n", "a".repeat(100)).repeat(100));
    let folder = Folder::with(&[("a.in", &format!("1\n{grid}{grid}"))]);
    let mut pty = folder.browse(&["a.in"]);
    pty.wait_for("solved 1/1").send("y").wait_for("too many to copy; x saves a file");
    assert_eq!(copied(&pty), None);
}

#[test]
#[ignore = "needs GNU screen"]
fn under_screen_the_board_has_colours_and_a_long_copy_arrives_whole() {
    let folder = folder_with_board("25");
    let direct = copy(&mut start(&folder, BINARY, &["a.in"]));
    let mut pty = start(&folder, "screen", &["-c", "/dev/null", "-ln", BINARY, "a.in"]);
    assert_eq!(copy(&mut pty), direct);
    assert!(!pty.text().contains(&direct[1_000..1_020]));
    assert!(String::from_utf8_lossy(&pty.raw).contains("48;5;"));
    pty.send("q").wait_for_exit();
}

#[test]
#[ignore = "needs mosh"]
fn under_mosh_the_largest_board_is_copied_whole() {
    let folder = folder_with_board("60");
    let direct = copy(&mut start(&folder, BINARY, &["a.in"]));
    let input = folder.path("a.in").display().to_string();
    let mut pty = start(&folder, "mosh", &["--local", "127.0.0.1", "--", BINARY, &input]);
    assert_eq!(copy(&mut pty), direct);
    pty.send("q").wait_for_exit();
}
