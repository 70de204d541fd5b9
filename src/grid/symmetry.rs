//! The rotations and reflections of a rectangle.

use std::fmt;

use super::point::{Point, Size};

/// Mirror left to right, if `mirrored`; then turn clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Symmetry {
    pub mirrored: bool,
    pub quarter_turns: u8,
}

impl Symmetry {
    pub const IDENTITY: Self = Self::new(false, 0);
    pub const TRANSPOSE: Self = Self::new(true, 3);

    /// All eight, simplest first, each at its [`index`](Self::index).
    pub const ALL: [Self; 8] = {
        let mut all = [Self::IDENTITY; 8];
        let mut index = 0;
        while index < 8 {
            all[index] = Self::new(index >= 4, index as u8 % 4);
            index += 1;
        }
        all
    };

    const fn new(mirrored: bool, quarter_turns: u8) -> Self {
        Self { mirrored, quarter_turns }
    }

    pub fn index(self) -> usize {
        usize::from(self.mirrored) * 4 + usize::from(self.quarter_turns)
    }

    pub fn inverse(self) -> Self {
        if self.mirrored { self } else { Self::new(false, (4 - self.quarter_turns) % 4) }
    }

    /// This symmetry followed by `next`.
    #[inline]
    pub fn then(self, next: Self) -> Self {
        let turns = if next.mirrored { 4 - self.quarter_turns } else { self.quarter_turns };
        Self::new(self.mirrored != next.mirrored, (turns + next.quarter_turns) % 4)
    }

    /// Whether rows become columns. Every symmetry can be applied as an optional transpose followed
    /// by `flips_rows` and `flips_columns`.
    pub fn transposes(self) -> bool {
        self.quarter_turns % 2 == 1
    }

    pub fn flips_rows(self) -> bool {
        matches!((self.mirrored, self.quarter_turns), (_, 2) | (false, 3) | (true, 1))
    }

    pub fn flips_columns(self) -> bool {
        matches!((self.mirrored, self.quarter_turns), (_, 1) | (false, 2) | (true, 0))
    }

    #[inline]
    pub fn size(self, size: Size) -> Size {
        if self.transposes() { Size::new(size.columns, size.rows) } else { size }
    }

    /// Where `point`, in a grid of `size`, goes when the grid is turned.
    #[inline]
    pub fn point(self, point: Point, size: Size) -> Point {
        let size = self.size(size);
        let point = if self.transposes() { Point::new(point.column, point.row) } else { point };
        Point::new(
            if self.flips_rows() { size.rows - 1 - point.row } else { point.row },
            if self.flips_columns() { size.columns - 1 - point.column } else { point.column },
        )
    }
}

impl fmt::Display for Symmetry {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let degrees = u32::from(self.quarter_turns) * 90;
        match (self.mirrored, degrees) {
            (false, 0) => write!(formatter, "as given"),
            (true, 0) => write!(formatter, "mirrored"),
            (false, _) => write!(formatter, "turned {degrees}°"),
            (true, _) => write!(formatter, "mirrored, turned {degrees}°"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::grid::array::Grid;
    use crate::grid::point::Size;

    fn letters() -> Grid<u8> {
        Grid::from_fn(Size::new(2, 3), |point| b'a' + (point.row * 3 + point.column) as u8)
    }

    #[test]
    fn mirroring_comes_first_and_turns_are_clockwise() {
        let turned = Symmetry::ALL.map(|symmetry| letters().turned(symmetry).lines().join("/"));
        let plain = ["abc/def", "da/eb/fc", "fed/cba", "cf/be/ad"];
        let mirrored = ["cba/fed", "fc/eb/da", "def/abc", "ad/be/cf"];
        assert_eq!(turned.as_slice(), [plain, mirrored].concat());
    }

    #[test]
    fn composing_equals_turning_twice() {
        for first in Symmetry::ALL {
            assert_eq!(first.then(first.inverse()), Symmetry::IDENTITY);
            for next in Symmetry::ALL {
                assert_eq!(
                    letters().turned(first).turned(next),
                    letters().turned(first.then(next))
                );
            }
        }
    }
}
