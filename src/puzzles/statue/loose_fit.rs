//! The triples of a program that lays each piece on its colours, but lets them overlap or leave
//! gaps.

use super::layouts::{Laid, Layouts};
use super::plain_statue::{PlainStatue, lettered};
use super::solver::Statue;
use crate::grid::{Point, bits};

/// Size limits for `sets`, which tries every placement of every three pieces.
const MAX_CELLS: usize = 30;
const MAX_PIECES: usize = 12;

/// The only check that a program makes on three pieces that each fit the figure. With `in_order`,
/// it also lays each piece at the first bare cell.
#[derive(Clone, Copy)]
pub enum LooseFit {
    CoverAll { in_order: bool },
    DoNotOverlap { in_order: bool },
    AreasAddUp,
}

impl LooseFit {
    pub const ALL: [Self; 5] = [
        Self::CoverAll { in_order: false },
        Self::CoverAll { in_order: true },
        Self::DoNotOverlap { in_order: false },
        Self::DoNotOverlap { in_order: true },
        Self::AreasAddUp,
    ];

    pub fn may_overlap(self) -> bool {
        !matches!(self, Self::DoNotOverlap { .. })
    }

    /// The sets that such a program counts. `None` if the statue is too large.
    pub fn sets(self, statue: &Statue) -> Option<Vec<[usize; 3]>> {
        let count = statue.pieces.len();
        if statue.figure.measure.area > MAX_CELLS || count > MAX_PIECES {
            return None;
        }
        let plain = PlainStatue::of(statue);
        let layouts = Layouts::new(&plain);
        let figure: Vec<Point> = lettered(&plain.figure).collect();
        let covered_by = |laid: Laid| -> u64 {
            layouts
                .cells(laid)
                .flat_map(|(at, _)| figure.binary_search(&at))
                .map(|at| 1 << at)
                .sum()
        };
        let ways: Vec<Vec<u64>> =
            (0..count).map(|piece| layouts.of_piece(piece).map(covered_by).collect()).collect();
        let area = figure.len() as u32;
        let fits = |&[i, j, k]: &[usize; 3]| {
            let with_two = |a: u64, b: u64| ways[k].iter().any(|&c| self.accepts([a, b, c], area));
            ways[i].iter().any(|&a| ways[j].iter().any(|&b| with_two(a, b)))
        };
        let sets =
            (0..count).flat_map(|k| (0..k).flat_map(move |j| (0..j).map(move |i| [i, j, k])));
        Some(sets.filter(fits).collect())
    }

    /// Each piece has a bit for each of the figure's cells that it covers, in reading order.
    fn accepts(self, pieces: [u64; 3], area: u32) -> bool {
        let [a, b, c] = pieces;
        let covered = (a | b | c).count_ones();
        let total = a.count_ones() + b.count_ones() + c.count_ones();
        match self {
            Self::CoverAll { in_order } => covered == area && (!in_order || are_in_order(pieces)),
            Self::DoNotOverlap { in_order } => {
                covered == total && (!in_order || are_in_order(pieces))
            }
            Self::AreasAddUp => total == area,
        }
    }
}

fn are_in_order(mut pieces: [u64; 3]) -> bool {
    pieces.sort_unstable_by_key(|cells| cells.trailing_zeros());
    let [a, b, c] = pieces;
    [(a, 0), (b, a), (c, a | b)].iter().all(|&(next, laid)| bits::first(next) == bits::first(!laid))
}
