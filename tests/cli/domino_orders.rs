//! Domino boards of any order and shape, against the reference and in every command.

use proptest::prelude::*;

use crate::harness::{Folder, board, run, seeded, strings};
use crate::reference::any_domino::{self, Rows};

const HUGE: &str = "67290111619891200000000";

/// A set laid at random in a box with room to spare, and then spoilt by up to two swaps.
fn shape() -> impl Strategy<Value = Rows> {
    (1..=8_usize, 1..=12_usize, 0..3_usize).prop_perturb(|(order, width, swaps), mut random| {
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let mut set: Vec<_> =
            (0..=order).flat_map(|high| (0..=high).map(move |low| [low, high])).collect();
        let mut cells = vec![None; 400 + 2 * width];
        let mut at = 0;
        while !set.is_empty() {
            let other = if below(2) == 0 && at % width + 1 < width { at + 1 } else { at + width };
            if cells[at].is_none() && cells[other].is_none() && below(12) > 0 {
                let domino = set.swap_remove(below(set.len()));
                let end = below(2);
                cells[at] = Some(domino[end]);
                cells[other] = Some(domino[1 - end]);
            }
            at += 1;
        }
        cells.truncate(
            (cells.iter().rposition(Option::is_some).unwrap() + 1).next_multiple_of(width),
        );
        for _ in 0..swaps {
            let pair = [below(cells.len()), below(cells.len())];
            cells.swap(pair[0], pair[1]);
        }
        cells.chunks(width).map(<[_]>::to_vec).collect()
    })
}

fn assert_lists_the_references_covers(input: &str, boards: &[Rows]) {
    let cases = run(&["solve", "--json", "--solutions", "all"], input).expect(0, &[]).json();
    assert_eq!(cases.len(), boards.len());
    for (case, rows) in cases.iter().zip(boards) {
        let mut ours: Vec<_> = case["solutions"].as_array().unwrap().iter().map(strings).collect();
        let mut theirs = any_domino::covers(rows);
        if rows.len() * rows[0].len() == 56 {
            ours.sort();
            theirs.sort();
        }
        assert_eq!(case["count"], theirs.len(), "{}", any_domino::text(rows));
        assert_eq!(ours, theirs);
        assert_eq!(case["reason"].is_string(), theirs.is_empty());
    }
}

proptest! {
    #![proptest_config(seeded(20))]

    #[test]
    fn any_shape_has_the_references_covers_in_its_order(boards in prop::collection::vec(shape(), 20)) {
        let sized = |rows: &Rows| format!("{} {}\n{}", rows.len(), rows[0].len(), any_domino::text(rows));
        let input: String = boards.iter().map(sized).collect();
        assert_lists_the_references_covers(&input, &boards);
        let alone = run(&["extract", "--case", "20", "-"], &input).ok();
        assert_lists_the_references_covers(&alone, &boards[19..]);
    }
}

#[test]
fn generated_boards_have_the_references_covers() {
    for order in ["1", "2", "3", "4", "5", "7", "8"] {
        let input = run(&["generate", "domino", "--order", order, "--cases", "20"], "").ok();
        // The reference lists covers one by one, and some boards have millions.
        let cases = run(&["solve", "--json"], &input).json();
        let boards = input["20\n".len()..].split("\n\n").map(any_domino::parse).zip(cases);
        let few = boards.filter(|(_, case)| case["count"].as_u64().unwrap() < 2_000);
        let boards: Vec<_> = few.map(|(rows, _)| rows).collect();
        assert!(boards.len() >= 16);
        let input = boards.iter().map(any_domino::text).collect::<Vec<_>>().join("\n");
        assert_lists_the_references_covers(&input, &boards);
    }
}

#[test]
fn unique_boards_have_one_cover() {
    for order in ["1", "2", "6", "7", "8", "30", "60"] {
        let input =
            run(&["generate", "domino", "--order", order, "--unique", "--cases", "2"], "").ok();
        assert_eq!(run(&["solve"], &input).ok(), "Case #1\n1\nCase #2\n1\n");
        for rows in input[2..].split("\n\n").map(any_domino::parse) {
            assert_eq!(rows.len(), order.parse::<usize>().unwrap() + 1);
            assert!(rows.len() > 9 || any_domino::covers(&rows).len() == 1);
        }
    }
}

#[test]
fn an_order_is_for_dominoes_and_has_limits() {
    run(&["generate", "domino", "--order", "61"], "").expect(3, &["1 to 60"]);
    run(&["generate", "domino", "--order", "60", "--cases", "1000000"], "")
        .expect(3, &["limited to"]);
    run(&["generate", "statue", "--order", "5"], "").expect(3, &["domino only"]);
    run(&["generate", "two-tiling", "--unique"], "").expect(3, &["domino only"]);
}

#[test]
fn a_count_past_64_bits_is_exact_everywhere() {
    let near = "67290111619891200000001";
    let folder =
        Folder::with(&[("a.in", &board("huge-count.txt")), ("right", &HUGE), ("wrong", &near)]);
    folder.run(&["solve", "a.in", "--json"]).expect(0, &[&format!("\"count\":{HUGE}}}")]);
    folder.run(&["check", "a.in", "right"]).expect(0, &[]);
    folder.run(&["check", "a.in", "wrong"]).expect(1, &[HUGE, near]);
    folder.run(&["show", "a.in", "--solution", HUGE]).expect(0, &[&format!("solution {HUGE}")]);
    folder.run(&["show", "a.in", "--solution", near]).expect(3, &["there is no solution"]);
}

#[test]
fn a_shape_without_a_cover_gets_its_simplest_reason() {
    for (input, reason) in [
        ("0 0 0\n0 1 1\n", "0 appears 4 times, and a set has 3"),
        ("0 . 0\n1 1 0\n1 . .\n", "4 black cells and 2 white"),
        ("0 1 0\n1 0 1\n", "no two neighbouring cells show 0|0"),
        ("0 0 1 1 .\n. . . . .\n0 . . 1 .\n", "row 3, column 1 has no neighbour"),
    ] {
        run(&["solve", "--json"], input).expect(0, &["\"count\":0", reason]);
    }
}

#[test]
fn stress_tries_boards_of_an_order() {
    let folder = Folder::with(&[]);
    let binary = crate::harness::BINARY;
    let stress = ["stress", "domino", "--order", "9", "--rounds", "3", "--"];
    folder.run(&[&stress[..], &[binary, "solve"]].concat()).expect(0, &["3 rounds passed"]);
    folder
        .run(&[&stress[..], &["sh", "-c", "\"$0\" solve | sed 's/^0$/1/'", binary]].concat())
        .expect(1, &["1 case"]);
    assert_eq!(folder.read("domino-failure.in").lines().count(), 11);
}

#[test]
fn the_editor_takes_two_digits_and_moves_holes() {
    let folder = Folder::with(&[("a.in", &board("game-id.txt")), ("ring.in", &board("holes.txt"))]);
    let mut pty = folder.browse(&["a.in"]);
    pty.wait_for("144 covers").send("i").wait_for("cursor: 11 at row 1, column 1");
    pty.send("12").wait_for("cursor: 12 at").wait_for("0 covers");
    pty.send("11").wait_for("cursor: 11 at").wait_for("solution 1/144");
    let mut pty = folder.browse(&["ring.in"]);
    pty.wait_for("1 cover")
        .send("i")
        .wait_for("editing")
        .send(".")
        .wait_for("no set covers the 11 cells");
}
