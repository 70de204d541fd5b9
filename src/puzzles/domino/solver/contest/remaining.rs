//! What each domino and each cell has left, worked out for all of them at once.

use fearless_simd::prelude::*;
use fearless_simd::u64x4;

use super::bitboard::{ContestBoard, NUMBERS, Places};

/// Every domino's places, a domino to a lane.
///
/// Lane `j` of vector `i` is the domino `i|(i + j) mod 7`, which names each of the 28 once.
pub struct DominoPlaces<S: Simd> {
    simd: S,
    across: [u64x4<S>; NUMBERS],
    down: [u64x4<S>; NUMBERS],
}

pub struct Remaining {
    /// The places that remain once those of used dominoes are struck out.
    pub live: Places,
    /// The places that are the last of their domino.
    pub last: Places,
    /// Whether an unused domino has no live place. Using another one twice leads to that too.
    pub has_placeless: bool,
}

impl<S: Simd> DominoPlaces<S> {
    #[inline(always)]
    pub fn new(simd: S, board: &ContestBoard) -> Self {
        let mut showing = [0; NUMBERS + 3];
        for (number, cells) in showing.iter_mut().enumerate() {
            *cells = board.showing(number % NUMBERS);
        }
        let none = [u64x4::splat(simd, 0); NUMBERS];
        let mut set = Self { simd, across: none, down: none };
        for number in 0..NUMBERS {
            let one = u64x4::splat(simd, showing[number]);
            let other = u64x4::from_slice(simd, &showing[number..number + 4]);
            set.across[number] = (one & other >> 1 | other & one >> 1) & Places::ALL.across;
            set.down[number] = one & other >> 8 | other & one >> 8;
        }
        set
    }

    #[inline(always)]
    pub fn remaining(&self, live: Places, laid: Places) -> Remaining {
        let zero = u64x4::splat(self.simd, 0);
        let mut live_across = zero;
        let mut live_down = zero;
        let mut last_across = zero;
        let mut last_down = zero;
        let mut placeless = zero;
        for number in 0..NUMBERS {
            let [across, down] = [self.across[number], self.down[number]];
            let unused = where_zero(across & laid.across | down & laid.down);
            let across = across & live.across & unused;
            let down = down & live.down & unused;
            let starts = across | down;
            let lone = where_zero(starts & (starts - 1) | across & down);
            live_across |= across;
            live_down |= down;
            last_across |= across & lone;
            last_down |= down & lone;
            placeless |= unused & where_zero(starts);
        }
        // A domino owns its places, so lanes never share a bit and adding them is joining them.
        let [live_across, live_down, last_across, last_down] =
            sum_each([live_across, live_down, last_across, last_down]);
        Remaining {
            live: Places { across: live_across, down: live_down },
            last: Places { across: last_across, down: last_down },
            has_placeless: placeless.simd_ne(0).any_true(),
        }
    }
}

#[inline(always)]
fn where_zero<S: Simd>(lanes: u64x4<S>) -> u64x4<S> {
    lanes.simd_eq(0).to_vector().cast_unsigned()
}

#[inline(always)]
fn sum_each<S: Simd>([a, b, c, d]: [u64x4<S>; 4]) -> [u64; 4] {
    [a.reduce_sum(), b.reduce_sum(), c.reduce_sum(), d.reduce_sum()]
}

/// For each direction, the cells that a live place joins to their neighbour that way.
#[derive(Clone, Copy)]
pub struct Neighbours {
    right: u64,
    left: u64,
    down: u64,
    up: u64,
}

impl Neighbours {
    #[inline(always)]
    pub fn new(live: Places) -> Self {
        Self { right: live.across, left: live.across << 1, down: live.down, up: live.down << 8 }
    }

    #[inline(always)]
    fn at_least_two(self) -> u64 {
        let Self { right, left, down, up } = self;
        right & left | down & up | (right | left) & (down | up)
    }

    #[inline(always)]
    pub fn exactly_one(self) -> u64 {
        (self.right | self.left | self.down | self.up) & !self.at_least_two()
    }

    #[inline(always)]
    pub fn exactly_two(self) -> u64 {
        let Self { right, left, down, up } = self;
        self.at_least_two() & !(right & left & (down | up) | down & up & (right | left))
    }

    /// The top left cells of the 2×2 squares whose four inner places are all live.
    #[inline(always)]
    pub fn squares(self) -> u64 {
        self.right & self.right >> 8 & self.down & self.down >> 1
    }

    /// The [`squares`](Self::squares) that two dominoes must fill: two opposite
    /// corners have no way out.
    #[inline(always)]
    pub fn closed_squares(self) -> u64 {
        let Self { right, left, down, up } = self;
        let falling_diagonal = !(left | up) & !(right | down) >> 9;
        let rising_diagonal = !(right | up) >> 1 & !(left | down) >> 8;
        self.squares() & (falling_diagonal | rising_diagonal)
    }
}
