//! Sets of cells on an 8×8 board, as a `u64` with bit `8 * row + column` for each.

use super::point::{Point, Size};
use super::symmetry::Symmetry;

pub const LEFT_COLUMN: u64 = 0x0101_0101_0101_0101;
pub const RIGHT_COLUMN: u64 = LEFT_COLUMN << 7;

pub fn bit(point: Point) -> u64 {
    1 << (8 * point.row + point.column)
}

pub fn point(index: u32) -> Point {
    Point::new(index as usize / 8, index as usize % 8)
}

/// The lowest set bit, or zero.
#[inline(always)]
pub fn first(cells: u64) -> u64 {
    cells & cells.wrapping_neg()
}

/// The index of each set bit, lowest first.
#[inline(always)]
pub fn indices(mut cells: u64) -> impl Iterator<Item = u32> + Clone {
    std::iter::from_fn(move || {
        let index = (cells != 0).then(|| cells.trailing_zeros())?;
        cells &= cells - 1;
        Some(index)
    })
}

#[inline]
pub fn points(cells: u64) -> impl Iterator<Item = Point> {
    indices(cells).map(point)
}

/// `cells` and all that share an edge with them.
pub fn grown(cells: u64) -> u64 {
    cells | cells << 8 | cells >> 8 | (cells & !RIGHT_COLUMN) << 1 | (cells & !LEFT_COLUMN) >> 1
}

/// The edge-connected parts of `cells`, in reading order.
pub fn parts(mut cells: u64) -> impl Iterator<Item = u64> {
    std::iter::from_fn(move || {
        let mut part = first(cells);
        while grown(part) & cells != part {
            part = grown(part) & cells;
        }
        cells &= !part;
        (part != 0).then_some(part)
    })
}

fn columns_used(cells: u64) -> u8 {
    let four_rows = cells | cells >> 32;
    let two_rows = four_rows | four_rows >> 16;
    (two_rows | two_rows >> 8) as u8
}

/// `cells` moved to touch the top and left edges.
#[inline]
pub fn cornered(cells: u64) -> u64 {
    if cells == 0 {
        return 0;
    }
    cells >> (cells.trailing_zeros() / 8 * 8 + columns_used(cells).trailing_zeros())
}

/// The size of the bounding box.
pub fn extent(cells: u64) -> Size {
    let cells = cornered(cells);
    let rows = 8 - cells.leading_zeros() / 8;
    let columns = 8 - columns_used(cells).leading_zeros();
    Size::new(rows as usize, columns as usize)
}

/// Where `cells` go when the whole board is turned.
#[inline]
pub fn turned(mut cells: u64, symmetry: Symmetry) -> u64 {
    if symmetry.transposes() {
        // Swap the off-diagonal quarters of every 2×2 block, then 4×4, then 8×8.
        for (distance, quarter) in
            [(7, 0x00aa_00aa_00aa_00aa), (14, 0x0000_cccc_0000_cccc), (28, 0xf0f0_f0f0)]
        {
            let differing = (cells ^ cells >> distance) & quarter;
            cells ^= differing | differing << distance;
        }
    }
    if symmetry.flips_rows() {
        cells = cells.swap_bytes();
    }
    if symmetry.flips_columns() {
        cells = cells.reverse_bits().swap_bytes();
    }
    cells
}

/// The [`cornered`] image of `cells` under each symmetry, indexed by [`Symmetry::index`].
pub fn orientations(cells: u64) -> [u64; 8] {
    let mut all = [0; 8];
    for (index, shape) in all.iter_mut().enumerate() {
        *shape = cornered(turned(cells, Symmetry::ALL[index]));
    }
    all
}

/// A canonical form, equal for all sets congruent to `cells`.
pub fn canonical(cells: u64) -> u64 {
    orientations(cells).iter().fold(u64::MAX, |least, &shape| least.min(shape))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::point::Size;
    use crate::grid::symmetry::Symmetry;

    #[test]
    fn turning_bits_agrees_with_turning_points() {
        let board = Size::new(8, 8);
        for symmetry in Symmetry::ALL {
            for point in board.points() {
                assert_eq!(turned(bit(point), symmetry), bit(symmetry.point(point, board)));
            }
        }
    }

    #[test]
    fn parts_do_not_join_round_the_edge_or_at_corners() {
        assert_eq!(parts(0x01_80).collect::<Vec<_>>(), [0x80, 0x01_00]);
        assert_eq!(parts(0x06_01).collect::<Vec<_>>(), [0x01, 0x06_00]);
    }

    #[test]
    fn the_bounding_box_ignores_the_position() {
        assert_eq!(cornered(0x0c_08_00), 0x03_02);
        assert_eq!(extent(0x1c_08_00), Size::new(2, 3));
    }
}
