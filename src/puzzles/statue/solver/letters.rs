//! Grids of letters that stay where they are in the file's text, and are read 32 cells at a time.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, u8x16, u8x32};
use fearless_simd_macros::simd;

use crate::grid::{Grid, PaddedBytes, Point, Size, Symmetry};
use crate::search::dispatch;

pub const MAX_SIDE: usize = 2_000;
pub const EMPTY: u8 = b'.';
pub const CHUNK: usize = PaddedBytes::PADDING;

/// A window on rows of text. Cloning, cropping and turning upside down copy no cells.
/// All the letters of one statue have the same case.
#[derive(Clone, Debug)]
pub struct Letters {
    text: PaddedBytes,
    /// The offset of each row of the whole grid.
    starts: Arc<[u32]>,
    origin: Point,
    size: Size,
    upside_down: bool,
}

impl Letters {
    pub fn new(text: PaddedBytes, starts: Arc<[u32]>, columns: usize) -> Self {
        let size = Size::new(starts.len(), columns);
        Self { text, starts, origin: Point::default(), size, upside_down: false }
    }

    /// Room for `length` cells, and for the padding that will follow them.
    fn buffer(length: usize) -> Vec<u8> {
        let mut buffer = vec![0; length + PaddedBytes::PADDING];
        buffer.truncate(length);
        buffer
    }

    fn with_stride(text: Vec<u8>, size: Size, stride: usize) -> Self {
        let starts = (0..size.rows).map(|row| (row * stride) as u32).collect();
        Self::new(text.into(), starts, size.columns)
    }

    pub fn of(grid: &Grid<u8>) -> Self {
        Self::with_stride(grid.cells().to_vec(), grid.size(), grid.size().columns)
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// Where this window starts in the grid that the file gives.
    pub fn origin(&self) -> Point {
        self.origin
    }

    pub fn cropped(&self, origin: Point, size: Size) -> Self {
        Self { origin, size, ..self.clone() }
    }

    /// The grid that the file gives, with its margins.
    pub fn uncropped(&self, size: Size) -> Self {
        self.cropped(Point::default(), size)
    }

    /// Points each row that equals the row before it at the same text, so that later passes can
    /// skip it, or at least find it in the cache. Only the columns of this window stay true.
    pub fn with_shared_rows(&self) -> Self {
        let text = &self.text.with_padding()[self.origin.column..];
        let cells = |start: u32| &text[start as usize..][..self.size.columns];
        let mut starts = self.starts.to_vec();
        for row in 1..starts.len() {
            if cells(starts[row]) == cells(starts[row - 1]) {
                starts[row] = starts[row - 1];
            }
        }
        Self { starts: starts.into(), ..self.clone() }
    }

    /// For loops over many rows, which should not look up the text for each.
    #[inline(always)]
    pub fn rows(&self) -> LetterRows<'_> {
        LetterRows {
            text: &self.text.with_padding()[self.origin.column..],
            starts: &self.starts[self.origin.row..][..self.size.rows],
            columns: self.size.columns,
            upside_down: self.upside_down,
        }
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> &[u8] {
        self.rows().get(row).cells()
    }

    #[inline(always)]
    pub fn at(&self, point: Point) -> u8 {
        self.row(point.row)[point.column]
    }

    /// The cell at `point` of this grid once it is turned.
    #[inline(always)]
    pub fn turned_at(&self, symmetry: Symmetry, point: Point) -> u8 {
        self.at(symmetry.inverse().point(point, symmetry.size(self.size)))
    }

    /// A copy in lower case.
    pub fn to_grid(&self) -> Grid<u8> {
        let mut grid = Grid::filled(self.size, EMPTY);
        for row in 0..self.size.rows {
            grid.row_mut(row).copy_from_slice(self.row(row));
        }
        grid.cells_mut().make_ascii_lowercase();
        grid
    }

    pub fn turned(&self, symmetry: Symmetry, level: Level) -> Self {
        let steps = (symmetry.transposes(), symmetry.flips_columns());
        let turned = dispatch!(level, simd => match steps {
            (false, false) => self.clone(),
            (false, true) => self.mirrored(simd),
            (true, flips_columns) => self.flipped(flips_columns).transposed(simd),
        });
        turned.flipped(symmetry.flips_rows())
    }

    pub fn flipped(&self, flip: bool) -> Self {
        Self { upside_down: self.upside_down != flip, ..self.clone() }
    }

    #[simd]
    fn mirrored<S: Simd>(&self, simd: S) -> Self {
        let stride = self.size.columns.next_multiple_of(CHUNK);
        let rows = self.rows();
        let mut text = Self::buffer(self.size.rows * stride);
        for (row, to) in text.chunks_exact_mut(stride).enumerate() {
            let from = rows.get(row).chunks(0);
            for (index, to) in to.as_chunks_mut().0.iter_mut().rev().enumerate() {
                *to = u8x32::simd_from(simd, from[index]).reverse().to_array();
            }
        }
        // What followed each row now comes before it.
        let padding = Point::new(0, stride - self.size.columns);
        Self::with_stride(text, self.size, stride).cropped(padding, self.size)
    }

    #[simd]
    fn transposed<S: Simd>(&self, simd: S) -> Self {
        const SIDE: usize = 16;
        let Size { rows, columns } = self.size;
        let stride = rows.next_multiple_of(SIDE);
        let source = self.rows();
        let mut text = Self::buffer(columns.next_multiple_of(SIDE) * stride);
        for top in (0..rows).step_by(SIDE) {
            let mut band: [&[[u8; SIDE]]; SIDE] = [&[]; SIDE];
            for (line, row) in band.iter_mut().enumerate() {
                *row = source.get((top + line).min(rows - 1)).chunks(0);
            }
            for (index, to) in text.chunks_exact_mut(SIDE * stride).enumerate() {
                let mut block = [u8x16::splat(simd, 0); SIDE];
                for line in 0..SIDE {
                    block[line] = band[line][index].simd_into(simd);
                }
                // Four perfect shuffles of the lines transpose a 16×16 block.
                for _ in 0..SIDE.ilog2() {
                    let before = block;
                    for line in 0..SIDE / 2 {
                        (block[2 * line], block[2 * line + 1]) =
                            before[line].interleave(before[line + 8]);
                    }
                }
                for (line, cells) in block.iter().enumerate() {
                    cells.store_slice(&mut to[line * stride + top..][..SIDE]);
                }
            }
        }
        Self::with_stride(text, Size::new(columns, rows), stride)
    }
}

impl PartialEq for Letters {
    fn eq(&self, other: &Self) -> bool {
        let ours = self.rows();
        let theirs = other.rows();
        self.size == other.size
            && (0..self.size.rows).all(|row| ours.get(row).cells() == theirs.get(row).cells())
    }
}

#[derive(Clone, Copy)]
pub struct LetterRows<'a> {
    text: &'a [u8],
    starts: &'a [u32],
    columns: usize,
    upside_down: bool,
}

impl<'a> LetterRows<'a> {
    #[inline(always)]
    pub fn get(self, row: usize) -> LetterRow<'a> {
        let row = if self.upside_down { self.starts.len() - 1 - row } else { row };
        LetterRow::new(&self.text[self.starts[row] as usize..], self.columns)
    }

    /// Whether `row` shares its text with the row above.
    #[inline(always)]
    pub fn repeats(self, row: usize) -> bool {
        row > 0 && std::ptr::eq(self.get(row).onward, self.get(row - 1).onward)
    }
}

/// A row, with the text after it, so that its last chunk too can be loaded in one go.
#[derive(Clone, Copy)]
pub struct LetterRow<'a> {
    onward: &'a [u8],
    length: usize,
}

/// From the right offset, all ones for a row's cells and zero after them.
static RAMP: [u8; MAX_SIDE + CHUNK] = {
    let mut ramp = [0; MAX_SIDE + CHUNK];
    let mut index = 0;
    while index < MAX_SIDE {
        ramp[index] = u8::MAX;
        index += 1;
    }
    ramp
};

impl<'a> LetterRow<'a> {
    /// `onward` must go on for [`CHUNK`] bytes past the row.
    #[inline(always)]
    pub fn new(onward: &'a [u8], length: usize) -> Self {
        Self { onward, length }
    }

    /// A row of dots.
    pub fn empty(length: usize) -> Self {
        Self::new(&[EMPTY; MAX_SIDE + CHUNK], length)
    }

    #[inline(always)]
    pub fn cells(self) -> &'a [u8] {
        &self.onward[..self.length]
    }

    /// The cells from `column` on. The last chunk is filled up with whatever follows.
    #[inline(always)]
    pub fn chunks<const N: usize>(self, column: usize) -> &'a [[u8; N]] {
        self.onward[column..][..(self.length - column).div_ceil(N) * N].as_chunks().0
    }

    /// A bit for each chunk that differs from that of `other`, if only past the row's end.
    #[inline(always)]
    pub fn differing_chunks<S: Simd>(self, simd: S, other: Self) -> u64 {
        const { assert!(MAX_SIDE <= 64 * CHUNK) };
        let ours = self.chunks::<CHUNK>(0);
        let theirs = &other.chunks::<CHUNK>(0)[..ours.len()];
        let mut differing = 0;
        for index in 0..ours.len() {
            let is_same = u8x32::simd_from(simd, ours[index])
                .simd_eq(u8x32::simd_from(simd, theirs[index]))
                .all_true();
            differing |= u64::from(!is_same) << index;
        }
        differing
    }

    /// A chunk with every cell XOR [`EMPTY`]: zero for no letter and past the row.
    #[inline(always)]
    pub fn masked_chunk<S: Simd>(self, simd: S, index: usize) -> u8x32<S> {
        let chunks = self.chunks(0);
        let inside = &RAMP[MAX_SIDE - self.length..].as_chunks().0[..chunks.len()];
        (u8x32::simd_from(simd, chunks[index]) ^ EMPTY) & u8x32::simd_from(simd, inside[index])
    }

    /// Each [masked chunk](Self::masked_chunk), by its index.
    #[inline(always)]
    pub fn masked<S: Simd>(self, simd: S) -> impl Iterator<Item = (usize, u8x32<S>)> {
        (0..self.length.div_ceil(CHUNK)).map(
            #[inline(always)]
            move |index| (index, self.masked_chunk(simd, index)),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Size, Symmetry};

    #[test]
    fn portable_and_vector_turning_agree_with_the_plain_grid_across_chunks() {
        for size in [Size::new(1, 1), Size::new(3, 32), Size::new(17, 70), Size::new(33, 15)] {
            let grid =
                Grid::from_fn(size, |at| b'a' + ((at.row * 7 + at.column * at.column) % 26) as u8);
            let letters = Letters::of(&grid);
            for level in [Level::new(), crate::testing::most_portable_level()] {
                for symmetry in Symmetry::ALL {
                    assert_eq!(letters.turned(symmetry, level).to_grid(), grid.turned(symmetry));
                }
            }
        }
    }
}
