//! The two searches against each other. `tests/cli/domino_orders.rs` has the reference solver.

use std::collections::BTreeSet;

use proptest::prelude::*;

use super::generate::boards;
use super::layout::Layout;
use super::solver::{Board, Covers, Order, Place, search};
use crate::grid::Symmetry;
use crate::puzzle::{GenerateOptions, Random, Solve};
use crate::search::{Count, NoObserver, SearchStats, saturating_u64};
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
        for case in boards(GenerateOptions::default(), &mut Random::new(seed), &context()).unwrap() {
            let general = search::count(&case.board(), &context(), &mut NoObserver);
            prop_assert_eq!(general, case.answer(&context()));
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
        prop_assert_eq!(BTreeSet::from_iter(&all).len(), all.len());
        let mut shared = all[0].clone();
        shared.retain(|place| all.iter().all(|cover| cover.contains(place)));
        prop_assert_eq!(covers.shared(&context()).unwrap(), shared);
    }

    #[test]
    fn the_search_reports_each_cover_that_it_counts(order in 1..=16_u8, seed: u64) {
        let (board, mut stats) = (Layout::new(Order(order), &mut Random::new(seed)).board, SearchStats::default());
        prop_assert_eq!(search::count(&board, &context(), &mut stats).unwrap(), stats.found.into());
    }
}

#[test]
fn a_shuffled_set_of_the_highest_order_needs_few_guesses() {
    // All but the first need very large weights.
    for seed in [1, 2_496, 4_633, 4_722] {
        let (board, mut stats) =
            (Layout::new(Order(60), &mut Random::new(seed)).board, SearchStats::default());
        search::count(&board, &context(), &mut stats).unwrap();
        assert!(stats.found > 0 && stats.dead_ends < 100, "seed {seed}: {stats:?}");
    }
}

#[test]
fn the_search_stops_when_it_is_cancelled_midway() {
    let file = parsed(include_str!("../../../tests/boards/huge-count.txt"));
    let numbers = (*file.case(0).draft().grids[0]).clone();
    let board = Board { numbers, order: Order(16) };
    assert_stops_midway(|context, observer| search::count(&board, context, observer));
}
