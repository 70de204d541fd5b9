//! Statues a little simpler than a given one.
//!
//! Cutting a cell from one grid alone nearly always destroys the triple that a program trips over.
//! So most cuts follow a triple, and take the same cells from a piece and from the figure.

use std::rc::Rc;

use super::draft::{Draft, FEWEST_PIECES, Sheet, lettered, paste, side_by_side, trimmed};
use super::inventory::Laid;
use super::letters::EMPTY;
use super::triples::Triples;
use super::{Broken, parse};
use crate::grid::{Grid, Point, Size, Symmetry};
use crate::input::Source;
use crate::search::Engine;

const MOST_TRIPLES_FOLLOWED: u64 = 3;

pub fn simpler(broken: &Broken, engine: &Engine) -> impl Iterator<Item = String> + use<> {
    let given = broken.draft();
    let mut tight = given.clone();
    tight.sheets_mut().for_each(|sheet| *sheet = trimmed(sheet).unwrap_or_else(|| sheet.clone()));
    let (given, tight, engine) = (Rc::new(given), Rc::new(tight), engine.clone());

    let guided = [false, true].into_iter().flat_map({
        let tight = tight.clone();
        move |colour_blind| {
            let tight = tight.clone();
            triples(&tight, colour_blind, &engine)
                .into_iter()
                .flat_map(move |it| following(tight.clone(), it))
        }
    });
    fewer_pieces(given.clone())
        .chain([Draft::clone(&tight)])
        .chain(lone_cells(given.clone()))
        .chain(guided)
        .chain(blind_cuts(given))
        .map(|draft| draft.text())
}

/// Runs of `0..length` that halve in size, down to single items.
fn runs(length: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2)), |&size| {
        (size > 1).then(|| size.div_ceil(2))
    });
    sizes.flat_map(move |size| (0..length).step_by(size).map(move |at| at..length.min(at + size)))
}

fn fewer_pieces(draft: Rc<Draft>) -> impl Iterator<Item = Draft> {
    let count = draft.pieces.len();
    runs(count.max(1)).filter(move |run| count >= FEWEST_PIECES + run.len()).map(move |run| {
        let pieces = [&draft.pieces[..run.start], &draft.pieces[run.end..]].concat();
        Draft { figure: draft.figure.clone(), pieces }
    })
}

/// A piece that is only there to make up the four becomes a single cell.
fn lone_cells(draft: Rc<Draft>) -> impl Iterator<Item = Draft> {
    (0..draft.pieces.len()).flat_map(|index| [(index, b'a'), (index, b'z')]).map(
        move |(index, letter)| {
            let mut simpler = Draft::clone(&draft);
            simpler.pieces[index] = Grid::filled(Size::new(1, 1), letter);
            simpler
        },
    )
}

/// The first few triples of `draft`, or those that a program blind to colours would see.
fn triples(draft: &Draft, colour_blind: bool, engine: &Engine) -> Vec<Vec<Laid>> {
    let plain = |cell: char| if colour_blind && cell.is_ascii_alphabetic() { 'a' } else { cell };
    let source = Source::new("", draft.text().chars().map(plain).collect::<String>());
    let broken = parse::read(&source, &mut source.tokens(), engine).ok();
    let Some(triples) = broken.and_then(|it| Triples::find(&it, engine).ok()) else {
        return vec![];
    };
    (0..triples.count.min(MOST_TRIPLES_FOLLOWED)).map(|index| triples.get(index)).collect()
}

/// A rectangle to empty: its rows and its columns.
type Cut = [std::ops::Range<usize>; 2];

/// Bands of rows and of columns, wide ones first; then single cells of a small sheet.
fn cuts(Size { rows, columns }: Size) -> Vec<Cut> {
    let bands = runs(rows).map(|it| [it, 0..columns]).chain(runs(columns).map(|it| [0..rows, it]));
    let mut cuts: Vec<Cut> = bands.collect();
    cuts.sort_by_key(|[rows, columns]| std::cmp::Reverse(rows.len() * columns.len()));
    if rows > 1 && columns > 1 && rows * columns <= 64 {
        let cells = Size::new(rows, columns).points();
        cuts.extend(cells.map(|it| [it.row..it.row + 1, it.column..it.column + 1]));
    }
    cuts
}

fn emptied(sheet: &Sheet, [rows, columns]: &Cut) -> Sheet {
    let is_cut = |point: Point| rows.contains(&point.row) && columns.contains(&point.column);
    Grid::from_fn(sheet.size(), |point| if is_cut(point) { EMPTY } else { sheet[point] })
}

/// Changes that keep `triple` fitting: cuts to one of its pieces with all its copies, and
/// packing the three closer.
fn following(draft: Rc<Draft>, triple: Vec<Laid>) -> impl Iterator<Item = Draft> {
    let packed = Symmetry::ALL[..2].iter().map(|&turn| {
        let parts: Vec<Sheet> =
            triple.iter().map(|it| part_under(&draft, it).turned(turn)).collect();
        Draft { figure: side_by_side(&parts), pieces: draft.pieces.clone() }
    });
    let packed: Vec<Draft> = packed.collect();
    let cuts: Vec<(usize, Cut)> = (triple.iter())
        .flat_map(|laid| {
            cuts(draft.pieces[laid.piece].size()).into_iter().map(|it| (laid.piece, it))
        })
        .collect();
    let cut =
        cuts.into_iter().filter_map(move |(piece, cut)| cut_copies(&draft, &triple, piece, &cut));
    packed.into_iter().chain(cut)
}

/// The cells of the figure that `laid` covers, in the figure's own colours.
fn part_under(draft: &Draft, laid: &Laid) -> Sheet {
    let mut part = draft.pieces[laid.piece].turned(laid.turn);
    for point in lettered(&part.clone()) {
        part[point] = draft.figure[laid.placement.corner() + point];
    }
    part
}

fn cut_copies(draft: &Draft, triple: &[Laid], piece: usize, cut: &Cut) -> Option<Draft> {
    let (model, mut simpler) = (&draft.pieces[piece], draft.clone());
    let smaller = emptied(model, cut);
    for piece in &mut simpler.pieces {
        let is_copy = |turn: &Symmetry| {
            turn.size(model.size()) == piece.size() && model.turned(*turn) == *piece
        };
        if let Some(turn) = Symmetry::ALL.into_iter().find(is_copy) {
            *piece = smaller.turned(turn);
        }
    }
    let mut kept = Grid::filled(draft.figure.size(), EMPTY);
    for laid in triple {
        paste(&simpler.pieces[laid.piece].turned(laid.turn), &mut kept, laid.placement.corner());
    }
    simpler.figure =
        Grid::from_fn(kept.size(), |it| if kept[it] == EMPTY { EMPTY } else { draft.figure[it] });
    for sheet in simpler.sheets_mut() {
        *sheet = trimmed(sheet)?;
    }
    Some(simpler)
}

/// Cuts to one grid at a time, for failures that need no triple, such as a crash on a size.
fn blind_cuts(draft: Rc<Draft>) -> impl Iterator<Item = Draft> {
    let all: Vec<(usize, Cut)> = (draft.sheets().enumerate())
        .flat_map(|(index, sheet)| cuts(sheet.size()).into_iter().map(move |cut| (index, cut)))
        .collect();
    all.into_iter().filter_map(move |(index, cut)| {
        let mut simpler = Draft::clone(&draft);
        let sheet = simpler.sheets_mut().nth(index)?;
        *sheet = trimmed(&emptied(sheet, &cut))?;
        Some(simpler)
    })
}
