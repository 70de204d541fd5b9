//! Grids of letters that stay where they are in the file's text, and are read 32 cells at a time.

use std::sync::Arc;

use fearless_simd::{Level, dispatch, prelude::*, u8x16, u8x32};
use fearless_simd_macros::simd;

use crate::grid::{Grid, Point, Size, Symmetry};
use crate::input::Bytes;

pub const EMPTY: u8 = b'.';
pub const CHUNK: usize = 32;

/// A window on rows of text. Cloning, cropping and turning upside down copy no cells.
/// All the letters of one statue have the same case.
#[derive(Clone, Debug)]
pub struct Letters {
    text: Arc<Bytes>,
    /// The offset of each row of the whole grid.
    starts: Arc<[u32]>,
    origin: Point,
    size: Size,
    upside_down: bool,
}

impl Letters {
    pub fn new(text: Arc<Bytes>, starts: Arc<[u32]>, columns: usize) -> Self {
        let size = Size::new(starts.len(), columns);
        Self { text, starts, origin: Point::default(), size, upside_down: false }
    }

    fn with_stride(text: Vec<u8>, size: Size, stride: usize) -> Self {
        let starts = (0..size.rows).map(|row| (row * stride) as u32).collect();
        Self::new(Arc::new(Bytes::Heap(text)), starts, size.columns)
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

    #[inline(always)]
    pub fn row(&self, row: usize) -> Row<'_> {
        let row = if self.upside_down { self.size.rows - 1 - row } else { row };
        let start = self.starts[self.origin.row + row] as usize + self.origin.column;
        Row::new(&self.text[start..], self.size.columns)
    }

    #[inline]
    pub fn at(&self, point: Point) -> u8 {
        self.row(point.row).cells()[point.column]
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
        let turned = dispatch!(level, simd => match (symmetry.transposes(), symmetry.flips_columns()) {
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
        let mut text = Vec::with_capacity(self.size.rows * stride);
        for row in 0..self.size.rows {
            let row = self.row(row);
            for chunk in (0..row.chunks()).rev() {
                text.extend_from_slice(row.chunk(simd, chunk).reverse().as_slice());
            }
        }
        // The padding that ended each row now starts it.
        let padding = Point::new(0, stride - self.size.columns);
        Self::with_stride(text, self.size, stride).cropped(padding, self.size)
    }

    #[simd]
    fn transposed<S: Simd>(&self, simd: S) -> Self {
        const SIDE: usize = 16;
        let Size { rows, columns } = self.size;
        let stride = rows.next_multiple_of(SIDE);
        let mut text = vec![0; columns.next_multiple_of(SIDE) * stride];
        for top in (0..rows).step_by(SIDE) {
            let band: [Row<'_>; SIDE] =
                std::array::from_fn(|row| self.row((top + row).min(rows - 1)));
            for left in (0..columns).step_by(SIDE) {
                let mut block = [u8x16::splat(simd, 0); SIDE];
                for (line, row) in block.iter_mut().zip(&band) {
                    *line = row.raw::<SIDE>(left).simd_into(simd);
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
                    cells.store_slice(&mut text[(left + line) * stride + top..][..SIDE]);
                }
            }
        }
        Self::with_stride(text, Size::new(columns, rows), stride)
    }
}

impl PartialEq for Letters {
    fn eq(&self, other: &Self) -> bool {
        self.size == other.size
            && (0..self.size.rows).all(|row| self.row(row).cells() == other.row(row).cells())
    }
}

/// A row, with the text after it, so that its last chunk too can be loaded in one go.
#[derive(Clone, Copy)]
pub struct Row<'a> {
    onward: &'a [u8],
    length: usize,
}

impl<'a> Row<'a> {
    #[inline(always)]
    pub fn new(onward: &'a [u8], length: usize) -> Self {
        Self { onward, length }
    }

    #[inline(always)]
    pub fn cells(self) -> &'a [u8] {
        &self.onward[..self.length]
    }

    #[inline(always)]
    pub fn chunks(self) -> usize {
        self.length.div_ceil(CHUNK)
    }

    /// `N` bytes from `column` on. Those past the row's end are arbitrary.
    #[inline(always)]
    pub fn raw<const N: usize>(self, column: usize) -> [u8; N] {
        let onward = &self.onward[column..];
        match onward.first_chunk() {
            Some(cells) => *cells,
            None => padded(onward),
        }
    }

    /// The cells of one chunk. Those past the row's end are empty.
    #[inline(always)]
    pub fn chunk<S: Simd>(self, simd: S, index: usize) -> u8x32<S> {
        let cells = u8x32::simd_from(simd, self.raw::<CHUNK>(index * CHUNK));
        let remaining = self.length - index * CHUNK;
        if remaining >= CHUNK {
            return cells;
        }
        let inside = u8x32::from_fn(simd, |lane| lane as u8).simd_lt(remaining as u8);
        inside.select(cells, u8x32::splat(simd, EMPTY))
    }
}

#[cold]
fn padded<const N: usize>(cells: &[u8]) -> [u8; N] {
    std::array::from_fn(|index| cells.get(index).copied().unwrap_or(EMPTY))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn turning_agrees_with_the_plain_grid_across_chunk_boundaries() {
        for size in [Size::new(1, 1), Size::new(3, 32), Size::new(17, 70), Size::new(33, 15)] {
            let grid =
                Grid::from_fn(size, |at| b'a' + ((at.row * 7 + at.column * at.column) % 26) as u8);
            let letters = Letters::with_stride(grid.cells().to_vec(), size, size.columns);
            for level in [Level::new(), Level::fallback()] {
                for symmetry in Symmetry::ALL {
                    assert_eq!(letters.turned(symmetry, level).to_grid(), grid.turned(symmetry));
                }
            }
        }
    }
}
