//! Statues a little simpler than a given one.
//!
//! Cutting a cell from one grid alone nearly always destroys the triple that a program trips over.
//! So most cuts follow a triple, and take the same cells from a piece and from the figure.

use std::rc::Rc;

use super::plain_statue::{
    LetterGrid, MIN_PIECES, PlainStatue, in_one_colour, lettered, paste, side_by_side, trimmed,
};
use super::solver::{EMPTY, PlacedPiece, Statue, Triples};
use crate::grid::{Grid, Point, Size, Symmetry};
use crate::search::SolveContext;

const MAX_TRIPLES_FOLLOWED: u64 = 3;

pub fn simpler(
    statue: &Statue,
    context: &SolveContext,
) -> impl Iterator<Item = PlainStatue> + use<> {
    let given = PlainStatue::of(statue);
    let mut tight = given.clone();
    for grid in tight.grids_mut() {
        *grid = trimmed(grid).unwrap_or_else(|| grid.clone());
    }
    let given = Rc::new(given);
    let tight = Rc::new(tight);
    let context = context.clone();

    let guided = [false, true].into_iter().flat_map({
        let tight = tight.clone();
        move |colour_blind| {
            let tight = tight.clone();
            triples(&tight, colour_blind, &context)
                .into_iter()
                .flat_map(move |triple| following(tight.clone(), triple))
        }
    });
    with_enough_pieces(&given)
        .into_iter()
        .chain(fewer_pieces(given.clone()))
        .chain([PlainStatue::clone(&tight)])
        .chain(lone_cells(given.clone()))
        .chain(guided)
        .chain(blind_cuts(given))
}

/// Splits `0..length` into halves, then quarters, and so on down to single items.
fn runs(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |at| at..length.min(at + size)))
}

fn fewer_pieces(plain: Rc<PlainStatue>) -> impl Iterator<Item = PlainStatue> {
    let count = plain.pieces.len();
    runs(count.max(1)).filter(move |run| count >= MIN_PIECES + run.len()).map(move |run| {
        let pieces = [&plain.pieces[..run.start], &plain.pieces[run.end..]].concat();
        PlainStatue { figure: plain.figure.clone(), pieces }
    })
}

/// If `plain` has too few pieces for the contest, a copy padded with single-cell pieces.
fn with_enough_pieces(plain: &PlainStatue) -> Option<PlainStatue> {
    (plain.pieces.len() < MIN_PIECES).then(|| {
        let mut enough = plain.clone();
        enough.pieces.resize(MIN_PIECES, Grid::filled(Size::new(1, 1), b'z'));
        enough
    })
}

/// Replaces each piece in turn with a single cell, in case it only makes up the minimum number.
fn lone_cells(plain: Rc<PlainStatue>) -> impl Iterator<Item = PlainStatue> {
    (0..plain.pieces.len()).flat_map(|index| [(index, b'a'), (index, b'z')]).map(
        move |(index, letter)| {
            let mut simpler = PlainStatue::clone(&plain);
            simpler.pieces[index] = Grid::filled(Size::new(1, 1), letter);
            simpler
        },
    )
}

/// The first few triples of `plain`, or those that a program blind to colours would see.
fn triples(
    plain: &PlainStatue,
    colour_blind: bool,
    context: &SolveContext,
) -> Vec<Vec<PlacedPiece>> {
    let mut plain = plain.clone();
    if colour_blind {
        plain.grids_mut().for_each(|grid| *grid = in_one_colour(grid));
    }
    let Ok(triples) = Triples::new(&plain.to_statue(), context) else { return vec![] };
    (0..triples.count.min(MAX_TRIPLES_FOLLOWED)).map(|index| triples.get(index)).collect()
}

/// A rectangle to empty: its rows and its columns.
type Cut = [std::ops::Range<usize>; 2];

/// Bands of rows and of columns, wide ones first; then single cells of a small grid.
fn cuts(Size { rows, columns }: Size) -> Vec<Cut> {
    let bands =
        runs(rows).map(|band| [band, 0..columns]).chain(runs(columns).map(|band| [0..rows, band]));
    // In a large grid, skip the inner bands: there are many, and they do not reduce its size.
    let is_worth_trying = |[down, across]: &Cut| {
        [(down, rows), (across, columns)]
            .iter()
            .all(|&(run, length)| length <= 16 || run.start == 0 || run.end == length)
    };
    let mut cuts: Vec<Cut> = bands.filter(is_worth_trying).collect();
    cuts.sort_by_key(|[rows, columns]| std::cmp::Reverse(rows.len() * columns.len()));
    if rows > 1 && columns > 1 && rows * columns <= 64 {
        let cells = Size::new(rows, columns).points();
        cuts.extend(cells.map(|cell| [cell.row..cell.row + 1, cell.column..cell.column + 1]));
    }
    cuts
}

fn emptied(grid: &LetterGrid, [rows, columns]: &Cut) -> LetterGrid {
    let is_cut = |point: Point| rows.contains(&point.row) && columns.contains(&point.column);
    Grid::from_fn(grid.size(), |point| if is_cut(point) { EMPTY } else { grid[point] })
}

/// Changes that keep `triple` fitting: cuts to one of its pieces with all its copies, and
/// packing the three closer.
fn following(
    plain: Rc<PlainStatue>,
    triple: Vec<PlacedPiece>,
) -> impl Iterator<Item = PlainStatue> {
    let packed = Symmetry::ALL[..2].iter().map(|&turn| {
        let parts: Vec<LetterGrid> =
            triple.iter().map(|placed| part_under(&plain, placed).turned(turn)).collect();
        PlainStatue { figure: side_by_side(&parts), pieces: plain.pieces.clone() }
    });
    let packed: Vec<PlainStatue> = packed.collect();
    let cuts: Vec<(usize, Cut)> = (triple.iter())
        .flat_map(|laid| {
            cuts(plain.pieces[laid.piece].size()).into_iter().map(|cut| (laid.piece, cut))
        })
        .collect();
    let cut =
        cuts.into_iter().filter_map(move |(piece, cut)| cut_copies(&plain, &triple, piece, &cut));
    packed.into_iter().chain(cut)
}

/// The cells of the figure that `laid` covers, in the figure's own colours.
fn part_under(plain: &PlainStatue, laid: &PlacedPiece) -> LetterGrid {
    let mut part = plain.pieces[laid.piece].turned(laid.turn);
    for point in lettered(&part.clone()) {
        part[point] = plain.figure[laid.placement.corner() + point];
    }
    part
}

fn cut_copies(
    plain: &PlainStatue,
    triple: &[PlacedPiece],
    piece: usize,
    cut: &Cut,
) -> Option<PlainStatue> {
    let model = &plain.pieces[piece];
    let mut simpler = plain.clone();
    let smaller = emptied(model, cut);
    for piece in &mut simpler.pieces {
        let is_copy = |turn: &Symmetry| {
            turn.size(model.size()) == piece.size() && model.turned(*turn) == *piece
        };
        if let Some(turn) = Symmetry::ALL.into_iter().find(is_copy) {
            *piece = smaller.turned(turn);
        }
    }
    let mut kept = Grid::filled(plain.figure.size(), EMPTY);
    for laid in triple {
        paste(&simpler.pieces[laid.piece].turned(laid.turn), &mut kept, laid.placement.corner());
    }
    simpler.figure =
        Grid::from_fn(
            kept.size(),
            |point| if kept[point] == EMPTY { EMPTY } else { plain.figure[point] },
        );
    for grid in simpler.grids_mut() {
        *grid = trimmed(grid)?;
    }
    Some(simpler)
}

/// Cuts to one grid at a time, for failures that need no triple, such as a crash on a size.
fn blind_cuts(plain: Rc<PlainStatue>) -> impl Iterator<Item = PlainStatue> {
    let all: Vec<(usize, Cut)> = (plain.grids().enumerate())
        .flat_map(|(index, grid)| cuts(grid.size()).into_iter().map(move |cut| (index, cut)))
        .collect();
    all.into_iter().filter_map(move |(index, cut)| {
        let mut simpler = PlainStatue::clone(&plain);
        let grid = simpler.grids_mut().nth(index)?;
        *grid = trimmed(&emptied(grid, &cut))?;
        Some(simpler)
    })
}
