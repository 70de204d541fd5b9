//! A piece as one bit for each cell, which is eight times cheaper to turn and to compare.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::letters::{CHUNK, Letters};
use crate::grid::{Grid, Point, Size, Symmetry};

pub struct Bitmap {
    /// Each row ends in a spare empty word.
    words: Grid<u32>,
    /// The bits before the first column.
    indent: usize,
    upside_down: bool,
}

impl Bitmap {
    #[simd]
    pub fn new<S: Simd>(simd: S, piece: &Letters, symmetry: Symmetry) -> Self {
        let Size { rows, columns } = piece.size();
        let transposes = symmetry.transposes();
        // Flipping rows is free, and before a transposition it flips the columns.
        let piece = piece.flipped(transposes && symmetry.flips_columns());
        let mirrors = !transposes && symmetry.flips_columns();
        let source = piece.rows();
        let chunks = columns.div_ceil(CHUNK);
        let mut words = Grid::filled(Size::new(rows, chunks + 1), 0);
        for row in 0..rows {
            let words = &mut words.row_mut(row)[..chunks];
            for (chunk, masked) in source.get(row).masked(simd) {
                words[chunk] =
                    if mirrors { masked.reverse() } else { masked }.simd_ne(0).to_bitmask() as u32;
            }
            if mirrors {
                words.reverse();
            }
        }
        Self {
            words: if transposes { transposed(&words, columns) } else { words },
            indent: if mirrors { chunks * CHUNK - columns } else { 0 },
            upside_down: symmetry.flips_rows(),
        }
    }

    fn row(&self, row: usize) -> &[u32] {
        self.words.row(if self.upside_down { self.words.size().rows - 1 - row } else { row })
    }

    /// Whether two bitmaps, each from its corner, have a cell in common.
    pub fn meet(mut pair: [(&Self, Point); 2]) -> bool {
        let first_bit = |&(bitmap, corner): &(&Self, Point)| corner.column + CHUNK - bitmap.indent;
        if first_bit(&pair[0]) > first_bit(&pair[1]) {
            pair.swap(0, 1);
        }
        let offset = first_bit(&pair[1]) - first_bit(&pair[0]);
        let [(left, left_corner), (right, right_corner)] = pair;
        let end = (left_corner.row + left.words.size().rows)
            .min(right_corner.row + right.words.size().rows);
        (left_corner.row.max(right_corner.row)..end).any(|row| {
            let left = left.row(row - left_corner.row).get(offset / CHUNK..).unwrap_or_default();
            let right = right.row(row - right_corner.row);
            let mut common = 0;
            for word in 0..right.len().min(left.len().saturating_sub(1)) {
                let both = u64::from(left[word + 1]) << CHUNK | u64::from(left[word]);
                common |= (both >> (offset % CHUNK)) as u32 & right[word];
            }
            common != 0
        })
    }
}

#[inline(always)]
fn transposed(words: &Grid<u32>, columns: usize) -> Grid<u32> {
    let rows = words.size().rows;
    let mut transposed = Grid::filled(Size::new(columns, rows.div_ceil(CHUNK) + 1), 0);
    for top in (0..rows).step_by(CHUNK) {
        for left in (0..columns).step_by(CHUNK) {
            let mut block = [0; CHUNK];
            for (line, bits) in block.iter_mut().enumerate().take(rows - top) {
                *bits = words[Point::new(top + line, left / CHUNK)];
            }
            // Swap the off-diagonal quarters of the block, then of each quarter, and so on.
            swap_quarters::<16>(&mut block, 0xffff);
            swap_quarters::<8>(&mut block, 0xff_00ff);
            swap_quarters::<4>(&mut block, 0xf0f_0f0f);
            swap_quarters::<2>(&mut block, 0x3333_3333);
            swap_quarters::<1>(&mut block, 0x5555_5555);
            for (line, &bits) in block.iter().enumerate().take(columns - left) {
                transposed[Point::new(left + line, top / CHUNK)] = bits;
            }
        }
    }
    transposed
}

/// `low` has the first `HALF` bits of every `2 * HALF`.
#[inline(always)]
fn swap_quarters<const HALF: usize>(block: &mut [u32; CHUNK], low: u32) {
    for square in 0..CHUNK / (2 * HALF) {
        for line in 0..HALF {
            let upper = 2 * HALF * square + line;
            let differing = (block[upper] >> HALF ^ block[upper + HALF]) & low;
            block[upper] ^= differing << HALF;
            block[upper + HALF] ^= differing;
        }
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::Level;

    use super::*;
    use crate::grid::{Grid, Point, Size, Symmetry};
    use crate::puzzles::statue::solver::letters::{EMPTY, Letters};
    use crate::search::dispatch;

    #[test]
    fn a_turned_piece_meets_a_cell_just_where_it_has_a_letter() {
        let bitmap = |grid: &Grid<u8>, turn| {
            let letters = Letters::of(grid);
            dispatch!(Level::new(), simd => Bitmap::new(simd, &letters, turn))
        };
        let speck = Grid::filled(Size::new(1, 1), b'a');
        let piece = Grid::from_fn(Size::new(35, 70), |at| {
            if (at.row * 7 + at.column * at.column) % 5 < 2 { b'a' } else { EMPTY }
        });
        for turn in Symmetry::ALL {
            let turned = piece.turned(turn);
            let piece = bitmap(&piece, turn);
            let speck = bitmap(&speck, turn);
            for point in Size::new(75, 75).points() {
                let within = Point::new(point.row.wrapping_sub(2), point.column.wrapping_sub(3));
                let meets = Bitmap::meet([(&piece, Point::new(2, 3)), (&speck, point)]);
                assert_eq!(meets, turned.get(within) == Some(b'a'), "{turn} at {point}");
            }
        }
    }
}
