//! A Bloom filter with two bits for each value: a set that may claim a value that it lacks, but
//! never the reverse.

pub struct BloomFilter {
    /// A word for each value or more, so about one in 500 of the others passes.
    words: Vec<u64>,
}

impl BloomFilter {
    pub fn new(values: impl ExactSizeIterator<Item = u64>) -> Self {
        let mut filter = Self { words: vec![0; values.len().next_power_of_two()] };
        for value in values {
            let (word, bits) = filter.locate(value);
            filter.words[word] |= bits;
        }
        filter
    }

    #[inline(always)]
    pub fn may_contain(&self, value: u64) -> bool {
        let (word, bits) = self.locate(value);
        self.words[word] & bits == bits
    }

    #[inline(always)]
    fn locate(&self, value: u64) -> (usize, u64) {
        let hash = value.wrapping_mul(0x9e37_79b9_7f4a_7c15);
        let bits = 1 << (hash >> 58) | 1 << (hash >> 52 & 63);
        ((hash >> 36) as usize & (self.words.len() - 1), bits)
    }
}
