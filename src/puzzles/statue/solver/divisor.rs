//! Remainders by multiplication, which is several times faster than division.
//! The method is Daniel Lemire's.

#[derive(Clone, Copy)]
pub struct Divisor {
    pub value: i64,
    /// 2^64 / `value`, rounded up.
    reciprocal: u64,
}

impl Divisor {
    /// `value` must be positive.
    pub fn new(value: i64) -> Self {
        Self { value, reciprocal: (u64::MAX / value as u64).wrapping_add(1) }
    }

    /// Exact if `number` is not negative, and `number * value` is below 2^64.
    #[inline(always)]
    pub fn remainder(self, number: i64) -> u64 {
        let fraction = self.reciprocal.wrapping_mul(number as u64);
        ((u128::from(fraction) * u128::from(self.value as u64)) >> 64) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn remainders_are_exact_up_to_the_largest_moment_of_the_largest_piece() {
        for area in [1, 2, 3, 4_096, 82_668, 3_999_999, 4_000_000] {
            for moment in [0, 1, area - 1, area, area + 1, 2_000 * area - 1, 2_000 * area] {
                assert_eq!(Divisor::new(area).remainder(moment), (moment % area) as u64);
            }
        }
    }
}
