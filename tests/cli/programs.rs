//! Running users' programs, the ill-behaved ones above all.

use std::process::Stdio;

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
    check(&folder, &["--input-file", "../escape"], "true")
        .expect(3, &["relative path without `..`"]);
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

#[test]
fn an_input_file_may_be_in_a_subfolder() {
    check(&folder(), &["--input-file", "data/a.txt"], "test -s data/a.txt && echo 32 24")
        .expect(0, &["2 ok"]);
}

#[test]
fn a_program_that_reads_a_stale_file_gets_a_hint() {
    let folder = Folder::with(&[("in", &sample("domino.in")), ("input.txt", &sample("domino.in"))]);
    let script = format!("'{BINARY}' solve input.txt");
    folder
        .run(&["stress", "domino", "--", "sh", "-c", &script])
        .expect(3, &["the one in this folder is not the test", "--input-file input.txt"]);
    check(&folder, &[], "cat bcs.in > bcs.out")
        .expect(1, &["--input-file bcs.in --output-file bcs.out"]);
}

#[test]
fn a_program_without_its_dot_and_slash_gets_a_hint() {
    let folder = folder();
    folder.write("solution", "");
    folder.run(&["check", "in", "--", "solution"]).expect(3, &["write `./solution`"]);
}

#[test]
fn a_runaway_is_stopped_at_the_memory_limit() {
    let options = ["--memory-limit", "40", "--timeout", "600"];
    check(&folder(), &options, "tail /dev/zero").expect(1, &["past its memory limit"]);
    check(&folder(), &options, "cat ans").expect(0, &["2 ok"]);
}

#[test]
fn the_stack_is_large() {
    let script =
        r#"[ "$(ulimit -s)" -ge 262144 ] || [ "$(ulimit -s)" = "$(ulimit -Hs)" ] && cat ans"#;
    check(&folder(), &[], script).expect(0, &["2 ok"]);
}

#[test]
fn time_spent_suspended_is_not_counted() {
    let folder = folder();
    let script = "echo $$ $PPID > part; mv part pids; until [ -e go ]; do sleep 0.01; done; sleep 0.1; cat ans";
    let mut pty = folder.browse(&["check", "in", "--timeout", "2", "--", "sh", "-c", script]);
    eventually("the program has started", || folder.path("pids").exists());
    let pids = format!("{} {}", folder.read("pids"), pty.pid());
    for pid in pids.split_whitespace() {
        signal("STOP", pid);
    }
    std::thread::sleep(std::time::Duration::from_millis(2_500));
    folder.write("go", "");
    for pid in pids.split_whitespace() {
        signal("CONT", pid);
    }
    assert!(pty.wait_for_exit().success(), "{}", pty.text());
}

#[test]
fn a_script_that_cannot_start_gets_its_cause_and_the_same_exit_code_everywhere() {
    use std::os::unix::fs::PermissionsExt;
    let folder = folder();
    for (script, cause) in [
        ("#!/bin/sh\r\necho 32 24\r\n", "Windows line ends"),
        ("#!/usr/bin/env sh\r\necho 32 24\r\n", "Windows line ends"),
        ("#!/no/such/shell -e\necho 32 24\n", "line names `/no/such/shell`"),
    ] {
        folder.write("solution", script);
        std::fs::set_permissions(folder.path("solution"), PermissionsExt::from_mode(0o755))
            .unwrap();
        for command in [&["check", "in"][..], &["test", "in"], &["stress", "domino"]] {
            folder.run(&[command, &["--", "./solution"]].concat()).expect(3, &[cause]);
        }
        folder.browse(&["in", "--", "./solution"]).resize((160, 48)).wait_for(cause);
    }
    folder.write("solution.sh", "if true\r\nthen echo 32 24\r\nfi\r\n");
    folder.run(&["test", "in", "--", "sh", "solution.sh"]).expect(1, &["Windows line ends"]);
}

#[test]
fn no_folder_is_left_whenever_tilescope_is_killed() {
    let folder = folder();
    std::fs::create_dir(folder.path("tmp")).unwrap();
    folder.write("slow.c", "");
    // A compiler that keeps a temporary file, as GCC does.
    let compiler = "sh -c 'touch \"$TMPDIR/cc.s\"; sleep 60'";
    for (round, program) in ["true", "slow.c"].iter().cycle().take(60).enumerate() {
        let mut command = folder.command(&["stress", "domino", "--", program]);
        command.env("TMPDIR", folder.path("tmp")).env("CC", compiler);
        let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_micros(700 * round as u64));
        child.kill().unwrap();
        child.wait().unwrap();
    }
    eventually("nothing is left", || folder.path("tmp").read_dir().unwrap().next().is_none());
}
