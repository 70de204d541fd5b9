//! Positions and sizes, in cells.

use std::fmt;

/// A cell's position. It is zero-based, but displayed one-based.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: usize,
    pub column: usize,
}

impl Point {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
    }

    /// The four cells that share an edge with this one. Coordinates below zero wrap around, so they
    /// fall outside every grid.
    pub fn neighbours(self) -> [Self; 4] {
        let Self { row, column } = self;
        [
            Self::new(row.wrapping_sub(1), column),
            Self::new(row, column.wrapping_sub(1)),
            Self::new(row, column + 1),
            Self::new(row + 1, column),
        ]
    }
}

impl std::ops::Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.row + other.row, self.column + other.column)
    }
}

impl std::ops::Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.row - other.row, self.column - other.column)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "row {}, column {}", self.row + 1, self.column + 1)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub const fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns }
    }

    pub fn contains(self, point: Point) -> bool {
        point.row < self.rows && point.column < self.columns
    }

    pub fn longer_side(self) -> usize {
        self.rows.max(self.columns)
    }

    /// Every cell, in reading order.
    #[inline]
    pub fn points(self) -> impl Iterator<Item = Point> {
        let mut next = Point::default();
        (0..self.rows * self.columns).map(move |_| {
            let point = next;
            next.column += 1;
            if next.column == self.columns {
                next = Point::new(point.row + 1, 0);
            }
            point
        })
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.columns)
    }
}
