//! The browser in a pseudo-terminal.

use std::fs;
use std::time::Duration;

use crate::harness::{BINARY, Folder, eventually, is_running, run, sample, sampled, signal};
use crate::pty::{self, Pty};

const SCREEN: (u16, u16) = (80, 24);

fn samples() -> Pty {
    let mut pty = Pty::start(pty::command(BINARY, &[]), SCREEN);
    pty.wait_for("solved 778/778").wait_for("step 9/9");
    pty
}

#[test]
fn it_opens_each_puzzle_and_gives_the_terminal_back() {
    let mut pty = samples();
    pty.wait_for("case 1/4").wait_for("these 20 cells, the fewest possible");
    pty.send("j").wait_for("IMPOSSIBLE: tiles of 8 and 9 cells");
    pty.send("jjj").wait_for("Pieces 1, 2 and 3 make the figure");
    pty.send("\x1b[B\x1b[B").wait_for("solution 1/32").wait_for("step 28/28");
    pty.send("]hh").wait_for("solution 2/32").wait_for("step 26/28");
    pty.send("jj#272970\r").wait_for("solution 272970/272970");
    pty.send("0> ").wait_for("step 2/28");
    assert!(pty.screen().alternate_screen());
    assert!(pty.send("q").wait_for_exit().success());
    assert!(pty.is_restored());
}

#[test]
fn the_terminal_is_restored_after_ctrl_c_and_sigterm() {
    let mut pty = samples();
    pty.send("o\x03").wait_for_exit();
    assert!(pty.is_restored());

    let mut pty = samples();
    signal("TERM", pty.pid());
    assert!(!pty.wait_for_exit().success());
    assert!(pty.is_restored());
}

#[test]
fn it_ends_when_the_line_drops() {
    let mut pty = samples();
    pty.hang_up();
    assert!(!pty.wait_for_exit().success());
}

#[test]
fn it_quits_in_the_middle_of_a_search() {
    let folder = Folder::with(&[("in", &"1\n@@. @@@\n... ...\n... ...\n")]);
    let mut pty = folder.browse(&["in"]);
    pty.wait_for("solution 1/1, maybe more").send("#400000\r").wait_for("searching");
    assert!(pty.send("q").wait_for_exit().success());
}

#[test]
fn ctrl_z_and_fg_work_under_a_shell() {
    let mut pty = under_a_shell();
    pty.send(&format!("'{BINARY}'\n")).wait_for("step 9/9");
    pty.send("\x1a").wait_for("Stopped");
    assert!(!pty.screen().alternate_screen() && !pty.screen().hide_cursor());
    pty.send("fg\n").wait_for("case 1/4").send("j").wait_for("case 2/4");
    pty.send("q").wait_until("the third prompt", |pty| pty.text().matches("ready>").count() == 3);
    pty.send("echo status $?\n").wait_for("status 0");
}

fn under_a_shell() -> Pty {
    let mut command = pty::command("bash", &["--norc", "--noprofile", "-i"]);
    command.env("PS1", "ready> ");
    command.env("HISTFILE", "/dev/null");
    let mut pty = Pty::start(command, SCREEN);
    pty.wait_for("ready>");
    pty
}

#[test]
fn a_stop_from_outside_gives_the_terminal_back_and_kill_ends_the_job() {
    let mut pty = under_a_shell();
    let folder = Folder::with(&[]);
    pty.send(&format!("sh -c 'echo $$ > {:?}; exec {BINARY:?}'\n", folder.path("pid")))
        .wait_for("step 9/9");
    signal("TSTP", folder.read("pid"));
    pty.wait_for("Stopped");
    assert!(!pty.screen().alternate_screen() && !pty.has_mouse());
    pty.send("bg\nfg\n")
        .wait_for("case 1/4")
        .send("\x1a")
        .wait_until("the shell", |pty| !pty.screen().alternate_screen());
    pty.settle(Duration::from_millis(100)).send("kill %1\n");
    eventually("it has ended", || !is_running(&folder.read("pid")));
}

#[test]
fn the_mouse_works_unless_it_is_left_to_the_terminal() {
    let mut pty = samples();
    assert!(pty.has_mouse());
    pty.send("\x1b[<0;9;5M\x1b[<0;9;5m")
        .wait_for("case 3/4")
        .send("\x1b[<64;9;5M")
        .wait_for("case 2/4");
    pty.send("m")
        .wait_until("no mouse", |pty| !pty.has_mouse())
        .send("m")
        .wait_until("the mouse", Pty::has_mouse);
    pty.send("\x1b\t").wait_for("A figure that both").send("q").wait_for_exit();
    assert!(pty.is_restored());
    assert!(!Folder::with(&[]).browse(&["--no-mouse"]).wait_for("step 9/9").has_mouse());
}

#[test]
fn a_mistyped_path_gets_a_message_and_no_row() {
    let mut pty = samples();
    pty.send("onowhere.in\r").wait_for("Cannot open nowhere.in").send("G").wait_for("case 50/50");
}

#[test]
fn piped_input_still_takes_keys() {
    let mut pty =
        Pty::start(pty::command("sh", &["-c", "cat samples/domino.in | \"$0\" -", BINARY]), SCREEN);
    pty.wait_for("<stdin>").wait_for("solved 2/2").send("jr").wait_for("solution 1/24");
    assert!(pty.send("q").wait_for_exit().success());
}

#[test]
fn a_bad_file_shows_its_error_and_the_rest_works() {
    let cut = sample("domino.in").replace("5 0 5 1 1 1 2 3", "5 0 5 9");
    let folder =
        Folder::with(&[("1.in", &cut), ("2\x1b[7m.in", &"\0\0"), ("3.in", &sample("statue.in"))]);
    let mut pty = folder.browse(&[".", "absent.in"]);
    pty.wait_for("32 covers").wait_for("3 triples").wait_for(r"2\x1b[7m.in");
    pty.send("j").wait_for("1.in:15:7").wait_for("found `9`");
    pty.send("j").wait_for("binary file").send("G").wait_for("No such file");
}

#[test]
fn verdicts_follow_the_files_and_the_user_keeps_their_place() {
    let right = sample("domino.ans");
    let folder = Folder::with(&[("BAI.INP", &sample("domino.in")), ("BAI.OUT", &right)]);
    let mut pty = folder.browse(&["."]);
    pty.wait_for("failed 0").send("j]").wait_for("solution 2/24").send("h").wait_for("step 27/28");

    folder.write("BAI.OUT", right.replace("24", "25"));
    pty.wait_for("failed 1").wait_for("✗");
    folder.write("BAI.OUT", "Case #");
    pty.wait_for("failed 2");
    folder.write("new", &right);
    fs::rename(folder.path("new"), folder.path("BAI.OUT")).unwrap();
    pty.wait_for("failed 0");

    folder.write("BAI.INP", &sample("domino.in")[..60]);
    pty.wait_for("error");
    folder.write("BAI.INP", sample("domino.in"));
    pty.wait_for("case 2/2").wait_for("solution 2/24").wait_for("step 27/28").wait_for("failed 0");
}

#[test]
fn r_finds_the_files_that_are_new_in_a_folder() {
    let folder = Folder::with(&[("1.in", &sample("domino.in"))]);
    let mut pty = folder.browse(&["."]);
    pty.wait_for("solved 2/2").send("j").wait_for("case 2/2");
    folder.write("2.in", sample("statue.in"));
    pty.send("r").wait_for("3 triples").wait_for("solved 3/3").wait_for("case 2/2");
}

#[test]
fn r_runs_the_program_again_and_quitting_ends_it() {
    let script =
        "cat out || exit 3; if [ -e slow ]; then echo $$ > part; mv part pid; exec sleep 600; fi";
    let folder = Folder::with(&[("in", &sample("domino.in"))]);
    let mut pty = folder.browse(&["in", "--timeout", "600", "--", "sh", "-c", script]);
    pty.wait_for("exit status: 3").wait_for("failed 2").send("\t").wait_for("cat: out");
    pty.send("\t\t");
    folder.write("out", "Case #1\n32\nCase #2\n7\n");
    pty.send("r").wait_for("failed 1").send("n").wait_for("expected 24, got 7");

    folder.write("slow", "");
    pty.send("r").wait_for("running the program");
    eventually("the program has started", || folder.path("pid").exists());
    pty.send("q").wait_for_exit();
    eventually("the program is gone", || !is_running(&folder.read("pid")));
}

#[test]
fn cases_can_be_opened_saved_and_copied() {
    let folder =
        Folder::with(&[("boards.in", &sample("domino.in")), ("boards-case-1.in", &"mine")]);
    let mut pty = folder.browse(&[]);
    pty.wait_for("case 1/4").send("obo\t").wait_for("boards-case-1.in  boards.in");
    pty.send(".\t").wait_for("open: boards.in").send("\r").wait_for("solution 1/32");
    pty.send("x").wait_for("Saved case 1 as ./boards-case-1-2.in");
    assert_eq!(folder.read("boards-case-1.in"), "mine");
    assert_eq!(
        folder.read("boards-case-1-2.in"),
        run(&["extract", "-", "--case", "1"], sample("domino.in")).ok()
    );
    pty.send("y").wait_for("Asked the terminal to copy");
    assert!(String::from_utf8_lossy(&pty.raw).contains("\x1b]52;c;MQo2IDEgNiA1"));
}

#[test]
fn colours_and_characters_suit_the_terminal() {
    let drawn = |name: &str, value: &str| {
        let mut command = pty::command(BINARY, &[]);
        command.env(name, value);
        let mut pty = Pty::start(command, SCREEN);
        pty.wait_for("step 9/9")
            .send("jjjj")
            .wait_for("step 3/3")
            .send("?")
            .wait_for("Next, previous case");
        String::from_utf8(pty.settle(Duration::from_millis(50)).raw.clone()).unwrap()
    };
    let has = |drawn: String| ["48;5;", "48;2;", "43m"].map(|code| drawn.contains(code));
    assert_eq!(has(drawn("TERM", "xterm-256color")), [true, false, false]);
    assert_eq!(has(drawn("COLORTERM", "truecolor"))[..2], [false, true]);
    for term in ["linux", "screen-bce", "putty", "rxvt-unicode"] {
        assert_eq!(has(drawn("TERM", term)), [false, false, true]);
    }
    assert_eq!(has(drawn("NO_COLOR", "1")), [false, false, false]);
    assert!(drawn("LANG", "C").is_ascii());
}

#[test]
fn a_step_costs_few_bytes_and_idling_none() {
    let mut pty = samples();
    pty.send("jjjjjj").wait_for("step 28/28");
    for step in (0..28).rev() {
        let before = pty.settle(Duration::from_millis(70)).raw.len();
        pty.send("h").wait_for(&format!("step {step}/28"));
        assert!(pty.raw.len() - before < 1_000, "{} bytes", pty.raw.len() - before);
    }
    assert!(!pty.settle(Duration::from_millis(300)).read(Duration::from_millis(600)));
}

#[test]
fn a_step_of_each_puzzles_search_costs_few_bytes() {
    // That pair's search ends in dead ends for lack of room, which mark many cells.
    let searches = [
        ("statue.in", 1, 75),
        ("statue-teapot.in", 1, 204),
        ("domino.in", 1, 491),
        ("two-tiling-all.in", 300, 201),
    ];
    for (name, case, last) in searches {
        let mut pty = Pty::start(pty::command(BINARY, &[&format!("samples/{name}")]), SCREEN);
        pty.wait_for("solution 1/").send(&format!(":{case}\r\t")).wait_for("Search log");
        pty.send("$");
        let mut shown = last;
        for step in sampled(6, (last - 30..last).rev()) {
            pty.send(&"h".repeat(shown - step - 1)).wait_for(&format!("step {}/", step + 1));
            let before = pty.settle(Duration::from_millis(150)).raw.len();
            shown = step;
            pty.send("h").wait_for(&format!("step {step}/")).settle(Duration::from_millis(70));
            assert!(pty.raw.len() - before < 1_000, "{name}: {} bytes", pty.raw.len() - before);
        }
    }
}

#[test]
fn it_follows_the_terminals_size() {
    let mut pty = samples();
    pty.resize((20, 5)).wait_for("Needs");
    pty.resize((60, 24)).wait_until("the board alone", |pty| {
        pty.text().contains("right tile") && !pty.text().contains("Cases")
    });
    pty.resize((160, 48)).wait_for("595 cases").wait_for("Each tile turned");
}

#[test]
fn a_terminal_that_reports_no_size_gets_the_usual_one() {
    let script = format!("stty rows 0 cols 0; exec '{BINARY}'");
    Pty::start(pty::command("sh", &["-c", &script]), (80, 24)).wait_for("q quit");
}

#[test]
fn kill_ends_a_job_that_was_started_in_the_background() {
    let mut pty = under_a_shell();
    let folder = Folder::with(&[]);
    pty.send(&format!("set -b; sh -c 'echo $$ > {:?}; exec {BINARY:?}' &\n", folder.path("pid")));
    pty.wait_for("Stopped").send("kill %1\n");
    eventually("it has ended", || !is_running(&folder.read("pid")));
}
