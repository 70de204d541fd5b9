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
        let (Size { rows, columns }, transposes) = (piece.size(), symmetry.transposes());
        // Flipping rows is free, and before a transposition it flips the columns.
        let piece = piece.flipped(transposes && symmetry.flips_columns());
        let mirrors = !transposes && symmetry.flips_columns();
        let (source, chunks) = (piece.rows(), columns.div_ceil(CHUNK));
        let mut words = Grid::filled(Size::new(rows, chunks + 1), 0);
        for row in 0..rows {
            let words = &mut words.row_mut(row)[..chunks];
            for (word, masked) in words.iter_mut().zip(source.get(row).masked(simd)) {
                *word =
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
        pair.sort_by_key(first_bit);
        let offset = first_bit(&pair[1]) - first_bit(&pair[0]);
        let [(left, left_corner), (right, right_corner)] = pair;
        let end = (left_corner.row + left.words.size().rows)
            .min(right_corner.row + right.words.size().rows);
        (left_corner.row.max(right_corner.row)..end).any(|row| {
            let left = left.row(row - left_corner.row).get(offset / CHUNK..).unwrap_or_default();
            let words = left.windows(2).zip(right.row(row - right_corner.row));
            let common = words.fold(0, |common, (pair, word)| {
                let both = u64::from(pair[1]) << CHUNK | u64::from(pair[0]);
                common | (both >> (offset % CHUNK)) as u32 & word
            });
            common != 0
        })
    }
}

#[inline(always)]
fn transposed(words: &Grid<u32>, columns: usize) -> Grid<u32> {
    let rows = words.size().rows;
    let mut transposed = Grid::filled(Size::new(columns, rows.div_ceil(CHUNK) + 1), 0);
    for Point { row: band, column: word } in
        Size::new(rows.div_ceil(CHUNK), columns.div_ceil(CHUNK)).points()
    {
        let mut block = [0; CHUNK];
        for (line, row) in block.iter_mut().zip(band * CHUNK..rows) {
            *line = words[Point::new(row, word)];
        }
        // Swap the off-diagonal quarters of the block, then of each quarter, and so on.
        for (half, low) in
            [(16, 0xffff), (8, 0xff_00ff), (4, 0xf0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)]
        {
            for lines in block.chunks_exact_mut(2 * half) {
                let (upper, lower) = lines.split_at_mut(half);
                for (upper, lower) in upper.iter_mut().zip(lower) {
                    let differing = (*upper >> half ^ *lower) & low;
                    *upper ^= differing << half;
                    *lower ^= differing;
                }
            }
        }
        for (line, column) in block.into_iter().zip(word * CHUNK..columns) {
            transposed[Point::new(column, band)] = line;
        }
    }
    transposed
}

#[cfg(test)]
mod tests {
    use fearless_simd::{Level, dispatch};

    use super::*;
    use crate::grid::{Grid, Point, Size, Symmetry};
    use crate::puzzles::statue::solver::letters::{EMPTY, Letters};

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
            let (turned, piece, speck) =
                (piece.turned(turn), bitmap(&piece, turn), bitmap(&speck, turn));
            for point in Size::new(75, 75).points() {
                let within = Point::new(point.row.wrapping_sub(2), point.column.wrapping_sub(3));
                let meets = Bitmap::meet([(&piece, Point::new(2, 3)), (&speck, point)]);
                assert_eq!(meets, turned.get(within) == Some(b'a'), "{turn} at {point}");
            }
        }
    }
}
