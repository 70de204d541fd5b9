//! Grading a class.

use crate::harness::{Folder, example, finish, sample};

/// Two tests, and a script for each student. `broken.c` needs a compiler, and any will refuse it.
fn class() -> Folder {
    let folder = Folder::with(&[
        ("tests/1.in", &sample("domino.in")),
        ("tests/2.in", &sample("domino.in")),
        ("class/broken.c", &"not C"),
        ("class/notes.docx", &"notes"),
    ]);
    for (name, slip) in
        [("Nguyễn Hà", "none"), ("=1+1", "wraps"), ("bob", "stale-count"), ("zed", "none")]
    {
        let script = format!("#!/bin/sh\nexec '{}' domino {slip}\n", example("student"));
        folder.write_executable(&format!("class/{name}"), script);
    }
    folder
}

fn graded(folder: &Folder, options: &[&str]) -> crate::harness::Ran {
    let mut command =
        folder.command(&[&["test", "tests", "--programs", "class"], options].concat());
    command.env("CC", "false");
    finish(command, b"").expect(3, &["broken.c does not compile", "left out class/notes.docx"])
}

/// With `T` for each time, which is a word or a cell with three decimals.
fn without_times(line: &str, separator: &str) -> String {
    let is_time =
        |part: &str| part.split_once('.').is_some_and(|(_, decimals)| decimals.len() == 3);
    let parts = line.split(separator).filter(|part| separator == "," || !part.is_empty());
    let parts =
        parts.map(|part| if is_time(part) && part.parse::<f64>().is_ok() { "T" } else { part });
    parts.collect::<Vec<_>>().join(separator)
}

#[test]
fn a_class_is_ranked_with_its_first_failures_and_their_causes() {
    let out = graded(&class(), &[]).out;
    let lines: Vec<_> = out.lines().map(|line| without_times(line, " ")).collect();
    assert_eq!(
        lines[..8],
        [
            "program files cases slowest first failure",
            "1 Nguyễn Hà 2/2 4/4 T s",
            "1 zed 2/2 4/4 T s",
            "3 =1+1 0/2 2/4 T s tests/1.in: case 2: wrong: expected 24, got 34",
            "Likely cause: a domino may run off the end of a row.",
            "3 bob 0/2 2/4 T s tests/1.in: case 2: wrong: expected 24, got 56",
            "Likely cause: something is left over between cases: in tests/1.in, case 2 passes alone and fails after case 1.",
            "5 broken.c 0/2 0/4 class/broken.c does not compile",
        ]
    );
}

#[test]
fn the_sheet_as_csv_has_whole_names_and_no_formula() {
    let out = graded(&class(), &["--csv"]).out;
    assert_eq!(
        out.lines().map(|line| without_times(line, ",")).collect::<Vec<_>>(),
        [
            "\u{feff}program,files_ok,files,cases_ok,cases,first_failure,cause,1.in,2.in,slowest_seconds",
            "Nguyễn Hà,2,2,4,4,,,ok,ok,T",
            "zed,2,2,4,4,,,ok,ok,T",
            "'=1+1,0,2,2,4,\"tests/1.in: case 2: wrong: expected 24, got 34\",row-wrap,wrong,wrong,T",
            "bob,0,2,2,4,\"tests/1.in: case 2: wrong: expected 24, got 56\",carried-state,wrong,wrong,T",
            "broken.c,0,2,0,4,class/broken.c does not compile,unknown,unbuilt,unbuilt,",
        ]
    );
}

#[test]
fn a_program_that_does_not_compile_has_a_line_of_json_for_each_file() {
    let lines = graded(&class(), &["--json"]).json();
    let broken = lines.iter().filter(|line| line["program"] == "class/broken.c");
    assert_eq!(broken.map(|line| &line["verdict"]).collect::<Vec<_>>(), ["unbuilt", "unbuilt"]);
}

#[test]
fn a_name_with_a_space_is_one_word_and_a_list_of_sources_gets_a_warning() {
    let folder = class();
    folder.run(&["test", "tests", "--run", "class/Nguyễn Hà"]).expect(0, &["2 ok"]);
    folder.write("b.c", "");
    folder
        .run(&["test", "tests", "--", "class/broken.c", "b.c"])
        .expect(3, &["only class/broken.c is run", "--programs"]);
}

#[test]
fn the_browser_has_names_over_its_columns() {
    let folder = class();
    let mut browser = folder.browse(&["tests", "--programs", "class/bob", "class/zed"]);
    browser
        .wait_for("case 1/2")
        .send("v")
        .wait_for("Files and programs")
        .wait_for("✗ wrong")
        .wait_for("✓ ok");
    assert!(browser.text().lines().any(|line| line.contains("bob") && line.contains("zed")));
}
