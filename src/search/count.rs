//! Exact counts of any size.

/// A case's answer: the number of solutions, or the size of the smallest. Zero means no solution.
/// Also used to index solutions. A count below 2^64 needs no allocation.
pub type Count = num_bigint::BigUint;

/// `count`, or `u64::MAX` if it is larger.
pub fn saturating_u64(count: &Count) -> u64 {
    u64::try_from(count).unwrap_or(u64::MAX)
}
