//! Checking placements on the cells themselves, which no fingerprint can fool.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::inventory::{Inventory, Placement};
use super::letters::{EMPTY, Letters};
use super::silhouette::Silhouette;
use crate::grid::{Point, Size};

pub struct Confirmer<'a> {
    inventory: &'a Inventory,
    level: Level,
    /// The figure transposed or not, and mirrored or not, which spares turning each piece.
    figures: [[OnceLock<Letters>; 2]; 2],
    /// For each shape, made when first needed.
    silhouettes: Vec<OnceLock<Silhouette>>,
    /// Many triples may share a placement.
    matched: Mutex<HashSet<Placement>>,
}

impl<'a> Confirmer<'a> {
    pub fn new(inventory: &'a Inventory, level: Level) -> Self {
        let silhouettes = inventory.shapes.iter().map(|_| OnceLock::new()).collect();
        Self {
            inventory,
            level,
            figures: Default::default(),
            silhouettes,
            matched: Mutex::default(),
        }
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

    /// The same for the piece's first few rows, which for a small piece are all.
    pub fn may_match(&self, placement: Placement) -> bool {
        self.rows_match(placement, 16)
    }

    fn rows_match(&self, placement: Placement, rows: usize) -> bool {
        let (shape, whole) = (self.inventory.shape(placement), &self.inventory.figure.letters);
        let undo = shape.symmetry.inverse();
        let slot = &self.figures[usize::from(undo.transposes())][usize::from(undo.flips_columns())];
        let upright =
            slot.get_or_init(|| whole.turned(undo, self.level).flipped(undo.flips_rows()));
        let figure = upright.flipped(undo.flips_rows());
        let far_corner =
            placement.corner() + Point::new(shape.size.rows - 1, shape.size.columns - 1);
        let [one, other] = [placement.corner(), far_corner].map(|it| undo.point(it, whole.size()));
        let corner = Point::new(one.row.min(other.row), one.column.min(other.column));
        let piece = &self.inventory.piece(shape).letters;
        let rows = rows.min(piece.size().rows);
        dispatch!(self.level, simd => lies_on(simd, piece, rows, &figure, corner))
    }

    /// Whether two pieces, placed within the figure's box, have no cell in common.
    pub fn are_apart(&self, one: Placement, other: Placement) -> bool {
        let overlap = |axis: fn(Placement) -> i16, length: fn(Size) -> usize| {
            let end = |it: Placement| axis(it) + length(self.inventory.shape(it).size) as i16;
            axis(one).max(axis(other)) < end(one).min(end(other))
        };
        let boxes_meet =
            overlap(|it| it.top, |it| it.rows) && overlap(|it| it.left, |it| it.columns);
        !boxes_meet || !Silhouette::meet([one, other].map(|it| (self.silhouette(it), it.corner())))
    }

    fn silhouette(&self, placement: Placement) -> &Silhouette {
        self.silhouettes[usize::from(placement.shape)].get_or_init(|| {
            let shape = self.inventory.shape(placement);
            let piece = &self.inventory.piece(shape).letters;
            dispatch!(self.level, simd => Silhouette::new(simd, piece, shape.symmetry))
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
    let (ours, theirs) = (piece.rows(), figure.rows());
    for index in 0..rows {
        let beneath = theirs.get(corner.row + index).chunks(corner.column);
        let mut clash = u8x32::splat(simd, 0);
        for (ink, &beneath) in ours.get(index).ink(simd).zip(beneath) {
            // Both are other than zero only where there is a letter, and it differs.
            clash |= ink.min(ink ^ EMPTY ^ u8x32::simd_from(simd, beneath));
        }
        if clash.simd_ne(0).any_true() {
            return false;
        }
    }
    true
}
