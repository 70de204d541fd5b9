//! `tilescope test`, and folders of tests in the browser.

use std::fs;
use std::os::unix::fs::symlink;
use std::process::Command;

use crate::harness::{BINARY, Folder, sample};

fn right() -> String {
    format!("'{BINARY}' solve")
}

fn tests() -> Folder {
    let input = sample("domino.in");
    let answer = sample("domino.ans");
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
        lines.iter().map(|line| &line["file"]).collect::<Vec<_>>(),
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
        words
            .filter(|word| word.len() > 1 && word.starts_with(char::is_alphabetic))
            .collect::<Vec<_>>()
            .join(" ")
    };
    let lines: Vec<_> = ran.out.lines().collect();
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
        ("bcs.in.1a", "bcs.out.1a"),
        ("in1.txt", "ans1.txt"),
        ("in1.txt", "out1.txt"),
        ("example.01", "example.01.a"),
        ("a.in", "a.ok"),
        ("a.tst", "a.sol"),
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
    let mut pty = folder.browse(&["t", "--case", "1", "--run", "echo 32 24", "--run", noisy]);
    pty.wait_for("solved 5/5").send("v").wait_for("crashed").send("vpj\t\t\t");
    pty.wait_for("exit status: 9").wait_for("[2JFirstLine").wait_for("Case #2");
    pty.send("$").wait_for("100");
    pty.send("p").wait_for("The program ran in");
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

#[test]
fn the_inputs_warnings_are_passed_on() {
    let folder = Folder::with(&[("a.in", &format!("{}1 2 3\n", sample("domino.in")))]);
    let ran = folder.run(&["test", "a.in", "--json", "--", BINARY, "solve"]);
    let ran = ran.expect(0, &["warning: a.in:16:1"]);
    assert!(ran.json()[0]["notes"][0].as_str().unwrap().contains("left over"));
}

#[test]
fn links_are_followed_once_and_circles_are_survived() {
    let folder = tests();
    folder.write("elsewhere/a.in", sample("domino.in"));
    for (target, link) in [
        ("../elsewhere", "t/more"),
        (".", "t/here"),
        ("..", "t/up"),
        ("../t", "elsewhere/back"),
        ("nothing", "t/lost"),
    ] {
        symlink(target, folder.path(link)).unwrap();
    }
    folder.run(&["test", "t", "--run", &right()]).expect(0, &["t/more/a.in", "4 files: 4 ok"]);
    symlink("nothing", folder.path("t/lost.in")).unwrap();
    folder.run(&["test", "t", "--run", &right()]).expect(3, &["t/lost.in: cannot be read"]);
}

#[test]
fn the_last_of_many_files_and_the_deepest_are_judged() {
    let folder = Folder::with(&[]);
    for number in 1..=10_001 {
        folder.write(&format!("{number}.in"), "0 0 1\n1 1 0\n");
        folder.write(
            &format!("{number}.ans"),
            if number > 10_000 { "Case #1\n2" } else { "Case #1\n1" },
        );
    }
    folder.write(&format!("{}deep.in", "d/".repeat(40)), "nothing");
    folder.run(&["test", "."]).expect(3, &["10002 files", "10000 ok", "1 wrong", "1 invalid"]);
}

#[test]
fn a_folder_that_cannot_be_read_fails_the_run() {
    let folder = tests();
    // Permissions do not hold for root, but nobody can open a path of this length.
    let name = "n".repeat(200);
    let script = format!(
        "cd t; mkdir {name}; cp 1.in {name}; for i in $(seq 22); do mkdir x; mv {name} x/; mv x {name}; done"
    );
    assert!(
        Command::new("sh")
            .args(["-c", &script])
            .current_dir(folder.path(""))
            .output()
            .unwrap()
            .status
            .success()
    );
    folder.run(&["test", "t", "--run", &right()]).expect(3, &["cannot be read", "3 ok"]);
}

#[test]
fn what_looks_like_a_test_is_run_or_named() {
    let folder = tests();
    let input = sample("domino.in");
    folder.write("t/gen/GEN", "4 10\n# ST: 100\n5 20\n");
    for name in ["t/.hidden/1.in", "t/1.in~", "t/statement.md", "t/any.name", "t/case7"] {
        folder.write(name, &input);
    }
    folder.write("t/more.zip", b"PK\x03\x04\0\0");
    let left_out = ["t/gen/GEN", "t/.hidden/1.in", "t/1.in~", "t/statement.md", "t/more.zip"];
    let ran =
        folder.run(&["test", "t", "--run", &right()]).expect(0, &["5 files: 5 ok", "unzip it"]);
    let json = folder.run(&["test", "t", "--json", "--run", &right()]).expect(0, &[]);
    let mut pty = folder.browse(&["t"]);
    pty.wait_for("left out").send("q").wait_for_exit();
    for name in left_out {
        let note = format!("left out {name}: ");
        assert!(
            ran.out.contains(&note) && json.err.contains(&note) && pty.text().contains(&note),
            "{name}"
        );
    }
    folder.run(&["test", "t/more.zip"]).expect(3, &["unzip it"]);
    // Among `case7` and its like, a damaged file is a test too.
    folder.write("t/case8", "oops");
    folder.run(&["test", "t", "--run", &right()]).expect(3, &["t/case8", "1 invalid"]);
    fs::create_dir(folder.path("z")).unwrap();
    fs::rename(folder.path("t/more.zip"), folder.path("z/more.zip")).unwrap();
    folder.run(&["test", "z"]).expect(3, &["no input files", "unzip it"]);
}

#[test]
fn side_files_are_no_tests_and_empty_inputs_are_not_passed_over() {
    let input = sample("domino.in");
    let answer = sample("domino.ans");
    let folder = Folder::with(&[("a/1.in", &input), ("a/1.ans", &answer)]);
    for side_file in ["a/1.desc", "a/1.hint", "a/1.yaml"] {
        folder.write(side_file, "the first sample");
    }
    folder.run(&["test", "a"]).expect(0, &["1 file: 1 ok"]);

    for (sound, empty, code) in [
        ("b/1/input.txt", "b/2/input.txt", 3),
        ("c/test_1/in", "c/test_3/in", 3),
        ("d/input/big.txt", "d/input/edge.txt", 0),
    ] {
        folder.write(sound, &input);
        folder.write(empty, "");
        folder.run(&["test", &sound[..1], "--run", &right()]).expect(code, &[empty, "1 ok"]);
    }
}

#[test]
fn the_samples_pass() {
    let samples = concat!(env!("CARGO_MANIFEST_DIR"), "/samples/");
    Folder::with(&[]).run(&["test", samples]).expect(0, &["9 files: 9 ok"]);
}
