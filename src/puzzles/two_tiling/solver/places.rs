//! Sets of copies of one tile: a bitboard for each orientation, side by side in the
//! lanes of vectors.
//!
//! A *place* is a copy's first cell in reading order.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

pub type Places<S, const W: usize> = [u64x8<S>; W];
/// [`Places`] as plain arrays, for the heap. Memory that is aligned for vectors takes longer to
/// allocate than an easy pair takes to solve.
pub type Stored<const W: usize> = [[u64; 8]; W];

#[inline(always)]
pub fn load<S: Simd, const W: usize>(simd: S, stored: &Stored<W>) -> Places<S, W> {
    let mut places = [u64x8::splat(simd, 0); W];
    for word in 0..W {
        places[word] = stored[word].simd_into(simd);
    }
    places
}

#[inline(always)]
pub fn store<S: Simd, const W: usize>(places: &Places<S, W>) -> Stored<W> {
    let mut stored = [[0; 8]; W];
    for word in 0..W {
        stored[word] = places[word].to_array();
    }
    stored
}

/// Each lane is shifted by 1 to 63 bits.
#[inline(always)]
pub fn shifted_left<S: Simd, const W: usize>(
    mut words: Places<S, W>,
    by: u64x8<S>,
) -> Places<S, W> {
    let back = u64x8::splat(by.simd, 64) - by;
    for word in (1..W).rev() {
        words[word] = words[word] << by | words[word - 1] >> back;
    }
    words[0] <<= by;
    words
}

/// Each lane is shifted by 1 to 63 bits.
#[inline(always)]
pub fn shifted_right<S: Simd, const W: usize>(
    mut words: Places<S, W>,
    by: u64x8<S>,
) -> Places<S, W> {
    let back = u64x8::splat(by.simd, 64) - by;
    for word in 1..W {
        words[word - 1] = words[word - 1] >> by | words[word] << back;
    }
    words[W - 1] >>= by;
    words
}

/// A copy of a tile: its orientation, and its place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub lane: u8,
    pub place: u8,
}

pub fn remove(places: &mut [[u64; 8]], Spot { lane, place }: Spot) {
    places[usize::from(place) / 64][usize::from(lane)] &= !(1 << (place % 64));
}

/// The copies in a set of places.
pub struct Spots<const W: usize> {
    places: [[u64; 8]; W],
    /// A bit for each lane of each word that still has a place.
    words: u64,
}

impl<const W: usize> Spots<W> {
    #[inline(always)]
    pub fn new<S: Simd>(places: Places<S, W>) -> Self {
        let mut words = 0;
        for (word, places) in places.iter().enumerate() {
            words |= places.simd_ne(0).to_bitmask() << (8 * word);
        }
        Self { places: store(&places), words }
    }

    #[inline(always)]
    pub fn has_one(&self) -> bool {
        let first = self.words.trailing_zeros() as usize;
        self.words.is_power_of_two() && self.places[first / 8][first % 8].is_power_of_two()
    }
}

impl<const W: usize> Iterator for Spots<W> {
    type Item = Spot;

    #[inline(always)]
    fn next(&mut self) -> Option<Spot> {
        let index = self.words.trailing_zeros() as usize;
        let places = &mut self.places.get_mut(index / 8)?[index % 8];
        let place = 64 * (index / 8) + places.trailing_zeros() as usize;
        *places &= *places - 1;
        self.words ^= u64::from(*places == 0) << index;
        Some(Spot { lane: (index % 8) as u8, place: place as u8 })
    }
}
