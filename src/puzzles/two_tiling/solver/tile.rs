//! Tiles, and figures made of them.

use std::collections::BTreeSet;
use std::fmt;

use crate::grid::{Size, Symmetry, bits};

/// Every tile fits in this.
pub const FRAME: Size = Size::new(3, 3);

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
        Self::BOTH[1 - self as usize]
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

/// Connected cells within the frame at the board's top left, as the input places them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tile(pub u64);

impl Tile {
    /// One of each congruence class.
    pub fn all() -> Vec<Self> {
        let spread = |nine: u64| nine & 7 | (nine >> 3 & 7) << 8 | nine >> 6 << 16;
        let connected = (1..1 << 9).map(spread).filter(|&cells| bits::parts(cells).count() == 1);
        connected.map(bits::canonical).collect::<BTreeSet<_>>().into_iter().map(Self).collect()
    }

    pub fn area(self) -> u32 {
        self.0.count_ones()
    }

    pub fn class(self) -> u64 {
        bits::canonical(self.0)
    }

    /// The different ways it can lie, cornered, in an order that congruent tiles share.
    pub fn orientations(self) -> Vec<u64> {
        let mut all = Symmetry::ALL.map(|turn| bits::cornered(bits::turned(self.0, turn))).to_vec();
        all.sort_unstable();
        all.dedup();
        all
    }

    /// Every copy of it on the board that has `cell` as its first.
    pub fn copies_from(self, cell: u32) -> impl Iterator<Item = u64> {
        self.orientations().into_iter().filter_map(move |shape| {
            let copy = shape << cell.checked_sub(shape.trailing_zeros())?;
            (bits::cornered(copy) == shape).then_some(copy)
        })
    }
}

/// The least area that copies of either tile can make up.
pub fn common_area(tiles: [Tile; 2]) -> u32 {
    let [left, right] = tiles.map(Tile::area);
    (1..right).map(|copies| copies * left).find(|area| area % right == 0).unwrap_or(left * right)
}

/// One set of cells, cut into copies of each tile.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Figure {
    /// For each side, the cells of each copy.
    pub copies: [Vec<u64>; 2],
}

impl Figure {
    pub fn cells(&self) -> u64 {
        self.copies[0].iter().fold(0, |cells, copy| cells | copy)
    }

    pub fn area(&self) -> u32 {
        self.cells().count_ones()
    }
}
