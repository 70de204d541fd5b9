//! Times the programs of `tests/slow/` against good ones, on the files that `generate` says catch
//! them. It prints that table of `docs/performance.md`, and needs g++.

use std::path::Path;
use std::process::Command;

use serde_json::Value;

const BINARY: &str = env!("CARGO_BIN_EXE_tilescope");
/// A slow program is stopped after this many times a good one's time.
const MAX_RATIO: f64 = 100.0;

fn main() {
    println!("| File | Good | Method | Times as long |\n|---|--:|---|--:|");
    for (puzzle, good, slow) in [
        ("statue", "slow/statue_good.cpp", "slow/statue.cpp"),
        ("domino", "slips/domino.cpp", "slow/domino.cpp"),
        ("two-tiling", "slips/two_tiling.cpp", "slow/two_tiling.cpp"),
    ] {
        let folder = tempfile::tempdir().expect("a temporary folder");
        let folder = folder.path();
        for line in tilescope(folder, &["generate", puzzle, "--suite", "."]).lines() {
            let Some((start, methods)) = line.split_once("too-slow (") else { continue };
            let file = start.split_whitespace().next().expect("a file's name");
            let good = seconds(folder, file, 60.0, good, "").expect("a good program finishes");
            for method in methods.trim_end_matches(')').split(", ") {
                let ratio = match seconds(folder, file, good * MAX_RATIO, slow, method) {
                    Some(slow) => format!("{:.0}", slow / good),
                    None => format!("over {MAX_RATIO}"),
                };
                println!("| {puzzle}, {file} | {good:.2} s | `{method}` | {ratio} |");
            }
        }
    }
}

/// `None` if the program uses up the `timeout`. Otherwise it must be right.
fn seconds(folder: &Path, file: &str, timeout: f64, source: &str, method: &str) -> Option<f64> {
    let source = format!("{}/tests/{source}", env!("CARGO_MANIFEST_DIR"));
    let timeout = timeout.to_string();
    let arguments = ["test", file, "--json", "--timeout", &timeout, "--", &source, method];
    let result: Value = serde_json::from_str(&tilescope(folder, &arguments)).expect("one result");
    assert!(result["verdict"] == "ok" || result["verdict"] == "timeout", "{result}");
    result["seconds"].as_f64().filter(|_| result["verdict"] == "ok")
}

fn tilescope(folder: &Path, arguments: &[&str]) -> String {
    let output = Command::new(BINARY).args(arguments).current_dir(folder).output();
    String::from_utf8(output.expect("tilescope starts").stdout).expect("UTF-8")
}
