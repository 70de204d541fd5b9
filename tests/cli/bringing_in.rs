//! Outputs and programs that are given to the real browser while it runs.

use std::time::Duration;

use crate::harness::{Folder, sample};

const QUIET: Duration = Duration::from_millis(200);

fn folder() -> Folder {
    Folder::with(&[
        ("a.in", &sample("domino.in")),
        ("answers.sh", &"cat > /dev/null; echo 32; echo 34; touch ran"),
        ("exits.sh", &"cat > /dev/null; printf 'Case #1\\n32\\nCase #2\\n24\\n'; exit 3"),
    ])
}

#[test]
fn a_typed_command_is_completed_run_and_run_again_when_it_changes() {
    let folder = folder();
    let mut pty = folder.browse(&["a.in"]);
    pty.wait_for("solved 2/2").send("!sh an\t").wait_for("run: sh answers.sh").send("\r");
    pty.wait_for("expected 24, got 34").wait_for("case 2/2");
    folder.write("answers.sh", "cat > /dev/null; echo 31; echo 24");
    pty.wait_for("expected 32, got 31");
    pty.send("\x1b[200~32 25\x1b[201~").wait_for("expected 24, got 25");
    folder.write("answers.sh", "cat > /dev/null; echo 32; echo 26");
    pty.wait_for("expected 24, got 26");
}

#[test]
fn a_typed_command_is_run_only_on_the_selected_puzzle() {
    let folder = folder();
    folder.write("b.in", sample("statue.in"));
    let mut pty = folder.browse(&["a.in", "b.in"]);
    pty.wait_for("solved 3/3").send("!sh answers.sh\r").wait_for("expected 24, got 34");
    pty.settle(QUIET).wait_for("failed 1 ").wait_for("3 triples");
}

#[test]
fn of_the_samples_only_the_selected_one_is_run() {
    let folder = folder();
    let mut pty = folder.browse(&[]);
    pty.wait_for("solved 778/778").send("}}}").wait_for("32 covers").settle(QUIET);
    pty.send("!sh answers.sh\r").wait_for("expected 24, got 34").wait_for("failed 1 ");
}

#[test]
fn a_paste_that_comes_as_keys_runs_nothing() {
    let folder = folder();
    let mut pty = folder.browse(&["a.in"]);
    pty.wait_for("solved 2/2");
    for text in ["1\r!sh answers.sh\r", "!sh answers.sh\r1\r", "\x1b[200~\x1b[201~!sh answers.sh\r"]
    {
        pty.settle(QUIET).send(text);
    }
    // A command that is typed afterwards is the first to run.
    assert!(!pty.settle(QUIET).text().contains(" Run "));
    pty.send("!sh exits.sh\r").wait_for("exit status: 3");
    assert!(!folder.path("ran").exists());
}

#[test]
fn a_crash_is_the_verdict_even_if_every_answer_is_right() {
    let folder = folder();
    let mut pty = folder.browse(&["a.in", "--", "sh", "exits.sh"]);
    pty.wait_for("it rightly gave 32 covers");
    for _ in 0..5 {
        let screen = pty.send("\t").settle(QUIET).wait_for("exit status").text();
        assert!(!screen.to_lowercase().contains("✓ ok"), "{screen}");
    }
}

#[test]
fn a_named_case_is_not_left_for_a_failure() {
    let folder = folder();
    let mut pty = folder.browse(&["a.in", "--case", "1", "--", "sh", "answers.sh"]);
    pty.wait_for("failed 1").settle(QUIET).wait_for("case 1/2").wait_for("solution 1/32");
}

#[test]
#[ignore = "needs g++"]
fn the_first_error_is_in_view_after_many_warnings() {
    let warnings: String = (0..9).map(|n| format!("int f{n}() {{}}\n")).collect();
    let folder = folder();
    folder.write("a.cpp", warnings + "int main() { return nothing; }\n");
    let mut pty = folder.browse(&["a.in", "--", "a.cpp"]);
    pty.wait_for("does not compile").wait_for("a.cpp:10:21: error");
    pty.send("\t").wait_for("compiler's messages").wait_for("a.cpp:10:21: error");
}
