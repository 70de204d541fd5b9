//! What is covered on the two boards, and striking out the places that this rules out.

use fearless_simd::prelude::*;
use fearless_simd_macros::simd;

use super::bitboard::Bitboard;
use super::lanes::Lanes;
use super::places::{Places, Stored, load};
use super::tile::Side;

#[derive(Clone, Copy)]
pub struct Position<S: Simd, const W: usize> {
    pub places: [Places<S, W>; 2],
    pub covered: [Bitboard<W>; 2],
    /// The cells that both tiles cover or still can.
    pub room: Bitboard<W>,
}

/// A cell that is covered on one board, and that the tile of this `side` cannot cover.
#[derive(Clone, Copy)]
pub struct Uncoverable {
    pub side: Side,
    pub cell: usize,
}

/// How the copies that the area allows compare with those that are needed.
pub enum Copies {
    Spare,
    /// Each must cover a picked cell, so the other places have been struck out.
    NoneSpare,
    TooFew,
}

impl<S: Simd, const W: usize> Position<S, W> {
    /// Nothing is laid yet.
    #[inline(always)]
    pub fn empty(simd: S, places: &[Stored<W>; 2], room: Bitboard<W>) -> Self {
        let places = [load(simd, &places[0]), load(simd, &places[1])];
        Self { places, covered: [Bitboard::EMPTY; 2], room }
    }

    /// The cells that the figure must have.
    #[inline(always)]
    pub fn needed(&self) -> Bitboard<W> {
        self.covered[0] | self.covered[1]
    }

    /// The cells that `side` has yet to cover.
    #[inline(always)]
    pub fn bare(&self, side: Side) -> Bitboard<W> {
        self.covered[side.other() as usize] & !self.covered[side as usize]
    }

    /// Strikes out the places of `side` that cover any of `cells`.
    #[inline(always)]
    pub fn avoid(&mut self, lanes: &[Lanes<S, W>; 2], side: Side, cells: Bitboard<W>) {
        let places = &mut self.places[side as usize];
        *places = lanes[side as usize].avoiding(*places, cells);
    }

    /// Compares the copies that `side` still needs with those that an area of `most` allows.
    /// It picks bare cells of which no place covers two, since each of them needs its own copy.
    #[inline(always)]
    pub fn bound_copies(&mut self, lanes: &Lanes<S, W>, side: Side, most: u32) -> Copies {
        let mut bare = self.bare(side);
        let mut spare_cells = most - self.covered[side as usize].count();
        let places = &mut self.places[side as usize];
        let mut picked = Bitboard::EMPTY;
        while spare_cells > 0 {
            if bare.count() * lanes.area() < spare_cells {
                return Copies::Spare;
            }
            let cell = bare.first();
            picked.insert(cell);
            bare = bare & !lanes.reach_after(places, cell);
            spare_cells -= lanes.area();
        }
        let elsewhere = lanes.avoiding(*places, picked);
        for word in 0..W {
            places[word] &= !elsewhere[word];
        }
        if bare.is_empty() { Copies::NoneSpare } else { Copies::TooFew }
    }

    /// [`strike_out`](Self::strike_out) as a call, for rarer uses. Each inlined copy is large.
    #[simd]
    pub fn strike_out_again(
        &mut self,
        simd: S,
        lanes: &[Lanes<S, W>; 2],
        side: Side,
    ) -> Option<Uncoverable> {
        self.strike_out(lanes, side)
    }

    /// Passes lost cells back and forth between the tiles, starting from `side`.
    #[inline(always)]
    pub fn strike_out(&mut self, lanes: &[Lanes<S, W>; 2], mut side: Side) -> Option<Uncoverable> {
        let needed = self.needed();
        let mut places = self.places[side as usize];
        loop {
            let this = side as usize;
            let other = side.other() as usize;
            let reach = lanes[this].reach(places) | self.covered[this];
            if !(needed & !reach).is_empty() {
                return Some(Uncoverable { side, cell: (needed & !reach).first() });
            }
            if (self.room & !reach).is_empty() {
                return None;
            }
            self.room = self.room & reach;
            places = lanes[other].avoiding(self.places[other], !reach);
            self.places[other] = places;
            side = side.other();
        }
    }
}
