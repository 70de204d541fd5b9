//! Shared bytes that vector code can read past the end of.

use std::ops::Deref;

use bytes::Bytes;

#[derive(Clone, Debug)]
pub struct PaddedBytes(Bytes);

impl PaddedBytes {
    /// The number of zeros after the data, so that a whole vector can be loaded at any offset.
    pub const PADDING: usize = 32;

    /// `bytes` must already end in the padding.
    pub fn from_padded(bytes: Bytes) -> Self {
        Self(bytes)
    }

    #[inline]
    pub fn with_padding(&self) -> &[u8] {
        &self.0
    }
}

impl Deref for PaddedBytes {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        &self.0[..self.0.len() - Self::PADDING]
    }
}

impl From<Vec<u8>> for PaddedBytes {
    fn from(mut bytes: Vec<u8>) -> Self {
        bytes.reserve_exact(Self::PADDING);
        bytes.resize(bytes.len() + Self::PADDING, 0);
        Self(bytes.into())
    }
}
