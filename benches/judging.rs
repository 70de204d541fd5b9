//! Times `tilescope check` on 16 MiB of each kind of output, and prints the table of `docs/performance.md`.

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

fn main() {
    let output = tempfile::NamedTempFile::new().unwrap();
    println!("| Output | two-tiling | domino |\n|---|--:|--:|");
    for (name, start, line) in OUTPUTS {
        fs::write(&output, start.to_owned() + &line.repeat((16 << 20) / line.len())).unwrap();
        let times = ["two-tiling", "domino"].map(|puzzle| {
            let run = |_| {
                let (started, mut check) = (Instant::now(), Command::new(BINARY));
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
