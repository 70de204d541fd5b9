//! The recipes of `docs/judges.md`, run in the real tools. `.ci/run` puts those on the `PATH`.

use std::env;
use std::path::Path;
use std::process::Command;

use crate::harness::{BINARY, Folder, Ran, finish, run, sample};

/// The first block of shell under this heading.
fn recipe(heading: &str) -> &'static str {
    let page = include_str!("../../docs/judges.md");
    let (_, section) = page.split_once(&format!("# {heading}\n")).unwrap();
    section.split_once("```sh\n").unwrap().1.split_once("```").unwrap().0
}

fn shell(folder: &Folder, script: &str) -> Ran {
    let ours = Path::new(BINARY).parent().unwrap().display();
    let mut command = Command::new("sh");
    command.args(["-ec", script]).current_dir(folder.path(""));
    command.env("PATH", format!("{ours}:{}", env::var("PATH").unwrap()));
    // With this variable, BAPCtools colours its output even in a pipe.
    command.env_remove("CI");
    finish(command, b"")
}

/// It differs from the jury's answer, so a judge's own comparison would refuse it.
fn right_output() -> String {
    let output = run(&["solve"], sample("two-tiling.in")).ok();
    assert!(output.split_whitespace().ne(sample("two-tiling.ans").split_whitespace()));
    output
}

fn wrong_output() -> String {
    (1..=4).map(|number| format!("Case #{number}: IMPOSSIBLE\n")).collect()
}

/// A C program that prints `output`.
fn printing(output: &str) -> String {
    format!("#include <stdio.h>\nint main(void) {{ fputs({output:?}, stdout); return 0; }}\n")
}

/// In the folder `tiling`, with the recipe's first part under `heading` already run.
fn kattis_package(settings: &str, heading: &str) -> Folder {
    let input = sample("two-tiling.in");
    // No two tests may be the same. The first case upside down has the same answers.
    let mut flipped: Vec<&str> = input.split_inclusive('\n').collect();
    flipped.swap(1, 3);
    let folder = Folder::with(&[
        ("tiling/problem.yaml", &format!("name: Two-Tiling\n{settings}")),
        ("tiling/statement/problem.en.tex", &"\\problemname{Two-Tiling}\n"),
        ("tiling/data/sample/1.in", &input),
        ("tiling/data/sample/1.ans", &sample("two-tiling.ans")),
        ("tiling/data/secret/1.in", &flipped.concat()),
        ("tiling/data/secret/1.ans", &sample("two-tiling.ans")),
        ("tiling/submissions/accepted/right.c", &printing(&right_output())),
        ("tiling/submissions/wrong_answer/wrong.c", &printing(&wrong_output())),
    ]);
    shell(&folder, &format!("cd tiling\n{}{}", recipe(heading), recipe("The scripts"))).ok();
    folder
}

const UUID: &str = "uuid: 6f1c1a52-0d0e-4c52-9c0b-3b1f6f0d7a11\n";

#[test]
#[ignore = "needs problemtools"]
fn problemtools_uses_both_validators() {
    let draft = format!("problem_format_version: 2023-07-draft\n{UUID}");
    for (settings, heading) in [(&*draft, "problemtools"), ("", "problemtools, legacy format")] {
        let folder = kattis_package(settings, heading);
        let verify = "verifyproblem tiling --parts validators data submissions";
        shell(&folder, verify).expect(0, &["right.c (C) OK: AC", "wrong.c (C) OK: WA", "0 errors"]);
        folder.write("tiling/data/secret/1.in", sample("two-tiling.in").replace(' ', "  "));
        shell(&folder, verify).expect(1, &["did not accept input"]);
    }
}

#[test]
#[ignore = "needs BAPCtools"]
fn bapctools_uses_both_validators() {
    let folder = kattis_package(&format!("problem_format_version: 2025-09\n{UUID}"), "BAPCtools");
    shell(&folder, "cd tiling; bt validate --no-bar").expect(0, &[]);
    shell(&folder, "cd tiling; bt run --no-bar").expect(0, &["right.c:      AC", "wrong.c:  WA"]);
    folder.write("tiling/data/secret/1.in", sample("two-tiling.in").replace(' ', "  "));
    shell(&folder, "cd tiling; bt validate --input --no-bar").expect(1, &["secret/1"]);
}

#[test]
#[ignore = "needs DMOJ's judge"]
fn dmoj_grades_with_the_checker() {
    let folder = Folder::with(&[
        ("problems/tiling/init.yml", &"test_cases:\n- {in: 1.in, out: 1.ans, points: 1}\n"),
        ("problems/tiling/1.in", &sample("two-tiling.in")),
        ("problems/tiling/1.ans", &sample("two-tiling.ans")),
        ("right.c", &printing(&right_output())),
        ("wrong.c", &printing(&wrong_output())),
    ]);
    let problems = folder.path("problems").display().to_string();
    folder.write(
        "judge.yml",
        format!("problem_storage_root: [{problems}]\nruntime: {{gcc: /usr/bin/gcc}}\n"),
    );
    let submit = |source: &str| {
        let judge = "dmoj-cli -c judge.yml --history history --no-ansi -e C";
        shell(&folder, &format!("{judge} submit tiling C {source}"))
    };
    submit("right.c").expect(0, &["Test case  1 WA"]);
    shell(&folder, &format!("cd problems/tiling\n{}", recipe("DMOJ"))).ok();
    submit("right.c").expect(0, &["Test case  1 AC"]);
    submit("wrong.c").expect(0, &["Test case  1 WA"]);
    folder.write("problems/tiling/1.in", "no input");
    submit("right.c").expect(0, &["RuntimeError"]);
}

#[test]
#[ignore = "needs online-judge-tools"]
fn oj_tests_with_the_checker() {
    let folder = Folder::with(&[
        ("test/1.in", &sample("two-tiling.in")),
        ("test/1.out", &sample("two-tiling.ans")),
    ]);
    for (output, code, verdict) in [(right_output(), 0, "AC"), (wrong_output(), 1, "WA")] {
        folder.write("solution.c", printing(&output));
        let script = format!("gcc solution.c -o solution\n{}", recipe("online-judge-tools"));
        shell(&folder, &script).expect(code, &[verdict]);
    }
}

#[test]
fn the_script_for_cms_prints_its_score() {
    let folder = Folder::with(&[
        ("checker", &recipe("CMS")),
        ("in", &sample("two-tiling.in")),
        ("ans", &sample("two-tiling.ans")),
        ("right", &right_output()),
        ("wrong", &wrong_output()),
    ]);
    assert_eq!(
        shell(&folder, "sh checker in ans right; sh checker in ans wrong").ok(),
        "1.0\n0.0\n"
    );
}
