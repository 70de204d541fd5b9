//! Exhaustive sweeps and property tests. `cargo test` runs a seeded sample of each, and
//! `FULL_SWEEPS=1 cargo test`, as in `.ci/run`, runs them whole.

use std::hash::{DefaultHasher, Hash, Hasher};

use proptest::test_runner::{Config, RngSeed};

/// A sample of a property test has one in this many of its cases.
const CASES_PER_SAMPLED: u32 = 6;

fn is_full() -> bool {
    std::env::var_os("FULL_SWEEPS").is_some()
}

/// A property test that tries the same `cases` on every run.
pub fn seeded(cases: u32) -> Config {
    Config {
        cases: if is_full() { cases } else { cases.div_ceil(CASES_PER_SAMPLED) },
        // An attempt may run the binary, and a failed one may wait for half a minute.
        max_shrink_time: 20_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// `count` of the `items`, in their order. The same ones are picked on every run.
pub fn sampled<T>(count: usize, items: impl IntoIterator<Item = T>) -> Vec<T> {
    let items: Vec<T> = items.into_iter().collect();
    let mut indices: Vec<usize> = (0..items.len()).collect();
    if !is_full() {
        indices.sort_by_key(|&index| scrambled(index));
        indices.truncate(count);
    }
    let picked = items.into_iter().enumerate().filter(|(index, _)| indices.contains(index));
    picked.map(|(_, item)| item).collect()
}

fn scrambled(index: usize) -> u64 {
    let mut hasher = DefaultHasher::new();
    index.hash(&mut hasher);
    hasher.finish()
}
