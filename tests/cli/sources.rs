//! Building source files. The tests that need a compiler are ignored, and `.ci/run` runs them.

use crate::harness::{Folder, Ran, board, finish, sample};

/// Each recurses far past a default stack of 8 MB.
const SOURCES: [(&str, &str); 6] = [
    (
        "A.PAS",
        "function deep(n: longint): longint;
        begin if n = 0 then deep := 32 else deep := deep(n - 1) * random(1) + 32 end;
        begin writeln(deep(500000), ' 24') end.",
    ),
    (
        "a.c",
        r#"#include <stdio.h>
        int deep(int n) { volatile char pad[200] = {1}; return n ? deep(n - 1) * pad[0] : 32; }
        int main(void) { printf("%d 24\n", deep(500000)); }"#,
    ),
    (
        "a.Cpp",
        r#"#include <cstdio>
        int deep(int n) { volatile char pad[200] = {1}; return n ? deep(n - 1) * pad[0] : 32; }
        int main() { std::printf("%d 24\n", deep(500000)); }"#,
    ),
    (
        "my-try.rs",
        r#"fn deep(n: u32) -> u32 {
            if n == 0 { 32 } else { deep(n - 1) * std::hint::black_box([1; 50])[0] }
        }
        fn main() { println!("{} 24", deep(500_000)); }"#,
    ),
    (
        "a.java",
        r#"public class Solution {
        static int deep(int n) { return n == 0 ? 32 : deep(n - 1); }
        public static void main(String[] a) { System.out.println(deep(1000000) + " 24"); } }"#,
    ),
    ("a.py", "print(32, 24)"),
];

fn with_source(name: &str, text: &str) -> Folder {
    Folder::with(&[("1.in", &sample("domino.in")), (name, &text)])
}

fn test_with(folder: &Folder, source: &str, variable: (&str, &str)) -> Ran {
    let mut command = folder.command(&["test", "1.in", "--", source]);
    command.env(variable.0, variable.1);
    finish(command, b"")
}

#[test]
fn a_missing_compiler_is_named() {
    let folder = with_source("a.cpp", "");
    test_with(&folder, "a.cpp", ("CXX", "absent++ -g")).expect(3, &["needs `absent++`"]);
}

#[test]
#[ignore = "needs gcc, g++, Free Pascal, a JDK and Python"]
fn each_language_is_built_elsewhere_and_run() {
    for (name, text) in SOURCES {
        let folder = with_source(name, text);
        folder.run(&["test", ".", "--", name]).expect(0, &["1 file: 1 ok"]);
        assert_eq!(folder.path("").read_dir().unwrap().count(), 2, "{name} left a file");
    }
}

#[test]
fn a_source_in_an_unknown_language_gets_the_list() {
    let folder = with_source("a.cs", "class A {}");
    let ran =
        folder.run(&["test", "1.in", "--", "a.cs"]).expect(3, &["Kotlin (.kt), Pascal (.pas)"]);
    assert!(!ran.err.contains("./"));
}

/// The arguments of `test`, with the exit code and the words that must follow.
#[test]
#[ignore = "needs g++, a JDK and Python"]
fn programs_that_a_judge_runs_pass_and_the_others_are_told_why() {
    let folder = Folder::with(&[
        (
            "src/Main.java",
            &"class Other { void main() {} } public class Main { public static void main(String[] a) { Helper.say(); } }",
        ),
        ("src/Helper.java", &"class Helper { static void say() { System.out.println(1); } }"),
        (
            "Hog.java",
            &"class Hog { public static void main(String[] a) { System.out.println(new long[50_000_000].length); } }",
        ),
        ("exits.py", &"input(); print(1); exit(2)"),
    ]);
    for name in [
        "one-triple.in",
        "Garbage.java",
        "no-return.cpp",
        "builds-file-names.cpp",
        "eight-rows.txt",
        "eight-rows.py",
    ] {
        folder.write(name, board(&format!("faults/{name}")));
    }
    for (arguments, code, words) in [
        ("one-triple.in --memory-limit 256 -- Garbage.java", 0, "1 ok"),
        ("one-triple.in --memory-limit 256 -- Hog.java", 1, "1 memory"),
        ("one-triple.in -- src/Main.java", 0, "1 ok"),
        ("one-triple.in -- no-return.cpp", 1, "no return statement"),
        ("one-triple.in -- exits.py", 1, "every answer is right, but the exit status"),
        ("one-triple.in -- builds-file-names.cpp", 2, "--input-file bcs.in --output-file bcs.out"),
        (
            "one-triple.in --input-file bcs.in -- builds-file-names.cpp",
            2,
            "add `--output-file bcs.out`",
        ),
        (
            "one-triple.in --input-file bcs.in --output-file x -- builds-file-names.cpp",
            2,
            "did not write x",
        ),
        (
            "one-triple.in --input-file bcs.in --output-file bcs.out -- builds-file-names.cpp",
            0,
            "1 ok",
        ),
        ("eight-rows.txt -- eight-rows.py", 1, "--raw-input"),
        ("eight-rows.txt --raw-input -- eight-rows.py", 0, "1 ok"),
    ] {
        folder
            .run(&format!("test {arguments}").split(' ').collect::<Vec<_>>())
            .expect(code, &[words]);
    }
}

#[test]
#[ignore = "needs g++"]
fn flags_are_honoured_and_errors_are_shown() {
    let folder = with_source("a.cpp", "#include <cstdio>\nint main() { std::puts(ANSWER); }");
    test_with(&folder, "a.cpp", ("CXXFLAGS", r#"'-DANSWER="32 24"'"#)).expect(0, &["1 ok"]);
    test_with(&folder, "a.cpp", ("CXXFLAGS", "")).expect(3, &["does not compile", "a.cpp:2:"]);

    let mut pty = folder.browse(&["1.in", "--", "a.cpp"]);
    // The failure comes up in the Output view, which is before the Run view.
    pty.wait_for("does not compile").wait_for("a.cpp:2:").send("\t");
    folder.write("a.cpp", "#include <cstdio>\nint main() { std::puts(\"32 7\"); }");
    pty.wait_for("The program ran in").wait_for("Printed").wait_for("failed 1");
}

#[test]
#[ignore = "needs a JDK"]
fn java_reads_a_file_and_its_exception_is_named() {
    let source = r#"public class Solution {
        static int deep(int n) { return n == 0 ? (new int[0])[1] : deep(n - 1); }
        public static void main(String[] a) throws Exception {
            new java.io.FileReader("input.txt").read();
            System.out.println("32 24");
            deep(50);
        } }"#;
    let folder = with_source("Solution.java", source);
    let mut javac = std::process::Command::new("javac");
    assert!(javac.arg(folder.path("Solution.java")).status().unwrap().success());
    folder
        .run(&["check", "1.in", "--input-file", "input.txt", "--", "java", "Solution"])
        .expect(1, &["2 ok", "ArrayIndexOutOfBoundsException"]);
    folder.run(&["check", "1.in", "--", "java", "Solution"]).expect(1, &["--input-file input.txt"]);
}

#[test]
#[ignore = "needs g++"]
fn cpp_is_built_as_17_unless_it_needs_another_standard() {
    let sources = [
        // C++20 reads one character fewer into an array.
        "struct { char two[2], spare[8]; } word; int main() { std::istringstream(\"24\") >> word.two;
        std::cout << 32 << ' ' << word.two; }",
        "char word[9]; int main() { std::cin >> (word + 1); std::cout << \"32 24\"; }",
        "int main() { std::cout << \"32 24\" + std::string().starts_with('a'); }",
        "int main() { std::cout << \"32 24\" + std::string().contains('a'); }",
        "using namespace std; int size = 32; int main() { cout << size << \" 24\"; }",
    ];
    for source in sources {
        let folder =
            with_source("a.cpp", &format!("#include <iostream>\n#include <sstream>\n{source}"));
        folder.run(&["test", "1.in", "--", "a.cpp"]).expect(0, &["1 ok"]);
    }
    let folder =
        with_source("a.cpp", "template <class T> concept Any = true;\nint main() { typo; }");
    let ran = folder.run(&["test", "1.in", "--", "a.cpp"]).expect(3, &["a.cpp:2:"]);
    assert!(!ran.err.contains("a.cpp:1:"), "{ran:#?}");
}

#[test]
#[ignore = "needs gcc and Free Pascal"]
fn flags_are_the_judges() {
    let pascal = "begin {$ifndef ONLINE_JUDGE} writeln('32 24') {$endif} end.";
    with_source("a.pas", pascal).run(&["test", "1.in", "--", "a.pas"]).expect(0, &["1 ok"]);
    let c = "#include <stdio.h>
        #if defined __x86_64__ && !defined __SSE4_2__ || !defined ONLINE_JUDGE
        #error
        #endif
        int main(void) { puts(\"32 24\"); }";
    with_source("a.c", c).run(&["test", "1.in", "--", "a.c"]).expect(0, &["1 ok"]);
}

#[test]
#[ignore = "needs gcc, Go, Free Pascal, a JDK and Python"]
fn a_source_works_as_windows_saves_it() {
    let sources = [
        ("a.c", "// café\n#include \"a.h\"\nint main(void) { puts(\"32 24\"); }"),
        ("a.go", "// café\npackage main\nimport \"fmt\"\nfunc main() { fmt.Println(32, 24) }"),
        (
            "a.java",
            "// café\npublic class B { public static void main(String[] a) { System.out.println(\"32 24\"); } }",
        ),
        ("a.pas", "// café\nbegin writeln('32 24') end."),
        ("a.py", "# café\nimport beside\nprint(32, 24)"),
        ("a.rs", "// café\nfn main() { println!(\"32 24\"); }"),
    ];
    let utf16 = |text: &str| text.encode_utf16().flat_map(u16::to_le_bytes).collect::<Vec<u8>>();
    for (name, text) in sources {
        let text = text.replace('\n', "\r\n");
        let marked = format!("\u{feff}{text}");
        let latin1 = text.chars().map(|character| character as u8).collect();
        let folder = with_source("beside.py", "");
        folder.write("a.h", utf16("\u{feff}#include <stdio.h>\r\n"));
        for bytes in [
            utf16(&marked),
            marked.clone().into_bytes(),
            latin1,
            format!("{text}\x1a").into_bytes(),
        ] {
            folder.write(name, &bytes);
            folder.run(&["test", "1.in", "--", name]).expect(0, &["1 ok"]);
            assert_eq!(std::fs::read(folder.path(name)).unwrap(), bytes);
        }
        folder.write(name, utf16(&text));
        let ran = folder.run(&["test", "1.in", "--", name]).expect(3, &["no byte-order mark"]);
        assert_eq!(ran.err.lines().count(), 1, "{ran:#?}");
    }
}

#[test]
#[ignore = "needs Go, Free Pascal and Python"]
fn what_is_no_program_is_unbuilt() {
    let sources = [
        ("a.py", "print(32, 24)\nif", "a.py\", line 2"),
        ("./script.py", "#!/usr/bin/env python3\nprint 32", "script.py\", line 2"),
        ("a.go", "package solution\nfunc main() {}", "main package"),
        ("a.pas", "unit solution; interface implementation end.", "is a library"),
    ];
    for (name, text, cause) in sources {
        let folder = with_source(name, "");
        folder.write_executable(name, text);
        let ran = folder.run(&["test", "1.in", "--json", "--", name]).expect(3, &[cause]);
        assert_eq!(ran.verdicts(), ["unbuilt"]);
    }
}

#[test]
#[ignore = "needs gcc, Go, Free Pascal, a JDK and Python"]
fn messages_have_the_users_name_for_a_file_and_no_copys() {
    let folder = with_source("class/f.py", "input()\n1 / 0");
    for name in ["a.c", "b.go", "c.java", "d.pas", "e.py"] {
        folder.write(&format!("class/{name}"), "not a program");
    }
    let names =
        ["class/a.c:1", "class/b.go:1", "class/c.java:1", "class/d.pas(1", "\"class/e.py\""];
    let ran = folder.run(&["test", "1.in", "--programs", "class"]).expect(3, &names);
    assert!(!ran.err.contains("tilescope-"), "{ran:#?}");
    folder
        .browse(&["1.in", "--programs", "class/f.py"])
        .wait_for("crashed")
        .send("\t")
        .wait_for("class/f.py\", line 2");
}
