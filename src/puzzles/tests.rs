//! What must hold for every puzzle. `tests/cli/solvers.rs` compares each with its reference.

use fearless_simd::Level;
use proptest::prelude::*;
use serde_json::Value;

use super::registry::{PuzzleOptions, Puzzles};
use super::samples::SAMPLES;
use crate::contract::{Case, InputFile, Outcome};
use crate::grid::Point;
use crate::input::Source;
use crate::judge::{Answers, Strictness, Submission};
use crate::scene::{
    Animation, Board, BoardStyle, Colouring, Fill, KeySteps, Mark, PanelContent, Tone,
};
use crate::search::{SolveContext, Stopped, Threads, saturating_u64};
use crate::testing::{context, generated, most_portable_level, parsed, seeded, solved};

fn any_puzzle() -> impl Strategy<Value = &'static str> {
    prop::sample::select(Puzzles::default().names())
}

fn first_solutions(case: &dyn Case, context: &SolveContext) -> Vec<Value> {
    let Outcome::Solved(_, mut solutions) = case.outcome(context).unwrap() else { return vec![] };
    let known = saturating_u64(&solutions.find(&5_u8.into(), context).unwrap().known).min(5);
    (0..known).map(|index| solutions.json(&index.into(), context).unwrap()).collect()
}

/// Dominoes are told apart by gaps, and other pieces by colour.
fn assert_touching_pieces_differ(board: &Board) {
    for point in board.size().points().filter(|_| board.style != BoardStyle::Pairs) {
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
        .map(|board| board.cells.cells().iter().map(|cell| cell.piece as usize).max().unwrap())
        .sum()
}

#[test]
fn the_portable_paths_and_any_number_of_threads_give_the_same_solutions() {
    let generated = Puzzles::default()
        .names()
        .into_iter()
        .flat_map(|puzzle| (0..5).map(move |seed| generated(puzzle, seed)));
    for text in SAMPLES.map(|(_, text)| text.to_owned()).into_iter().chain(generated) {
        let results = [(Level::new(), 1), (Level::baseline(), 2), (most_portable_level(), 5)].map(
            |(simd, threads)| {
                let context = SolveContext { simd, ..SolveContext::on(Threads::new(threads)) };
                // Parse again each time, since cases may cache their answers.
                let file =
                    Puzzles::default().parse(Source::new("test.in", &*text), &context).unwrap();
                (solved(&file, &context), first_solutions(file.case(0), &context))
            },
        );
        assert!(results[0] == results[1] && results[0] == results[2], "for {}", &text[..40]);
    }
}

#[test]
fn each_width_of_bitboard_gives_the_same_figures_on_the_portable_path() {
    for board in [5, 11, 13, 16] {
        let outputs = [Level::new(), most_portable_level()].map(|simd| {
            let context = SolveContext { simd, ..SolveContext::default() };
            let mut options = PuzzleOptions::default();
            options.two_tiling.board = board;
            let file = Puzzles::new(options)
                .parse(Source::new("test.in", SAMPLES[7].1), &context)
                .unwrap();
            [1, 2, 11, 12].map(|index| first_solutions(file.case(index), &context))
        });
        assert!(outputs[0] == outputs[1] && outputs[0].iter().any(|figures| !figures.is_empty()));
    }
}

#[test]
fn every_solver_stops_when_cancelled() {
    let context = context();
    context.cancel.cancel();
    for (name, text) in SAMPLES.into_iter().take(5) {
        let file = parsed(text);
        assert_eq!(file.case(0).count(&context), Err(Stopped), "{name}");
        assert!(
            file.case(0).outcome(&context).is_err()
                && file.case(0).draw_search(0, &context).is_err()
        );
    }
}

#[test]
fn a_long_search_is_replayed_to_a_limit_that_it_states() {
    let strip = |width: usize| format!("1 {width}\n{}\n", "a".repeat(width));
    let file = parsed(&format!("500\n{}{}", strip(700), (1..=500).map(strip).collect::<String>()));
    let animation = file.case(0).draw_search(0, &context()).unwrap();
    assert_eq!(*animation.steps.end(), 200_000);
    assert!(
        animation
            .first_scene()
            .caption
            .iter()
            .any(|caption| caption.text.contains("limited to 200,000 steps"))
    );
}

#[test]
fn every_cover_is_marked_with_what_all_share_and_what_changed() {
    let file = parsed(SAMPLES[3].1);
    let context = context();
    let Outcome::Solved(count, mut covers) = file.case(0).outcome(&context).unwrap() else {
        panic!()
    };
    let count = saturating_u64(&count);
    let halves: Vec<String> =
        (0..count).map(|index| covers.json(&index.into(), &context).unwrap().to_string()).collect();
    let halves: Vec<Vec<char>> = halves
        .iter()
        .map(|cover| cover.chars().filter(char::is_ascii_uppercase).collect())
        .collect();
    for index in 1..count as usize {
        let scene = covers.draw(&index.into(), &context).unwrap().scene(28, Colouring::Own);
        for (at, cell) in scene.boards[0].cells.cells().iter().enumerate() {
            assert_eq!(
                cell.fill == Fill::Fixed,
                halves.iter().all(|cover| cover[at] == halves[0][at])
            );
        }
        let PanelContent::Sheet(neighbours) = &scene.panels[0].content else { panic!() };
        for (at, cell) in neighbours.boards[0].cells.cells().iter().enumerate() {
            assert_eq!(cell.mark == Mark::Dimmed, halves[index][at] == halves[index - 1][at]);
        }
    }
}

/// Small edits, with the characters that parsers care about.
fn mangled(text: String) -> impl Strategy<Value = Vec<u8>> {
    let scraps = "|0|7|99999999999| |\n|\r|@|#|.|...|a|Z|,|:|6:|`|é|\0|\x1a|\u{a0}|Case #|POSSIBLE";
    let known = prop::sample::select(scraps.split('|').map(Vec::from).collect::<Vec<_>>());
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

fn assert_steps_lay_one_piece_each(animation: &Animation) {
    let scene = |step| animation.scene(step, Colouring::ByPiece);
    let forwards: Vec<_> = animation.steps.clone().map(scene).collect();
    for step in animation.steps.clone().rev() {
        assert!(scene(step) == forwards[step]);
        assert_eq!(pieces_on(&forwards[step].boards), step);
        forwards[step].boards.iter().for_each(assert_touching_pieces_differ);
    }
    let mut finished = forwards.last().unwrap().boards.iter().flat_map(|board| board.cells.cells());
    assert!(finished.all(|cell| cell.fill != Fill::Bare));
}

fn assert_replay_finds(animation: &Animation, found: u64) {
    if !animation.has_steps() {
        return assert_eq!(found, 0);
    }
    let counts = &animation.scene(usize::MAX, Colouring::ByPiece).caption[1].text;
    assert!(counts.starts_with(&format!("The search is over: {found} ")), "{counts}");
    // A search of one step has no log.
    for step in animation.steps.clone().take(400).filter(|_| *animation.steps.end() > 1) {
        let scene = animation.scene(step, Colouring::ByPiece);
        let KeySteps { solutions, dead_ends } = &*animation.key_steps;
        assert_eq!(solutions.contains(&step), scene.caption[0].tone == Tone::Good);
        assert_eq!(dead_ends.contains(&step), scene.caption[0].tone == Tone::Bad);
        let PanelContent::List(log) = &scene.panels[0].content else { panic!() };
        assert!(log.last().unwrap().is_current);
        for guess in log.iter().filter(|row| row.text.starts_with("guess ")) {
            if let Some((number, all)) = guess.notes[0].split_once(" of ") {
                assert!((1..=all.parse::<u32>().unwrap()).contains(&number.parse().unwrap()));
            } else {
                assert!(guess.notes[0].starts_with("number "), "{guess:?}");
            }
        }
        scene.boards.iter().for_each(assert_touching_pieces_differ);
    }
}

fn assert_answered_or_refused_at_a_place(bytes: Vec<u8>, puzzle: Option<&'static str>) {
    let context = SolveContext::default();
    match Puzzles::default()
        .forcing(puzzle)
        .parse(Source::new("m.in", bytes), &context)
        .and_then(InputFile::whole)
    {
        Ok(file) => assert!((0..file.len()).all(|index| file.case(index).count(&context).is_ok())),
        Err(error) => {
            assert!(error.line.is_some());
            assert!(
                !error
                    .to_string()
                    .chars()
                    .any(|character| character != '\n' && character.is_control())
            );
        }
    }
}

fn assert_every_case_is_judged(sample: usize, output: Vec<u8>) {
    let file = parsed(SAMPLES[sample].1);
    let context = SolveContext::default();
    let mut answers = Answers::new(&file, None);
    for strictness in [Strictness::Strict, Strictness::Lenient] {
        let submission = Submission::read(&file, &Source::new("m.out", &*output), strictness);
        let judgements: Vec<_> =
            answers.assess(&file, &submission, &context).unwrap().judgements().collect();
        assert!(judgements.len() >= file.len());
        assert!(
            judgements.iter().all(|judgement| !judgement.message.chars().any(char::is_control))
        );
        for animation in (0..file.len()).filter_map(|index| submission.picture(index)) {
            animation
                .draw()
                .printed(usize::MAX, Colouring::ByPiece)
                .boards
                .iter()
                .for_each(assert_touching_pieces_differ);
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
    let word = prop::sample::select(words.split('|').collect::<Vec<_>>());
    prop::collection::vec(word, 0..24).prop_map(|words| words.concat())
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn a_step_lays_one_piece_and_going_back_undoes_it(puzzle in any_puzzle(), seed: u64) {
        let file = parsed(&generated(puzzle, seed));
let context = context();
        for index in 0..file.len() {
            if let Outcome::Solved(_, mut list) = file.case(index).outcome(&context).unwrap() {
                let known = list.find(&3_u8.into(), &context).unwrap().known;
                assert_steps_lay_one_piece_each(&list.draw(&(seed % known), &context).unwrap());
            }
        }
    }

    #[test]
    fn the_replay_finds_what_the_solver_finds(puzzle in any_puzzle(), seed: u64) {
        let file = parsed(&generated(puzzle, seed));
let context = context();
        for case in (0..file.len().min(4)).map(|index| file.case(index)) {
            let answer = saturating_u64(&case.count(&context).unwrap());
            let found = if file.puzzle.spec().may_refuse_whole_list { answer.min(1) } else { answer };
            assert_replay_finds(&case.draw_search(file.puzzle.spec().search_methods.len().saturating_sub(1), &context).unwrap(), found);
        }
    }

    #[test]
    fn an_extracted_or_simplified_case_is_a_valid_input(puzzle in any_puzzle(), seed: u64) {
        let file = parsed(&generated(puzzle, seed));
let context = context();
        let last = file.case(file.len() - 1);
let alone = parsed(&file.extract(file.len() - 1));
        prop_assert_eq!((alone.puzzle.spec().name, alone.len()), (file.puzzle.spec().name, 1));
        prop_assert_eq!(first_solutions(alone.case(0), &context), first_solutions(last, &context));
        for simpler in last.shrink(&context) {
            prop_assert!(parsed(&file.puzzle.join_cases(&[simpler.input_text()])).whole().is_ok());
        }
    }
}

proptest! {
    #![proptest_config(seeded(6_000))]

    #[test]
    fn a_mangled_input_is_answered_or_refused_at_a_place(
        bytes in small_sample().prop_flat_map(|sample| mangled(SAMPLES[sample].1.to_owned())),
        forced in prop::option::weighted(0.2, any_puzzle()),
    ) {
        assert_answered_or_refused_at_a_place(bytes, forced);
    }

    #[test]
    fn a_mangled_output_gets_a_verdict_for_every_case(
        (sample, bytes) in small_sample()
            .prop_flat_map(|sample| (Just(sample), mangled(solved(&parsed(SAMPLES[sample].1), &context())))),
    ) {
        assert_every_case_is_judged(sample, bytes);
    }

    #[test]
    fn any_words_will_do_as_an_input_or_an_output(sample in small_sample(), text in word_salad()) {
        assert_answered_or_refused_at_a_place(text.clone().into_bytes(), None);
        assert_every_case_is_judged(sample, text.into_bytes());
    }
}

#[test]
fn a_statue_that_starts_with_many_empty_rows_reads_back() {
    for width in [1, 2, 12] {
        let empty = format!("{}\n", ".".repeat(width));
        let row = "a".repeat(width);
        let text = format!("1\n101 {width}\n{}{row}\n1 {width}\n{row}\n", empty.repeat(100));
        assert_eq!(parsed(&text).extract(0), text);
    }
}
