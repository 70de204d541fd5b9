use rustc_hash::FxHashSet;

use super::{Grid, number, orientations};

const LABELS: &[u8] = b"!?0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";

pub fn output<'a>(words: &mut impl Iterator<Item = &'a str>, slip: &str) -> String {
    let mut output = String::new();
    let mut copies: [Vec<u64>; 2] = Default::default();
    for case in 1..=number(words) {
        let rows: Vec<_> = words.by_ref().take(6).map(|row| row.as_bytes().to_vec()).collect();
        for side in 0..2 {
            if slip != "stale-copies" {
                copies[side].clear();
            }
            copies[side]
                .extend(placements(&rows[side..].iter().step_by(2).cloned().collect(), slip));
        }
        let over = copies.each_ref().map(|copies| by_cell(copies));
        let mut laid = [Vec::new(), Vec::new()];
        let mut seen = FxHashSet::default();
        let is_possible = (0..64).any(|first| {
            let before = (1 << first) - 1;
            copies[0].iter().filter(|copy| copy.trailing_zeros() == first).any(|&copy| {
                laid = [vec![copy], Vec::new()];
                complete(&over, [before | copy, before], &mut laid, &mut seen)
            })
        });
        if !is_possible || slip == "gives-up" && laid[0].len() > 3 {
            output += &format!("Case #{case}: IMPOSSIBLE\n");
            continue;
        }
        if slip == "swapped" {
            laid.reverse();
        }
        output += &format!("Case #{case}: POSSIBLE\n");
        for row in 0..8 {
            let [left, right] = laid.each_ref().map(|copies| {
                (8 * row..8 * row + 8)
                    .map(|cell| {
                        let copy = copies.iter().position(|copy| copy >> cell & 1 == 1);
                        copy.map_or('.', |copy| char::from(LABELS[copy]))
                    })
                    .collect::<String>()
            });
            output += &format!("{left} {right}\n");
        }
    }
    output
}

fn placements(tile: &Grid, slip: &str) -> Vec<u64> {
    let side = if slip == "seven" { 7 } else { 8 };
    let mut all = Vec::new();
    for shape in orientations(tile, slip) {
        let mut mask = 0_u64;
        for row in 0..shape.len() {
            for column in 0..shape[0].len() {
                mask |= u64::from(shape[row][column] == b'@') << (8 * row + column);
            }
        }
        for shift in 0..=mask.leading_zeros() as usize {
            if slip == "wraps"
                || shift / 8 + shape.len() <= side && shift % 8 + shape[0].len() <= side
            {
                all.push(mask << shift);
            }
        }
    }
    all
}

/// For each cell, the copies that cover it.
fn by_cell(copies: &[u64]) -> Vec<Vec<u64>> {
    let over = |cell: u32| copies.iter().copied().filter(|&copy| copy >> cell & 1 == 1).collect();
    (0..64).map(over).collect()
}

/// Covers the first cell that only one board has.
fn complete(
    over: &[Vec<Vec<u64>>; 2],
    covered: [u64; 2],
    laid: &mut [Vec<u64>; 2],
    seen: &mut FxHashSet<[u64; 2]>,
) -> bool {
    let cell = (covered[0] ^ covered[1]).trailing_zeros();
    if cell == 64 {
        return true;
    }
    let side = (covered[0] >> cell & 1) as usize;
    let can_be_covered = |cell: usize| {
        let side = (covered[0] >> cell & 1) as usize;
        covered[side] >> cell & 1 == covered[1 - side] >> cell & 1
            || over[side][cell].iter().any(|copy| copy & covered[side] == 0)
    };
    if !(0..64).all(can_be_covered) || !seen.insert(covered) {
        return false;
    }
    for &copy in &over[side][cell as usize] {
        if copy & covered[side] == 0 {
            let mut covered = covered;
            covered[side] |= copy;
            laid[side].push(copy);
            if complete(over, covered, laid, seen) {
                return true;
            }
            laid[side].pop();
        }
    }
    false
}
