//! Exact counts of any size.

/// What a case comes to, such as the number of its solutions or the size of the smallest, where zero means no solution.
/// Solutions are numbered with these too. A count below 2^64 takes no allocation.
pub type Count = num_bigint::BigUint;

/// `count`, or `u64::MAX` if it is larger.
pub fn saturating_u64(count: &Count) -> u64 {
    u64::try_from(count).unwrap_or(u64::MAX)
}
