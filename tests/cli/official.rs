//! Google's official Two-Tiling tests, which are not in this repository.
//! `TWO_TILING_TESTS` names the folder that has them.

use std::path::PathBuf;

use crate::harness::{Folder, run};
use crate::reference::two_tiling;

#[test]
#[ignore = "needs the official tests"]
fn the_official_cases_get_their_verdicts_and_smallest_areas() {
    let folder = PathBuf::from(std::env::var_os("TWO_TILING_TESTS").expect("TWO_TILING_TESTS"));
    let read = |extension: &str| {
        std::fs::read_to_string(folder.join(format!("two-tiling-595.{extension}"))).unwrap()
    };
    let input = read("in");
    let answer = read("ans");
    let areas = read("smallest-areas");

    let ours = two_tiling::parse_output(&run(&["solve"], &input).ok());
    let verdicts = |cases: &[Option<_>]| cases.iter().map(Option::is_some).collect::<Vec<_>>();
    assert_eq!(verdicts(&ours), verdicts(&two_tiling::parse_output(&answer)));
    let area = |(pair, boards): (_, &Option<_>)| {
        boards.as_ref().map_or(0, |boards| two_tiling::figure_of(pair, boards).unwrap().len())
    };
    let our_areas: Vec<usize> = two_tiling::parse(&input).iter().zip(&ours).map(area).collect();
    assert_eq!(
        our_areas,
        areas.split_whitespace().map(|area| area.parse::<usize>().unwrap()).collect::<Vec<_>>()
    );

    run(&["validate", "-"], &input).expect(0, &[]);
    Folder::with(&[("in", &input)])
        .run_with(&["check", "--strict", "in", "-"], answer)
        .expect(0, &["595 ok"]);
}
