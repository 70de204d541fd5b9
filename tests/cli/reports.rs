//! `test --report` and `test --fail-fast`.

use crate::harness::{BINARY, Folder, generated, sample, signal};

/// Three tests, and a class of scripts, each with its name and its body.
fn class(programs: &[(&str, &str)]) -> Folder {
    let folder = Folder::with(&[
        ("t/1.in", &generated("domino", 1, 1)),
        ("t/2.in", &sample("domino.in")),
        ("t/3.in", &generated("domino", 2, 3)),
    ]);
    for (name, body) in programs {
        let script = format!("#!/bin/sh\nsolve() {{ '{BINARY}' solve; }}\n{body}\n");
        folder.write_executable(&format!("class/{name}"), script);
    }
    folder
}

const RIGHT: &str = "solve";
const WRONG_ON_THE_SAMPLE: &str = "solve | sed 's/^24$/25/'";

#[test]
fn each_program_gets_a_page_of_its_own() {
    let folder = class(&[
        ("ana.sh", RIGHT),
        ("bruno.sh", "solve | sed 's/^[0-9]*$/0/'"),
        ("carla.sh", "cat > /dev/null; echo oops >&2; exit 1"),
    ]);
    folder.write_executable("class/dmitri.sh", "#!/no/such/shell\n");
    let arguments = ["test", "t", "--programs", "class", "--report", "out"];
    folder.run(&arguments).expect(3, &["slowest", "Wrote 4 pages and grades.csv in out."]);

    let names = ["ana", "bruno", "carla", "dmitri"];
    let pages = names.map(|name| folder.read(&format!("out/{name}.sh.md")));
    for (page, own) in pages.iter().zip(names) {
        assert!(names.iter().all(|&name| page.contains(name) == (name == own)), "{page}");
    }
    for (page, text) in [
        (0, "**It passes 3 of 3 files.**"),
        (0, "| `t/3.in` | ok | 0."),
        (1, "The smallest failing input:\n\n```text\n1\n"),
        (1, "┌───"),
        (2, "  | oops"),
        (3, "could not be built or started"),
    ] {
        assert!(pages[page].contains(text), "no {text:?} in {}", pages[page]);
    }
    let grades = folder.read("out/grades.csv");
    assert!(grades.contains("cause,1.in,2.in,3.in,slowest_seconds\nana.sh,3,3,6,6,,,ok,ok,ok,"));
    assert!(grades.ends_with("invalid,invalid,\n"), "{grades}");
}

#[test]
fn a_name_and_an_output_stay_text() {
    let folder = class(&[("<b>|.sh", "cat > /dev/null; echo 'Case #1'; echo '`<img src=x>|'")]);
    folder.run(&["test", "t", "--programs", "class", "--report", "out"]).expect(2, &[]);
    let page = folder.read("out/<b>|.sh.md");
    assert!(page.starts_with(r"# \<b\>\|.sh"), "{page}");
    assert_eq!(page.matches("<img").count(), page.matches(r"\<img").count(), "{page}");
    assert!(page.contains(r"\<img"), "{page}");
}

#[test]
fn nothing_is_run_if_a_name_is_taken() {
    let folder = class(&[("ana.sh", RIGHT), ("bo.sh", RIGHT)]);
    folder.write("out/bo.sh.md", "mine");
    folder
        .run(&["test", "t", "--programs", "class", "--report", "out"])
        .expect(3, &["out/bo.sh.md exists"]);
    assert_eq!(folder.read("out/bo.sh.md"), "mine");
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 1);
}

#[test]
fn an_interruption_keeps_the_pages_that_are_finished() {
    let folder = class(&[("ana.sh", RIGHT), ("bo.sh", "cat > /dev/null; sleep 60")]);
    let mut pty = folder.browse(&["test", "t", "--programs", "class", "--report", "out"]);
    pty.wait_for("program 2/2, file 1/3");
    signal("INT", pty.pid());
    pty.wait_for_exit();
    assert_eq!(folder.path("out").read_dir().unwrap().count(), 1);
    assert!(folder.read("out/ana.sh.md").ends_with("wall-clock time.\n"));
}

#[test]
fn fail_fast_stops_each_program_at_its_own_first_failure() {
    let folder = class(&[("ana.sh", RIGHT), ("bo.sh", WRONG_ON_THE_SAMPLE)]);
    let run = |more: &[&str]| folder.run(&[&["test", "t", "--fail-fast"], more].concat());
    let alone = run(&["--", "class/bo.sh"]).expect(1, &["3 files: 1 ok, 1 wrong, 1 not run"]);
    assert!(!alone.out.contains("3.in"));
    let json = run(&["--json", "--programs", "class"]);
    assert_eq!(json.verdicts(), ["ok", "ok", "ok", "wrong", "ok"]);
    run(&["--csv", "--programs", "class/bo.sh"])
        .expect(1, &["bo.sh,1,3,2,6,", "ok,wrong,not-run,"]);

    folder.write("t/3.in", "1\n0 1 2\n");
    run(&["--csv", "--programs", "class/bo.sh"]).expect(1, &["ok,wrong,not-run,"]);

    // A faulty input is no fault of the program's.
    folder.write("t/1.in", "1\n0 1 2\n");
    assert_eq!(run(&["--json", "--", "class/ana.sh"]).verdicts(), ["invalid", "ok", "invalid"]);
}
