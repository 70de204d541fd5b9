//! Running users' programs, the ill-behaved ones above all.

use crate::harness::{BINARY, Folder, Ran, eventually, is_running, run, sample, signal};
use crate::pty::{self, Pty};

fn folder() -> Folder {
    Folder::with(&[("in", &sample("domino.in")), ("ans", &sample("domino.ans"))])
}

fn check(folder: &Folder, options: &[&str], script: &str) -> Ran {
    folder.run(&[&["check", "in"], options, &["--", "sh", "-c", script]].concat())
}

#[test]
fn a_program_gets_the_input_and_is_timed() {
    check(&folder(), &[], "cmp - in && cat ans").expect(0, &["2 ok", "the program ran in"]);
}

#[test]
fn a_messy_input_reaches_the_program_clean() {
    let clean = sample("statue.in");
    let messy = format!("\u{feff}Sample\r\n{}", clean.to_uppercase().replace('\n', " "));
    check(&Folder::with(&[("in", &messy), ("clean", &clean)]), &[], "cmp - clean && echo 3")
        .expect(0, &[]);
}

#[test]
fn arguments_reach_the_program_without_a_shell() {
    folder().run(&["check", "in", "--", "echo", "32 24 Time: $HOME;"]).expect(0, &["$HOME;"]);
    folder().run(&["check", "in", "--", "./absent"]).expect(3, &["cannot run `./absent`"]);
}

#[test]
fn a_crash_is_reported_and_what_was_printed_is_judged() {
    let ran = check(&folder(), &["--json"], "head -2 ans; seq 5000 >&2; echo oh dear >&2; exit 7");
    assert_eq!(ran.verdicts(), ["ok", "missing"]);
    assert!(ran.expect(1, &["crashed", "exit status: 7", "oh dear"]).err.len() < 500);
    check(&folder(), &[], "cat ans; kill -SEGV $$").expect(1, &["2 ok", "SIGSEGV"]);
}

#[test]
fn a_hang_is_stopped_and_half_a_number_is_not_judged() {
    let ran = check(&folder(), &["--json", "--timeout", "1"], "head -3 ans; printf 2; sleep 600");
    assert_eq!(ran.expect(1, &["timed out"]).verdicts(), ["ok", "missing"]);
    check(&folder(), &["--timeout", "0.2"], "exec >&- 2>&-; sleep 600").expect(1, &["timed out"]);
}

#[test]
fn a_flood_is_stopped() {
    check(&folder(), &["--timeout", "600"], "yes debug").expect(1, &["printed too much"]);
    check(&folder(), &["--timeout", "600", "--output-file", "out"], "yes debug > out")
        .expect(1, &["printed too much"]);
    check(&folder(), &["--timeout", "0.3"], "yes >&2").expect(1, &["timed out"]);
}

#[test]
fn a_program_need_not_read_a_large_input() {
    let folder =
        Folder::with(&[("in", &run(&["generate", "two-tiling", "--cases", "9000"], "").ok())]);
    check(&folder, &[], "true").expect(2, &["9000 missing"]);
}

#[test]
fn files_are_given_and_taken_in_a_temporary_folder() {
    let folder = folder();
    folder.write("solution.sh", "cmp bcs.in \"$1\" && cp \"$2\" bcs.out; pwd >&2; exit 1");
    let files = ["--input-file", "bcs.in", "--output-file", "bcs.out"];
    let ran = folder
        .run(&[&["check", "in"], &files[..], &["--", "sh", "solution.sh", "in", "ans"]].concat());
    let temporary = ran.expect(1, &["2 ok"]).err.rsplit("| ").next().unwrap().trim().to_owned();
    assert!(temporary.starts_with('/') && !std::path::Path::new(&temporary).exists());
    assert!(!folder.path("bcs.in").exists() && !folder.path("bcs.out").exists());
    check(&folder, &files, "true").expect(2, &["did not write bcs.out"]);
    check(&folder, &["--input-file", "../escape"], "true").expect(3, &["without a folder"]);
}

#[test]
fn children_left_behind_are_killed() {
    let detach = if cfg!(target_os = "linux") { "setsid" } else { "" };
    let folder = folder();
    let child = |name: &str| {
        format!("sh -c 'echo $$ > {name}; exec sleep 600' & until [ -s {name} ]; do :; done")
    };
    check(&folder, &[], &format!("{}; {detach} {}; cat ans", child("plain"), child("detached")))
        .expect(0, &["2 ok"]);
    eventually("both are gone", || {
        !is_running(&folder.read("plain")) && !is_running(&folder.read("detached"))
    });
}

#[test]
fn a_program_does_not_outlive_tilescope() {
    for (name, cause) in [("INT", "Interrupt"), ("TERM", "Terminated"), ("KILL", "Killed")] {
        let folder = folder();
        let script = "sleep 600 & echo $! > pid.part; mv pid.part pid; wait";
        // A shell that runs tests in the background makes them ignore SIGINT. A terminal's child does not.
        let mut command =
            pty::command(BINARY, &["check", "in", "--timeout", "600", "--", "sh", "-c", script]);
        command.cwd(folder.path(""));
        let mut tilescope = Pty::start(command, (80, 24));
        eventually("the program has started", || folder.path("pid").exists());
        signal(name, tilescope.pid());
        assert!(tilescope.wait_for_exit().signal().unwrap().starts_with(cause));
        eventually("the program is gone", || !is_running(&folder.read("pid")));
    }
}
