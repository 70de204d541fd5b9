//! Sets of cells on a board of up to 16×16.

use std::array;
use std::ops::{BitAnd, BitOr, Sub};

use super::bits;
use super::point::{Point, Size};
use super::symmetry::Symmetry;

/// A word for each row, with a bit for each column.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CellSet([u16; Self::SIDE]);

impl CellSet {
    pub const SIDE: usize = 16;
    pub const EMPTY: Self = Self([0; Self::SIDE]);

    /// Places the 8×8 bitboard `shape` with its top left at `corner`. Cells past the last row or
    /// column are dropped.
    pub fn of_shape(shape: u64, corner: Point) -> Self {
        let mut rows = [0; Self::SIDE];
        for (row, cells) in rows[corner.row..].iter_mut().zip(shape.to_le_bytes()) {
            *row = u16::from(cells) << corner.column;
        }
        Self(rows)
    }

    /// The set moved to the top left of an 8×8 bitboard, or `None` if it does not fit.
    pub fn shape(self) -> Option<u64> {
        let rows = self.cornered().0;
        let size = self.extent();
        (size.longer_side() <= 8).then(|| u64::from_le_bytes(array::from_fn(|row| rows[row] as u8)))
    }

    pub fn is_empty(self) -> bool {
        self == Self::EMPTY
    }

    pub fn count(self) -> u32 {
        self.0.into_iter().map(u16::count_ones).sum()
    }

    pub fn insert(&mut self, point: Point) {
        self.0[point.row] |= 1 << point.column;
    }

    /// In reading order.
    pub fn points(self) -> impl Iterator<Item = Point> + Clone {
        self.0.into_iter().enumerate().flat_map(|(row, cells)| {
            bits::indices(cells.into()).map(move |column| Point::new(row, column as usize))
        })
    }

    pub fn first(self) -> Option<Point> {
        self.points().next()
    }

    /// The cells and all that share an edge with them.
    pub fn grown(self) -> Self {
        let row = |index: usize| self.0.get(index).copied().unwrap_or(0);
        Self(array::from_fn(|at| {
            row(at.wrapping_sub(1)) | row(at) << 1 | row(at) | row(at) >> 1 | row(at + 1)
        }))
    }

    /// The edge-connected parts, in reading order.
    pub fn parts(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let mut part = Self::from_iter([self.first()?]);
            while part.grown() & self != part {
                part = part.grown() & self;
            }
            self = self - part;
            Some(part)
        })
    }

    fn columns_used(self) -> u16 {
        self.0.into_iter().fold(0, |columns, row| columns | row)
    }

    /// Moved to touch the top and left edges.
    fn cornered(self) -> Self {
        let Some(top) = self.0.iter().position(|&row| row != 0) else { return self };
        let left = self.columns_used().trailing_zeros();
        Self(array::from_fn(|row| self.0.get(top + row).map_or(0, |cells| cells >> left)))
    }

    /// The size of the bounding box.
    pub fn extent(self) -> Size {
        let cornered = self.cornered();
        let rows = cornered.0.iter().rposition(|&row| row != 0).map_or(0, |last| last + 1);
        Size::new(rows, Self::SIDE - cornered.columns_used().leading_zeros() as usize)
    }

    /// A canonical form, equal for all congruent sets.
    pub fn canonical(self) -> Self {
        let transposed = self.points().map(|point| Point::new(point.column, point.row)).collect();
        let turned = |symmetry: Symmetry| {
            let Self(mut rows) = if symmetry.transposes() { transposed } else { self };
            if symmetry.flips_rows() {
                rows.reverse();
            }
            Self(if symmetry.flips_columns() { rows.map(u16::reverse_bits) } else { rows })
        };
        Symmetry::ALL
            .into_iter()
            .fold(self.cornered(), |least, turn| least.min(turned(turn).cornered()))
    }
}

impl FromIterator<Point> for CellSet {
    fn from_iter<I: IntoIterator<Item = Point>>(points: I) -> Self {
        let mut cells = Self::EMPTY;
        for point in points {
            cells.insert(point);
        }
        cells
    }
}

/// The union.
impl FromIterator<Self> for CellSet {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::EMPTY, Self::bitor)
    }
}

impl BitOr for CellSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] | other.0[row]))
    }
}

impl BitAnd for CellSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & other.0[row]))
    }
}

impl Sub for CellSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(array::from_fn(|row| self.0[row] & !other.0[row]))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn congruent_sets_are_those_with_one_canonical_form() {
        let board = Size::new(16, 16);
        let ell = CellSet::of_shape(0x07_01, Point::new(14, 13));
        for symmetry in Symmetry::ALL {
            let image: CellSet = ell.points().map(|point| symmetry.point(point, board)).collect();
            assert_eq!(image.canonical(), ell.canonical());
        }
        assert_ne!(CellSet::of_shape(0x07_02, Point::default()).canonical(), ell.canonical());
        assert_eq!((ell.shape(), ell.extent()), (Some(0x07_01), Size::new(2, 3)));
    }

    #[test]
    fn parts_do_not_join_round_the_edge_or_at_corners() {
        let points = [(0, 15), (1, 0), (2, 1), (2, 2)].map(|(row, at)| Point::new(row, at));
        let cells: CellSet = points.into_iter().collect();
        assert_eq!(cells.parts().map(CellSet::count).collect::<Vec<_>>(), [1, 1, 2]);
        assert_eq!(cells.shape(), None);
    }
}
