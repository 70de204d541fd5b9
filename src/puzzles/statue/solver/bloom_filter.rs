//! A Bloom filter with one hash: a set that may claim a value that it lacks, but never the reverse.

pub struct BloomFilter {
    /// A word for each value or more, so about one in 64 of the others passes.
    words: Vec<u64>,
}

impl BloomFilter {
    pub fn new(values: impl ExactSizeIterator<Item = u64>) -> Self {
        let mut filter = Self { words: vec![0; values.len().next_power_of_two()] };
        for value in values {
            let (word, bit) = filter.locate(value);
            filter.words[word] |= bit;
        }
        filter
    }

    #[inline(always)]
    pub fn may_contain(&self, value: u64) -> bool {
        let (word, bit) = self.locate(value);
        self.words[word] & bit != 0
    }

    #[inline(always)]
    fn locate(&self, value: u64) -> (usize, u64) {
        let hash = value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        ((hash >> 40) as usize & (self.words.len() - 1), 1 << (hash >> 58))
    }
}
