//! Drawing a valid or invalid cover, with the dominoes that show a program's mistake marked.

use serde_json::json;

use super::draw;
use super::solver::plain::Cells;
use super::solver::{Board, Domino};
use crate::contract::{Witness, WitnessRole};
use crate::grid::Grid;
use crate::scene::{Fill, LegendEntry, Mark, Scene, Tone};
use crate::text::listed;

pub fn domino(board: &Board, [one, other]: Cells) -> Domino {
    Domino::new(board.numbers[one], board.numbers[other])
}

pub fn are_apart([one, other]: Cells) -> bool {
    !one.neighbours().contains(&other)
}

pub fn is_laid_twice(board: &Board, cover: &[Cells], cells: Cells) -> bool {
    cover.iter().any(|&other| other != cells && domino(board, other) == domino(board, cells))
}

/// `2|5 and 3|3`, or `7 dominoes`
pub fn named(board: &Board, places: &[Cells]) -> String {
    let mut dominoes: Vec<_> = places.iter().map(|&cells| domino(board, cells)).collect();
    dominoes.sort_by_cached_key(|domino| domino.index());
    dominoes.dedup();
    if dominoes.len() > 4 { format!("{} dominoes", dominoes.len()) } else { listed(dominoes) }
}

/// What to point out in a cover.
pub struct Remark {
    pub role: WitnessRole,
    pub culprits: Vec<Cells>,
    /// A sentence for the caption, or empty.
    pub detail: String,
    /// What the legend says of the culprits.
    pub meaning: &'static str,
}

impl Remark {
    pub const MISSED: Self = Self {
        role: WitnessRole::Missed,
        culprits: Vec::new(),
        detail: String::new(),
        meaning: "",
    };
}

pub fn draw_witness(board: &Board, cover: &[Cells], remark: Remark) -> Witness {
    let Remark { role, culprits, detail, meaning } = remark;
    let mut drawing = draw::draw_board(board, []);
    let mut halves = Grid::filled(board.numbers.size(), b'.');
    for (cells, piece) in cover.iter().zip(1..) {
        let names = if cells[0].column == cells[1].column { b"TB" } else { b"LR" };
        for (&point, &name) in cells.iter().zip(names) {
            halves[point] = name;
            let cell = &mut drawing.cells[point];
            cell.piece = piece;
            cell.fill = draw::own_fill(domino(board, *cells));
            match role {
                _ if culprits.is_empty() => {}
                _ if !culprits.contains(cells) => cell.mark = Mark::Dimmed,
                WitnessRole::Invented => cell.mark = Mark::Fault,
                WitnessRole::Missed | WitnessRole::Repeated => cell.fill = Fill::Chosen,
            }
        }
    }
    drawing.mark(board.cells().filter(|&cell| halves[cell] == b'.'), Mark::Fault);
    let legend = match role {
        _ if meaning.is_empty() => Vec::new(),
        WitnessRole::Invented => vec![LegendEntry::mark(Mark::Fault, meaning)],
        WitnessRole::Missed | WitnessRole::Repeated => {
            vec![LegendEntry::fill(Fill::Chosen, meaning)]
        }
    };
    let caption: Vec<_> =
        (!detail.is_empty()).then(|| Tone::Plain.caption(detail)).into_iter().collect();
    let scene = Scene { boards: vec![drawing], legend, caption, ..Scene::default() };
    Witness { role, fields: json!({ "cover": halves.lines() }), pieces: Vec::new(), scene }
}
