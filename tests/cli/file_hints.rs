//! The hint for a program that uses files. It rests on tracing, which only Linux has here.

#![cfg(target_os = "linux")]

use crate::harness::{Folder, Ran, sample};

fn test_source(name: &str, text: &str) -> Ran {
    let folder = Folder::with(&[("1.in", &sample("domino.in")), (name, &text)]);
    folder.run(&["test", "1.in", "--", name])
}

fn test_script(lines: &str) -> Ran {
    Folder::with(&[("1.in", &sample("domino.in"))]).run(&["test", "1.in", "--", "sh", "-c", lines])
}

#[test]
fn it_names_the_files_that_are_opened_and_not_those_that_are_mentioned() {
    let script = ": input.txt; name='du lieu'; read n < \"data/$name\" && echo > ket-qua";
    test_script(script).expect(1, &["--input-file 'data/du lieu' --output-file ket-qua"]);
}

#[test]
fn a_file_outside_its_folder_is_named_with_other_advice() {
    test_script("cat ../no-such-input").expect(1, &["reads ../no-such-input; make it use"]);
}

#[test]
fn a_program_that_reopens_standard_input_gets_none() {
    assert!(
        !test_script("cat /dev/stdin > /dev/null; echo 1 2").expect(1, &[]).out.contains("hint")
    );
}

#[test]
fn a_file_that_is_read_before_standard_input_is_not_taken_for_the_input() {
    let ran =
        test_script("cat settings > /dev/null && cat").expect(1, &["did not read standard input"]);
    assert!(!ran.out.contains("--input-file settings"));
}

#[test]
fn names_that_differ_from_those_given_are_pointed_out() {
    let folder = Folder::with(&[("1.in", &sample("domino.in"))]);
    let given =
        ["test", "1.in", "--input-file", "A.INP", "--output-file", "A.OUT", "--", "sh", "-c"];
    let ran = folder.run(&[&given[..], &["cat a.inp > a.out"]].concat());
    ran.expect(1, &["--input-file a.inp --output-file a.out"]);
}

#[test]
fn the_table_and_the_sheet_of_a_class_keep_it() {
    let folder = Folder::with(&[("1.in", &sample("domino.in"))]);
    folder.write_executable("class/ana.sh", "#!/bin/sh\ncat boards.dat\n");
    for options in [&[][..], &["--csv"]] {
        let ran = folder.run(&[&["test", "1.in", "--programs", "class"], options].concat());
        assert!(ran.out.contains("reads boards.dat; add `--input-file boards.dat`"), "{ran:#?}");
    }
}

#[test]
#[ignore = "needs g++, Go, Free Pascal, a JDK and Python"]
fn it_is_right_in_each_language() {
    let sources = [
        (
            "a.cpp",
            "#include <cstdio>\n#define TASK \"dữ\"\nint main() { // freopen(\"input.txt\", \"r\", stdin);
            freopen(TASK \".liệu\", \"r\", stdin); return getchar() == EOF; }",
        ),
        ("a.go", "package main\nimport \"os\"\nfunc main() { os.ReadFile(\"dữ.liệu\"); os.Exit(1) }"),
        (
            "a.java",
            "class A { public static void main(String[] a) throws Exception { new java.io.FileReader(\"dữ.liệu\"); } }",
        ),
        ("a.pas", "begin assign(input, 'dữ.liệu'); reset(input) end."),
        ("a.py", "import os\nopen(os.getcwd() + '/dữ.liệu')"),
    ];
    for (name, text) in sources {
        test_source(name, text).expect(1, &["the program reads dữ.liệu; add"]);
    }
    test_source("a.py", "open('/home/nobody/in.txt')")
        .expect(1, &["reads /home/nobody/in.txt; make"]);
    // Nothing that a runtime opens as it fails is taken for the input.
    let crashes = [
        ("a.py", "import collections, json, random\n1 / 0"),
        ("a.java", "class A { public static void main(String[] a) { a[0] = \"lib release\"; } }"),
        ("a.cpp", "#include <cstdlib>\nint main() { abort(); }"),
    ];
    for (name, text) in crashes {
        test_source(name, text).expect(1, &["the program did not read standard input"]);
    }
}
