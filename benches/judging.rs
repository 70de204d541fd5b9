//! Times `tilescope check` on 16 MiB of each kind of output, and its search for a likely cause.
//! It prints those tables of `docs/performance.md`.

mod workloads;

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use workloads::{BINARY, median, milliseconds};

/// Each output is its first text, and then its second over and over.
const OUTPUTS: [(&str, &str, &str); 9] = [
    ("Lone numbers", "", "1\n"),
    ("One line of numbers", "", "1 "),
    ("One word", "", "x"),
    ("Headings", "", "#1\n"),
    ("Answered headings", "", "Case #1: 1\nCase #1: POSSIBLE\n"),
    ("Headings on one line", "", "a #1 1 "),
    ("Debug lines", "Case #1: POSSIBLE\n", "at 1.5\n"),
    ("Rows of a picture", "Case #1: POSSIBLE\n", "aa...... bb......\n"),
    ("Verdicts", "", "POSSIBLE\n"),
];

/// The arguments of `generate` for a file at each contest's limits, and for a large board.
const INPUTS: [&str; 4] = [
    "two-tiling --size max",
    "statue --size max",
    "domino --size max",
    "domino --order 30 --cases 10",
];

fn main() {
    time_reading();
    time_changed_rules();
}

/// Only the last answer is wrong, and no rule fits it.
fn time_changed_rules() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let mut command = Command::new(BINARY);
        command.args(arguments.split(' ')).current_dir(&folder).output().unwrap().stdout
    };
    println!("\n| `generate` | `check`, all right | With a wrong answer |\n|---|--:|--:|");
    for input in INPUTS {
        fs::write(folder.path().join("in"), run(&format!("generate {input}"))).unwrap();
        let right = String::from_utf8(run("solve in")).unwrap();
        let wrong = match right.rsplit_once(": POSSIBLE") {
            Some((before, after)) => {
                let later_cases = after.find("Case").map_or("", |at| &after[at..]);
                format!("{before}: IMPOSSIBLE\n{later_cases}")
            }
            None => format!("{}7\n", right.trim_end()),
        };
        let times = [right, wrong].map(|output| {
            fs::write(folder.path().join("out"), output).unwrap();
            let time = |_| {
                let started = Instant::now();
                run("check in out");
                started.elapsed()
            };
            milliseconds(median((0..5).map(time).collect()))
        });
        println!("| `{input}` | {} |", times.join(" | "));
    }
}

fn time_reading() {
    let output = tempfile::NamedTempFile::new().unwrap();
    println!("| Output | two-tiling | domino |\n|---|--:|--:|");
    for (name, start, line) in OUTPUTS {
        fs::write(&output, start.to_owned() + &line.repeat((16 << 20) / line.len())).unwrap();
        let times = ["two-tiling", "domino"].map(|puzzle| {
            let run = |_| {
                let started = Instant::now();
                let mut check = Command::new(BINARY);
                check.args(["check", &format!("samples/{puzzle}.in")]).arg(output.path());
                let status = check.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
                assert!(matches!(status.code(), Some(1 | 2)), "{name}");
                started.elapsed()
            };
            milliseconds(median((0..3).map(run).collect()))
        });
        println!("| {name} | {} |", times.join(" | "));
    }
}
