//! Two-Tiling on other boards than 8×8, and with tiles in other boxes than 3×3.

use proptest::prelude::*;
use serde_json::Value;

use crate::harness::{Folder, run, sample, seeded, strings};
use crate::reference::{any_two_tiling, orientations, two_tiling};

/// The ring and the square, which first share an area at 72.
const RINGS: &str = "1\n@@@ @@@\n@.@ @@@\n@@@ @@@\n";
/// Case 18 of the pentominoes: impossible up to 9×9, and possible on 10×10 with 50 cells.
const PENTOMINOES: &str = "1\n@@@@@ @....\n..... @@...\n..... .@@..\n..... .....\n..... .....\n";

/// Each case's smallest area or 0, with its first figures checked against the rules.
fn checked_areas(input: &str, side: usize, figures: &str) -> Vec<usize> {
    let arguments = ["solve", "--json", "--board", &side.to_string(), "--solutions", figures];
    let cases = run(&arguments, input).expect(0, &[]).json();
    let area = |(pair, case): (_, &Value)| {
        let figures: Vec<_> = case["solutions"]
            .as_array()
            .unwrap()
            .iter()
            .map(|figure| {
                let boards = [strings(&figure["left"]), strings(&figure["right"])];
                two_tiling::figure_on(side, pair, &boards).unwrap_or_else(|| panic!("{case}"))
            })
            .collect();
        let mut classes: Vec<_> = figures.iter().map(|figure| orientations(figure, true)).collect();
        classes.sort();
        assert!(
            classes.windows(2).all(|pair| pair[0] != pair[1]) && figures.is_sorted_by_key(Vec::len)
        );
        let area = figures.first().map_or(0, Vec::len);
        assert_eq!(case["area"].as_u64().unwrap_or(0), area as u64);
        area
    };
    two_tiling::parse(input).iter().zip(&cases).map(area).collect()
}

#[test]
fn the_published_numbers_of_pairs_are_possible_and_no_figure_grows_with_the_board() {
    let possible = |areas: &[usize]| areas.iter().filter(|&&area| area > 0).count();
    let boards = [7, 8, 9, 10].map(|side| checked_areas(&sample("two-tiling-all.in"), side, "1"));
    assert_eq!([possible(&boards[1]), possible(&boards[3])], [318, 373]);
    for (smaller, larger) in boards.iter().zip(&boards[1..]) {
        assert!(smaller.iter().zip(larger).all(|(&was, is)| was == 0 || (1..=was).contains(is)));
    }
    assert_eq!(possible(&checked_areas(&sample("pentominoes.in"), 10, "1")), 57);
}

#[test]
fn a_long_pair_has_one_answer_on_any_number_of_threads() {
    let input = sample("pentominoes.in");
    let [one, three] = ["1", "3"].map(|jobs| {
        run(&["solve", "--board", "12", "--json", "--solutions", "1", "-j", jobs], &input).ok()
    });
    assert_eq!(one, three);
}

/// A pair of tiles in boxes of 5×5, each from a random walk.
fn pair() -> impl Strategy<Value = String> {
    let tile = || {
        (0..5_usize, prop::collection::vec(0..6_u8, 0..7)).prop_map(|(mut column, steps)| {
            let mut rows = [[b'.'; 5]; 5];
            let mut row = 0_usize;
            rows[row][column] = b'@';
            for step in steps {
                match step {
                    0 => column = column.saturating_sub(1),
                    1 | 2 => column = (column + 1).min(4),
                    _ => row = (row + 1).min(4),
                }
                rows[row][column] = b'@';
            }
            rows.map(|row| String::from_utf8(row.into()).unwrap())
        })
    };
    (tile(), tile()).prop_map(|(left, right)| {
        left.iter().zip(right).map(|(left, right)| format!("{left} {right}\n")).collect()
    })
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn small_boards_have_the_references_smallest_areas(pairs in prop::collection::vec(pair(), 8), side in 3..=6_usize) {
        let input = format!("8\n{}", pairs.concat());
        for (pair, area) in two_tiling::parse(&input).iter().zip(checked_areas(&input, side, "4")) {
            let most = if area == 0 { side * side } else { area - 1 };
            prop_assert!(!any_two_tiling::has_figure(pair, side, most), "{pair:?}");
        }
    }

    /// Only small figures are quick to find there, or for the reference to rule out.
    #[test]
    fn large_boards_miss_no_small_figure(pair in pair(), side in 9..=16_usize) {
        let input = format!("1\n{pair}");
        let on_eight = checked_areas(&input, 8, "1")[0];
        prop_assume!((1..=15).contains(&on_eight));
        let area = checked_areas(&input, side, "1")[0];
        prop_assert!((1..=on_eight).contains(&area));
        prop_assert!(!any_two_tiling::has_figure(&two_tiling::parse(&input)[0], side, area - 1));
    }
}

#[test]
fn what_cannot_fit_is_the_reason() {
    run(&["solve", "--json", "--board", "4"], PENTOMINOES)
        .expect(0, &["the left tile is 5 cells long, and the board is 4×4"]);
    run(&["solve", "--json", "--board", "7"], RINGS)
        .expect(0, &["an area at 72, and the board has 49"]);
}

#[test]
fn the_search_limit_says_which_areas_are_ruled_out() {
    // The hardest of the contest's pairs on 16×16.
    let input = "1\n@@@ @.@\n@.. @@@\n@.. @..\n";
    let ran = run(&["solve", "--board", "16", "--search-limit", "0.2"], input);
    assert_eq!(
        ran.expect(3, &["no figure has ", " cells or fewer; stopped after 0.2 s"]).out,
        "Case #1: UNDECIDED\n"
    );
    for (command, wanted) in [(&["show", "-"], "--solution"), (&["solve", "--json"], "--solutions")]
    {
        let arguments =
            [&command[..], &["--board", "16", wanted, "400000", "--search-limit", "0.2"]];
        run(&arguments.concat(), "1\n@@@@ @@..\n.... @@..\n.... ....\n.... ....\n")
            .expect(3, &["UNDECIDED: it is solved, but not all the solutions"]);
    }
}

#[test]
fn pictures_are_judged_and_drawn_on_the_chosen_board() {
    let input = sample("pentominoes.in");
    let output = run(&["solve", "--board", "10"], &input).ok();
    let spoilt = output.replacen("a", ".", 2);
    let folder = Folder::with(&[("a.in", &input), ("a.txt", &output), ("spoilt.txt", &spoilt)]);
    let check = |file, board| folder.run(&["check", "a.in", file, "--strict", "--board", board]);
    check("a.txt", "10").expect(0, &["66 ok"]);
    check("a.txt", "8").expect(2, &["the picture is 10×10, and must be 8×8", "--board 10"]);
    check("spoilt.txt", "10").expect(1, &["case 1: wrong: left board: piece", "65 ok"]);
    folder
        .run_with(&["check", "a.in", "-", "--board", "10"], output.replace('\n', " "))
        .expect(0, &["66 ok"]);
    folder
        .run_with(&["check", "a.in", "-", "--board", "10", "--case", "1"], "Case #1: IMPOSSIBLE")
        .expect(1, &["a figure of 60 cells"]);
    folder
        .run(&["test", "a.in", "--board", "10", "--", "true"])
        .expect(2, &["tilescope a.in --board 10 -- true"]);
    folder.run(&["show", "a.in", "--board", "10"]).expect(0, &["these 60 cells", "10 │"]);
    folder.run(&["show", "a.in", "--board", "10", "--svg"]).expect(0, &["these 60 cells", ">10<"]);
    assert_eq!(
        folder.run(&["extract", "a.in", "--case", "18", "--board", "10"]).ok(),
        format!("{PENTOMINOES}\n")
    );
}

#[test]
fn a_picture_is_judged_and_drawn_though_its_case_is_undecided() {
    // F and I: a figure is soon found, but the smallest on 16×16 is not.
    let input = run(&["extract", "-", "--case", "1"], sample("pentominoes.in")).ok();
    let small = run(&["solve", "--board", "10"], &input).ok();
    let rows = small.lines().skip(1).chain([" "; 6]).map(|row| {
        let (left, right) = row.split_once(' ').unwrap();
        format!("{left:.<16} {right:.<16}\n")
    });
    let output = format!("Case #1: POSSIBLE\n{}", rows.collect::<String>());
    let spoilt = output.replacen('b', ".", 2);
    let no = "Case #1: IMPOSSIBLE\n";
    let folder = Folder::with(&[
        ("a.in", &input),
        ("a.txt", &output),
        ("spoilt.txt", &spoilt),
        ("no.txt", &no),
    ]);
    // No search gets anywhere in a microsecond.
    let limited = ["--board", "16", "--search-limit", "0.000001"];
    let run =
        |arguments: &[&str]| folder.run(&[&arguments[..1], &limited, &arguments[1..]].concat());
    run(&["check", "--judge", "testlib", "a.in", "a.txt", "a.txt"]).expect(0, &["1 ok"]);
    run(&["check", "a.in", "a.txt", "no.txt"]).expect(3, &["a figure of 60 cells"]);
    run(&["check", "a.in", "no.txt"]).expect(3, &["UNDECIDED"]);
    for (file, code, verdict) in
        [("a.txt", 0, "Ok: POSSIBLE"), ("spoilt.txt", 1, "Wrong: left board")]
    {
        run(&["check", "a.in", file]).expect(code, &[]);
        run(&["test", "a.in", "--", "cat", file]).expect(code, &[]);
        run(&["show", "a.in", "--output", file]).expect(0, &[verdict]);
        let mut pty =
            folder.browse(&[&["a.in", "--output", file, "--case", "1"][..], &limited].concat());
        pty.wait_for("UNDECIDED").send("\t\t").wait_for(verdict).wait_for("12 copies");
    }
}

#[test]
fn a_figure_that_may_not_be_the_smallest_refutes_impossible() {
    let input = run(&["extract", "-", "--case", "1"], sample("pentominoes.in")).ok();
    Folder::with(&[("a.in", &input)])
        .run_with(
            &["check", "a.in", "-", "--board", "16", "--search-limit", "1"],
            "Case #1: IMPOSSIBLE",
        )
        .expect(1, &["both tiles cover a figure of"]);
}

#[test]
fn a_label_may_come_again_only_in_a_figure_with_more_copies_than_labels() {
    let picture = |rows: usize| {
        let row = |row: usize| match row {
            _ if row >= rows => format!("{0} {0}\n", ".".repeat(16)),
            _ => {
                let ones = ["abababababababab", "cdcdcdcdcdcdcdcd"][row % 2];
                let twos: String = (0..16)
                    .map(|at| {
                        char::from(b"0123456789abcdefghijklmnopqrstuvwxyzABCD"[row * 8 + at / 2])
                    })
                    .collect();
                format!("{ones} {twos}\n")
            }
        };
        format!("Case #1: POSSIBLE\n{}", (0..16).map(row).collect::<String>())
    };
    let folder = Folder::with(&[("a.in", &"1\n@. @@\n.. ..\n")]);
    let check = |rows| folder.run_with(&["check", "a.in", "-", "--board", "16"], picture(rows));
    check(5).expect(0, &[]);
    check(4).expect(1, &["label `a` is used for 16 copies"]);
}

#[test]
fn a_huge_piece_that_cannot_be_cut_is_judged_at_once() {
    // Without two opposite corners, no dominoes cover a board, and trying would take for ever.
    let row = |row| {
        let cells: String =
            (0..16).map(|at| if row == at && row % 15 == 0 { '.' } else { 'a' }).collect();
        format!("{cells} {cells}\n")
    };
    let output = format!("Case #1: POSSIBLE\n{}", (0..16).map(row).collect::<String>());
    Folder::with(&[("a.in", &"1\n@@ @@\n.. @.\n")])
        .run_with(&["check", "a.in", "-", "--board", "16"], output)
        .expect(1, &["piece `a` is no copy of its tile"]);
}

#[test]
fn a_case_is_as_many_lines_as_its_box_is_wide() {
    let mixed = "4\n@ @\n@@ @.\n.. @@\n@@@@ @@..\n.... ....\n.... ....\n.... ....\n@@@ @..\n... ...\n... ...\n";
    let areas: Vec<_> =
        run(&["solve", "--json"], mixed).json().iter().map(|case| case["area"].clone()).collect();
    assert_eq!(areas, [1, 6, 4, 3]);
    for (input, place, cause) in [
        ("1\n.@@. .@..\n.@. .@.\n.@@ @@.\n", ":2:1", "expected a row of 3 cells"),
        ("1\n.@ .@\n.@ .@\n.@ @@\n", ":2:1", "expected a row of 3 cells"),
        ("2\n@@ @.\n.. @.\n.. ..\n\n@@ @.\n.. @.\n.. ..\n", ":7:1", "rows of 2 cells has 2 lines"),
        (&PENTOMINOES.replacen("\n..... ", "\n.... ", 1), ":3:1", "expected a row of 5 cells"),
        ("1\n@@@@@@ @@@@@.\n...... ......\n", ":2:1", "the limit is a box of 5×5"),
    ] {
        run(&["solve"], input).expect(3, &[place, cause]);
    }
    run(&["validate", "-"], PENTOMINOES).expect(1, &["boxes of 3×3"]);
}

#[test]
fn a_board_that_cannot_be_used_is_refused() {
    for side in ["2", "17", "10x10"] {
        run(&["solve", "--board", side], RINGS).expect(3, &["a side from 3 to 16"]);
    }
    run(&["solve", "--board", "10"], sample("domino.in")).expect(3, &["--board is for two-tiling"]);
}

#[test]
fn the_browser_looks_ahead_and_changes_the_board() {
    let folder = Folder::with(&[("a.in", &PENTOMINOES), ("a.ans", &"Case #1: IMPOSSIBLE\n")]);
    let mut pty = folder.browse(&["a.in"]);
    pty.wait_for("possible on 10×10, with 50 cells; press b twice");
    pty.send("bb").wait_for("board 10×10").wait_for("these 50 cells");
    assert!(!pty.text().contains("jury"), "the stored answer is for 8×8");
    pty.send("B").wait_for("board 9×9").wait_for("press b.");
    pty.send("BBBBBBB").wait_for("No board is smaller than 3×3").wait_for("5 cells long");
}

#[test]
fn a_draft_has_a_board_of_its_own() {
    let folder = Folder::with(&[("a.in", &PENTOMINOES)]);
    let mut pty = folder.browse(&["a.in", "--board", "9"]);
    pty.wait_for("board 9×9").send("i").wait_for("editing");
    pty.send("b").wait_for("board 10×10").wait_for("50 cells");
    pty.send(".").send("\x1b").wait_until("editing ends", |pty| !pty.text().contains("editing"));
    pty.send("k").wait_for("board 9×9");
}

#[test]
fn on_another_board_the_case_is_solved_and_no_output_is_judged() {
    let folder = Folder::with(&[("a.in", &PENTOMINOES), ("mine.txt", &"Case #1: IMPOSSIBLE\n")]);
    let mut pty = folder.browse(&["a.in", "--output", "mine.txt"]);
    pty.wait_for("failed 0").send("\t\tbbbbb").wait_for("board 13×13").wait_for("50 cells");
    pty.wait_for("judged only on 8×8").send("BBBBB").wait_for("board 8×8").wait_for("failed 0");
}
