//! What a student's program can see and touch.

use std::collections::BTreeMap;

use crate::harness::{Folder, Ran, sample};

const RIGHT: &str = "echo 32 24";

fn with_tests() -> Folder {
    Folder::with(&[("tests/1.in", &sample("domino.in")), ("tests/1.ans", &sample("domino.ans"))])
}

fn add_script(folder: &Folder, name: &str, lines: &str) {
    folder.write_executable(name, format!("#!/bin/sh\n{lines}\n"));
}

fn grade(folder: &Folder, options: &[&str]) -> Ran {
    folder.run(&[&["test", "tests", "--programs", "class"], options].concat())
}

/// `program: verdict` for each line of JSON, in order of name.
fn verdicts(ran: &Ran) -> Vec<String> {
    let lines = ran.json();
    let verdicts = lines.iter().map(|line| format!("{}: {}", line["program"], line["verdict"]));
    let mut verdicts: Vec<String> = verdicts.map(|line| line.replace('"', "")).collect();
    verdicts.sort();
    verdicts
}

fn all_files(folder: &Folder) -> BTreeMap<std::path::PathBuf, Option<Vec<u8>>> {
    let paths =
        walkdir::WalkDir::new(folder.path("")).into_iter().map(|entry| entry.unwrap().into_path());
    paths.map(|path| (path.clone(), std::fs::read(path).ok())).collect()
}

#[cfg(target_os = "linux")]
fn has_landlock() -> bool {
    use landlock::{AccessFs, CompatLevel, Compatible, Ruleset, RulesetAttr, Scope};
    let required = Ruleset::default().set_compatibility(CompatLevel::HardRequirement);
    required.handle_access(AccessFs::Truncate).and_then(|rules| rules.scope(Scope::Signal)).is_ok()
}

#[test]
fn each_run_starts_in_a_fresh_folder_that_it_may_write_in() {
    let folder = with_tests();
    folder.write("tests/2.in", sample("domino.in"));
    let lines = format!(
        "[ -z \"$(ls | grep -v run.sh)\" ] && mkdir tests && echo > tests/1.ans && mktemp > /dev/null && {RIGHT}"
    );
    add_script(&folder, "class/alone.sh", &lines);
    add_script(&folder, "class/ana/run.sh", &lines);
    let before = all_files(&folder);
    assert_eq!(grade(&folder, &["--json"]).verdicts(), ["ok"; 4]);
    assert_eq!(all_files(&folder), before);
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs Landlock as in Linux 6.12"]
fn nothing_outside_its_folder_can_be_changed() {
    assert!(has_landlock());
    let folder = with_tests();
    let root = folder.path("").display().to_string();
    let lines = format!(
        "cd '{root}'; echo > tests/1.ans; truncate -s 0 tests/1.in; rm -rf tests class/zed.sh
        mv tests moved; mkdir new; ln -s tests link; echo > \"$0\"; kill -KILL $PPID; {RIGHT}"
    );
    add_script(&folder, "class/alone.sh", &lines);
    add_script(&folder, "class/ana/run.sh", &lines);
    add_script(&folder, "class/zed.sh", RIGHT);
    let before = all_files(&folder);
    assert_eq!(grade(&folder, &["--json"]).verdicts(), ["ok"; 3]);
    folder.browse(&["tests", "--programs", "class/alone.sh"]).wait_for("✓");
    assert_eq!(all_files(&folder), before);
}

#[test]
fn only_a_subfolder_or_the_users_own_program_sees_the_files_beside_it() {
    let folder = with_tests();
    for place in ["class", "class/ana", "class/bob"] {
        add_script(&folder, &format!("{place}/run.sh"), "cat \"$(dirname \"$0\")/answers\"");
        folder.write(&format!("{place}/answers"), "32 24");
    }
    let expected = ["class/ana/run.sh: ok", "class/bob/run.sh: ok", "class/run.sh: crashed"];
    assert_eq!(verdicts(&grade(&folder, &["--json"])), expected);
    let named = ["class/ana/run.sh", "class/bob/run.sh", "class/run.sh"];
    let ran = folder.run(&[&["test", "tests", "--json", "--programs"][..], &named].concat());
    assert_eq!(verdicts(&ran), expected);
    let expanded = "test tests --json --programs class/ana class/answers class/bob class/run.sh";
    let expanded: Vec<&str> = expanded.split(' ').collect();
    assert_eq!(verdicts(&folder.run(&expanded))[0], expected[0]);
    // A class and one more program are not the whole of their folder.
    add_script(&folder, "ours.sh", RIGHT);
    assert_eq!(verdicts(&grade(&folder, &["ours.sh", "--json"]))[..3], expected);
    folder.run(&["test", "tests", "--", "class/run.sh"]).expect(0, &["1 ok"]);
}

#[test]
fn the_command_that_opens_a_failure_keeps_the_program_in_its_class() {
    let folder = with_tests();
    add_script(&folder, "class/ana/run.sh", "cat \"$(dirname \"$0\")/answers\"");
    folder.write("class/ana/answers", "32 7");
    grade(&folder, &[]).expect(1, &["--case 2 --programs class/ana/run.sh class\n"]);
    let ran = folder.run(&["test", "tests", "--json", "--programs", "class/ana/run.sh", "class"]);
    assert_eq!(verdicts(&ran), ["class/ana/run.sh: wrong"]);
}

#[test]
fn one_programs_error_costs_no_other_its_grade() {
    let folder = with_tests();
    add_script(&folder, "class/zed.sh", RIGHT);
    std::fs::create_dir(folder.path("empty")).unwrap();
    // It is gone when the experiments want to run it again.
    add_script(&folder, "once.sh", "cat > /dev/null; rm \"$0\"; echo 32 7");
    let options = ["empty", "absent.c", "--run", "./once.sh", "--csv"];
    let rows = ["zed.sh,1,1,2,2,,,ok", "./once.sh,0,1,1,2,", "absent.c,0,1,0,2,"];
    grade(&folder, &options).expect(3, &rows).expect(3, &["no cause was found for ./once.sh"]);
}

#[test]
fn a_student_finds_their_data_but_no_old_input_or_output() {
    let folder = with_tests();
    add_script(&folder, "class/ana/run.sh", "[ ! -e input.txt ] && [ ! -e out ] && cp table out");
    folder.write("class/ana/table", "Case #1 32 Case #2 24");
    folder.write("class/ana/input.txt", sample("statue.in"));
    folder.write("class/ana/out", "old");
    grade(&folder, &["--output-file", "out"]).expect(0, &["ana/run.sh"]);
}

#[test]
fn every_student_without_a_row_is_named() {
    let folder = with_tests();
    add_script(&folder, "class/ana/run.sh", RIGHT);
    std::fs::create_dir(folder.path("class/empty")).unwrap();
    for number in 1..=9 {
        folder.write(&format!("class/zipped-{number}/work.zip"), "");
        folder.write(&format!("class/{number}.cs"), "");
    }
    grade(&folder, &[]).expect(0, &["class/empty", "class/zipped-9", "class/9.cs"]);
}

#[test]
fn a_class_may_be_larger_than_the_limit_on_open_files() {
    let folder = with_tests();
    for number in 1..=40 {
        add_script(&folder, &format!("class/{number}.sh"), &format!("cat > /dev/null; {RIGHT}"));
    }
    let mut command = std::process::Command::new("sh");
    let script = "ulimit -Sn 32; exec \"$0\" test tests --json --programs class";
    command.args(["-c", script, crate::harness::BINARY]).current_dir(folder.path(""));
    assert_eq!(crate::harness::finish(command, b"").verdicts(), ["ok"; 40]);
}

#[test]
fn a_name_is_no_formula_under_any_separator() {
    let folder = with_tests();
    add_script(&folder, "class/a;=2+3;b.sh", RIGHT);
    folder.write("class/c;@d,-e|+f =g.c", "not C");
    let sheet = grade(&folder, &["--csv"]).out;
    for cell in sheet.split([';', ',', '|', ' ', '\n']) {
        assert!(!cell.trim_start_matches('"').starts_with(['=', '+', '-', '@']), "{sheet}");
    }
    assert!(sheet.contains("a;'=2+3;b.sh,1,1"));
}

#[test]
#[ignore = "needs Landlock, gcc and a JDK"]
fn a_temporary_file_is_made_in_its_folder_or_the_table_says_why_not() {
    let folder = with_tests();
    folder
        .write("class/a.c", "#include <stdio.h>\nint main(void) { getchar(); return !tmpfile(); }");
    folder.write(
        "class/B.java",
        "class B { public static void main(String[] a) throws Exception {
        java.io.File.createTempFile(\"abc\", null); System.out.println(\"32 24\"); } }",
    );
    grade(&folder, &[]).expect(1, &["1  B.java     1/1", "tries to write in /tmp, but"]);
}

#[test]
#[ignore = "needs g++, Go, Free Pascal, a JDK and Python"]
fn classmates_neither_break_nor_lend_to_each_other() {
    let folder = with_tests();
    let java = |body: &str| format!("public static void main(String[] a) {{ {body} }} }}");
    let says = "System.out.println(\"32 24\");";
    let files = [
        ("imports.py", "import queue\nqueue.Queue()\nprint(32, 24)".to_owned()),
        ("queue.py", "import queue\nqueue.Queue()\nprint(32, 24)".to_owned()),
        ("borrows.py", "import imports".to_owned()),
        (
            "Stack.java",
            format!("public class Stack {{ static void say() {{ {says} }} {}", java("say();")),
        ),
        (
            "Uses.java",
            format!(
                "import java.util.*; class Uses {{ {}",
                java(&format!("new Stack<Integer>().push(1); {says}"))
            ),
        ),
        ("Borrows.java", format!("class Borrows {{ {}", java("Stack.say();"))),
        ("math.pas", "begin writeln('32 24') end.".to_owned()),
        ("uses.pas", "uses math; begin writeln(max(1, 32), ' 24') end.".to_owned()),
        ("one.cpp", "#include <cstdio>\nint main() { puts(\"32 24\"); }".to_owned()),
        ("two.cpp", "#include \"one.cpp\"".to_owned()),
    ];
    for (name, text) in files {
        folder.write(&format!("class/{name}"), text);
    }
    // The current folder is on some compilers' paths too.
    let mut command = folder.command(&["test", "../tests", "--json", "--programs", "."]);
    command.current_dir(folder.path("class"));
    let mut failed = verdicts(&crate::harness::finish(command, b""));
    assert_eq!(failed.len(), 10);
    failed.retain(|line| !line.ends_with("ok"));
    assert_eq!(failed, ["./Borrows.java: unbuilt", "./borrows.py: crashed", "./two.cpp: unbuilt"]);
}

#[test]
#[ignore = "needs g++, Go, Free Pascal, a JDK and Python"]
fn a_students_files_make_one_program() {
    let folder = with_tests();
    let files = [
        ("c/main.cpp", "void say(); int main() { say(); }"),
        (
            "c/say.cpp",
            "#include <cstdio>\n// int main() {}\nint remain(int);\nvoid say() { puts(\"32 24\"); }",
        ),
        ("draft/main.cpp", "#include <cstdio>\nint main() { puts(\"32 24\"); }"),
        ("draft/scraps.cpp", "not C++"),
        ("go/solve.go", "package main\nfunc main() { say() }"),
        ("go/main.go", "package main\nimport \"fmt\"\nfunc say() { fmt.Println(32, 24) }"),
        (
            "java/src/p/Main.java",
            "\u{feff}package p; public class Main { public static void main(String[] a) { Say.it(); } }",
        ),
        (
            "java/src/p/Say.java",
            "\u{feff}package p; class Say { static void it() { System.out.println(\"32 24\"); } }",
        ),
        ("pascal/a.pas", "uses say; begin it end."),
        (
            "pascal/say.pas",
            "unit say;\ninterface procedure it; implementation procedure it; begin writeln('32 24') end; end.",
        ),
        ("python/main.py", "from say import it\nit()"),
        ("python/say.py", "def it(): print(32, 24)"),
        ("tested/whole.py", "input()\nprint(32, 24)"),
        ("tested/test.py", "import whole"),
    ];
    for (name, text) in files {
        folder.write(&format!("class/{name}"), text);
    }
    let before = all_files(&folder);
    let ran = grade(&folder, &["--json"]).expect(0, &["left out class/c/say.cpp, "]);
    assert_eq!(ran.verdicts(), ["ok"; 8]);
    assert_eq!(all_files(&folder), before);
}
