//! Ruling out places by weighing the cells.
//!
//! Give each cell any weight. Every cover weighs the same, namely all the cells. If each domino
//! lay at its lightest place, the sum would fall short of that by some *gap*. So a place that
//! outweighs its domino's lightest by more than the gap is in no cover, and a negative gap leaves
//! no cover at all.
//!
//! That test is exact, in integers, whatever the weights. Good ones solve the dual of the
//! problem's linear relaxation, and Sinkhorn scaling with Nesterov's momentum approaches them: a
//! place has the *share* 2^-(the weights of its three items), and each item's weight moves so that
//! its shares add up to one. The weights of places in no fractional cover grow without end.

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, i32x16};
use fearless_simd_macros::simd;

use super::board::Place;
use super::matrix::{LANES, Matrix, NO_PLACE, PlaceId};
use super::note::Note;
use super::position::Position;
use crate::grid::bits;
use crate::search::{Event, Observer, SolveContext, Stopped};

/// Weights are fixed-point numbers with this many bits after the point. Range matters more than
/// precision: they must outgrow the gap, which nears 1,000 on the largest boards.
const POINT: u32 = 10;
/// Weights stay within this, so that their sums stay far below `ABSENT`.
const MAX_WEIGHT: i32 = 1 << 25;
/// The weight of a place that is struck out, or does not exist.
const ABSENT: i32 = 1 << 29;
/// The rounds of scaling before the first test, and between later ones. A test costs about as much
/// as a round, and strikes out nothing in the first rounds.
const FIRST_ROUNDS: usize = 11;
const ROUNDS_PER_TEST: usize = 4;

/// For this many rounds the momentum is a sixteenth more than one. Weights must grow large before
/// they rule anything out, but such a momentum diverges in the long run.
const BOOSTED_ROUNDS: usize = 28;

/// How many rounds may pass without a strike. A larger part is slower to weigh, and far slower
/// to search.
fn patience(places: usize) -> usize {
    4 + (places * places / 16_000).min(places / 4)
}

/// Strikes out places of `part`, with all that this forces, until few are left or the weights
/// rule out no more. Returns false if the part has no cover.
#[simd]
pub fn strike_out<S: Simd, O: Observer<Place, Note>>(
    simd: S,
    position: &mut Position<'_>,
    part: &[PlaceId],
    context: &SolveContext,
    observer: &mut O,
) -> Result<bool, Stopped> {
    let start = position.checkpoint();
    let mut weights = Weights::new(simd, position, part);
    let mut open = part.len();
    let mut idle_rounds = 0;
    let mut rounds = FIRST_ROUNDS;
    while idle_rounds < patience(open) && 3 * open > part.len() {
        context.check_cancelled()?;
        weights.improve(simd, rounds);
        idle_rounds += rounds;
        rounds = ROUNDS_PER_TEST;
        let before = position.checkpoint();
        if !weights.strike_heavy(position) {
            return observer.observe(Event::DeadEnd(Note::TooHeavy)).map(|()| false);
        }
        let struck = position.closed_since(before) as u32;
        if struck > 0 {
            if O::ENABLED {
                for &place in position.struck_since(before) {
                    observer.observe(Event::Detail(position.matrix.place(place)))?;
                }
            }
            observer.observe(Event::Info(Note::Weighed { struck }))?;
            if !position.settle(observer)? {
                return Ok(false);
            }
            weights.remove(position.struck_since(before));
            open = part.len() - position.closed_since(start);
            idle_rounds = 0;
        }
    }
    Ok(true)
}

/// The weights of the items of one kind.
struct ItemWeights {
    /// The weights with their momentum added.
    ahead: Vec<i32>,
    now: Vec<i32>,
}

/// Dominoes come in blocks of a vector each, those with the most places first.
struct Weights<'a, S: Simd> {
    simd: S,
    rounds: usize,
    matrix: &'a Matrix,
    black: ItemWeights,
    white: ItemWeights,
    /// Its last weight is `ABSENT`.
    dominoes: ItemWeights,
    /// For each place, the index of its domino's weight.
    owners: Vec<u16>,
    /// For each place, its domino's weight.
    of_dominoes: Vec<i32>,
    /// For each place, its cells' weight.
    of_cells: Vec<i32>,
    /// Each block's first places, then its second places, and so on.
    places: Vec<[PlaceId; LANES]>,
    /// `of_cells` in the order of `places`.
    gathered: Vec<[i32; LANES]>,
    /// Where each block starts in `places`, and where the last ends.
    blocks: Vec<usize>,
}

impl<'a, S: Simd> Weights<'a, S> {
    #[inline(always)]
    fn new(simd: S, position: &Position<'a>, part: &[PlaceId]) -> Self {
        const MAX_SORTED: usize = 15;
        let matrix = position.matrix;
        // The loops that store at looked-up indices have them looked up in a pass of their own.
        // Doing both in one loop made the whole search about 5% slower on an AMD EPYC.
        let domino = |&place: &PlaceId| matrix.items_of(place)[2] - 2 * matrix.plane as u16;
        let domino_of: Vec<u16> = part.iter().map(domino).collect();
        let mut ways = vec![0_u16; matrix.dominoes];
        // For each place, how many of its domino's places come before it.
        let mut before = vec![0_u16; part.len()];
        for (before, &domino) in before.iter_mut().zip(&domino_of) {
            *before = ways[usize::from(domino)];
            ways[usize::from(domino)] += 1;
        }
        let mut ranks = [0; MAX_SORTED + 1];
        for &ways in &ways {
            ranks[usize::from(ways).min(MAX_SORTED)] += 1;
        }
        let count = matrix.dominoes - ranks[0];
        let mut earlier = 0;
        for rank in ranks.iter_mut().rev() {
            (*rank, earlier) = (earlier, earlier + *rank);
        }

        // Dominoes with no place come last, and add no rows to their blocks.
        let mut blocks = vec![0; matrix.dominoes.div_ceil(LANES) + 1];
        let mut indices = vec![0; matrix.dominoes];
        for (domino, index) in indices.iter_mut().enumerate() {
            let rank = &mut ranks[usize::from(ways[domino]).min(MAX_SORTED)];
            *index = *rank;
            *rank += 1;
            blocks[*index / LANES + 1] = blocks[*index / LANES + 1].max(ways[domino].into());
        }
        blocks.truncate(count.div_ceil(LANES) + 1);
        for block in 1..blocks.len() {
            blocks[block] += blocks[block - 1];
        }

        let mut dominoes = ItemWeights::new(count.next_multiple_of(LANES) + 1);
        let nobody = dominoes.now.len() - 1;
        dominoes.ahead[nobody] = ABSENT;
        let mut owners = vec![nobody as u16; (4 * matrix.plane).next_multiple_of(LANES)];
        let mut places = vec![[NO_PLACE; LANES]; blocks[blocks.len() - 1]];
        let locate = |(&domino, &before): (&u16, &u16)| {
            let index = indices[usize::from(domino)];
            (index as u16, blocks[index / LANES] as u16 + before)
        };
        let locations: Vec<(u16, u16)> = domino_of.iter().zip(&before).map(locate).collect();
        for (&place, &(index, row)) in part.iter().zip(&locations) {
            places[usize::from(row)][usize::from(index) % LANES] = place;
            owners[usize::from(place)] = index;
        }
        Self {
            simd,
            rounds: 0,
            matrix,
            black: ItemWeights::new(matrix.plane),
            white: ItemWeights::new(matrix.plane),
            dominoes,
            of_dominoes: vec![0; owners.len()],
            of_cells: vec![ABSENT; owners.len()],
            owners,
            gathered: vec![[0; LANES]; places.len()],
            places,
            blocks,
        }
    }

    fn remove(&mut self, places: &[PlaceId]) {
        let nobody = self.dominoes.now.len() as u16 - 1;
        for &place in places {
            self.owners[usize::from(place)] = nobody;
        }
    }

    /// Not marked for inlining, so that the callers' copies for each observer share one of it.
    #[simd]
    fn improve(&mut self, simd: S, rounds: usize) {
        for _ in 0..rounds {
            self.balance_all(simd);
        }
    }

    /// Balances the black cells, then the white cells, then the dominoes.
    #[inline(always)]
    fn balance_all(&mut self, simd: S) {
        let &Matrix { plane, margin, .. } = self.matrix;
        gather(&self.dominoes.ahead, self.owners.as_chunks().0, self.of_dominoes.as_chunks_mut().0);
        let offsets = self.matrix.offsets();
        self.rounds += 1;
        let is_boosted = self.rounds <= BOOSTED_ROUNDS;
        let cells = (margin..plane - margin).step_by(LANES);
        let load = |weights: &[i32], at: usize| i32x16::from_slice(simd, &weights[at..at + LANES]);

        for black in cells.clone() {
            let own = load(&self.black.ahead, black);
            let mut shares = f32x16::splat(simd, 0.0);
            for (direction, &offset) in offsets.iter().enumerate() {
                let white = load(&self.white.ahead, black.wrapping_add_signed(offset));
                shares += share(own + white + load(&self.of_dominoes, direction * plane + black));
            }
            self.black.balance(black, own, shares, is_boosted);
        }
        for white in cells.clone() {
            let own = load(&self.white.ahead, white);
            let mut shares = f32x16::splat(simd, 0.0);
            for (direction, &offset) in offsets.iter().enumerate() {
                let black = white.wrapping_add_signed(-offset);
                let domino = load(&self.of_dominoes, direction * plane + black);
                shares += share(own + load(&self.black.now, black) + domino);
            }
            self.white.balance(white, own, shares, is_boosted);
        }
        for black in cells {
            let own = load(&self.black.now, black);
            for (direction, &offset) in offsets.iter().enumerate() {
                let place = direction * plane + black;
                let both = own + load(&self.white.now, black.wrapping_add_signed(offset));
                let domino = load(&self.of_dominoes, place);
                let both = domino.simd_eq(ABSENT).select(domino, both);
                both.store_slice(&mut self.of_cells[place..place + LANES]);
            }
        }
        gather(&self.of_cells, &self.places, &mut self.gathered);
        for (block, rows) in self.blocks.windows(2).enumerate() {
            let own = load(&self.dominoes.ahead, block * LANES);
            let mut shares = f32x16::splat(simd, 0.0);
            for cells in &self.gathered[rows[0]..rows[1]] {
                shares += share(own + load(cells, 0));
            }
            self.dominoes.balance(block * LANES, own, shares, is_boosted);
        }
    }

    /// Applies the exact test. Returns false if the gap is negative.
    #[inline(always)]
    fn strike_heavy(&self, position: &mut Position<'_>) -> bool {
        let load = |row: usize| i32x16::from_slice(self.simd, &self.gathered[row]);
        let lightest = |rows: &[usize]| {
            let absent = i32x16::splat(self.simd, ABSENT);
            (rows[0]..rows[1]).fold(absent, |least, row| least.min(load(row)))
        };
        let total = |weights: &[i32]| weights.iter().map(|&weight| i64::from(weight)).sum::<i64>();
        // The gap sums over all cells, which is the part's weight only if the others weigh nothing.
        debug_assert!(self.weighs_only_the_part());
        let mut gap = total(&self.black.now) + total(&self.white.now);
        for rows in self.blocks.windows(2) {
            let lightest = lightest(rows);
            gap -= total(
                lightest.simd_eq(ABSENT).select(i32x16::splat(self.simd, 0), lightest).as_slice(),
            );
        }
        if gap < 0 {
            return false;
        }
        for rows in self.blocks.windows(2) {
            let limit = lightest(rows) + gap.min(ABSENT.into()) as i32;
            for row in rows[0]..rows[1] {
                let cells = load(row);
                let heavy = (cells.simd_gt(limit) & cells.simd_lt(ABSENT)).to_bitmask();
                for lane in bits::indices(heavy) {
                    position.strike(self.places[row][lane as usize]);
                }
            }
        }
        true
    }

    /// Whether each cell that no place of the part covers has the weight zero.
    fn weighs_only_the_part(&self) -> bool {
        let mut weights = [&self.black.now[..], &self.white.now[..]].concat();
        for &place in self.places.as_flattened().iter().filter(|&&place| place != NO_PLACE) {
            let [black, white, _] = self.matrix.items_of(place);
            weights[usize::from(black)] = 0;
            weights[usize::from(white)] = 0;
        }
        weights.iter().all(|&weight| weight == 0)
    }
}

impl ItemWeights {
    fn new(length: usize) -> Self {
        Self { ahead: vec![0; length], now: vec![0; length] }
    }

    /// Moves the `weights` of the items from `at` on, whose places have these `shares`.
    #[inline(always)]
    fn balance<S: Simd>(
        &mut self,
        at: usize,
        weights: i32x16<S>,
        shares: f32x16<S>,
        is_boosted: bool,
    ) {
        let simd = weights.simd;
        let lanes = at..at + LANES;
        let excess = (shares.bitcast::<i32x16<S>>() - ONE) >> (MANTISSA - POINT);
        // An item without places has next to no share, and its weight must stay zero.
        let excess = excess.simd_lt(-90 << POINT).select(i32x16::splat(simd, 0), excess);
        // A quarter more than would balance it is faster. Half more diverges.
        let now = (weights + excess + (excess >> 2)).max(-MAX_WEIGHT).min(MAX_WEIGHT);
        let speed = now - i32x16::from_slice(simd, &self.now[lanes.clone()]);
        now.store_slice(&mut self.now[lanes.clone()]);
        let momentum = if is_boosted { speed + (speed >> 4) } else { speed - (speed >> 10) };
        (now + momentum).store_slice(&mut self.ahead[lanes]);
    }
}

// The bits of a float are close to its logarithm, and the same on every machine.
const ONE: i32 = 1_f32.to_bits() as i32;
const MANTISSA: u32 = f32::MANTISSA_DIGITS - 1;

/// About 2 to the power of `-weight`.
#[inline(always)]
fn share<S: Simd>(weight: i32x16<S>) -> f32x16<S> {
    let exponent = weight.max(-20 << POINT).min(100 << POINT) << (MANTISSA - POINT);
    (i32x16::splat(weight.simd, ONE) - exponent).bitcast()
}

/// Inlined, this becomes AVX-512 gathers, which on Zen 5 make the search a tenth slower.
#[inline(never)]
fn gather(table: &[i32], indices: &[[u16; LANES]], gathered: &mut [[i32; LANES]]) {
    for (row, gathered) in gathered.iter_mut().enumerate() {
        for lane in 0..LANES {
            gathered[lane] = table[usize::from(indices[row][lane])];
        }
    }
}
