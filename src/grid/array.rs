//! A rectangle of cells.

use std::mem;
use std::ops::{Index, IndexMut};

use super::point::{Point, Size};
use super::symmetry::Symmetry;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Grid<T> {
    size: Size,
    cells: Vec<T>,
}

impl<T: Copy> Grid<T> {
    pub fn filled(size: Size, value: T) -> Self {
        Self { size, cells: vec![value; size.rows * size.columns] }
    }

    #[inline]
    pub fn from_fn(size: Size, mut cell: impl FnMut(Point) -> T) -> Self {
        let mut cells = Vec::with_capacity(size.rows * size.columns);
        for point in size.points() {
            cells.push(cell(point));
        }
        Self { size, cells }
    }

    pub fn size(&self) -> Size {
        self.size
    }

    #[inline]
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

    #[inline]
    pub fn row(&self, row: usize) -> &[T] {
        &self.cells[row * self.size.columns..][..self.size.columns]
    }

    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [T] {
        &mut self.cells[row * self.size.columns..][..self.size.columns]
    }

    pub fn rows(&self) -> impl Iterator<Item = &[T]> {
        (0..self.size.rows).map(|row| self.row(row))
    }

    /// The edge-connected groups of cells with equal `key`, in reading order. Cells whose key is
    /// `None` are skipped.
    pub fn parts<K: Eq>(&self, key: impl Fn(T) -> Option<K>) -> Vec<Vec<Point>> {
        let mut parts = Vec::new();
        let mut seen = Grid::filled(self.size, false);
        for first in self.size.points() {
            let Some(wanted) = key(self[first]).filter(|_| !seen[first]) else { continue };
            let mut part = Vec::new();
            let mut pending = vec![first];
            while let Some(point) = pending.pop() {
                if self.get(point).and_then(&key).as_ref() == Some(&wanted)
                    && !mem::replace(&mut seen[point], true)
                {
                    part.push(point);
                    pending.extend(point.neighbours());
                }
            }
            parts.push(part);
        }
        parts
    }

    pub fn turned(&self, symmetry: Symmetry) -> Self {
        let size = symmetry.size(self.size);
        Self::from_fn(size, |point| self[symmetry.inverse().point(point, size)])
    }

    /// Reshapes the grid with its row and column counts swapped. This is not a transpose: the cells
    /// keep their reading order.
    pub fn with_sides_swapped(&self) -> Self {
        let Size { rows, columns } = self.size();
        Self::from_fn(Size::new(columns, rows), |at| self.cells()[at.row * rows + at.column])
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

    #[inline]
    fn index(&self, point: Point) -> &T {
        debug_assert!(self.size.contains(point));
        &self.cells[point.row * self.size.columns + point.column]
    }
}

impl<T> IndexMut<Point> for Grid<T> {
    #[inline]
    fn index_mut(&mut self, point: Point) -> &mut T {
        debug_assert!(self.size.contains(point));
        &mut self.cells[point.row * self.size.columns + point.column]
    }
}
