//! Grids of letters that stay where they are in the file's text, and are read 32 cells at a time.

use std::sync::Arc;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x16, u8x32};
use fearless_simd_macros::simd;

use crate::grid::{Grid, PaddedBytes, Point, Size, Symmetry};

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

    /// For loops over many rows, which should not look up the text for each.
    #[inline(always)]
    pub fn rows(&self) -> Rows<'_> {
        Rows {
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

    #[inline]
    pub fn at(&self, point: Point) -> u8 {
        self.row(point.row)[point.column]
    }

    /// The cell at `point` of this grid once it is turned.
    #[inline]
    pub fn turned_at(&self, symmetry: Symmetry, point: Point) -> u8 {
        self.at(symmetry.inverse().point(point, symmetry.size(self.size)))
    }

    /// A copy in lower case.
    pub fn to_grid(&self) -> Grid<u8> {
        Grid::from_fn(self.size, |point| self.at(point).to_ascii_lowercase())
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
        let (rows, mut text) = (self.rows(), Self::buffer(self.size.rows * stride));
        for (row, to) in text.chunks_exact_mut(stride).enumerate() {
            for (to, &from) in to.as_chunks_mut().0.iter_mut().rev().zip(rows.get(row).chunks(0)) {
                *to = u8x32::simd_from(simd, from).reverse().to_array();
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
        let (source, mut text) =
            (self.rows(), Self::buffer(columns.next_multiple_of(SIDE) * stride));
        for top in (0..rows).step_by(SIDE) {
            let band: [&[[u8; SIDE]]; SIDE] =
                std::array::from_fn(|row| source.get((top + row).min(rows - 1)).chunks(0));
            for (index, to) in text.chunks_exact_mut(SIDE * stride).enumerate() {
                let mut block = [u8x16::splat(simd, 0); SIDE];
                for (line, row) in block.iter_mut().zip(band) {
                    *line = row[index].simd_into(simd);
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
        let (ours, theirs) = (self.rows(), other.rows());
        self.size == other.size
            && (0..self.size.rows).all(|row| ours.get(row).cells() == theirs.get(row).cells())
    }
}

#[derive(Clone, Copy)]
pub struct Rows<'a> {
    text: &'a [u8],
    starts: &'a [u32],
    columns: usize,
    upside_down: bool,
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub fn get(self, row: usize) -> Row<'a> {
        let row = if self.upside_down { self.starts.len() - 1 - row } else { row };
        Row::new(&self.text[self.starts[row] as usize..], self.columns)
    }
}

/// A row, with the text after it, so that its last chunk too can be loaded in one go.
#[derive(Clone, Copy)]
pub struct Row<'a> {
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

impl<'a> Row<'a> {
    /// `onward` must go on for [`CHUNK`] bytes past the row.
    #[inline(always)]
    pub fn new(onward: &'a [u8], length: usize) -> Self {
        Self { onward, length }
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

    /// Each chunk with every cell XOR [`EMPTY`], which is zero for no letter and past the row.
    #[inline(always)]
    pub fn masked<S: Simd>(self, simd: S) -> impl Iterator<Item = u8x32<S>> {
        let inside = RAMP[MAX_SIDE - self.length..].as_chunks().0;
        self.chunks(0).iter().zip(inside).map(
            #[inline(always)]
            move |(&cells, &inside)| {
                (u8x32::simd_from(simd, cells) ^ EMPTY) & u8x32::simd_from(simd, inside)
            },
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::{Grid, Size, Symmetry};

    #[test]
    fn turning_agrees_with_the_plain_grid_across_chunk_boundaries() {
        for size in [Size::new(1, 1), Size::new(3, 32), Size::new(17, 70), Size::new(33, 15)] {
            let grid =
                Grid::from_fn(size, |at| b'a' + ((at.row * 7 + at.column * at.column) % 26) as u8);
            let letters = Letters::of(&grid);
            for level in [Level::new(), Level::fallback()] {
                for symmetry in Symmetry::ALL {
                    assert_eq!(letters.turned(symmetry, level).to_grid(), grid.turned(symmetry));
                }
            }
        }
    }
}
