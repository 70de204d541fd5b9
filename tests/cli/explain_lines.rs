//! The line of the source that `explain` names, in each language.

use crate::harness::{Folder, finish, run, sample};
use crate::slips;

/// The source is wrong or crashes on any input. Its faulty line has `FAULT` in a comment.
#[track_caller]
fn assert_line(name: &str, source: &str, cause: &str, words: &str) {
    let line = 1 + source.lines().position(|line| line.contains("FAULT")).unwrap();
    let path = format!("class/{name}");
    let folder = Folder::with(&[("a.in", &sample("statue.in")), (&path, &source)]);
    let finding = &folder.run(&["explain", "a.in", "--json", "--", &path]).json()[0];
    assert_eq!((&finding["cause"], &finding["line"]), (&cause.into(), &line.into()), "{finding}");
    // A student's file is built as a copy, under another name.
    let ran = folder.run(&["explain", "a.in", "--programs", "class"]);
    ran.expect(1, &[&format!("Line {line} of {name} {words}."), &format!("▸ {line} │")]);
}

const OVERFLOWS_IN_RUST: &str = "fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let count = input.len().min(200) as u8 + 250; // FAULT
    println!(\"{}\", count | 16);
}
";

#[test]
fn rust_is_built_again_with_its_checks() {
    assert_line("a.rs", OVERFLOWS_IN_RUST, "undefined-behaviour", "overflows when it tries to add");
}

#[test]
fn the_browser_shows_the_line_and_the_whole_report() {
    let folder = Folder::with(&[("a.in", &sample("statue.in")), ("a.rs", &OVERFLOWS_IN_RUST)]);
    let mut browser = folder.browse(&["a.in", "--", "a.rs"]);
    browser.wait_for("failed 1").send("n").wait_for("Line 3 of a.rs").wait_for("▸ 3 │");
    browser.send("\t").wait_for("What a build with checks reports").wait_for("panicked");
}

#[test]
#[ignore = "needs gcc, g++, Go, Free Pascal, a JDK and Python"]
fn each_language_names_its_line() {
    let c = "#include <stdio.h>\nint a[7], b[99];\ninline int at(int i) {\n\treturn a[i]; // FAULT\n}\n\
        int main(void) { int k; scanf(\"%d\", &k); printf(\"%d\\n\", at(k / 99 + 7) * 0 + 77); }\n";
    assert_line("a.c", c, "undefined-behaviour", "uses index 7 of an array of 7");
    let cpp = "#include <iostream>\n#include <vector>\nint main() {\n  int k; std::cin >> k;\n  \
        std::vector<int> v(k); v.reserve(999);\n  std::cout << (v[k] | 64); // FAULT\n}\n";
    assert_line("a.cpp", cpp, "undefined-behaviour", "uses an index outside its container");
    let null = "#include <iostream>\nint *volatile p;\nint main() {\n  int k; std::cin >> k;\n  \
        *p = k; // FAULT\n}\n";
    assert_line("b.cpp", null, "stops", "uses a null pointer");
    let go = "package main\nimport \"fmt\"\nfunc main() {\n\tvar k int\n\tfmt.Scan(&k)\n\t\
        a := make([]int, 2)\n\tfmt.Println(a[k/99+2]) // FAULT\n}\n";
    assert_line("a.go", go, "stops", "uses index 2 of an array of 2");
    let pascal = "var a, b: array[1..3] of longint; k: longint;\nbegin\n  read(k);\n  \
        writeln(a[k div 99 + 4] or 64); { FAULT }\nend.\n";
    assert_line(
        "a.pas",
        pascal,
        "undefined-behaviour",
        "uses an index or a value outside its range",
    );
    let java = "public class Main {\n  public static void main(String[] words) {\n    \
        new java.util.Scanner(System.in).next();\n    \
        new java.util.ArrayList<Long>().get(3); // FAULT\n  }\n}\n";
    assert_line("ana.java", java, "stops", "uses index 3 of a list of 0");
    let python =
        "def last(row):\n    return row[len(row)]  # FAULT\n\nprint(last(input().split()))\n";
    assert_line("a.py", python, "stops", "uses an index outside its list");
}

#[test]
#[ignore = "needs gcc"]
fn without_sanitizers_it_goes_on_with_no_line() {
    let source = "#include <stdio.h>\nint main(void) { getchar(); puts(\"77\"); }\n";
    let folder = Folder::with(&[("a.in", &sample("statue.in")), ("a.c", &source)]);
    let compiler = "#!/bin/sh\ncase \"$*\" in *sanitize*) set -- \"$@\" -lno-such-library;; esac\nexec gcc \"$@\"\n";
    folder.write_executable("cc", compiler);
    let mut command = folder.command(&["explain", "a.in", "--", "a.c"]);
    command.env("CC", folder.path("cc"));
    assert_eq!(finish(command, b"").expect(1, &["The smallest failing input"]).err, "");
}

#[test]
#[ignore = "needs g++, a JDK and Python"]
fn slips_of_the_benchmark_get_a_true_cause_or_their_line() {
    let chosen = [
        "half-used-undo",
        "int-shift",
        "no-blank-skip",
        "row-bound-short",
        "against-figure",
        "one-side",
    ];
    let slips: Vec<slips::Slip> =
        slips::all().into_iter().filter(|slip| chosen.contains(&slip.name)).collect();
    assert_eq!(slips.len(), chosen.len());
    for slip in slips {
        let folder = Folder::with(&[(slip.file, &slip.source)]);
        for (number, arguments) in slip.generators().iter().enumerate() {
            let arguments: Vec<&str> = arguments.split(' ').collect();
            folder.write(&format!("tests/{number}.in"), run(&arguments, "").ok());
        }
        let finding = &folder.run(&["explain", "tests", "--json", "--", slip.file]).json()[0];
        match finding["cause"].as_str().unwrap() {
            "undefined-behaviour" => assert_eq!(finding["line"], slip.line),
            cause => assert!(slip.true_causes.contains(&cause), "{}: {finding}", slip.name),
        }
    }
}
