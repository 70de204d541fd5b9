//! Tiles, and figures made of them.

use std::fmt;

use crate::grid::{CellSet, Point, bits};

/// The side of the box that holds each of the contest's tiles.
pub const CONTEST_BOX: usize = 3;
pub const MAX_BOX: usize = 5;

/// Which of the two tiles, or of the two boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    #[inline(always)]
    pub fn other(self) -> Self {
        match self {
            Self::Left => Self::Right,
            Self::Right => Self::Left,
        }
    }

    pub fn name(self) -> &'static str {
        ["left", "right"][self as usize]
    }
}

impl fmt::Display for Side {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.name())
    }
}

/// Connected [`bits`] within a box at the top left, as the input places them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub u64);

impl Tile {
    /// One of each congruence class that the contest's box holds.
    pub fn all() -> Vec<Self> {
        let spread = |nine: u64| nine & 7 | (nine >> 3 & 7) << 8 | nine >> 6 << 16;
        let connected = (1..1 << 9).map(spread).filter(|&cells| bits::parts(cells).count() == 1);
        let mut classes: Vec<u64> = connected.map(bits::canonical).collect();
        classes.sort_unstable();
        classes.dedup();
        classes.into_iter().map(Self).collect()
    }

    pub fn area(self) -> u32 {
        self.0.count_ones()
    }

    /// The longer side of its bounding box.
    pub fn length(self) -> usize {
        bits::extent(self.0).longer_side()
    }

    pub fn class(self) -> u64 {
        bits::canonical(self.0)
    }

    /// The different ways it can lie, cornered, in an order that congruent tiles share.
    pub fn orientations(self) -> Vec<u64> {
        let mut all = bits::orientations(self.0).to_vec();
        all.sort_unstable();
        all.dedup();
        all
    }
}

/// A copy of a tile on the board. It is small, because a list of figures holds millions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Placement {
    rows: [u8; MAX_BOX],
    top: u8,
    left: u8,
}

impl Placement {
    pub fn new(shape: u64, corner: Point) -> Self {
        let [rows @ .., _, _, _] = shape.to_le_bytes();
        Self { rows, top: corner.row as u8, left: corner.column as u8 }
    }

    fn shape(self) -> u64 {
        self.rows.iter().rev().fold(0, |shape, &row| shape << 8 | u64::from(row))
    }

    fn corner(self) -> Point {
        Point::new(self.top.into(), self.left.into())
    }

    pub fn cells(self) -> CellSet {
        CellSet::of_shape(self.shape(), self.corner())
    }

    pub fn points(self) -> impl Iterator<Item = Point> {
        bits::points(self.shape()).map(move |point| point + self.corner())
    }
}

/// One set of cells, cut into copies of each tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    pub copies: [Vec<Placement>; 2],
}

impl Figure {
    /// The cells of each copy on one side.
    pub fn pieces(&self, side: Side) -> impl Iterator<Item = CellSet> + Clone {
        self.copies[side as usize].iter().map(|copy| copy.cells())
    }

    pub fn cells(&self) -> CellSet {
        self.pieces(Side::Left).collect()
    }

    pub fn area(&self) -> u32 {
        self.copies[0].iter().map(|copy| copy.shape().count_ones()).sum()
    }
}
