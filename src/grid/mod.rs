//! Rectangles of cells, and the eight ways to turn them.

pub mod bits;
mod padded;
mod symmetry;

use std::fmt;
use std::ops::{Index, IndexMut};

pub use symmetry::Symmetry;

pub use self::padded::PaddedBytes;

/// A cell's place, from zero. It is displayed from one.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point {
    pub row: usize,
    pub column: usize,
}

impl Point {
    pub const fn new(row: usize, column: usize) -> Self {
        Self { row, column }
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
    pub fn points(self) -> impl Iterator<Item = Point> {
        (0..self.rows).flat_map(move |row| (0..self.columns).map(move |at| Point::new(row, at)))
    }
}

impl fmt::Display for Size {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}×{}", self.rows, self.columns)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, cells: vec![value; size.rows * size.columns] }
    }

    pub fn from_fn(size: Size, cell: impl FnMut(Point) -> T) -> Self {
        Self { size, cells: size.points().map(cell).collect() }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    pub fn get(&self, point: Point) -> Option<T> {
        self.size.contains(point).then(|| self[point])
    }

    /// Every cell, in reading order.
    pub fn cells(&self) -> &[T] {
        &self.cells
    }

    pub fn cells_mut(&mut self) -> &mut [T] {
        &mut self.cells
    }

    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.size.columns..][..self.size.columns]
    }

    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.size.columns..][..self.size.columns]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.size.rows).map(|row| self.row(row))
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.size(self.size);
        Self::from_fn(size, |point| self[symmetry.inverse().point(point, size)])
    }
}

impl Grid<u8> {
    /// The rows of a grid of ASCII characters.
    pub fn lines(&self) -> Vec<String> {
        self.rows().map(|row| String::from_utf8_lossy(row).into_owned()).collect()
    }
}

impl<T> Index<Point> for Grid<T> {
    type Output = T;

    fn index(&self, point: Point) -> &T {
        debug_assert!(self.size.contains(point));
        &self.cells[point.row * self.size.columns + point.column]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    fn index_mut(&mut self, point: Point) -> &mut T {
        debug_assert!(self.size.contains(point));
        &mut self.cells[point.row * self.size.columns + point.column]
    }
}
