//! Spoils valid outputs in every way, and expects exactly the spoilt cases to fail.

use std::collections::BTreeSet;

use proptest::prelude::*;
use serde_json::Value;

use crate::harness::{Folder, Ran, generated, run, seeded};
use crate::reference::two_tiling::{self, Pair};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Spoil {
    Relabel,
    DebugLines,
    NotTheTile,
    SharedLabel,
    OneBoardOnly,
    Empty,
    BadCharacter,
    ShortRow,
    MissingRow,
    Impossible,
    Swapped,
    Missing,
    Repeated,
    Garbled,
}

const SPOILS: [Spoil; 14] = {
    use Spoil::*;
    [
        Relabel,
        DebugLines,
        NotTheTile,
        SharedLabel,
        OneBoardOnly,
        Empty,
        BadCharacter,
        ShortRow,
        MissingRow,
        Impossible,
        Swapped,
        Missing,
        Repeated,
        Garbled,
    ]
};

/// Board, row and column, as `check --json` names them.
type Named = BTreeSet<(String, u64, u64)>;

struct Expected {
    verdict: &'static str,
    words: String,
    cells: Named,
}

fn cells_with(boards: &[Vec<String>; 2], side: usize, labels: &str) -> Named {
    let mut cells = Named::new();
    for (line, row) in boards[side].iter().zip(1..) {
        let columns = line.chars().zip(1..).filter(|&(label, _)| labels.contains(label));
        cells.extend(columns.map(|(_, column)| (["left", "right"][side].to_owned(), row, column)));
    }
    cells
}

fn replace(board: &mut [String], from: char, to: &str) {
    for row in board.iter_mut() {
        *row = row.replace(from, to);
    }
}

/// Changes the first cell labelled `a`.
fn replace_one(board: &mut [String], to: &str) {
    let row = board.iter_mut().find(|row| row.contains('a')).unwrap();
    *row = row.replacen('a', to, 1);
}

/// The text of a possible case after `spoil`, and what `check` must say of it.
fn spoilt(
    number: usize,
    pair: &Pair,
    mut boards: [Vec<String>; 2],
    spoil: Spoil,
    side: usize,
) -> (String, Expected) {
    let name = ["left", "right"][side];
    let expect = |verdict, words: &str, cells| Expected { verdict, words: words.to_owned(), cells };
    let has_two_copies = !cells_with(&boards, side, "b").is_empty();
    let expected = match spoil {
        Spoil::NotTheTile if pair[side].len() > 1 => {
            replace_one(&mut boards[side], "!");
            expect(
                "wrong",
                &format!("{name} board: piece `!` is no copy of its tile"),
                cells_with(&boards, side, "a!"),
            )
        }
        Spoil::SharedLabel if has_two_copies => {
            replace(&mut boards[side], 'b', "a");
            expect(
                "wrong",
                &format!("{name} board: label `a` is used for 2 copies"),
                cells_with(&boards, side, "a"),
            )
        }
        Spoil::OneBoardOnly => {
            let other = ["right", "left"][side];
            let bare = cells_with(&boards, side, "a")
                .into_iter()
                .map(|(_, row, column)| (other.to_owned(), row, column));
            replace(&mut boards[side], 'a', ".");
            expect("wrong", &format!("on the {other} board only"), bare.collect())
        }
        Spoil::Empty => {
            boards = [(); 2].map(|()| vec!["........".to_owned(); 8]);
            expect("wrong", "the figure is empty", Named::new())
        }
        Spoil::BadCharacter => {
            replace_one(&mut boards[side], "*");
            expect(
                "malformed",
                &format!("{name} board: bad character `*`"),
                cells_with(&boards, side, "*"),
            )
        }
        Spoil::ShortRow => {
            boards[side][7].pop();
            expect("malformed", &format!("{name} board: row 8 has 7 cells"), Named::new())
        }
        Spoil::MissingRow => {
            for board in &mut boards {
                board.truncate(7);
            }
            expect("malformed", "the picture has 7 rows", Named::new())
        }
        Spoil::Swapped => {
            boards.swap(0, 1);
            let labels: String = boards.concat().concat().replace('.', "");
            expect(
                "wrong",
                "swapped",
                &cells_with(&boards, 0, &labels) | &cells_with(&boards, 1, &labels),
            )
        }
        Spoil::Impossible => expect("wrong", "got IMPOSSIBLE", Named::new()),
        Spoil::Missing => expect("missing", "no answer", Named::new()),
        Spoil::Repeated => expect("malformed", "repeated", Named::new()),
        Spoil::Garbled => expect("malformed", "expected POSSIBLE or IMPOSSIBLE", Named::new()),
        _ => {
            replace(&mut boards[side], 'a', "?");
            expect("ok", "", Named::new())
        }
    };
    let noise = if spoil == Spoil::DebugLines { "visited 17 nodes\n" } else { "" };
    let rows: String = boards[0]
        .iter()
        .zip(&boards[1])
        .map(|(left, right)| format!("{left} {right}\n{noise}"))
        .collect();
    let text = match spoil {
        Spoil::Impossible => format!("Case #{number}: IMPOSSIBLE\n"),
        Spoil::Missing => String::new(),
        Spoil::Repeated => format!("Case #{number}: POSSIBLE\n{rows}").repeat(2),
        Spoil::Garbled => format!("Case #{number}: PSOSIBLE\n{rows}"),
        _ => format!("Case #{number}: POSSIBLE\n{rows}"),
    };
    (text, expected)
}

fn named(cells: &Value) -> Named {
    let cell = |named: &Value| {
        (
            named["board"].as_str().unwrap().to_owned(),
            named["row"].as_u64().unwrap(),
            named["column"].as_u64().unwrap(),
        )
    };
    cells.as_array().into_iter().flatten().map(cell).collect()
}

fn check_pictures(input: &str, spoils: &[(Spoil, usize)]) {
    let pairs = two_tiling::parse(input);
    let mut output = String::new();
    let mut expected = Vec::new();
    for (index, answer) in
        two_tiling::parse_output(&run(&["solve"], input).ok()).into_iter().enumerate()
    {
        let number = index + 1;
        let (spoil, side) = spoils[index];
        let untouched = Expected { verdict: "ok", words: String::new(), cells: Named::new() };
        let (text, expectation) = match answer {
            Some(boards) => spoilt(number, &pairs[index], boards, spoil, side),
            None => (format!("Case #{number}: IMPOSSIBLE\n"), untouched),
        };
        output += &text;
        expected.push(expectation);
    }

    let lines = check(input, &output).json();
    assert_eq!(lines.len(), expected.len());
    for (line, expected) in lines.iter().zip(expected) {
        assert_eq!(line["verdict"], expected.verdict, "{line}");
        assert!(line["message"].as_str().unwrap().contains(&expected.words), "{line}");
        assert_eq!(named(&line["cells"]), expected.cells, "{line}");
    }
}

fn check_counts(input: &str, heading: &str, spoils: &[u8]) {
    let mut output = String::new();
    let mut expected = Vec::new();
    for (case, spoil) in run(&["solve", "--json"], input).json().iter().zip(spoils) {
        let heading = heading.replace('N', &case["case"].to_string());
        let count = case["count"].as_u64().unwrap();
        let (text, verdict) = match spoil {
            0 => (format!("{heading}{}\n", count + 1), "wrong"),
            1 => (String::new(), "missing"),
            2 => (format!("{heading}{count}\n").repeat(2), "malformed"),
            3 => (format!("{heading}{count}x\n"), "malformed"),
            4 => (format!("{heading}{count}\ndebug: 5 of 7\n"), "ok"),
            _ => (format!("{heading}{count}\n"), "ok"),
        };
        output += &text;
        expected.push(verdict);
    }
    assert_eq!(check(input, &output).verdicts(), expected, "for\n{output}");
}

fn check(input: &str, output: &str) -> Ran {
    Folder::with(&[("in", &input)]).run_with(&["check", "in", "-", "--json"], output)
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn exactly_the_spoilt_pictures_fail_with_the_right_cells(
        seed: u32,
        spoils in prop::collection::vec((prop::sample::select(&SPOILS[..]), 0..2_usize), 30),
    ) {
        check_pictures(&generated("two-tiling", seed, spoils.len()), &spoils);
    }

    #[test]
    fn exactly_the_spoilt_counts_fail(
        seed: u32,
        spoils in prop::collection::vec(0..8_u8, 10),
        heading in prop::sample::select(&["Case #N\n", "Case #N: ", "#N ", "Board #N\n"][..]),
    ) {
        check_counts(&generated("domino", seed, spoils.len()), heading, &spoils);
    }
}
