//! Checking placements on the cells themselves, which no fingerprint can fool.

use std::collections::HashSet;
use std::sync::{Mutex, OnceLock, PoisonError};

use fearless_simd::{Level, dispatch, prelude::*, u8x32};
use fearless_simd_macros::simd;

use super::inventory::{Inventory, Placement};
use super::letters::{CHUNK, EMPTY, Letters};
use crate::grid::{Point, Size, Symmetry};

pub struct Confirmer<'a> {
    inventory: &'a Inventory,
    level: Level,
    /// The figure transposed or not, and mirrored or not. Turning it once spares turning each piece.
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
        let figure = self.figures[usize::from(undo.transposes())]
            [usize::from(undo.flips_columns())]
        .get_or_init(|| whole.turned(undo, self.level).flipped(undo.flips_rows()))
        .flipped(undo.flips_rows());
        let far_corner =
            placement.corner() + Point::new(shape.size.rows - 1, shape.size.columns - 1);
        let [one, other] = [placement.corner(), far_corner].map(|it| undo.point(it, whole.size()));
        let corner = Point::new(one.row.min(other.row), one.column.min(other.column));
        let piece = &self.inventory.piece(shape).letters;
        dispatch!(self.level, simd => lies_on(simd, piece, rows.min(piece.size().rows), &figure, corner))
    }

    /// Whether two pieces, placed within the figure's box, have no cell in common.
    pub fn are_apart(&self, one: Placement, other: Placement) -> bool {
        let (first, second) = if one.left <= other.left { (one, other) } else { (other, one) };
        let rows =
            |it: Placement| it.corner().row..it.corner().row + self.inventory.shape(it).size.rows;
        let shared = rows(one).start.max(rows(other).start)..rows(one).end.min(rows(other).end);
        let offset = (second.left - first.left) as usize;
        if shared.is_empty() || offset >= self.inventory.shape(first).size.columns {
            return true;
        }
        let (left, right) = (self.silhouette(first), self.silhouette(second));
        shared.into_iter().all(|row| {
            let left = &left.row(row - first.corner().row)[offset / CHUNK..];
            let words = left.windows(2).zip(right.row(row - second.corner().row));
            words.fold(0, |common, (pair, word)| {
                let aligned =
                    (u64::from(pair[1]) << CHUNK | u64::from(pair[0])) >> (offset % CHUNK);
                common | aligned as u32 & word
            }) == 0
        })
    }

    fn silhouette(&self, placement: Placement) -> &Silhouette {
        self.silhouettes[usize::from(placement.shape)].get_or_init(|| {
            let shape = self.inventory.shape(placement);
            let piece = &self.inventory.piece(shape).letters;
            Silhouette::new(piece, shape.symmetry, self.level)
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

/// A bit for each cell that has a letter. Each row ends in a spare empty word.
struct Silhouette {
    words: Vec<u32>,
    stride: usize,
}

impl Silhouette {
    fn new(piece: &Letters, symmetry: Symmetry, level: Level) -> Self {
        let turned = piece.turned(symmetry, level);
        dispatch!(level, simd => Self::of(simd, &turned))
    }

    #[simd]
    fn of<S: Simd>(simd: S, letters: &Letters) -> Self {
        let Size { rows, columns } = letters.size();
        let stride = columns.div_ceil(CHUNK) + 1;
        let mut words = vec![0; rows * stride];
        let source = letters.rows();
        for (index, words) in words.chunks_exact_mut(stride).enumerate() {
            for (word, ink) in words.iter_mut().zip(source.get(index).ink(simd)) {
                *word = ink.simd_ne(0).to_bitmask() as u32;
            }
        }
        Self { words, stride }
    }

    fn row(&self, row: usize) -> &[u32] {
        &self.words[row * self.stride..][..self.stride]
    }
}
