//! The largest inputs that tilescope accepts. `docs/input.md` states them for users.

pub const FILE_BYTES: usize = 512 << 20;
pub const CASES: usize = 1_000_000;
