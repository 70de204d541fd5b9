//! Fingerprints that add up as pieces do.
//!
//! A grid's fingerprint is the sum of `letter * X^row * Y^column` over its cells, modulo a prime.
//! Moving a piece multiplies its fingerprint by a power, and a figure's is the sum of its pieces'.
//! Equal fingerprints only ever *propose* a match.

use std::ops::Range;
use std::sync::LazyLock;

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u8x32};
use fearless_simd_macros::simd;

use super::letters::{CHUNK, EMPTY, LetterRow, Letters, MAX_SIDE};
use crate::grid::{Point, Size, Symmetry, bits};

const PRIME: u64 = (1 << 31) - 1;
/// `X` and `Y`: arbitrary, and fixed so that a search can be replayed.
const BASES: [u64; 2] = [1_583_458_089, 784_588_716];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(pub u32);

impl Fingerprint {
    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self((u64::from(self.0) * u64::from(factor) % PRIME) as u32)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self((self.0 + PRIME as u32 - other.0) % PRIME as u32)
    }
}

/// A base's powers along a row, as 16-bit halves: `[forwards, backwards][low, high][column]`.
type RowPowers = [[[i16; 16]; 2]; 2];

/// The powers of `X` and `Y`, positive and negative.
pub struct Powers {
    /// `[base][is negative][exponent]`
    powers: [[Vec<u32>; 2]; 2],
    /// For each run of 16 columns, for each base.
    weights: Vec<[RowPowers; 2]>,
}

pub static POWERS: LazyLock<Powers> = LazyLock::new(Powers::new);

impl Powers {
    fn new() -> Self {
        let length = MAX_SIDE.next_multiple_of(CHUNK);
        let series = |base: u64| -> Vec<u32> {
            let next = |power: &u32| Some((u64::from(*power) * base % PRIME) as u32);
            std::iter::successors(Some(1), next).take(length).collect()
        };
        let powers = BASES.map(|base| [series(base), series(inverse(base))]);
        let halves = |powers: &[u32]| {
            // The power less the prime serves as well, and keeps the high half within 16 bits.
            let power = |at: usize| powers[at] as i32 - (powers[at] >> 30) as i32 * PRIME as i32;
            let low = std::array::from_fn(|at| power(at) as i16);
            [low, std::array::from_fn(|at| ((power(at) - i32::from(low[at])) >> 16) as i16)]
        };
        let weights = (0..length)
            .step_by(16)
            .map(|from| {
                powers.each_ref().map(|both| both.each_ref().map(|powers| halves(&powers[from..])))
            })
            .collect();
        Self { powers, weights }
    }

    /// `fingerprint` moved down and to the right.
    #[inline(always)]
    pub fn forward(&self, fingerprint: Fingerprint, rows: usize, columns: usize) -> Fingerprint {
        fingerprint.times(self.powers[0][0][rows]).times(self.powers[1][0][columns])
    }

    /// `fingerprint` moved up and to the left.
    #[inline(always)]
    pub fn back(&self, fingerprint: Fingerprint, rows: usize, columns: usize) -> Fingerprint {
        fingerprint.times(self.powers[0][1][rows]).times(self.powers[1][1][columns])
    }
}

/// The inverse modulo the prime, by Fermat's little theorem.
fn inverse(base: u64) -> u64 {
    (0..31).rev().fold(1, |power, bit| {
        let squared = power * power % PRIME;
        if (PRIME - 2) >> bit & 1 == 1 { squared * base % PRIME } else { squared }
    })
}

/// A grid's area, fingerprints and row counts, in all its orientations and without its margins.
pub struct Measure {
    pub area: usize,
    /// Where the margins end.
    pub origin: Point,
    /// Bounds on the bytes that are not dots.
    extremes: [u8; 2],
    /// The number of letters in each row, and in each column.
    lines: [Vec<u16>; 2],
    fingerprints: [Fingerprint; 8],
}

impl Measure {
    /// The grid may hold any bytes.
    /// The results hold only if it [`has_only`](Self::has_only) letters.
    #[simd]
    pub fn new<S: Simd>(simd: S, letters: &Letters) -> Self {
        let powers = &*POWERS;
        let size = letters.size();
        let rows = letters.rows();
        let chunks = size.columns.div_ceil(CHUNK);
        let mut in_rows = Vec::with_capacity(size.rows);
        let mut in_columns = vec![[[0_i16; 16]; 2]; chunks];
        let weights = &powers.weights.as_chunks::<2>().0[..chunks];
        // Most of a row is like the row above, so these are kept up by the chunks that differ.
        let mut products = [[[i32x8::splat(simd, 0); 2]; 2]; 2];
        let mut along = [[0; 2]; 2];
        let mut cells = 0;
        let mut least = u8x32::splat(simd, u8::MAX);
        let mut greatest = u8x32::splat(simd, 0);
        let mut sums = [0_i128; 8];
        let mut above = LetterRow::empty(size.columns);
        for index in 0..size.rows {
            let row = rows.get(index);
            let rows_left = (size.rows - index) as i16;
            let differing = if rows.repeats(index) { 0 } else { row.differing_chunks(simd, above) };
            for chunk in bits::indices(differing) {
                let chunk = chunk as usize;
                let masked = row.masked_chunk(simd, chunk);
                let is_empty = masked.simd_eq(0).to_vector().cast_unsigned();
                least = least.min(masked ^ EMPTY | is_empty);
                greatest = greatest.max(masked ^ EMPTY);
                let new = values(masked);
                let old = values(above.masked_chunk(simd, chunk));
                cells += new.simd_ne(0).to_bitmask().count_ones();
                cells -= old.simd_ne(0).to_bitmask().count_ones();
                let (left, right) = (new - old).cast_signed().widen();
                add_products(left, &weights[chunk][0], &mut products);
                add_products(right, &weights[chunk][1], &mut products);
                // A letter is counted for every row to come, until a dot takes those back.
                let (left, right) = (new.min(1) - old.min(1)).cast_signed().widen();
                let [in_left, in_right] = &mut in_columns[chunk];
                *in_left = (i16x16::simd_from(simd, *in_left) + left * rows_left).to_array();
                *in_right = (i16x16::simd_from(simd, *in_right) + right * rows_left).to_array();
            }
            in_rows.push(cells as u16);
            above = row;

            if differing != 0 {
                for base in 0..2 {
                    for way in 0..2 {
                        let [low, high] = products[base][way];
                        along[base][way] =
                            i64::from(low.reduce_sum()) + (i64::from(high.reduce_sum()) << 16);
                    }
                }
            }
            for (turn, sum) in sums.iter_mut().enumerate() {
                let symmetry = Symmetry::ALL[turn];
                // Transposing makes this row a column, so the bases trade places.
                let flips =
                    [usize::from(symmetry.flips_rows()), usize::from(symmetry.flips_columns())];
                let across = usize::from(symmetry.transposes());
                let weight = powers.powers[across][flips[across]][index];
                *sum += i128::from(along[1 - across][flips[1 - across]]) * i128::from(weight);
            }
        }
        let in_columns = in_columns.as_flattened().as_flattened()[..size.columns].iter();
        let lines = [in_rows, in_columns.map(|&count| count as u16).collect()];
        Self::without_margins(lines, sums, [least.reduce_min(), greatest.reduce_max()])
    }

    /// `sums` are the fingerprints of the whole grid, turned about its first cell.
    fn without_margins(lines: [Vec<u16>; 2], sums: [i128; 8], extremes: [u8; 2]) -> Self {
        let used: [Range<usize>; 2] = lines.each_ref().map(|lines| {
            let first = lines.iter().position(|&cells| cells != 0).unwrap_or(0);
            first..lines.iter().rposition(|&cells| cells != 0).unwrap_or(0) + 1
        });
        let fingerprints = Symmetry::ALL.map(|symmetry| {
            let whole = Fingerprint(sums[symmetry.index()].rem_euclid(PRIME.into()) as u32);
            let [rows, columns] =
                if symmetry.transposes() { [&used[1], &used[0]] } else { used.each_ref() };
            // A flip has left the grid at negative rows or columns.
            let (down, up) =
                if symmetry.flips_rows() { (rows.end - 1, 0) } else { (0, rows.start) };
            let (right, left) =
                if symmetry.flips_columns() { (columns.end - 1, 0) } else { (0, columns.start) };
            POWERS.back(POWERS.forward(whole, down, right), up, left)
        });
        let origin = Point::new(used[0].start, used[1].start);
        let lines =
            [0, 1].map(|axis| lines[axis].get(used[axis].clone()).unwrap_or_default().to_vec());
        let area = lines[0].iter().map(|&cells| usize::from(cells)).sum();
        Self { area, origin, extremes, lines, fingerprints }
    }

    pub fn size(&self) -> Size {
        Size::new(self.lines[0].len(), self.lines[1].len())
    }

    /// Whether every cell is a dot or one of `letters`.
    pub fn has_only(&self, letters: &Range<u8>) -> bool {
        let [least, greatest] = self.extremes;
        letters.start <= least && greatest < letters.end
    }

    pub fn fingerprint(&self, symmetry: Symmetry) -> Fingerprint {
        self.fingerprints[symmetry.index()]
    }

    /// The number of letters in a row of the turned grid.
    #[inline]
    pub fn in_row(&self, symmetry: Symmetry, row: usize) -> u16 {
        let lines = &self.lines[usize::from(symmetry.transposes())];
        lines[if symmetry.flips_rows() { lines.len() - 1 - row } else { row }]
    }

    /// The sums of the letters' rows and of their columns, in the turned grid.
    pub fn moments(&self, symmetry: Symmetry) -> [i64; 2] {
        [symmetry, symmetry.then(Symmetry::TRANSPOSE)].map(|symmetry| {
            let lines = &self.lines[usize::from(symmetry.transposes())];
            let mut sum = 0;
            for (at, &cells) in lines.iter().enumerate() {
                sum += u64::from(u32::from(cells) * at as u32);
            }
            let flipped = self.area * (lines.len() - 1);
            if symmetry.flips_rows() { flipped as i64 - sum as i64 } else { sum as i64 }
        })
    }
}

/// From 1 for `a` or `A`; zero for an empty cell.
#[inline(always)]
fn values<S: Simd>(masked: u8x32<S>) -> u8x32<S> {
    (masked ^ EMPTY | 0x20).saturating_sub(b'a' - 1)
}

/// The sums cannot overflow: 2,000 columns × 26 × 2^15 is below 2^31.
#[inline(always)]
fn add_products<S: Simd>(
    values: i16x16<S>,
    weights: &[RowPowers; 2],
    products: &mut [[[i32x8<S>; 2]; 2]; 2],
) {
    for base in 0..2 {
        for way in 0..2 {
            for half in 0..2 {
                products[base][way][half] += values.pairwise_dot_product(weights[base][way][half]);
            }
        }
    }
}
