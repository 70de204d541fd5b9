//! The search's sets of cells: `W` words, with the board's rows laid end to end.

use std::ops::{BitAnd, BitOr, Not};

use crate::grid::{Point, bits};

/// Numbers a board's cells in reading order.
#[derive(Clone, Copy)]
pub struct Numbering {
    pub board: usize,
}

impl Numbering {
    pub fn words(self) -> usize {
        self.board.pow(2).div_ceil(64)
    }

    pub fn index(self, point: Point) -> usize {
        point.row * self.board + point.column
    }

    pub fn point(self, index: usize) -> Point {
        Point::new(index / self.board, index % self.board)
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bitboard<const W: usize>(pub [u64; W]);

impl<const W: usize> Bitboard<W> {
    pub const EMPTY: Self = Self([0; W]);

    #[inline(always)]
    fn from_fn(word: impl Fn(usize) -> u64) -> Self {
        let mut words = Self::EMPTY;
        for index in 0..W {
            words.0[index] = word(index);
        }
        words
    }

    pub fn first_n(cells: u32) -> Self {
        Self::from_fn(|word| !u64::MAX.unbounded_shl(cells.saturating_sub(64 * word as u32)))
    }

    /// `shape`, moved on by `distance` cells. What passes the last word is lost.
    #[inline(always)]
    pub fn shifted(shape: u128, distance: usize) -> Self {
        if W <= 2 {
            return Self::from_fn(|word| (shape << distance >> (64 * word)) as u64);
        }
        let first = distance / 64;
        let bit = distance % 64;
        let parts = [
            (shape << bit) as u64,
            (shape << bit >> 64) as u64,
            (shape >> 1 >> (127 - bit)) as u64,
        ];
        Self::from_fn(|word| parts.get(word.wrapping_sub(first)).copied().unwrap_or(0))
    }

    #[inline(always)]
    pub fn insert(&mut self, cell: usize) {
        self.0[cell / 64] |= 1 << (cell % 64);
    }

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline(always)]
    pub fn count(self) -> u32 {
        self.0.iter().fold(0, |count, word| count + word.count_ones())
    }

    /// The lowest index, of a set that is not empty.
    #[inline(always)]
    pub fn first(self) -> usize {
        self.0.iter().rfold(
            0,
            |later, &word| {
                if word == 0 { 64 + later } else { word.trailing_zeros() as usize }
            },
        )
    }

    pub fn indices(self) -> impl Iterator<Item = usize> {
        (0..W).flat_map(move |word| {
            bits::indices(self.0[word]).map(move |bit| 64 * word + bit as usize)
        })
    }
}

impl<const W: usize> FromIterator<usize> for Bitboard<W> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = usize>>(indices: I) -> Self {
        let mut cells = Self::EMPTY;
        for index in indices {
            cells.insert(index);
        }
        cells
    }
}

impl<const W: usize> BitOr for Bitboard<W> {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] | other.0[word])
    }
}

impl<const W: usize> BitAnd for Bitboard<W> {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self::from_fn(|word| self.0[word] & other.0[word])
    }
}

impl<const W: usize> Not for Bitboard<W> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::from_fn(|word| !self.0[word])
    }
}
