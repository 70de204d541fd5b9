//! Times the browser in a pseudo-terminal at 80×24, from a key's being sent to its effect's being
//! on the screen, and prints the table of `docs/performance.md`.

#[path = "../tests/support/pty.rs"]
mod pty;
mod workloads;

use std::path::Path;
use std::time::{Duration, Instant};
use std::{fs, thread};

use pty::Pty;
use workloads::{BINARY, generated, median, milliseconds, repeated};

/// Longer than the gap between the repeats of a held key.
const PAUSE: Duration = Duration::from_millis(80);

fn browse(path: &Path) -> Pty {
    Pty::start(pty::command(BINARY, &[path.to_str().unwrap()]), (80, 24))
}

fn answered(pty: &mut Pty, keys: &str, text: &str) -> Duration {
    let until = Instant::now() + PAUSE;
    while pty.read(until.saturating_duration_since(Instant::now())) {}
    let started = Instant::now();
    pty.send(keys).wait_for(text);
    started.elapsed()
}

fn report(what: &str, times: impl IntoIterator<Item = Duration>) {
    let times: Vec<_> = times.into_iter().collect();
    let worst = milliseconds(*times.iter().max().unwrap());
    println!("| {what} | {} | {worst} |", milliseconds(median(times)));
}

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        folder.path().join(name)
    };
    let rich = include_str!("../samples/domino-many-covers.in");
    let statue = file("statue.in", &workloads::ragged_statue(498, 100, 26));
    println!("| Measure | Median | Worst |\n|---|--:|--:|");

    let first_frame = |_| {
        let started = Instant::now();
        let mut pty = browse(&statue);
        pty.wait_for("q quit");
        started.elapsed()
    };
    report("First frame, while a 25 MB statue loads", (0..9).map(first_frame));

    let mut pty = browse(&file("busy.in", &repeated(rich, 1_000_000)));
    pty.wait_for("step 28/28");
    report(
        "Next case of 1,000,000, while every core solves",
        (2..22).map(|case| answered(&mut pty, "j", &format!("case {case}/"))),
    );
    report("Open the overview of those", [answered(&mut pty, "v", "page 3 of")]);
    report(
        "Its next page",
        (4..14).map(|page| answered(&mut pty, "\x1b[6~", &format!("page {page} of"))),
    );
    report("Sort those by answer", [answered(&mut pty, "s", "by answer")]);
    assert!(!pty.text().contains("solved 1000000/"), "the cores fell idle too soon");
    let started = Instant::now();
    pty.hang_up();
    pty.wait_for_exit();
    report("Exit after the line drops, while every core solves", [started.elapsed()]);

    let mut pty = browse(&file("rich.in", rich));
    pty.wait_for("step 28/28");
    report("Go to cover 272,970", [answered(&mut pty, "#272970\r", "solution 272970/")]);
    step_bytes("A step of a cover", &mut pty, "h", (0..28).rev());
    answered(&mut pty, "\t", "Search log");
    step_bytes("A step of its search, of the first 59", &mut pty, "l", 1..60);

    let mut pty = browse(&file("teapot.in", include_str!("../samples/statue-teapot.in")));
    pty.wait_for("step 3/3");
    answered(&mut pty, "\t", "step 0/204");
    step_bytes("A step of the teapot's search", &mut pty, "l", 1..=204);

    let mut pty = browse(&file("twins.in", &workloads::twins_statue()));
    pty.wait_for("step 3/3");
    report("Go to triple 161,700", [answered(&mut pty, "#161700\r", "solution 161700/")]);

    let mut pty = browse(&statue);
    pty.wait_for("step 3/3");
    let steps = [("h", "step 2/3"), ("l", "step 3/3")].repeat(10);
    report(
        "A step of a 498×498 statue",
        steps.into_iter().map(|(key, text)| answered(&mut pty, key, text)),
    );

    pty.send("i").wait_for("editing").wait_for("triple");
    let letters = (b'a'..=b't').map(char::from);
    report(
        "Paint a cell of it",
        letters.map(|letter| answered(&mut pty, &letter.to_string(), &format!("cursor: {letter}"))),
    );
    pty.send("\x03\x03").wait_for_exit();
    let edits = [("5", "5 appears 9 times"), ("\x7f", "Cover 1 of 32")];
    edit("Edit a domino board, to its new answer", "samples/domino.in", edits);
    let edits = [("\x1b[B\x1b[C.", "not a valid"), ("\x7f\x1b[A\x1b[D", "20 cells")];
    edit("Edit a tile, to its new answer", "samples/two-tiling.in", edits);

    let mut pty = browse(&file("boards.in", &generated("domino --cases 500")));
    pty.wait_for("solved 500/500").settle(Duration::from_millis(300));
    held_key(&mut pty);
    idle(&mut pty);

    peak_memory("500 statues of 350 kB", 500, &workloads::ragged_statue(60, 100, 26));
    peak_memory("100 statues of 25 MB", 100, &fs::read_to_string(&statue).unwrap());
}

/// Browses a folder of `files` links to `text`, until all are solved.
fn peak_memory(what: &str, files: usize, text: &str) {
    let folder = tempfile::tempdir().unwrap();
    let path = |number: usize| folder.path().join(format!("{number}.in"));
    fs::write(path(1), text).unwrap();
    for number in 2..=files {
        fs::hard_link(path(1), path(number)).unwrap();
    }
    let mut pty = browse(folder.path());
    while !pty.text().contains(&format!("solved {files}/{files}")) {
        pty.read(PAUSE);
    }
    pty.send("vG").settle(Duration::from_secs(1));
    let status = fs::read_to_string(format!("/proc/{}/status", pty.pid())).unwrap_or_default();
    let peak = status.lines().find_map(|line| {
        line.strip_prefix("VmHWM:")?.trim().strip_suffix(" kB")?.parse::<u64>().ok()
    });
    let peak = peak.map_or("unknown".to_owned(), |kb| format!("{} MB", kb * 1_024 / 1_000_000));
    println!("| Peak memory for {what} | | {peak} |");
}

fn edit(what: &str, path: &str, edits: [(&str, &str); 2]) {
    let mut pty = browse(Path::new(path));
    pty.wait_for("step ").send("i").wait_for("editing");
    report(what, edits.repeat(10).into_iter().map(|(keys, text)| answered(&mut pty, keys, text)));
}

fn step_bytes(what: &str, pty: &mut Pty, key: &str, steps: impl Iterator<Item = usize>) {
    let mut bytes: Vec<_> = steps
        .map(|step| {
            let before = pty.settle(PAUSE).raw.len();
            answered(pty, key, &format!("step {step}/"));
            pty.settle(PAUSE).raw.len() - before
        })
        .collect();
    bytes.sort();
    println!("| {what} | {} bytes | {} bytes |", bytes[bytes.len() / 2], bytes[bytes.len() - 1]);
}

/// A key that repeats 30 times a second for three seconds.
fn held_key(pty: &mut Pty) {
    let before = pty.raw.len();
    for _ in 0..90 {
        let until = Instant::now() + Duration::from_millis(33);
        pty.send("j");
        while pty.read(until.saturating_duration_since(Instant::now())) {}
    }
    let bytes = pty.wait_for("case 91/").settle(Duration::from_millis(300)).raw.len() - before;
    println!("| A held `j` | {} bytes a second | |", bytes / 3);
}

fn idle(pty: &mut Pty) {
    let nanoseconds_run = |pid: u32| -> Option<u64> {
        let run = |thread: fs::DirEntry| {
            fs::read_to_string(thread.path().join("schedstat"))
                .ok()?
                .split(' ')
                .next()?
                .parse::<u64>()
                .ok()
        };
        Some(fs::read_dir(format!("/proc/{pid}/task")).ok()?.flatten().filter_map(run).sum())
    };
    let bytes = pty.raw.len();
    let run = nanoseconds_run(pty.pid());
    thread::sleep(Duration::from_secs(3));
    let share =
        run.zip(nanoseconds_run(pty.pid())).map(|(before, after)| (after - before) as f64 / 3e7);
    let share = share.map_or("unknown".to_owned(), |share| format!("{share:.2}%"));
    println!(
        "| Idle for 3 s | {} bytes, {share} of a core | |",
        pty.settle(PAUSE).raw.len() - bytes
    );
}
