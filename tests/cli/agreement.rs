//! `check`, `--judge`, `test`, `show`, `stress` and the browser give the same verdicts and notes.

use std::time::Duration;

use proptest::prelude::*;

use crate::harness::{Folder, run, sample, seeded};

/// A way to spoil an output, or to print it in a form that only a lenient judge accepts.
#[derive(Clone, Copy, Debug)]
enum Change {
    LoseLine,
    RepeatLine,
    AddDebugLine,
    AddExtraCase,
    AlterDigit,
    LoseHashes,
    LoseHeadings,
    SayImpossible,
    LoseCell,
}

const CHANGES: [Change; 9] = {
    use Change::*;
    [
        LoseLine,
        RepeatLine,
        AddDebugLine,
        AddExtraCase,
        AlterDigit,
        LoseHashes,
        LoseHeadings,
        SayImpossible,
        LoseCell,
    ]
};

fn changed(output: &str, change: Change, place: prop::sample::Index) -> String {
    let mut lines: Vec<_> = output.lines().map(str::to_owned).collect();
    if lines.is_empty() {
        return String::new();
    }
    let at = place.index(lines.len());
    match change {
        Change::LoseLine => _ = lines.remove(at),
        Change::RepeatLine => lines.insert(at, lines[at].clone()),
        Change::AddDebugLine => lines.insert(at, "debug: here".to_owned()),
        Change::AddExtraCase => lines.push("Case #9\n1".to_owned()),
        Change::AlterDigit => lines[at] = lines[at].replacen(['2', '3', '4'], "7", 1),
        Change::LoseHashes => return output.replace('#', ""),
        Change::LoseHeadings => {
            lines.retain(|line| !line.starts_with("Case #") || line.contains(':'))
        }
        Change::SayImpossible => return output.replacen(" POSSIBLE", " IMPOSSIBLE", 1),
        Change::LoseCell => lines[at] = lines[at].replacen('a', ".", 1),
    }
    lines.join("\n") + "\n"
}

fn notes(messages: &str) -> Vec<&str> {
    messages.lines().filter_map(|line| line.strip_prefix("note: ")).collect()
}

/// Holds every command to what `check` says of `a.out`, with `options` given to all of them.
fn assert_all_agree(folder: &Folder, puzzle: &str, options: &[&str]) -> String {
    let run =
        |arguments: &[&str]| folder.run(&[&arguments[..1], options, &arguments[1..]].concat());
    let check = run(&["check", "a.in", "a.out", "--json"]);
    let cases = check.json();
    let failed = cases.iter().filter(|case| case["verdict"] != "ok").count();

    let stored = run(&["test", "a.in", "--json"]);
    let tested = run(&["test", "a.in", "--json", "--", "cat", "a.out"]);
    let verdict = tested.verdicts().remove(0);
    for test in [&stored, &tested] {
        let line = &test.json()[0];
        assert_eq!((test.code, &line["verdict"]), (check.code, &verdict.as_str().into()));
        assert!(verdict == "invalid" || line["failed"] == failed, "{test:?}");
        let listed: Option<Vec<String>> = serde_json::from_value(line["notes"].clone()).unwrap();
        assert_eq!(listed.unwrap_or_default(), notes(&check.err));
        assert!(notes(&check.err).iter().all(|note| test.err.contains(note)));
    }

    let strict = run(&["check", "a.in", "a.out", "--strict"]);
    let judge = run(&["check", "--judge", "testlib", "a.in", "a.out", ""]);
    assert_eq!(judge.code, strict.code);
    assert!(judge.code == 3 || judge.err.ends_with(&strict.out), "{judge:?} {strict:?}");

    for case in cases.iter().filter(|case| !case["message"].as_str().unwrap().starts_with("extra"))
    {
        let shown =
            run(&["show", "a.in", "--case", &case["case"].to_string(), "--output", "a.out"]);
        let caption =
            format!("{}: {}", case["verdict"].as_str().unwrap(), case["message"].as_str().unwrap());
        let words = shown.out.split_whitespace().collect::<Vec<_>>().join(" ").to_lowercase();
        let start: String = caption.to_lowercase().chars().take(40).collect();
        assert!(words.contains(&start), "{caption} is not in {shown:?}");
        assert_eq!(notes(&shown.err), notes(&check.err));
    }

    // A program that fails on every other input in a way of its own leaves nothing to shrink.
    let script = "cmp -s - clean.in && exec cat a.out; exit 9";
    let stressed = run(&["stress", puzzle, "--from", "a.in", "--", "sh", "-c", script]);
    assert_eq!(stressed.code, check.code, "{stressed:?}");
    assert!(check.code == 3 || notes(&stressed.err) == notes(&check.err), "{stressed:?}");

    let mut pty = folder.browse(&[&["a.in"], options, &["--", "cat", "a.out"]].concat());
    pty.resize((200, 50)).wait_for(&format!("failed {failed}"));
    // A failure opens the Output view by itself.
    if failed == 0 {
        pty.send("\t\t");
    }
    // A statue's file and its case share a line, which has the case's mark if that is the verdict.
    let marks = [("ok", '✓'), ("wrong", '✗'), ("malformed", '!'), ("missing", '?')];
    let mark = marks.into_iter().find(|&(name, _)| puzzle == "statue" && name == verdict);
    let heading = |line: &str| {
        let row = line.split(['│', '█']).nth(1).unwrap_or_default().trim_end();
        let has_mark = mark.is_some_and(|(_, mark)| row.ends_with(mark));
        row.contains("a.in ") && (row.contains(&format!(" {verdict}")) || has_mark)
    };
    pty.wait_until(&verdict, |pty| pty.text().lines().any(heading));
    for note in notes(&check.err) {
        pty.wait_for(&format!("Note: {}", &note[..20]));
    }
    verdict
}

fn folder(input: &str, output: &str) -> Folder {
    // Programs get the input with an empty line between its cases, and after Two-Tiling's last.
    let clean =
        if input.contains('@') { format!("{}\n\n", input.trim_end()) } else { input.to_owned() };
    Folder::with(&[("a.in", &clean), ("clean.in", &clean), ("a.out", &output)])
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_command_and_the_browser_agree(
        puzzle in prop::sample::select(&["two-tiling", "statue", "domino"][..]),
        seed in 0..1_000_u32,
        changes in prop::collection::vec((prop::sample::select(&CHANGES[..]), any::<prop::sample::Index>()), 0..3),
    ) {
        let input = crate::harness::generated(puzzle, seed, 3);
        let right = run(&["solve"], &input).ok();
        let output = changes.into_iter().fold(right, |output, (change, at)| changed(&output, change, at));
        assert_all_agree(&folder(&input, &output), puzzle, &[]);
    }
}

fn f_and_i() -> String {
    run(&["extract", "-", "--case", "1"], sample("pentominoes.in")).ok()
}

#[test]
fn they_agree_on_a_legal_picture_and_on_a_count_when_the_case_is_undecided() {
    let small = run(&["solve", "--board", "10"], f_and_i()).ok();
    let rows = small.lines().skip(1).chain([" "; 6]).map(|row| {
        let (left, right) = row.split_once(' ').unwrap();
        format!("{left:.<16} {right:.<16}\n")
    });
    let picture = format!("Case #1: POSSIBLE\n{}", rows.collect::<String>());
    // No search gets anywhere in a microsecond.
    let options = ["--board", "16", "--search-limit", "0.000001"];
    for (output, verdict) in [(&*picture, "ok"), ("Case #1: IMPOSSIBLE\n", "invalid")] {
        assert_eq!(assert_all_agree(&folder(&f_and_i(), output), "two-tiling", &options), verdict);
    }
}

/// Doubles the search limit until `check` passes with it, so that a machine's speed does not matter.
#[track_caller]
fn assert_at_some_limit(check: impl Fn(&[&str]) -> bool) {
    let limits = ["0.05", "0.1", "0.2", "0.4", "0.8", "1.6", "3.2", "6.4"];
    let options = |limit| ["--board", "16", "--jobs", "1", "--search-limit", limit];
    assert!(limits.into_iter().any(|limit| check(&options(limit))));
}

#[test]
fn a_figure_that_may_not_be_the_smallest_is_drawn_and_refutes_impossible_everywhere() {
    // On 16×16, proving this pair's figure smallest takes far longer than finding it.
    let pair = "1\n@@@.. .@...\n.@... .@...\n..... .@@..\n..... @@...\n..... .....\n";
    let folder = folder(pair, "Case #1: IMPOSSIBLE\n");
    for (command, code, texts) in [
        (&["test", "a.in"][..], 1, &["both tiles cover a figure of"][..]),
        (&["show", "a.in"], 3, &["perhaps not the fewest", "copies", "is UNDECIDED"]),
        (&["show", "a.in", "--output", "a.out"], 0, &["Wrong", "perhaps not the smallest"]),
        (&["solve", "a.in", "--json"], 3, &["\"known_area\":48"]),
    ] {
        assert_at_some_limit(|options| {
            let ran = folder.run(&[command, options].concat());
            let printed = ran.out + &ran.err;
            ran.code == code && texts.iter().all(|text| printed.contains(text))
        });
    }
    assert_at_some_limit(|options| {
        let mut pty = folder.browse(&[&["a.in"], options].concat());
        let has_ended = |text: &str| text.contains("UNDECIDED") || text.contains("failed 1");
        pty.resize((120, 35)).wait_until("the search's end", |pty| has_ended(&pty.text()));
        let text = pty.settle(Duration::from_millis(300)).text();
        text.contains("failed 1") && text.contains("perhaps not the smallest")
    });
}
