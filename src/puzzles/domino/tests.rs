//! Checks the searches against each other. `tests/cli/domino_orders.rs` has the reference solver.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::generate::boards;
use super::layout::Layout;
use super::methods::SearchMethod;
use super::puzzle::DominoPuzzle;
use super::solver::{Board, Covers, HOLE, Order, Place, search};
use crate::contract::{Draft, DraftFormat, GenerateOptions, InputFile, InputFormat, Random, Solve};
use crate::grid::{Grid, Size, Symmetry};
use crate::search::{Count, NoObserver, SearchStats, SolveContext, Threads, saturating_u64};
use crate::testing::{assert_stops_midway, context, parsed, seeded};

fn every_cover(board: Board) -> (Vec<Vec<Place>>, Covers) {
    let mut covers = Covers::new(board, &context()).unwrap();
    let indices = 0..saturating_u64(&covers.count);
    (indices.map(|index| covers.get(&index.into(), &context()).unwrap()).collect(), covers)
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn both_searches_count_the_contests_boards_alike(seed: u64) {
        for case in boards(GenerateOptions::default(), Default::default(), &mut Random::new(seed), &context()).unwrap() {
            let general = search::count(&case.board(), &context(), &mut NoObserver);
            prop_assert_eq!(general, case.count(&context()));
        }
    }

    #[test]
    fn every_method_has_the_same_count(grid in any_board()) {
        let order = Order::with_cells(grid.cells().iter().filter(|&&cell| cell != HOLE).count()).unwrap();
        let board = Board { numbers: grid, order };
        let layout = Layout::new(Order(order.0.min(7)), &mut Random::new(board.numbers.cells().len() as u64));
        for board in [board, layout.board].into_iter().filter(|board| board.order.0 <= 7) {
            let counts = SearchMethod::ALL.map(|method| method.count(&board, &context(), &mut NoObserver).unwrap());
            prop_assert_eq!(BTreeSet::from(counts).len(), 1);
        }
    }

    #[test]
    fn a_replay_has_the_steps_that_its_heading_counts(order in 1..=5_u8, seed: u64) {
        let board = Layout::new(Order(order), &mut Random::new(seed)).board;
        for method in SearchMethod::ALL {
            let replay = method.draw_search(board.clone(), &context()).unwrap();
            let steps = format!(", {} step", crate::text::grouped(*replay.steps.end() as u64));
            prop_assert!(replay.first_scene().heading[0].text.contains(&steps));
        }
    }

    #[test]
    fn a_board_has_as_many_covers_however_it_is_turned(order in 1..=24_u8, seed: u64) {
        let board = Layout::new(Order(order), &mut Random::new(seed)).board;
        let count = |symmetry| {
            let turned = Board { numbers: board.numbers.turned(symmetry), ..board };
            search::count(&turned, &context(), &mut NoObserver).unwrap()
        };
        let counts = BTreeSet::from(Symmetry::ALL.map(count));
        prop_assert!(counts.len() == 1 && !counts.contains(&Count::ZERO));
    }

    #[test]
    fn covers_come_in_order_and_share_what_all_of_them_have(order in 1..=10_u8, seed: u64) {
        let (all, mut covers) = every_cover(Layout::new(Order(order), &mut Random::new(seed)).board);
        prop_assert!(order == 6 || all.is_sorted());
        prop_assert_eq!(all.iter().collect::<BTreeSet<_>>().len(), all.len());
        let mut shared = all[0].clone();
        shared.retain(|place| all.iter().all(|cover| cover.contains(place)));
        prop_assert_eq!(covers.shared(&context()).unwrap(), shared);
    }

    #[test]
    fn the_search_reports_each_cover_that_it_counts(order in 1..=16_u8, seed: u64) {
        let board = Layout::new(Order(order), &mut Random::new(seed)).board;
let mut stats = SearchStats::default();
        prop_assert_eq!(search::count(&board, &context(), &mut stats).unwrap(), stats.found.into());
    }
}

#[test]
fn a_shuffled_set_of_the_highest_order_needs_few_guesses() {
    // All but the first need very large weights.
    for seed in [1, 2_496, 4_633, 4_722] {
        let board = Layout::new(Order(60), &mut Random::new(seed)).board;
        let mut stats = SearchStats::default();
        search::count(&board, &context(), &mut stats).unwrap();
        assert!(stats.found > 0 && stats.dead_ends < 100, "seed {seed}: {stats:?}");
    }
}

fn board_of_order_16(text: &str) -> Board {
    let file = parsed(text);
    Board { numbers: (*file.case(0).draft().grids[0]).clone(), order: Order(16) }
}

#[test]
fn a_search_that_threads_share_has_the_count_of_one_thread() {
    let board = board_of_order_16(include_str!("../../../tests/boards/long-search.txt"));
    let mut stats = SearchStats::default();
    let alone = search::count(&board, &context(), &mut stats).unwrap();
    // Threads share a search after 100 guesses, and each dead end takes one.
    assert!(stats.dead_ends > 150, "too short to be shared: {stats:?}");
    for threads in [2, 5] {
        let context = SolveContext::on(Threads::new(threads));
        assert_eq!(search::count(&board, &context, &mut NoObserver).unwrap(), alone);
    }
}

#[test]
fn the_search_stops_when_it_is_cancelled_midway() {
    let board = board_of_order_16(include_str!("../../../tests/boards/huge-count.txt"));
    assert_stops_midway(|context, observer| search::count(&board, context, observer));
}

/// Any numbers in any shape: a set or not, sorted or not, with holes or without.
fn any_board() -> impl Strategy<Value = Grid<u8>> {
    let order = prop_oneof![4 => 1..=8_u8, 1 => 9..=16_u8];
    (order, 0..4_usize, 0..3_usize, any::<u64>()).prop_map(|(order, shape, slips, seed)| {
        let order = Order(order);
        let mut random = Random::new(seed);
        let mut cells: Vec<_> =
            order.dominoes().flat_map(|domino| [domino.low, domino.high]).collect();
        if random.below(3) > 0 {
            random.shuffle(&mut cells);
        }
        for _ in 0..slips * slips * slips {
            let at = random.below(cells.len());
            cells[at] = random.below(usize::from(order.0) + 1) as u8;
        }
        let divisors: Vec<_> =
            (1..=cells.len()).filter(|&width| cells.len() % width == 0).collect();
        let width = match shape {
            0 => order.times(),
            1 => order.times() - 1,
            2 => divisors[random.below(divisors.len())],
            _ => 1 + random.below(12),
        };
        let holes = if shape == 3 { width * random.below(3) } else { 0 };
        while cells.len() < order.cells() + holes || cells.len() % width != 0 {
            cells.insert(random.below(cells.len() + 1), HOLE);
        }
        let mut grid = Grid::filled(Size::new(cells.len() / width, width), 0);
        grid.cells_mut().copy_from_slice(&cells);
        grid
    })
}

proptest! {
    #![proptest_config(seeded(3_000))]

    #[test]
    fn whatever_is_written_reads_back_as_the_same_boards(grids in prop::collection::vec(any_board(), 1..4)) {
        let puzzle = DominoPuzzle { options: Default::default() };
        let drafts = grids.iter().map(|grid| puzzle.draft_text(&Draft::from_iter([grid.clone()])));
        let file = parsed(&puzzle.join_cases(&drafts.collect::<Vec<_>>())).whole().unwrap();
        let grids_of = |file: &InputFile| {
            (0..file.len()).map(|index| (*file.case(index).draft().grids[0]).clone()).collect::<Vec<_>>()
        };
        prop_assert_eq!(&grids_of(&file), &grids);
        prop_assert_eq!(&grids_of(&parsed(str::from_utf8(&file.for_a_program()).unwrap())), &grids);
        for (index, grid) in grids.iter().enumerate() {
            prop_assert_eq!(&grids_of(&parsed(&file.extract(index)))[..], std::slice::from_ref(grid));
        }
    }
}
