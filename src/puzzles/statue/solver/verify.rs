//! Checking placements on the cells themselves, since equal fingerprints can be a collision.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x32};
use fearless_simd_macros::simd;

use super::bitmap::Bitmap;
use super::letters::{EMPTY, Letters};
use super::shape_index::{Placement, ShapeIndex};
use crate::grid::{Point, Size};
use crate::search::dispatch;

pub struct Verifier<'a> {
    shape_index: &'a ShapeIndex,
    level: Level,
    /// The figure transposed or not, and mirrored or not, which spares turning each piece.
    figures: [[OnceLock<Letters>; 2]; 2],
    /// For each shape, made when first needed.
    bitmaps: Vec<OnceLock<Bitmap>>,
    /// Many triples may share a placement.
    matched: Mutex<HashSet<Placement>>,
}

impl<'a> Verifier<'a> {
    pub fn new(shape_index: &'a ShapeIndex, level: Level) -> Self {
        let bitmaps = shape_index.shapes.iter().map(|_| OnceLock::new()).collect();
        Self { shape_index, level, figures: Default::default(), bitmaps, matched: Mutex::default() }
    }

    /// Whether each letter of a piece, placed within the figure's box, lies on the same letter.
    pub fn matches(&self, placement: Placement) -> bool {
        let matched = || self.matched.lock().unwrap_or_else(PoisonError::into_inner);
        if matched().contains(&placement) {
            return true;
        }
        let matches = self.rows_match(placement, usize::MAX);
        if matches {
            matched().insert(placement);
        }
        matches
    }

    /// Like [`matches`](Self::matches), for the piece's first 16 rows only.
    pub fn may_match(&self, placement: Placement) -> bool {
        self.rows_match(placement, 16)
    }

    fn rows_match(&self, placement: Placement, rows: usize) -> bool {
        let shape = self.shape_index.shape(placement);
        let whole = &self.shape_index.figure.letters;
        let undo = shape.symmetry.inverse();
        let slot = &self.figures[usize::from(undo.transposes())][usize::from(undo.flips_columns())];
        let upright = slot.get_or_init(|| {
            whole.turned(undo, self.level).flipped(undo.flips_rows()).with_shared_rows()
        });
        let figure = upright.flipped(undo.flips_rows());
        let far_corner =
            placement.corner() + Point::new(shape.size.rows - 1, shape.size.columns - 1);
        let [one, other] =
            [placement.corner(), far_corner].map(|corner| undo.point(corner, whole.size()));
        let corner = Point::new(one.row.min(other.row), one.column.min(other.column));
        let piece = &self.shape_index.piece(shape).letters;
        let rows = rows.min(piece.size().rows);
        dispatch!(self.level, simd => lies_on(simd, piece, rows, &figure, corner))
    }

    /// Whether two pieces, placed within the figure's box, have no cell in common.
    pub fn are_apart(&self, one: Placement, other: Placement) -> bool {
        let overlap = |axis: fn(Placement) -> i16, length: fn(Size) -> usize| {
            let end = |placement: Placement| {
                axis(placement) + length(self.shape_index.shape(placement).size) as i16
            };
            axis(one).max(axis(other)) < end(one).min(end(other))
        };
        let boxes_meet = overlap(|side| side.top, |side| side.rows)
            && overlap(|side| side.left, |side| side.columns);
        !boxes_meet
            || !Bitmap::meet(
                [one, other].map(|placement| (self.bitmap(placement), placement.corner())),
            )
    }

    fn bitmap(&self, placement: Placement) -> &Bitmap {
        self.bitmaps[usize::from(placement.shape)].get_or_init(|| {
            let shape = self.shape_index.shape(placement);
            let piece = &self.shape_index.piece(shape).letters;
            dispatch!(self.level, simd => Bitmap::new(simd, piece, shape.symmetry))
        })
    }
}

#[simd]
fn lies_on<S: Simd>(
    simd: S,
    piece: &Letters,
    rows: usize,
    figure: &Letters,
    corner: Point,
) -> bool {
    let ours = piece.rows();
    let theirs = figure.rows();
    for index in 0..rows {
        if ours.repeats(index) && theirs.repeats(corner.row + index) {
            continue;
        }
        let beneath = theirs.get(corner.row + index).chunks(corner.column);
        let mut clash = u8x32::splat(simd, 0);
        for (chunk, masked) in ours.get(index).masked(simd) {
            // Both are other than zero only where there is a letter, and it differs.
            clash |= masked.min(masked ^ EMPTY ^ u8x32::simd_from(simd, beneath[chunk]));
        }
        if clash.simd_ne(0).any_true() {
            return false;
        }
    }
    true
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::Grid;
    use crate::puzzles::statue::plain_statue::piece_of;
    use crate::puzzles::statue::solver::Statue;
    use crate::testing::context;

    #[test]
    fn rows_that_repeat_on_one_side_only_are_still_compared() {
        let grid = |rows: &[&str]| {
            let size = Size::new(rows.len(), rows[0].len());
            Grid::from_fn(size, |at| rows[at.row].as_bytes()[at.column])
        };
        let figure = grid(&["aaab", "aaab", "aaab", "abab", "abab", "aaa.", "aaaa"]);
        let pieces =
            [grid(&["aa", "aa", "aa"]), grid(&["aa", "aa", "ab"]), grid(&["a.", "a.", "aa"])];
        let statue =
            Statue { figure: piece_of(&figure), pieces: pieces.iter().map(piece_of).collect() };
        let index = ShapeIndex::new(&statue, &context()).unwrap();
        let verifier = Verifier::new(&index, context().simd);
        for (shape, number) in index.shapes.iter().zip(0..) {
            let turned = pieces[shape.kind].turned(shape.symmetry);
            for corner in Size::new(8 - shape.size.rows, 5 - shape.size.columns).points() {
                let fits = |at| turned[at] == EMPTY || turned[at] == figure[corner + at];
                let placement =
                    Placement { shape: number, top: corner.row as i16, left: corner.column as i16 };
                assert_eq!(
                    verifier.matches(placement),
                    shape.size.points().all(fits),
                    "{placement:?}"
                );
            }
        }
    }
}
