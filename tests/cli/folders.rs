//! `tilescope test`, and folders of tests in the browser.

use std::process::Command;

use crate::harness::{BINARY, Folder, sample};

fn right() -> String {
    format!("'{BINARY}' solve")
}

fn tests() -> Folder {
    let (input, answer) = (sample("domino.in"), sample("domino.ans"));
    let statue = sample("statue.in");
    Folder::with(&[
        ("t/10.in", &statue),
        ("t/2.in", &input),
        ("t/2.ans", &answer),
        ("t/1.in", &input),
    ])
}

#[test]
fn files_are_run_in_natural_order() {
    let ran = tests().run(&["test", "t", "--json", "--", BINARY, "solve"]).expect(0, &[]);
    let lines = ran.json();
    assert_eq!(
        Vec::from_iter(lines.iter().map(|line| &line["file"])),
        ["t/1.in", "t/2.in", "t/10.in"]
    );
    assert_eq!((&lines[0]["cases"], &lines[0]["failed"]), (&2.into(), &0.into()));
    assert!(lines[0]["seconds"].as_f64() > Some(0.0) && lines[0]["memory_kb"].as_u64() > Some(0));
}

#[test]
fn the_summary_names_the_slowest_file_and_opens_the_first_failure() {
    tests().run(&["test", "t", "--run", "echo 32 7"]).expect(
        1,
        &["expected 24, got 7", "slowest: t/", "3 files: ", "tilescope t/1.in --case 2"],
    );
    tests().run(&["check", "t"]).expect(3, &["tilescope test"]);
}

#[test]
fn each_fault_costs_only_its_own_row() {
    let folder = tests();
    folder.write("t/3.in", "1\n6 1 6\n");
    let programs = [&right(), "sh -c 'exit 4'", "sleep 600", "true", "tail /dev/zero"];
    let mut arguments =
        vec!["test", "t/2.in", "t/3.in", "--json", "--timeout", "2", "--memory-limit", "60"];
    arguments.extend(programs.iter().flat_map(|program| ["--run", program]));
    let verdicts = folder.run(&arguments).expect(3, &[]).verdicts();
    assert_eq!(verdicts[..5], ["ok", "crashed", "timeout", "missing", "memory"]);
    assert_eq!(verdicts[5..], ["invalid"; 5]);
}

#[test]
fn several_programs_make_a_table() {
    let ran = tests().run(&["test", "t", "--run", "echo 32 24", "--run", "echo 3"]).expect(1, &[]);
    let verdicts = |line: &str| {
        let words = line.split_whitespace().skip(1);
        Vec::from_iter(words.filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic)))
            .join(" ")
    };
    let lines = Vec::from_iter(ran.out.lines());
    assert!(lines[0].contains("echo 32 24") && lines[0].ends_with("echo 3"));
    assert_eq!(verdicts(lines[1]), "ok wrong");
    assert!(verdicts(lines[3]).ends_with(" ok"), "{ran:#?}");
}

#[test]
fn folders_are_paired_as_judges_ship_them() {
    let pairs = [
        ("I.1", "O.1"),
        ("01", "01.a"),
        ("input/a.txt", "output/a.txt"),
        ("input/input00.txt", "output/output00.txt"),
        ("input.txt", "output.txt"),
        ("ts1_input.txt", "ts1_output.txt"),
        ("a.in", "a.ans"),
    ];
    for (input, answer) in pairs {
        let folder =
            Folder::with(&[(input, &sample("domino.in")), (answer, &sample("domino.ans"))]);
        assert_eq!(folder.run(&["test", ".", "--json"]).verdicts(), ["ok"], "{input}");
    }
}

#[test]
fn a_jury_that_disagrees_is_reported_and_not_believed() {
    let folder = Folder::with(&[("I.1", &sample("domino.in")), ("O.1", &"32 25")]);
    folder
        .run(&["test", ".", "--run", &right()])
        .expect(0, &["the jury's answer", "O.1 disagrees with tilescope", "1 ok"]);
    folder.browse(&["."]).wait_for("jury").send("j").wait_for("disagrees");
}

#[test]
fn a_fifo_does_not_block_the_other_files() {
    let folder = tests();
    for name in ["t/0.in", "t/1.ans"] {
        assert!(Command::new("mkfifo").arg(folder.path(name)).status().unwrap().success());
    }
    folder.browse(&["t"]).wait_for("solved 5/5");
    folder.run(&["test", "t", "--run", &right()]).expect(0, &["3 ok"]);
}

#[test]
fn the_browser_compares_programs_and_shows_a_run() {
    let folder = tests();
    let noisy = r"sh -c 'echo 32 7; printf \\033[2JFirstLine\\n >&2; seq 100 >&2; exit 9'";
    let mut pty = folder.browse(&["t", "--run", "echo 32 24", "--run", noisy]);
    pty.wait_for("solved 5/5").send("v").wait_for("crashed").send("vpj\t\t\t");
    pty.wait_for("exit status: 9").wait_for("[2JFirstLine").wait_for("Case #2");
    pty.send("$").wait_for("100");
    pty.send("p").wait_for("exit status: 0");
}

#[test]
fn the_browser_runs_a_changed_program_again_and_keeps_the_place() {
    let folder = tests();
    folder.write("solution.sh", "echo 32 7");
    let mut pty = folder.browse(&["t/1.in", "t/2.in", "--", "sh", "solution.sh"]);
    pty.wait_for("failed 2").send("nn").wait_for("expected 24, got 7").wait_for("2.in");
    folder.write("solution.sh", "echo 32 888");
    pty.wait_for("expected 24, got 888").wait_for("case 2/2");
}
