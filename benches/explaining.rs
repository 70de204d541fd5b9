//! Runs `explain` and the other commands on the slips of `tests/slips/`, and checks what they say.
//! It prints that table of `docs/performance.md`.
//!
//! It needs g++ with its sanitizers, a JDK and Python. Arguments keep only the slips whose titles
//! have one of them. If `BASELINE` names another build of tilescope, that is timed too.

#[path = "../tests/slips/mod.rs"]
mod slips;

use std::path::Path;
use std::process::{Command, Output};
use std::time::Instant;
use std::{env, fs};

use serde_json::Value;
use slips::Slip;

const BINARY: &str = env!("CARGO_BIN_EXE_tilescope");
const LIMITS: &str = "--timeout 3 --memory-limit 1000";

/// What came of one slip.
struct Measurement {
    false_statements: Vec<String>,
    has_smallest_input: bool,
    /// Whether a traceback, or a sanitized build made here, names a line.
    could_have_line: bool,
    line: Option<u64>,
    true_causes: Vec<String>,
    seconds: f64,
    baseline_seconds: Option<f64>,
}

fn main() {
    let wanted: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    let mut all = Vec::new();
    for slip in slips::all() {
        let title = format!("{} {}", slip.file, slip.name);
        if wanted.is_empty() || wanted.iter().any(|part| title.contains(part)) {
            let measured = measure(&slip);
            eprintln!("{title} (line {}): {}", slip.line, describe(&measured));
            all.push(measured);
        }
    }
    print_table(&all);
}

fn describe(measured: &Measurement) -> String {
    let Measurement { seconds, baseline_seconds, true_causes, line, .. } = measured;
    let mut parts = vec![format!("{seconds:.2} s")];
    parts.extend(baseline_seconds.map(|seconds| format!("baseline {seconds:.2} s")));
    parts.extend(true_causes.iter().cloned());
    parts.extend(line.map(|line| format!("line {line}")));
    parts.extend((measured.could_have_line && line.is_none()).then(|| "NO LINE".to_owned()));
    parts.extend((!measured.has_smallest_input).then(|| "NO INPUT".to_owned()));
    parts.extend(measured.false_statements.iter().map(|statement| format!("FALSE {statement}")));
    parts.join(", ")
}

fn print_table(all: &[Measurement]) {
    let count = |holds: fn(&Measurement) -> bool| all.iter().filter(|each| holds(each)).count();
    let slips = all.len();
    let false_statements: usize = all.iter().map(|each| each.false_statements.len()).sum();
    println!("| Of {slips} slips | |\n|---|--:|");
    println!("| False statements | {false_statements} |");
    println!(
        "| A valid smallest input that fails again | {} |",
        count(|each| each.has_smallest_input)
    );
    println!(
        "| A line, of those that have one | {} of {} |",
        count(|each| each.could_have_line && each.line.is_some()),
        count(|each| each.could_have_line)
    );
    println!(
        "| A true cause or a line | {} |",
        count(|each| each.line.is_some() || !each.true_causes.is_empty())
    );
    let seconds = median(all.iter().map(|each| each.seconds).collect());
    println!("| Median time of `explain` | {seconds:.2} s |");
    let baseline: Vec<f64> = all.iter().filter_map(|each| each.baseline_seconds).collect();
    if !baseline.is_empty() {
        println!("| As a multiple of the baseline's | {:.2} |", seconds / median(baseline));
    }
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Runs `program` in `folder`. No argument has a space in it.
fn run(folder: &Path, program: &str, arguments: &str) -> Output {
    Command::new(program).args(arguments.split(' ')).current_dir(folder).output().unwrap()
}

fn shell(folder: &Path, script: &str) -> Output {
    Command::new("sh").args(["-c", script]).current_dir(folder).output().unwrap()
}

fn json_lines(output: &Output) -> Vec<Value> {
    let text = String::from_utf8_lossy(&output.stdout);
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn measure(slip: &Slip) -> Measurement {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    fs::write(folder.join(slip.file), &slip.source).unwrap();
    fs::create_dir(folder.join("tests")).unwrap();
    for (arguments, number) in slip.generators().iter().zip(1..) {
        let input = run(folder, BINARY, arguments).stdout;
        fs::write(folder.join(format!("tests/{number}.in")), input).unwrap();
    }
    let explain = |binary: &str| {
        let started = Instant::now();
        let output =
            run(folder, binary, &format!("explain tests --json {LIMITS} -- {}", slip.file));
        (json_lines(&output), started.elapsed().as_secs_f64())
    };
    let (findings, seconds) = explain(BINARY);
    assert!(!findings.is_empty(), "the tests do not catch {}", slip.name);
    let baseline_seconds = env::var("BASELINE").ok().map(|binary| explain(&binary).1);

    let (program, checked) = build(slip, folder);
    let names_a_line = |number: usize| {
        let script = format!("timeout 10 {checked} < tests/{number}.in 2>&1 > /dev/null");
        String::from_utf8_lossy(&shell(folder, &script).stdout).contains(slip.file)
    };
    let could_have_line = (1..=slip.generators().len()).any(names_a_line);
    let fails_again = |finding: &Value| {
        fs::write(folder.join("small.in"), finding["input"].as_str().unwrap_or_default()).unwrap();
        let checked = run(folder, BINARY, &format!("check small.in {LIMITS} -- {program}"));
        run(folder, BINARY, "validate small.in").status.success()
            && matches!(checked.status.code(), Some(1 | 2))
    };
    let is_true = |cause: &str| match cause {
        "undefined-behaviour" | "varies" => could_have_line,
        _ => slip.true_causes.contains(&cause),
    };
    // These two name no cause.
    let is_a_cause = |cause: &String| !["unknown", "stops"].contains(&&**cause);
    let cause = |finding: &Value| finding["cause"].as_str().unwrap().to_owned();
    let explained: Vec<String> = findings.iter().map(cause).filter(is_a_cause).collect();
    let others = causes_from_other_commands(slip, folder, &program, &findings);
    let named = explained.iter().map(|cause| ("explain", cause.clone())).chain(others);
    Measurement {
        false_statements: named
            .filter(|(_, cause)| is_a_cause(cause) && !is_true(cause))
            .map(|(command, cause)| format!("{command}: {cause}"))
            .collect(),
        has_smallest_input: findings.iter().all(fails_again),
        could_have_line,
        line: findings.iter().find_map(|finding| finding["line"].as_u64()),
        true_causes: explained.into_iter().filter(|cause| is_true(cause)).collect(),
        seconds,
        baseline_seconds,
    }
}

/// The command that runs the slip with no further build, and one that reports its errors.
fn build(slip: &Slip, folder: &Path) -> (String, String) {
    let file = slip.file;
    let program = match file.split_once('.').unwrap() {
        (_, "py") => format!("python3 {file}"),
        (class, "java") => {
            run(folder, "javac", file);
            format!("java {class}")
        }
        _ => {
            let checks = "-g -fsanitize=address,undefined -D_GLIBCXX_ASSERTIONS -no-pie";
            run(folder, "g++", &format!("-O2 -std=gnu++17 -march=native {file} -o plain"));
            run(folder, "g++", &format!("-O1 {checks} {file} -o checked"));
            let checked = "env ASAN_OPTIONS=detect_leaks=0:handle_abort=1 ./checked";
            return ("./plain".to_owned(), checked.to_owned());
        }
    };
    (program.clone(), program)
}

/// Each with its command. A sentence stands for its cause if `explain` has the same one.
fn causes_from_other_commands(
    slip: &Slip,
    folder: &Path,
    program: &str,
    findings: &[Value],
) -> Vec<(&'static str, String)> {
    let mut causes = Vec::new();
    let sheet = run(folder, BINARY, &format!("test tests --csv {LIMITS} -- {program}")).stdout;
    let row = csv::Reader::from_reader(&sheet[..]).records().next().unwrap().unwrap();
    causes.push(("test --csv", row[6].to_owned()));

    let tested = run(folder, BINARY, &format!("test tests {LIMITS} -- {program}")).stderr;
    if let Some((_, rest)) = String::from_utf8_lossy(&tested).split_once("Likely cause: ") {
        let is_same = |finding: &&Value| rest.starts_with(finding["summary"].as_str().unwrap());
        let cause = findings.iter().find(is_same).and_then(|finding| finding["cause"].as_str());
        causes.push(("test", cause.unwrap_or(rest.trim_end()).to_owned()));
    }

    // `check`, `show` and the browser judge an output alone as `explain` does.
    let files = 1..=slip.generators().len();
    let store = |number: usize| {
        format!(
            "timeout 3 {program} < tests/{number}.in 2> /dev/null | head -c 1000000 > tests/{number}.out"
        )
    };
    let script = files.clone().map(store).collect::<Vec<String>>().join("\n");
    shell(folder, &script);
    for path in files.map(|number| format!("tests/{number}.in")).chain(["tests".to_owned()]) {
        let findings = json_lines(&run(folder, BINARY, &format!("explain {path} --json")));
        let cause = |finding: &Value| ("an output", finding["cause"].as_str().unwrap().to_owned());
        causes.extend(findings.iter().map(cause));
    }
    causes
}
