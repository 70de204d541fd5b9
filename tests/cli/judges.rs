//! `check` as other systems' checker, and `--strict` beside a plain reading of Google's rules.

use proptest::prelude::*;

use crate::harness::{Folder, sample, seeded};
use crate::reference::two_tiling;

fn folder() -> Folder {
    Folder::with(&[
        ("in", &sample("domino.in")),
        ("ans", &sample("domino.ans")),
        ("wrong", &"Case #1\n31\nCase #2\n24\n"),
        ("bare", &"32 24"),
        ("empty", &""),
    ])
}

#[test]
fn as_a_testlib_checker_it_judges_the_answer_too() {
    let wrong = "Case #1\n31\nCase #2\n24\n";
    let folder = Folder::with(&[
        ("in", &sample("domino.in")),
        ("right", &sample("domino.ans")),
        ("wrong", &wrong),
        ("empty", &""),
    ]);
    folder.run(&["check", "in", "right", "right"]).expect(0, &[]);
    folder.run(&["check", "in", "wrong", "right"]).expect(1, &[]);
    folder.run(&["check", "in", "wrong", "--case", "2"]).expect(0, &["1 case: 1 ok"]);
    folder
        .run(&["check", "in", "right", "wrong"])
        .expect(3, &["the answer file wrong is not right", "case 1"]);
    folder.run(&["check", "in", "right", "empty"]).expect(0, &[]);
    folder.run(&["check", "in", "right", ""]).expect(0, &[]);
    folder.run(&["check", "in", "absent"]).expect(3, &["absent"]);
    folder.run(&["check", "-", "-"]).expect(3, &[]);
}

#[test]
fn as_a_kattis_validator_it_is_strict_and_leaves_a_message() {
    let folder = Folder::with(&[("in", &sample("domino.in")), ("ans", &sample("domino.ans"))]);
    for (output, code, message) in [
        (&*sample("domino.ans"), 42, "2 ok"),
        ("32\n24\n", 43, "malformed"),
        ("Case #1 1 Case #2 24", 43, "expected 32"),
    ] {
        folder.run_with(&["check", "--kattis", "in", "ans", "."], output).expect(code, &[]);
        assert!(folder.read("judgemessage.txt").contains(message));
    }
    folder
        .run_with(&["check", "--kattis", "in", "ans", ".", "case_sensitive"], sample("domino.ans"))
        .expect(42, &[]);
    folder
        .run(&["check", "--kattis", "in", "ans", "no/such/folder"])
        .expect(3, &["judgemessage.txt"]);
}

#[test]
fn under_kattis_the_answer_file_may_hold_anything() {
    folder()
        .run_with(&["check", "--judge", "kattis", "in", "wrong", "."], sample("domino.ans"))
        .expect(42, &[]);
}

#[test]
fn testlib_gets_its_verdict_on_standard_error_and_in_the_report() {
    let folder = folder();
    for (output, answer, code, start) in [
        ("ans", "ans", 0, "ok 2 cases"),
        ("wrong", "ans", 1, "wrong answer case 1"),
        ("bare", "ans", 2, "wrong output format"),
        ("absent", "ans", 2, "wrong output format"),
        ("ans", "wrong", 3, "FAIL"),
    ] {
        let ran = folder
            .run(&["check", "--judge", "testlib", "in", output, answer, "report"])
            .expect(code, &[]);
        assert!(
            ran.out.is_empty() && ran.err.starts_with(start) && folder.read("report") == ran.err,
            "{ran:?}"
        );
    }
}

#[test]
fn a_judges_own_arguments_are_taken() {
    let folder = Folder::with(&[
        ("in", &sample("domino.in")),
        ("ans", &sample("domino.ans")),
        ("dir/x", &""),
    ]);
    let run =
        |line: &str| folder.run_with(&line.split(' ').collect::<Vec<_>>(), sample("domino.ans"));
    run("check --judge testlib --testset tests --group 1 in ans ans").expect(0, &["ok"]);
    run("check --judge testlib in ans ans report -appes").expect(0, &[]);
    assert!(
        folder.read("report").contains("<result outcome = \"accepted\">2 cases: 2 ok</result>")
    );
    run("check --judge testlib in ans ans --bord 9").expect(3, &["--bord"]);
    run("check --judge kattis in ans dir --max_n 5 -x case_sensitive").expect(42, &[]);
    run("check --kattis in ans dir --max_n=5 --search-limit 9").expect(42, &[]);
    folder.run_with(&["validate", "--kattis", "--max_n", "5"], sample("statue.in")).expect(42, &[]);
}

#[test]
fn cms_passes_the_answer_first_and_reads_a_score() {
    for (output, score) in
        [("ans", "1.0\n"), ("empty", "0.0\n"), ("wrong", "0.0\n"), ("bare", "0.0\n")]
    {
        let ran = folder().run(&["check", "--judge", "cms", "in", "ans", output]).expect(0, &[]);
        assert_eq!((&*ran.out, ran.err.lines().count()), (score, 1));
    }
}

/// For the statement's sample, whose second case alone is impossible.
fn google_accepts(output: &[u8]) -> bool {
    let Some(text) = str::from_utf8(output).ok().filter(|text| {
        text.chars().all(|character| matches!(character, ' '..='~' | '\t' | '\r' | '\n'))
    }) else {
        return false;
    };
    let mut lines = text
        .split(['\r', '\n'])
        .map(|line| line.split_whitespace().collect::<Vec<_>>())
        .filter(|words| !words.is_empty());
    let all_right =
        two_tiling::parse(&sample("two-tiling.in")).iter().zip(1..).all(|(pair, number)| {
            let verdict = if number == 2 { "IMPOSSIBLE" } else { "POSSIBLE" };
            let is_heading = |words: Vec<&str>| {
                words[0].eq_ignore_ascii_case("case")
                    && words[1..] == [&format!("#{number}:"), verdict]
            };
            let is_row = |words: &Vec<&str>| {
                words.len() == 2
                    && words.iter().all(|word| {
                        word.len() == 8
                            && word
                                .chars()
                                .all(|cell| cell.is_alphanumeric() || ".!?".contains(cell))
                    })
            };
            lines.next().is_some_and(is_heading)
                && (number == 2 || {
                    let rows: Vec<_> = lines.by_ref().take(8).filter(is_row).collect();
                    rows.len() == 8
                        && two_tiling::figure_of(
                            pair,
                            &[0, 1]
                                .map(|side| rows.iter().map(|row| row[side].to_owned()).collect()),
                        )
                        .is_some()
                })
        });
    all_right && lines.next().is_none()
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn strict_accepts_what_googles_judge_does_and_lenient_notes_the_rest(
        place in 0..200_usize,
        removed in 0..2_usize,
        scrap in prop::sample::select(&["", " ", "\t", "\n", "\r", "\r\n\n", "\x0c", "\x1a", "\u{feff}", "\u{a0}", "c", "0", "\nx\n", "```"][..]),
    ) {
        // Edits go where words start and end.
        let mut output = sample("two-tiling.ans").into_bytes();
        let is_edge = |at: &usize| *at == 0 || *at == output.len() || b" \n#:".contains(&output[*at]) || b" \n#".contains(&output[at - 1]);
        let edges: Vec<_> = (0..=output.len()).filter(is_edge).collect();
        let at = edges[place % edges.len()];
        output.splice(at..output.len().min(at + removed), scrap.bytes());

        let folder = Folder::with(&[("in", &sample("two-tiling.in")), ("out", &output)]);
        let strict = folder.run(&["check", "in", "out", "--strict"]);
let lenient = folder.run(&["check", "in", "out"]);
        prop_assert_eq!(strict.code == 0, google_accepts(&output), "{:?} for {:?}", &strict, output.escape_ascii().to_string());
        prop_assert_eq!(lenient.code == 0 && lenient.err.is_empty(), strict.code == 0, "{:?}", lenient);
    }
}
