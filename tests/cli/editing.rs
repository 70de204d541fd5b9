//! Drafts and pastes, in a pseudo-terminal.

use std::os::unix::fs::PermissionsExt;

use crate::harness::{BINARY, Folder, eventually, sample, signal};
use crate::pty::Pty;

fn folder() -> Folder {
    Folder::with(&[("a.in", &sample("domino.in"))])
}

/// The first board, with a 5 in its corner.
fn edited(folder: &Folder) -> Pty {
    let mut pty = folder.browse(&["a.in"]);
    pty.wait_for("solved 2/2").send("i5").wait_for("editing").wait_for("5 appears 9 times");
    pty
}

fn paste(text: &str) -> String {
    format!("\x1b[200~{}\x1b[201~", text.replace('\n', "\r"))
}

#[test]
fn a_draft_is_saved_and_copied_and_its_file_is_left_alone() {
    let folder = folder();
    let mut pty = edited(&folder);
    pty.send("y").wait_for("Asked the terminal to copy").send("q").wait_for("unsaved edits");
    assert!(String::from_utf8_lossy(&pty.raw).contains("\x1b]52;c;MQo1IDEgNiA1"));
    pty.send("x").wait_for("Saved the draft as ./a-1-draft.in");
    assert!(pty.send("q").wait_for_exit().success());
    assert!(folder.read("a-1-draft.in").starts_with("1\n5 1 6 5"));
    assert_eq!(folder.read("a.in"), sample("domino.in"));
    assert!(!folder.path(".state").exists());
}

#[test]
fn quitting_asks_once() {
    let mut pty = edited(&folder());
    assert!(pty.send("q").wait_for("unsaved edits").send("q").wait_for_exit().success());
}

#[test]
fn after_a_signal_or_a_hang_up_the_next_start_mentions_the_draft() {
    for cause in ["TERM", "INT", "USR1", "USR2", "ALRM", "XCPU", "the line"] {
        let folder = folder();
        let kept = ".state/tilescope/a-1-draft.in";
        let mut pty = edited(&folder);
        if cause == "the line" {
            pty.hang_up()
        } else {
            signal(cause, pty.pid())
        }
        pty.wait_for_exit();
        assert!(cause == "the line" || pty.is_restored(), "{cause}");
        eventually("the draft is kept", || folder.path(kept).exists());
        let mode = folder.path(".state/tilescope").metadata().unwrap().permissions().mode();
        assert_eq!(mode & 0o777, 0o700);
        assert!(folder.read(kept).starts_with("1\n5 1 6 5"));
        folder.browse(&["a.in"]).wait_for("kept as a-1-draft.in").send("q").wait_for_exit();
        assert!(!folder.browse(&["a.in"]).wait_for("solved 2/2").text().contains("kept"));
    }
}

#[test]
fn a_program_is_tried_on_the_draft() {
    let script = format!("head -2 | grep -q '^5' && echo 7 || '{BINARY}' solve a.in --case 1");
    let folder = folder();
    // The program fails case 2, where the browser would go if the run ended before the first key.
    let mut pty = folder.browse(&["a.in", "--case", "1", "--", "sh", "-c", &script]);
    pty.wait_for("solved 2/2").send("i").wait_for("editing").wait_for("✓ ok");
    pty.send("5").wait_for("expected 0, got 7");
}

#[test]
fn a_paste_opens_as_a_file_and_is_never_keys() {
    let folder = folder();
    let mut pty = folder.browse(&["a.in"]);
    assert!(pty.wait_for("solved 2/2").screen().bracketed_paste());
    pty.send(&paste(&sample("statue.in"))).wait_for("pasted-1").wait_for("solution 1/3");
    pty.send(&paste("xq\n")).wait_for("pasted-2:1:1");
    assert!(pty.send("q").wait_for_exit().success());
    assert!(pty.is_restored() && !pty.screen().bracketed_paste());
    assert_eq!(folder.path("").read_dir().unwrap().count(), 1);
}

#[test]
fn a_save_that_is_typed_together_with_quit_is_not_lost() {
    for _ in 0..5 {
        let folder = folder();
        let mut pty = folder.browse(&["a.in"]);
        assert!(pty.wait_for("solved 2/2").send("xq").wait_for_exit().success());
        assert!(folder.read("a-case-1.in").starts_with("1\n6 1 6 5"));
        assert!(pty.text().contains("Saved case 1 as ./a-case-1.in"));
    }
}
