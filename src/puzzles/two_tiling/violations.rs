//! Judging a picture by the rules alone. Nothing here uses the search.

use super::print::LABELS;
use super::solver::{Side, Tile};
use crate::contract::{Claim, Violation};
use crate::grid::{CellSet, Grid, Point, bits};
use crate::text::{counted, listed, printable};

/// The two boards of a program's answer, as the character on each cell.
pub type Picture = [Grid<u8>; 2];

/// A broken rule.
pub struct RuleViolation {
    message: String,
    /// For each board, the cells at fault.
    pub cells: [CellSet; 2],
}

/// The most tries at cutting a piece into copies. After that it is reported as not the tile.
const MAX_CUTS: u32 = 10_000;

/// Each label on a board, with its cells, in reading order. A figure that needs more copies of
/// `tile` than there are labels may use one again, where its copies do not touch.
pub fn pieces(board: &Grid<u8>, tile: Tile) -> Vec<(u8, CellSet)> {
    let mut pieces = Vec::<(u8, CellSet)>::new();
    let mut area = 0;
    for point in board.size().points().filter(|&point| board[point] != b'.') {
        match pieces.iter_mut().find(|(label, _)| *label == board[point]) {
            Some((_, cells)) => cells.insert(point),
            None => pieces.push((board[point], CellSet::from_iter([point]))),
        }
        area += 1;
    }
    if area <= LABELS.len() as u32 * tile.area() {
        return pieces;
    }
    pieces
        .into_iter()
        .flat_map(|(label, cells)| cells.parts().map(move |part| (label, part)))
        .collect()
}

/// Every rule that `picture` breaks, the most basic first.
pub fn violations(tiles: [Tile; 2], picture: &Picture) -> Vec<RuleViolation> {
    let pieces = [0, 1].map(|side| pieces(&picture[side], tiles[side]));
    let covered =
        pieces.each_ref().map(|pieces| pieces.iter().map(|&(_, cells)| cells).collect::<CellSet>());
    let on = |side: Side, cells: CellSet, message| RuleViolation {
        message,
        cells: Side::BOTH.map(|other| if other == side { cells } else { CellSet::EMPTY }),
    };
    let all_pieces = || {
        let of = |side: Side| {
            pieces[side as usize].iter().map(move |&(label, cells)| (side, label, cells))
        };
        Side::BOTH.into_iter().flat_map(of)
    };

    let strays = all_pieces().filter(|(_, label, _)| !LABELS.contains(label));
    let mut violations: Vec<_> = strays
        .map(|(side, label, cells)| {
            let label = printable([label]);
            let at = named(cells);
            on(side, cells, format!("{side} board: bad character `{label}` at {at}"))
        })
        .collect();
    if !violations.is_empty() {
        return violations;
    }
    if covered == [CellSet::EMPTY; 2] {
        let message = "the figure is empty: neither board has a tile on it".to_owned();
        return vec![RuleViolation { message, cells: covered }];
    }

    let classes = tiles.map(Tile::class);
    let is_copy_of = |side: Side, cells: CellSet| {
        cells.shape().map(bits::canonical) == Some(classes[side as usize])
    };
    let swapped = all_pieces().all(|(side, _, cells)| is_copy_of(side.other(), cells));
    if swapped && classes[0] != classes[1] && !covered.contains(&CellSet::EMPTY) {
        let message = "the tiles are swapped: the left board has the right tile's copies, \
                       and the right board the left tile's";
        violations.push(RuleViolation { message: message.to_owned(), cells: covered });
    } else {
        for (side, label, cells) in
            all_pieces().filter(|&(side, _, cells)| !is_copy_of(side, cells))
        {
            let tile = tiles[side as usize];
            let label = char::from(label);
            let at = named(cells);
            violations.push(if can_be_cut(cells, tile, &mut { MAX_CUTS }) {
                let copies = counted(cells.count() / tile.area(), "copy");
                let message =
                    format!("{side} board: label `{label}` is used for {copies}, at {at}");
                on(side, cells, message)
            } else {
                let message =
                    format!("{side} board: piece `{label}` is no copy of its tile, at {at}");
                on(side, cells, message)
            });
        }
    }

    for side in Side::BOTH {
        let alone = covered[side as usize] - covered[side.other() as usize];
        if !alone.is_empty() {
            let owners =
                pieces[side as usize].iter().filter(|&&(_, cells)| !(cells & alone).is_empty());
            let labels = listed(owners.map(|&(label, _)| format!("`{}`", char::from(label))));
            let message =
                format!("covered on the {side} board only, by {labels}: {}", named(alone));
            violations.push(on(side, alone, message));
        }
    }
    violations
}

/// Whether `cells` can be cut into copies of `tile`, within the `tries` that are left.
fn can_be_cut(cells: CellSet, tile: Tile, tries: &mut u32) -> bool {
    let Some(first) = cells.first() else { return true };
    if *tries == 0 || cells.parts().any(|part| !part.count().is_multiple_of(tile.area())) {
        return false;
    }
    *tries -= 1;
    let copy_from_first = |shape: u64| {
        let left = first.column.checked_sub(shape.trailing_zeros() as usize)?;
        Some(CellSet::of_shape(shape, Point::new(first.row, left)))
    };
    let mut copies = tile.orientations().into_iter().filter_map(copy_from_first);
    copies
        .any(|copy| (copy & cells).count() == tile.area() && can_be_cut(cells - copy, tile, tries))
}

/// Describes `cells`: `row 1, column 4; row 2, columns 4 and 5`, or if there are too many to list,
/// `9 cells within rows 1 to 3, columns 2 to 6`.
fn named(cells: CellSet) -> String {
    let points: Vec<_> = cells.points().collect();
    let rows = points.chunk_by(|one, other| one.row == other.row);
    if rows.clone().count() > 2 || points.len() > 3 {
        let span = |noun: &str, of: fn(Point) -> usize| {
            let numbers = || points.iter().map(|&point| of(point) + 1);
            match (numbers().min().unwrap_or(0), numbers().max().unwrap_or(0)) {
                (first, last) if first == last => format!("{noun} {first}"),
                (first, last) => format!("{noun}s {first} to {last}"),
            }
        };
        return format!(
            "{} cells within {}, {}",
            points.len(),
            span("row", |point| point.row),
            span("column", |point| point.column)
        );
    }
    let rows = rows.map(|row| {
        let noun = if row.len() == 1 { "column" } else { "columns" };
        format!(
            "row {}, {noun} {}",
            row[0].row + 1,
            listed(row.iter().map(|point| point.column + 1))
        )
    });
    rows.collect::<Vec<_>>().join("; ")
}

pub fn claim(picture: &Picture, violations: &[RuleViolation]) -> Claim {
    let Some(first) = violations.first() else {
        let area = picture[0].cells().iter().filter(|&&cell| cell != b'.').count();
        return Claim::Proven(area.into());
    };
    let cells = Side::BOTH.into_iter().flat_map(|side| {
        at_fault(violations, side).points().map(move |point| (side.name(), point))
    });
    let mistake = Box::new(Violation {
        message: first.message.clone(),
        others: violations[1..].iter().map(|violation| violation.message.clone()).collect(),
        cells: cells.collect(),
    });
    let is_known = |cell: &u8| *cell == b'.' || LABELS.contains(cell);
    if picture.iter().flat_map(Grid::cells).all(is_known) {
        Claim::Wrong(mistake)
    } else {
        Claim::Malformed(mistake)
    }
}

fn at_fault(violations: &[RuleViolation], side: Side) -> CellSet {
    violations.iter().map(|violation| violation.cells[side as usize]).collect()
}
