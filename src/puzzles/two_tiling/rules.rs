//! Judging a picture by the rules alone. Nothing here uses the search.

use super::print::LABELS;
use super::solver::{Side, Tile};
use crate::grid::{Point, bits};
use crate::puzzle::{Claim, Mistake};
use crate::text::{counted, listed, printable};

/// The two boards of a program's answer, as the character on each cell.
pub type Picture = [[u8; 64]; 2];

/// A broken rule.
pub struct RuleViolation {
    kind: &'static str,
    message: String,
    /// For each board, the cells at fault.
    pub cells: [u64; 2],
}

const BAD_CHARACTER: &str = "bad character";

/// Each label on a board, with its cells, in reading order.
pub fn pieces(board: &[u8; 64]) -> Vec<(u8, u64)> {
    let mut pieces: Vec<(u8, u64)> = Vec::new();
    for (index, &label) in board.iter().enumerate().filter(|&(_, &label)| label != b'.') {
        match pieces.iter_mut().find(|(known, _)| *known == label) {
            Some((_, cells)) => *cells |= 1 << index,
            None => pieces.push((label, 1 << index)),
        }
    }
    pieces
}

/// Every rule that `picture` breaks, the most basic first.
pub fn violations(tiles: [Tile; 2], picture: &Picture) -> Vec<RuleViolation> {
    let pieces = picture.each_ref().map(pieces);
    let covered =
        pieces.each_ref().map(|pieces| pieces.iter().fold(0, |all, (_, cells)| all | cells));
    let on = |side: Side, kind, cells: u64, message| RuleViolation {
        kind,
        message,
        cells: Side::BOTH.map(|other| if other == side { cells } else { 0 }),
    };
    let all_pieces = || {
        let of = |side: Side| {
            pieces[side as usize].iter().map(move |&(label, cells)| (side, label, cells))
        };
        Side::BOTH.into_iter().flat_map(of)
    };

    let strays = all_pieces().filter(|(_, label, _)| !LABELS.contains(label));
    let mut violations = Vec::from_iter(strays.map(|(side, label, cells)| {
        let (label, at) = (printable([label]), named(cells));
        on(side, BAD_CHARACTER, cells, format!("{side} board: bad character `{label}` at {at}"))
    }));
    if !violations.is_empty() {
        return violations;
    }
    if covered == [0; 2] {
        let message = "the figure is empty: neither board has a tile on it".to_owned();
        return vec![RuleViolation { kind: "empty figure", message, cells: [0; 2] }];
    }

    let classes = tiles.map(Tile::class);
    let is_copy_of = |side: Side, cells: u64| bits::canonical(cells) == classes[side as usize];
    let swapped = all_pieces().all(|(side, _, cells)| is_copy_of(side.other(), cells));
    if swapped && classes[0] != classes[1] && !covered.contains(&0) {
        let message = "the tiles are swapped: the left board has the right tile's copies, \
                       and the right board the left tile's";
        violations.push(RuleViolation {
            kind: "swapped",
            message: message.to_owned(),
            cells: covered,
        });
    } else {
        for (side, label, cells) in
            all_pieces().filter(|&(side, _, cells)| !is_copy_of(side, cells))
        {
            let (tile, label, at) = (tiles[side as usize], char::from(label), named(cells));
            violations.push(if can_be_cut(cells, tile) {
                let copies = counted(cells.count_ones() / tile.area(), "copy");
                let message =
                    format!("{side} board: label `{label}` is used for {copies}, at {at}");
                on(side, "label reused", cells, message)
            } else {
                let message =
                    format!("{side} board: piece `{label}` is not the {side} tile, at {at}");
                on(side, "not the tile", cells, message)
            });
        }
    }

    for side in Side::BOTH {
        let alone = covered[side as usize] & !covered[side.other() as usize];
        if alone != 0 {
            let owners = pieces[side as usize].iter().filter(|(_, cells)| cells & alone != 0);
            let labels = listed(owners.map(|&(label, _)| format!("`{}`", char::from(label))));
            let message =
                format!("covered on the {side} board only, by {labels}: {}", named(alone));
            violations.push(on(side, "boards differ", alone, message));
        }
    }
    violations
}

/// Whether `cells` can be cut into copies of `tile`.
fn can_be_cut(cells: u64, tile: Tile) -> bool {
    let fits = |copy: u64| copy & !cells == 0 && can_be_cut(cells & !copy, tile);
    cells == 0
        || bits::parts(cells).all(|part| part.count_ones().is_multiple_of(tile.area()))
            && tile.copies_from(cells.trailing_zeros()).any(fits)
}

/// `row 1, column 4; row 2, columns 4 and 5`, or for more cells than can be read so,
/// `9 cells within rows 1 to 3, columns 2 to 6`.
fn named(cells: u64) -> String {
    let rows = cells.to_le_bytes().into_iter().enumerate().filter(|&(_, columns)| columns != 0);
    if rows.clone().count() > 2 || cells.count_ones() > 3 {
        let span = |noun: &str, of: fn(Point) -> usize| {
            let numbers = || bits::points(cells).map(|point| of(point) + 1);
            match (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0)) {
                (first, last) if first == last => format!("{noun} {first}"),
                (first, last) => format!("{noun}s {first} to {last}"),
            }
        };
        return format!(
            "{} cells within {}, {}",
            cells.count_ones(),
            span("row", |point| point.row),
            span("column", |point| point.column)
        );
    }
    let rows = rows.map(|(row, columns)| {
        let noun = if columns.count_ones() == 1 { "column" } else { "columns" };
        format!(
            "row {}, {noun} {}",
            row + 1,
            listed(bits::indices(columns.into()).map(|column| column + 1))
        )
    });
    rows.collect::<Vec<_>>().join("; ")
}

pub fn claim(violations: &[RuleViolation]) -> Claim {
    const MOST_TOLD: usize = 3;
    let Some(first) = violations.first() else { return Claim::Proven };
    let mut told: Vec<String> =
        violations.iter().take(MOST_TOLD).map(|violation| violation.message.clone()).collect();
    if violations.len() > MOST_TOLD {
        told.push(counted(violations.len() - MOST_TOLD, "more mistake"));
    }
    let cells = Side::BOTH.into_iter().flat_map(|side| {
        bits::points(at_fault(violations, side)).map(move |point| (side.name(), point))
    });
    let mistake = Box::new(Mistake {
        kind: first.kind,
        message: told.join(". Also, "),
        cells: cells.collect(),
    });
    if first.kind == BAD_CHARACTER { Claim::Malformed(mistake) } else { Claim::Wrong(mistake) }
}

pub fn at_fault(violations: &[RuleViolation], side: Side) -> u64 {
    violations.iter().fold(0, |cells, violation| cells | violation.cells[side as usize])
}
