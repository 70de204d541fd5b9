//! Fingerprints that add up as pieces do.
//!
//! A grid's fingerprint is the sum of `letter * X^row * Y^column` over its cells, modulo a prime.
//! Moving a piece multiplies its fingerprint by a power, and a figure's is the sum of its pieces'.
//! Equal fingerprints only ever *propose* a match.

use fearless_simd::prelude::*;
use fearless_simd::{i16x16, i32x8, u8x32};
use fearless_simd_macros::simd;

use super::letters::{CHUNK, EMPTY, Letters};
use crate::grid::Symmetry;

const PRIME: u64 = (1 << 31) - 1;
/// `X` and `Y`: arbitrary, and fixed so that a search can be replayed.
const BASES: [u64; 2] = [1_583_458_089, 784_588_716];

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Fingerprint(u32);

impl Fingerprint {
    #[inline(always)]
    fn times(self, factor: u32) -> Self {
        Self((u64::from(self.0) * u64::from(factor) % PRIME) as u32)
    }

    #[inline(always)]
    pub fn minus(self, other: Self) -> Self {
        Self((self.0 + PRIME as u32 - other.0) % PRIME as u32)
    }

    #[inline(always)]
    pub fn bucket(self, buckets: usize) -> usize {
        self.0 as usize % buckets
    }
}

/// A base's powers along a row, as 16-bit halves: `[forwards, backwards][low, high][column]`.
type Weights = [[[i16; 16]; 2]; 2];

/// The powers of `X` and `Y`, positive and negative.
pub struct Powers {
    /// `[base][is negative][exponent]`
    powers: [[Vec<u32>; 2]; 2],
    /// For each run of 16 columns, for each base.
    weights: Vec<[Weights; 2]>,
}

impl Powers {
    pub fn new(longest_side: usize) -> Self {
        let length = longest_side.next_multiple_of(CHUNK);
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

/// By Fermat's little theorem.
fn inverse(base: u64) -> u64 {
    (0..31).rev().fold(1, |power, bit| {
        let squared = power * power % PRIME;
        if (PRIME - 2) >> bit & 1 == 1 { squared * base % PRIME } else { squared }
    })
}

/// What one pass over a grid tells of it, in all its orientations.
pub struct Measure {
    pub area: usize,
    /// The number of letters in each row, and in each column.
    lines: [Vec<u16>; 2],
    fingerprints: [Fingerprint; 8],
}

impl Measure {
    #[simd]
    pub fn new<S: Simd>(simd: S, letters: &Letters, powers: &Powers) -> Self {
        let size = letters.size();
        let (rows, chunks) = (letters.rows(), size.columns.div_ceil(CHUNK));
        let (mut in_rows, mut in_columns) =
            (Vec::with_capacity(size.rows), vec![[[0_i16; 16]; 2]; chunks]);
        // Most of a row is like the row above, so these are kept up by the chunks that differ.
        let mut above = vec![u8x32::splat(simd, 0); chunks];
        let (mut products, mut along, mut cells) =
            ([[[i32x8::splat(simd, 0); 2]; 2]; 2], [[0; 2]; 2], 0);
        let mut sums = [0_i128; 8];
        for index in 0..size.rows {
            let (rows_left, mut differs) = ((size.rows - index) as i16, false);
            let columns =
                above.iter_mut().zip(&mut in_columns).zip(powers.weights.as_chunks::<2>().0);
            for (masked, ((above, counts), weights)) in rows.get(index).masked(simd).zip(columns) {
                if masked.simd_eq(*above).all_true() {
                    continue;
                }
                let (new, old) = (values(masked), values(std::mem::replace(above, masked)));
                cells += new.simd_ne(0).to_bitmask().count_ones();
                cells -= old.simd_ne(0).to_bitmask().count_ones();
                let (left, right) = (new - old).cast_signed().widen();
                add_products(left, &weights[0], &mut products);
                add_products(right, &weights[1], &mut products);
                // A letter is counted for every row to come, until a dot takes those back.
                let (left, right) = (new.min(1) - old.min(1)).cast_signed().widen();
                for (counts, change) in counts.iter_mut().zip([left, right]) {
                    *counts = (i16x16::simd_from(simd, *counts) + change * rows_left).to_array();
                }
                differs = true;
            }
            in_rows.push(cells as u16);

            if differs {
                for (along, [low, high]) in
                    along.as_flattened_mut().iter_mut().zip(products.as_flattened())
                {
                    *along = i64::from(low.reduce_sum()) + (i64::from(high.reduce_sum()) << 16);
                }
            }
            for (sum, symmetry) in sums.iter_mut().zip(Symmetry::ALL) {
                // Transposing makes this row a column, so the bases trade places.
                let flips = [symmetry.flips_rows(), symmetry.flips_columns()].map(usize::from);
                let across = usize::from(symmetry.transposes());
                let weight = powers.powers[across][flips[across]][index];
                *sum += i128::from(along[1 - across][flips[1 - across]]) * i128::from(weight);
            }
        }

        let fingerprints = Symmetry::ALL.map(|symmetry| {
            // A flip has left the grid at negative rows or columns.
            let (fingerprint, size) =
                (sums[symmetry.index()].rem_euclid(PRIME.into()), symmetry.size(size));
            let rows = if symmetry.flips_rows() { size.rows - 1 } else { 0 };
            let columns = if symmetry.flips_columns() { size.columns - 1 } else { 0 };
            powers.forward(Fingerprint(fingerprint as u32), rows, columns)
        });
        let in_columns = in_columns.as_flattened().as_flattened()[..size.columns]
            .iter()
            .map(|&count| count as u16)
            .collect();
        let area = in_rows.iter().map(|&cells| usize::from(cells)).sum();
        Self { area, lines: [in_rows, in_columns], fingerprints }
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
            let sum: u64 = lines
                .iter()
                .zip(0_u32..)
                .map(|(&cells, at)| u64::from(u32::from(cells) * at))
                .sum();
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
    weights: &[Weights; 2],
    products: &mut [[[i32x8<S>; 2]; 2]; 2],
) {
    let products = products.as_flattened_mut().as_flattened_mut();
    for (product, weights) in products.iter_mut().zip(weights.as_flattened().as_flattened()) {
        *product += values.pairwise_dot_product(*weights);
    }
}
