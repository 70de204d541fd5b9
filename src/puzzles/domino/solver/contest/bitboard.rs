//! The board as bitboards, and sets of places on it.

use std::ops::{BitAnd, BitOr, BitXor};

use super::super::board::{Board, Order, Place};
use crate::grid::{Grid, Size, Symmetry, bits};

const SIZE: Size = Size::new(7, 8);
pub const CELLS: usize = 56;
pub const ALL_CELLS: u64 = (1 << CELLS) - 1;
pub const NUMBERS: usize = 7;

/// Seven rows of eight numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContestBoard {
    /// For each of a number's three bits, the cells where it is set.
    planes: [u64; 3],
    /// The file has eight rows of seven. Such a board is kept transposed.
    pub tall: bool,
}

impl ContestBoard {
    /// `numbers` are in reading order, as the file draws them.
    #[inline]
    pub fn new(numbers: &[u8; CELLS], tall: bool) -> Self {
        let kept =
            if tall { &std::array::from_fn(|at| numbers[at % 8 * 7 + at / 8]) } else { numbers };
        let mut planes = [0; 3];
        for (bit, plane) in planes.iter_mut().enumerate() {
            for row in kept.as_chunks::<8>().0.iter().rev() {
                // The product gathers the low bit of each byte into the top byte.
                let low_bits = u64::from_le_bytes(*row) >> bit & bits::LEFT_COLUMN;
                *plane = *plane << 8 | low_bits.wrapping_mul(0x0102_0408_1020_4080) >> 56;
            }
        }
        Self { planes, tall }
    }

    fn number(&self, cell: u32) -> u8 {
        self.planes.iter().rev().fold(0, |number, plane| number << 1 | (plane >> cell & 1) as u8)
    }

    /// The cells that show `number`.
    #[inline(always)]
    pub fn showing(&self, number: usize) -> u64 {
        let plane = |bit: usize| self.planes[bit] ^ (number as u64 >> bit & 1).wrapping_sub(1);
        plane(0) & plane(1) & plane(2) & ALL_CELLS
    }

    /// The cells whose number stands again `distance` cells further on.
    #[inline(always)]
    pub fn repeated_at(&self, distance: u32) -> u64 {
        let [low, middle, high] = self.planes;
        !((low ^ low >> distance) | (middle ^ middle >> distance) | (high ^ high >> distance))
    }

    /// Whether a number is there more often than in a set.
    #[inline(always)]
    pub fn has_surplus(&self) -> bool {
        (0..NUMBERS).any(|number| self.showing(number).count_ones() > 8)
    }

    fn view(&self) -> Symmetry {
        if self.tall { Symmetry::TRANSPOSE } else { Symmetry::IDENTITY }
    }

    /// `places` on the board as the file draws it, in order.
    pub fn drawn(&self, places: Places) -> Vec<Place> {
        let down = bits::turned(if self.tall { places.across } else { places.down }, self.view());
        let firsts = bits::indices(bits::turned(places.across | places.down, self.view()));
        firsts
            .map(|cell| Place { first: bits::point(cell), is_down: down >> cell & 1 == 1 })
            .collect()
    }

    pub fn of(board: &Board) -> Option<Self> {
        let numbers = board.numbers.cells().try_into().ok()?;
        let columns = board.numbers.size().columns;
        (board.order == Order::CONTEST && matches!(columns, 7 | 8))
            .then(|| Self::new(numbers, columns == 7))
    }

    pub fn to_board(self) -> Board {
        let number = |point| self.number(bits::bit(point).trailing_zeros());
        Board { numbers: Grid::from_fn(SIZE, number).turned(self.view()), order: Order::CONTEST }
    }
}

/// A set of places for dominoes, each known by its first cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Places {
    pub across: u64,
    pub down: u64,
}

impl Places {
    pub const NONE: Self = Self { across: 0, down: 0 };
    pub const ALL: Self = Self { across: ALL_CELLS & !bits::RIGHT_COLUMN, down: ALL_CELLS >> 8 };

    #[inline(always)]
    pub fn is_empty(self) -> bool {
        self.across | self.down == 0
    }

    #[inline(always)]
    pub fn len(self) -> u32 {
        self.across.count_ones() + self.down.count_ones()
    }

    #[inline(always)]
    pub fn cells(self) -> u64 {
        self.across | self.across << 1 | self.down | self.down << 8
    }

    /// The places that cover one of `cells`.
    #[inline(always)]
    pub fn on(self, cells: u64) -> Self {
        self & Self { across: cells | cells >> 1, down: cells | cells >> 8 }
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self { across: self.across & !other.across, down: self.down & !other.down }
    }

    /// Each place alone: those across, then those down.
    #[inline(always)]
    pub fn each(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let down = if self.across == 0 { bits::first(self.down) } else { 0 };
            let place = Self { across: bits::first(self.across), down };
            self = self ^ place;
            (!place.is_empty()).then_some(place)
        })
    }

    /// Both dominoes across, in each 2×2 square whose top left cell is in `corners`.
    #[inline(always)]
    pub fn across_squares(corners: u64) -> Self {
        Self { across: corners | corners << 8, down: 0 }
    }

    pub fn down_squares(corners: u64) -> Self {
        Self { across: 0, down: corners | corners << 1 }
    }
}

macro_rules! set_operator {
    ($operator:ident, $method:ident) => {
        impl $operator for Places {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self {
                    across: self.across.$method(other.across),
                    down: self.down.$method(other.down),
                }
            }
        }
    };
}

set_operator!(BitAnd, bitand);
set_operator!(BitOr, bitor);
set_operator!(BitXor, bitxor);
