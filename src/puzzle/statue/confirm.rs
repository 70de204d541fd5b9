//! Checking placements on the cells themselves, which no fingerprint can fool.

use std::sync::OnceLock;

use fearless_simd::{Level, dispatch, mask8x32, prelude::*, u8x32};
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
}

impl<'a> Confirmer<'a> {
    pub fn new(inventory: &'a Inventory, level: Level) -> Self {
        let silhouettes = inventory.shapes.iter().map(|_| OnceLock::new()).collect();
        Self { inventory, level, figures: Default::default(), silhouettes }
    }

    /// Whether each letter of a piece, placed within the figure's box, lies on the same letter.
    pub fn matches(&self, placement: Placement) -> bool {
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
        dispatch!(self.level, simd => lies_on(simd, piece, &figure, corner))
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
fn lies_on<S: Simd>(simd: S, piece: &Letters, figure: &Letters, corner: Point) -> bool {
    for index in 0..piece.size().rows {
        let (row, beneath) = (piece.row(index), figure.row(corner.row + index));
        let mut agree = mask8x32::splat(simd, true);
        for chunk in 0..row.chunks() {
            let cells = row.chunk(simd, chunk);
            let beneath =
                u8x32::simd_from(simd, beneath.raw::<CHUNK>(corner.column + chunk * CHUNK));
            agree &= cells.simd_eq(EMPTY) | cells.simd_eq(beneath);
        }
        if !agree.all_true() {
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
        for (index, words) in words.chunks_exact_mut(stride).enumerate() {
            let row = letters.row(index);
            for (chunk, word) in words[..stride - 1].iter_mut().enumerate() {
                *word = row.chunk(simd, chunk).simd_ne(EMPTY).to_bitmask() as u32;
            }
        }
        Self { words, stride }
    }

    fn row(&self, row: usize) -> &[u32] {
        &self.words[row * self.stride..][..self.stride]
    }
}
