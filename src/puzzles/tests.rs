//! What must hold for every puzzle. `tests/cli/solvers.rs` compares each with its reference.

use std::num::NonZero;

use fearless_simd::Level;
use proptest::prelude::*;
use serde_json::Value;

use super::registry::{PUZZLES, parse_input};
use super::samples::SAMPLES;
use crate::grid::Point;
use crate::input::Source;
use crate::judge::{Replies, Strictness};
use crate::puzzle::{Case, Evidence, InputFile, Puzzle};
use crate::scene::{Board, Colouring, Fill, Film, Standing, Tone};
use crate::search::{Engine, Stopped};
use crate::testing::{engine, generated, parsed, seeded, solved};

fn any_puzzle() -> impl Strategy<Value = usize> {
    0..PUZZLES.len()
}

fn first_solutions(case: &dyn Case, engine: &Engine) -> Vec<Value> {
    let Evidence::Solved(_, mut solutions) = case.evidence(engine).unwrap() else { return vec![] };
    let known = solutions.reach(5, engine).unwrap().known.min(5);
    (0..known).map(|index| solutions.json(index, engine).unwrap()).collect()
}

fn assert_touching_pieces_differ(board: &Board) {
    for point in board.size().points() {
        for step in [Point::new(0, 1), Point::new(1, 0)] {
            let (one, Some(other)) = (board.cells[point], board.cells.get(point + step)) else {
                continue;
            };
            assert!(one.piece == other.piece || one.fill != other.fill, "at {point}");
        }
    }
}

fn pieces_on(boards: &[Board]) -> usize {
    boards
        .iter()
        .map(|board| board.cells.cells().iter().map(|cell| usize::from(cell.piece)).max().unwrap())
        .sum()
}

#[test]
fn the_portable_paths_and_any_number_of_threads_give_the_same_solutions() {
    let generated =
        PUZZLES.into_iter().flat_map(|puzzle| (0..5).map(move |seed| generated(puzzle, seed)));
    for text in SAMPLES.map(|(_, text)| text.to_owned()).into_iter().chain(generated) {
        let results = [(Level::new(), 1), (Level::baseline(), 2), (Level::fallback(), 5)].map(
            |(simd, threads)| {
                let engine = Engine { simd, ..Engine::new(NonZero::new(threads)) };
                // A file of its own, since cases may remember their answers.
                let file = parse_input(Source::new("test.in", &*text), None, &engine).unwrap();
                (solved(&file, &engine), first_solutions(file.case(0), &engine))
            },
        );
        assert!(results[0] == results[1] && results[0] == results[2], "for {}", &text[..40]);
    }
}

#[test]
fn every_solver_stops_when_cancelled() {
    let engine = engine();
    engine.cancel.cancel();
    for (name, text) in SAMPLES.into_iter().take(5) {
        let file = parsed(text);
        assert_eq!(file.case(0).solve(&engine), Err(Stopped), "{name}");
        assert!(
            file.case(0).evidence(&engine).is_err() && file.case(0).search_film(&engine).is_err()
        );
    }
}

#[test]
fn a_long_search_is_replayed_to_a_limit_that_it_states() {
    let strip = |width: usize| format!("1 {width}\n{}\n", "a".repeat(width));
    let file = parsed(&format!("500\n{}{}", strip(700), String::from_iter((1..=500).map(strip))));
    let film = file.case(0).search_film(&engine()).unwrap();
    assert_eq!(*film.steps.end(), 200_000);
    assert!(
        film.first_scene().caption.iter().any(|it| it.text.contains("limited to 200,000 steps"))
    );
}

#[test]
fn every_cover_is_marked_with_what_all_share_and_what_changed() {
    let (file, engine) = (parsed(SAMPLES[3].1), engine());
    let Evidence::Solved(count, mut covers) = file.case(0).evidence(&engine).unwrap() else {
        panic!()
    };
    let halves: Vec<String> =
        (0..count).map(|it| covers.json(it, &engine).unwrap().to_string()).collect();
    let halves: Vec<Vec<char>> =
        halves.iter().map(|it| it.chars().filter(char::is_ascii_uppercase).collect()).collect();
    for index in 1..count as usize {
        let scene =
            covers.film(index as u64, Some(0), &engine).unwrap().scene(28, Colouring::ByPiece);
        for (at, cell) in scene.boards[0].cells.cells().iter().enumerate() {
            assert_eq!(
                cell.standing == Standing::Shared,
                halves.iter().all(|it| it[at] == halves[0][at])
            );
            assert_eq!(cell.standing == Standing::Changed, halves[index][at] != halves[0][at]);
        }
    }
}

/// Small edits, with the characters that parsers care about.
fn mangled(text: String) -> impl Strategy<Value = Vec<u8>> {
    let scraps = "|0|7|99999999999| |\n|\r|@|#|.|...|a|Z|,|:|6:|`|é|\0|\x1a|\u{a0}|Case #|POSSIBLE";
    let known = prop::sample::select(Vec::from_iter(scraps.split('|').map(Vec::from)));
    let scrap = prop_oneof![4 => known, 1 => any::<[u8; 2]>().prop_map(Vec::from)];
    let reach = prop_oneof![0..12_usize, 0..4_000_usize];
    prop::collection::vec((reach, prop_oneof![9 => 0..3_usize, 1 => 0..400_usize], scrap), 1..4)
        .prop_map(move |edits| {
            let mut bytes = text.clone().into_bytes();
            for (at, removed, scrap) in edits {
                let at = at % (bytes.len() + 1);
                bytes.splice(at..bytes.len().min(at + removed), scrap);
            }
            bytes
        })
}

const SMALL_SAMPLES: [usize; 3] = [0, 1, 3];

fn assert_steps_lay_one_piece_each(film: &Film) {
    let scene = |step| film.scene(step, Colouring::ByPiece);
    let forwards: Vec<_> = film.steps.clone().map(scene).collect();
    for step in film.steps.clone().rev() {
        assert!(scene(step) == forwards[step]);
        assert_eq!(pieces_on(&forwards[step].boards), step);
        forwards[step].boards.iter().for_each(assert_touching_pieces_differ);
    }
    let mut finished = forwards.last().unwrap().boards.iter().flat_map(|it| it.cells.cells());
    assert!(finished.all(|cell| cell.fill != Fill::Bare));
}

fn assert_replay_finds(film: &Film, found: u64) {
    let counts = &film.scene(usize::MAX, Colouring::ByPiece).caption[1].text;
    assert!(counts.ends_with(&format!("found {found}")), "{counts}");
    for step in film.steps.clone().take(400) {
        let scene = film.scene(step, Colouring::ByPiece);
        let is_notable = scene.caption[0].tone != Tone::Plain || step == *film.steps.end();
        assert_eq!(film.landmarks.contains(&step), is_notable);
        scene.boards.iter().for_each(assert_touching_pieces_differ);
    }
}

fn assert_answered_or_refused_at_a_place(bytes: Vec<u8>, puzzle: Option<&'static dyn Puzzle>) {
    let engine = Engine::new(NonZero::new(1));
    match parse_input(Source::new("m.in", bytes), puzzle, &engine).and_then(InputFile::whole) {
        Ok(file) => assert_eq!(file.solve_all(&engine).unwrap().len(), file.len()),
        Err(error) => {
            assert!(error.line.is_some());
            assert!(!error.to_string().chars().any(|it| it != '\n' && it.is_control()));
        }
    }
}

fn assert_every_case_is_judged(sample: usize, output: Vec<u8>) {
    let (file, engine) = (parsed(SAMPLES[sample].1), Engine::new(NonZero::new(1)));
    let truths = file.solve_all(&engine).unwrap();
    for strictness in [Strictness::Strict, Strictness::Lenient] {
        let replies = Replies::read(&file, Source::new("m.out", &*output), strictness);
        let judgements: Vec<_> = replies.judgements(&file, &truths).collect();
        assert!(judgements.len() >= file.len());
        assert!(judgements.iter().all(|(_, it)| !it.message.chars().any(char::is_control)));
        for film in (0..file.len()).filter_map(|index| replies.film(&file, index)) {
            film.finished(Colouring::ByPiece).boards.iter().for_each(assert_touching_pieces_differ);
        }
    }
}

fn small_sample() -> impl Strategy<Value = usize> {
    prop::sample::select(&SMALL_SAMPLES[..])
}

/// Words that outputs are made of, in any order.
fn word_salad() -> impl Strategy<Value = String> {
    let words =
        "Case|Test|#|#1|#2:|#0|32|24|3|-1|Time:|POSSIBLE|IMPOSSIBLE|aa......|x|é|```| | |\n|\n|\n";
    let word = prop::sample::select(Vec::from_iter(words.split('|')));
    prop::collection::vec(word, 0..24).prop_map(|words| words.concat())
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_step_lays_one_piece_and_going_back_undoes_it(puzzle in any_puzzle(), seed: u64) {
        let (file, engine) = (parsed(&generated(PUZZLES[puzzle], seed)), engine());
        for index in 0..file.len() {
            if let Evidence::Solved(_, mut list) = file.case(index).evidence(&engine).unwrap() {
                let known = list.reach(3, &engine).unwrap().known;
                assert_steps_lay_one_piece_each(&list.film(seed % known, None, &engine).unwrap());
            }
        }
    }

    #[test]
    fn the_replay_finds_what_the_solver_finds(puzzle in any_puzzle(), seed: u64) {
        let (file, engine) = (parsed(&generated(PUZZLES[puzzle], seed)), engine());
        for case in (0..file.len().min(4)).map(|index| file.case(index)) {
            let answer = case.solve(&engine).unwrap();
            let found = if file.puzzle.lists_may_be_endless() { answer.min(1) } else { answer };
            assert_replay_finds(&case.search_film(&engine).unwrap(), found);
        }
    }

    #[test]
    fn an_extracted_or_simplified_case_is_a_valid_input(puzzle in any_puzzle(), seed: u64) {
        let (file, engine) = (parsed(&generated(PUZZLES[puzzle], seed)), engine());
        let (last, alone) = (file.case(file.len() - 1), parsed(&file.extract(file.len() - 1)));
        prop_assert_eq!((alone.puzzle.name(), alone.len()), (file.puzzle.name(), 1));
        prop_assert_eq!(first_solutions(alone.case(0), &engine), first_solutions(last, &engine));
        for simpler in last.simpler(&engine) {
            prop_assert!(parsed(&file.puzzle.compose(&[simpler])).whole().is_ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded(6_000))]

    #[test]
    fn a_mangled_input_is_answered_or_refused_at_a_place(
        bytes in small_sample().prop_flat_map(|it| mangled(SAMPLES[it].1.to_owned())),
        forced in prop::option::weighted(0.2, any_puzzle()),
    ) {
        assert_answered_or_refused_at_a_place(bytes, forced.map(|it| PUZZLES[it]));
    }

    #[test]
    fn a_mangled_output_gets_a_verdict_for_every_case(
        (sample, bytes) in small_sample()
            .prop_flat_map(|it| (Just(it), mangled(solved(&parsed(SAMPLES[it].1), &engine())))),
    ) {
        assert_every_case_is_judged(sample, bytes);
    }

    #[test]
    fn any_words_will_do_as_an_input_or_an_output(sample in small_sample(), text in word_salad()) {
        assert_answered_or_refused_at_a_place(text.clone().into_bytes(), None);
        assert_every_case_is_judged(sample, text.into_bytes());
    }
}
