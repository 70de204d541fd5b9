//! Each solver against its plain reference, and each listed solution against the rules.

use std::collections::HashSet;

use proptest::prelude::*;
use serde_json::Value;

use crate::harness::{Folder, generated, run, sample, seeded, strings};
use crate::reference::two_tiling::{CONTEST, Rules};
use crate::reference::{domino, orientations, statue, two_tiling};

fn listed(input: &str, how_many: &str) -> Vec<Value> {
    run(&["solve", "--json", "--solutions", how_many], input).expect(0, &[]).json()
}

fn solutions(case: &Value) -> &[Value] {
    case["solutions"].as_array().unwrap()
}

#[test]
fn the_samples_give_their_answers() {
    for name in
        ["statue", "statue-teapot", "domino", "domino-50", "domino-many-covers", "domino-orders"]
    {
        let answer = sample(&format!("{name}.ans"));
        assert_eq!(
            run(&["solve"], sample(&format!("{name}.in"))).ok().trim_end(),
            answer.trim_end()
        );
    }
    let verdicts = |output: &str| {
        two_tiling::parse_output(output).iter().map(Option::is_some).collect::<Vec<_>>()
    };
    assert_eq!(
        verdicts(&run(&["solve"], sample("two-tiling.in")).ok()),
        verdicts(&sample("two-tiling.ans"))
    );
}

#[test]
fn every_pair_of_tiles_gets_the_references_verdict_and_a_valid_picture() {
    let input = run(&["generate", "two-tiling", "--size", "max"], "").ok();
    let pairs = two_tiling::parse(&input);
    let answers = two_tiling::parse_output(&run(&["solve"], &input).ok());
    assert_eq!((answers.len(), answers.iter().flatten().count()), (595, 318));
    for (pair, answer) in pairs.iter().zip(answers) {
        match answer {
            Some(boards) => assert!(two_tiling::figure_of(pair, &boards).is_some(), "{boards:?}"),
            None => assert_eq!(two_tiling::find(pair, CONTEST), None),
        }
    }
}

#[test]
fn a_whole_list_of_figures_is_given_if_short_and_refused_if_long() {
    let short = listed("1\n@.. @@.\n... @..\n... ...\n", "all");
    assert_eq!(solutions(&short[0]).len(), 1);
    let long = run(
        &["solve", "--json", "--solutions", "all"],
        "2\n@.. @@.\n... ...\n... ...\n@@. @@@\n... ...\n... ...",
    );
    assert_eq!(long.expect(3, &["case 2", "too long", "--solutions N"]).out, "");
}

#[test]
fn reasons_are_the_simplest_true_ones() {
    let reason = |input: &str| listed(input, "1")[0]["reason"].as_str().unwrap().to_owned();
    let rings = "1\n@@@ @@@\n@.@ @@@\n@@@ @@@\n";
    assert_eq!(
        reason(rings),
        "tiles of 8 and 9 cells first share an area at 72, and the board has 64"
    );
    assert_eq!(
        reason(&sample("domino.in").replacen("6 1 6", "3 1 6", 1)),
        "3 appears 9 times, and a set has 8"
    );
    let stripes: String = (0..7).map(|number| number.to_string().repeat(8) + "\n").collect();
    assert_eq!(reason(&stripes), "no two neighbouring cells show 0|2");
    assert_eq!(reason("2 1 3 abc 1 1 a 1 2 bc"), "a triple needs 3 pieces, and the file has 2");
    assert_eq!(
        reason("3 1 3 abc 1 1 a 1 1 b 1 2 cc"),
        "no three pieces have the figure's area, 3 cells"
    );
    assert_eq!(
        reason("3 1 3 abc 1 1 a 1 1 b 1 1 b"),
        "no three pieces have the figure's colour counts"
    );
    assert!(
        reason("3 1 4 abca 1 2 aa 1 1 b 1 1 c")
            .starts_with("a complete search found no three pieces")
    );
}

fn check_statue(input: &str) {
    let statue = statue::parse(input);
    let case = listed(input, "all").remove(0);
    let mut triples = Vec::new();
    for solution in solutions(&case) {
        let laid = solution.as_array().unwrap().iter().map(|placed| {
            let index = |field: &str| placed[field].as_u64().unwrap() as i32 - 1;
            let mirrored = placed["mirrored"].as_bool().unwrap();
            let turns = placed["quarter_turns"].as_u64().unwrap();
            (index("piece") as usize, mirrored, turns, index("row"), index("column"))
        });
        let laid: Vec<_> = laid.collect();
        assert!(statue.is_made_by(&laid), "{solution} for\n{input}");
        triples.push([laid[0].0, laid[1].0, laid[2].0]);
    }
    triples.sort();
    assert_eq!(triples, statue.triples(), "for\n{input}");
    assert_eq!(case["count"], triples.len());
    assert_eq!(case["reason"].is_string(), triples.is_empty());
}

/// A figure with each cell dealt to one of three pieces at random, several times over. The pieces
/// keep the figure's frame, so they are padded and mostly disconnected.
fn scattered_statue(
    rows: std::ops::Range<usize>,
    columns: std::ops::Range<usize>,
) -> impl Strategy<Value = String> {
    (rows, columns, prop::sample::select(vec!["a", "a.", "aab", "abz."])).prop_flat_map(
        |(rows, columns, inks)| {
            let figure =
                prop::collection::vec(prop::sample::select(inks.as_bytes()), rows * columns);
            let deals = prop::collection::vec(prop::collection::vec(0..3_u8, rows * columns), 1..4);
            (figure, deals, prop::collection::vec((0..9_usize, 0..8_u8), 0..4)).prop_map(
                move |(mut figure, deals, copies)| {
                    figure[0] = b'a';
                    let mut pieces: Vec<(Vec<u8>, u8)> = Vec::new();
                    for (deal, share) in
                        deals.iter().flat_map(|deal| (0..3).map(move |share| (deal, share)))
                    {
                        let piece = figure
                            .iter()
                            .zip(deal)
                            .map(|(&cell, &to)| if to == share { cell } else { b'.' });
                        pieces.push((piece.collect(), (3 * pieces.len() as u8 + deal[0]) % 8));
                    }
                    pieces.retain(|(cells, _)| cells.iter().any(|&cell| cell != b'.'));
                    for (model, turn) in copies {
                        pieces.push((pieces[model % pieces.len()].0.clone(), turn));
                    }
                    let grid = |(cells, turn): &(Vec<u8>, u8)| {
                        let (height, width) =
                            if turn & 4 == 0 { (rows, columns) } else { (columns, rows) };
                        let mut text = format!("{height} {width}\n");
                        for row in 0..height {
                            let row = if turn & 1 == 0 { row } else { height - 1 - row };
                            for column in 0..width {
                                let column =
                                    if turn & 2 == 0 { column } else { width - 1 - column };
                                let cell = if turn & 4 == 0 {
                                    row * columns + column
                                } else {
                                    column * columns + row
                                };
                                text.push(char::from(cells[cell]));
                            }
                            text.push('\n');
                        }
                        text
                    };
                    format!(
                        "{}\n{}{}",
                        pieces.len(),
                        grid(&(figure, 0)),
                        pieces.iter().map(grid).collect::<String>()
                    )
                },
            )
        },
    )
}

#[test]
fn strips_and_twins_are_counted_through_their_kinds() {
    let strip =
        |width: usize| format!("20 {width}\n{}", format!("{}\n", "a".repeat(width)).repeat(20));
    let widths = [10, 10, 10, 10, 9, 11, 11, 8, 12, 20, 5, 5];
    check_statue(&format!("12\n{}{}", strip(30), widths.map(strip).concat()));
}

#[test]
fn a_statue_at_the_contests_limits_is_solved_from_a_file_and_from_a_pipe() {
    let input = run(&["generate", "statue", "--size", "max"], "").ok();
    let folder = Folder::with(&[("bcs.in", &input)]);
    let from_file = folder.run(&["solve", "bcs.in"]).ok();
    let piped = run(&["solve"], &input).ok();
    assert_eq!(from_file, piped);
    folder.run_with(&["check", "bcs.in", "-"], &piped).expect(0, &["1 ok"]);
}

fn check_figures(input: &str) {
    for (pair, case) in two_tiling::parse(input).iter().zip(listed(input, "12")) {
        let figure = |solution: &Value| {
            two_tiling::figure_of(pair, &[strings(&solution["left"]), strings(&solution["right"])])
                .unwrap()
        };
        let figures: Vec<_> = solutions(&case).iter().map(figure).collect();
        let classes: HashSet<_> = figures.iter().map(|figure| orientations(figure, true)).collect();
        assert_eq!(case["possible"], !figures.is_empty());
        assert_eq!(classes.len(), figures.len());
        assert!(figures.is_sorted_by_key(Vec::len));
        if let Some(smallest) = figures.first() {
            assert_eq!(case["area"], smallest.len());
            let smaller = Rules { most_cells: smallest.len() as u32 - 1, ..CONTEST };
            assert_eq!(two_tiling::find(pair, smaller), None);
        }
    }
}

fn check_covers(input: &str) {
    assert_eq!(run(&["solve"], input).ok(), domino::output(input, false));
    for (board, case) in domino::parse(input).iter().zip(listed(input, "all")) {
        let covers: HashSet<_> = solutions(&case).iter().map(strings).collect();
        assert!(covers.iter().all(|cover| domino::is_cover(board, cover)));
        assert_eq!(covers.len(), solutions(&case).len());
        assert_eq!(case["count"], covers.len());
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    #[test]
    fn figures_are_valid_smallest_first_and_not_congruent(seed: u32) {
        check_figures(&generated("two-tiling", seed, 10));
    }

    #[test]
    fn covers_are_valid_different_and_as_many_as_the_reference_counts(seed: u32) {
        check_covers(&generated("domino", seed, 20));
    }

    #[test]
    fn wide_statues_agree_with_the_reference(input in scattered_statue(1..40, 30..70)) {
        check_statue(&input);
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn scattered_statues_agree_with_the_reference(input in scattered_statue(1..4, 1..5)) {
        check_statue(&input);
    }

    #[test]
    fn generated_statues_agree_with_the_reference(seed: u32) {
        check_statue(&generated("statue", seed, 4 + seed as usize % 5));
    }
}
