//! Times `tilescope solve` as a whole process, beside the plain reference solvers where they can
//! finish, and prints the first tables of `docs/performance.md`.
//!
//! With `WORKLOAD_FOLDER` set, the inputs are kept there.

#[path = "../tests/reference/mod.rs"]
mod reference;
mod workloads;

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;

use nix::sys::resource::{UsageWho, getrusage};
use workloads::{BINARY, generated, median, milliseconds};

const RUNS: usize = 9;
const MEASURE_MEMORY: &str = "--peak-memory";

/// Gives the lines of the output that do not depend on which solution is found.
type Reference = fn(&str) -> String;
type Workload = (&'static str, fn() -> String, Option<Reference>);

const TWO_TILING: Reference =
    |input| reference::two_tiling::output(input, reference::two_tiling::CONTEST);
const STATUE: Reference = |input| format!("{}\n", reference::statue::parse(input).triples().len());
const DOMINO: Reference = |input| reference::domino::output(input, false);

const WORKLOADS: [Workload; 20] = [
    ("two-tiling, all 595 pairs", || generated("two-tiling --size max"), Some(TWO_TILING)),
    ("two-tiling, 5,950 cases", || generated("two-tiling --cases 5950"), None),
    ("domino, 50 boards", || generated("domino --cases 50"), Some(DOMINO)),
    ("domino, 500 boards", || generated("domino --cases 500"), Some(DOMINO)),
    ("domino, 10,000 boards", || generated("domino --cases 10000"), Some(DOMINO)),
    ("domino, 100,000 boards", || generated("domino --cases 100000"), None),
    ("domino, 3,000 of order 9", || generated("domino --order 9 --cases 3000"), None),
    ("domino, 400 of order 20", || generated("domino --order 20 --cases 400"), None),
    ("domino, 100 of order 30", || generated("domino --order 30 --cases 100"), None),
    ("domino, 100 of order 60", || generated("domino --order 60 --cases 100"), None),
    ("statue, 30 pieces of 48×48", || workloads::ragged_statue(48, 30, 1), Some(STATUE)),
    ("statue, ragged, one colour", || workloads::ragged_statue(498, 100, 1), None),
    ("statue, ragged, 26 colours", || workloads::ragged_statue(498, 100, 26), None),
    ("statue, dust", workloads::dust_statue, None),
    ("statue, strips", workloads::strips_statue, None),
    ("statue, slanted strips", workloads::slanted_statue, None),
    ("statue, specks", workloads::specks_statue, None),
    ("statue, twins", workloads::twins_statue, None),
    ("statue, ragged, 1,000 pieces", || workloads::ragged_statue(498, 1_000, 1), None),
    ("statue, ragged, sides of 1,578", || workloads::ragged_statue(1_578, 100, 1), None),
];

fn main() {
    if let [_, flag, path] = &env::args().collect::<Vec<_>>()[..]
        && flag == MEASURE_MEMORY
    {
        return print_peak_memory(Path::new(path));
    }
    let temporary = tempfile::tempdir().unwrap();
    let folder = env::var_os("WORKLOAD_FOLDER").map_or(temporary.path().to_owned(), PathBuf::from);
    println!(
        "| Workload | Input | Time | Peak memory | Reference | Ratio |\n|---|--:|--:|--:|--:|--:|"
    );
    for (name, make, reference) in WORKLOADS {
        let input = make();
        let path = folder.join(name.replace([' ', ','], "-"));
        std::fs::write(&path, &input).unwrap();
        let mut output = String::new();
        let mut times = Vec::new();
        for _ in 0..RUNS {
            let started = Instant::now();
            let ran = Command::new(BINARY).arg("solve").arg(&path).output().unwrap();
            times.push(started.elapsed());
            assert!(ran.status.success(), "{name}");
            output = String::from_utf8(ran.stdout).unwrap();
        }
        let ours = median(times);

        let compared = reference.map_or("| |".to_owned(), |reference| {
            let started = Instant::now();
            let expected = reference(&input);
            let theirs = started.elapsed();
            assert_eq!(verdicts(&output), verdicts(&expected), "{name}");
            format!(
                "{} | {:.0}× |",
                milliseconds(theirs),
                theirs.as_secs_f64() / ours.as_secs_f64()
            )
        });
        let memory = Command::new(env::current_exe().unwrap())
            .arg(MEASURE_MEMORY)
            .arg(&path)
            .output()
            .unwrap();
        let size = input.len() as f64 / 1e6;
        let memory = String::from_utf8(memory.stdout).unwrap();
        println!("| {name} | {size:.2} MB | {} | {memory} | {compared}", milliseconds(ours));
    }
    time_wide_boards();
    time_unique_boards();
}

fn time_wide_boards() {
    println!("\n| Pairs | Board | Time | Possible | Undecided after 10 s |\n|---|--:|--:|--:|--:|");
    let samples = Path::new(env!("CARGO_MANIFEST_DIR")).join("samples");
    for (name, file) in [("All 595", "two-tiling-all.in"), ("Pentominoes", "pentominoes.in")] {
        for (board, runs) in [("10", RUNS), ("12", 3), ("14", 1), ("16", 1)] {
            let mut output = String::new();
            let mut times = Vec::new();
            for _ in 0..runs {
                let mut solve = Command::new(BINARY);
                let started = Instant::now();
                solve.args(["solve", "--board", board, "--search-limit", "10"]);
                output = String::from_utf8(solve.arg(samples.join(file)).output().unwrap().stdout)
                    .unwrap();
                times.push(started.elapsed());
            }
            let [possible, undecided] =
                [" POSSIBLE", "UNDECIDED"].map(|word| output.matches(word).count());
            let time = median(times).as_secs_f64();
            println!("| {name} | {board}×{board} | {time:.2} s | {possible} | {undecided} |");
        }
    }
}

fn time_unique_boards() {
    println!("\n| Order | Median | Worst |\n|--:|--:|--:|");
    for order in [9, 30, 60] {
        let times: Vec<_> = (1..=RUNS)
            .map(|seed| {
                let started = Instant::now();
                generated(&format!("domino --order {order} --unique --cases 1 --seed {seed}"));
                started.elapsed()
            })
            .collect();
        let worst = times.iter().copied().max().unwrap();
        println!("| {order} | {} | {} |", milliseconds(median(times)), milliseconds(worst));
    }
}

/// The output without the rows of pictures.
fn verdicts(output: &str) -> Vec<&str> {
    output.lines().filter(|line| line.starts_with("Case") || !line.contains(' ')).collect()
}

/// The system keeps one peak for all of a process's children, so each run has a parent of its own.
fn print_peak_memory(input: &Path) {
    Command::new(BINARY).arg("solve").arg(input).stdout(Stdio::null()).status().unwrap();
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1_024.0 };
    print!("{:.0} MB", getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 * unit / 1e6);
}
