//! Large inputs for the benchmarks, among them the worst cases of each statue technique.

#![allow(dead_code, reason = "each benchmark uses a part")]

use std::process::Command;
use std::time::Duration;

use chacha20::ChaCha8Rng;
use chacha20::rand_core::{Rng, SeedableRng};

pub const BINARY: &str = env!("CARGO_BIN_EXE_tilescope");
const SIDE: usize = 498;

type Rows = Vec<Vec<u8>>;

pub fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}

pub fn milliseconds(time: Duration) -> String {
    format!("{:.1} ms", time.as_secs_f64() * 1e3)
}

pub fn generated(arguments: &str) -> String {
    let output = Command::new(BINARY).arg("generate").args(arguments.split(' ')).output().unwrap();
    String::from_utf8(output.stdout).unwrap()
}

/// The cases of `input`, so many times over.
pub fn repeated(input: &str, times: usize) -> String {
    let (count, cases) = input.split_once('\n').unwrap();
    format!("{}\n{}", count.parse::<usize>().unwrap() * times, cases.repeat(times))
}

struct Dice(ChaCha8Rng);

impl Dice {
    fn new() -> Self {
        Self(ChaCha8Rng::seed_from_u64(1))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }
}

fn grid(rows: usize, columns: usize, mut cell: impl FnMut(usize, usize) -> u8) -> Rows {
    (0..rows).map(|row| (0..columns).map(|column| cell(row, column)).collect()).collect()
}

/// The input, with each piece turned at random.
fn statue(figure: Rows, pieces: impl IntoIterator<Item = Rows>) -> String {
    let mut dice = Dice::new();
    let turn = |mut piece: Rows| {
        if dice.below(2) == 0 {
            piece = grid(piece[0].len(), piece.len(), |row, column| piece[column][row]);
        }
        if dice.below(2) == 0 {
            piece.reverse();
        }
        piece
    };
    let grids: Vec<Rows> = [figure].into_iter().chain(pieces.into_iter().map(turn)).collect();
    let text = |rows: &Rows| {
        format!(
            "{} {}\n{}\n",
            rows.len(),
            rows[0].len(),
            String::from_utf8(rows.join(&b'\n')).unwrap()
        )
    };
    format!("{}\n{}", grids.len() - 1, grids.iter().map(text).collect::<String>())
}

/// `count` pieces from breaks of `figure`; `owner` says which third of which break has a cell.
fn broken(
    figure: Rows,
    count: usize,
    mut owner: impl FnMut(usize, usize, usize) -> usize,
) -> String {
    let mut pieces = Vec::new();
    for index in 0..count.div_ceil(3) {
        let owners =
            grid(figure.len(), figure.len(), |row, column| owner(index, row, column) as u8);
        let third = |third| {
            grid(figure.len(), figure.len(), |r, c| {
                if owners[r][c] == third { figure[r][c] } else { b'.' }
            })
        };
        pieces.extend([0, 1, 2].map(third));
    }
    statue(figure, pieces.into_iter().take(count))
}

/// Ragged thirds of equal area, so that neither areas nor colour counts rule anything out.
pub fn ragged_statue(side: usize, pieces: usize, colours: usize) -> String {
    let mut dice = Dice::new();
    let figure = grid(side, side, |_, _| b'a' + dice.below(colours) as u8);
    let wobbles = grid(2 * pieces, side / 2, |_, _| dice.below(side / 12) as u8);
    broken(figure, pieces, |index, row, column| {
        let is_past = |cut: usize| {
            let middle = (cut + 1) * side / 3;
            let wobble = usize::from(wobbles[2 * index + cut][row / 2]);
            column >= if row % 2 == 0 { middle + wobble } else { middle - wobble }
        };
        usize::from(is_past(0)) + usize::from(is_past(1))
    })
}

/// Every cell goes to a piece at random: no margins to trim, and no two rows alike.
pub fn dust_statue() -> String {
    let mut dice = Dice::new();
    broken(grid(SIDE, SIDE, |_, _| b'a' + dice.below(26) as u8), 100, |_, _, _| dice.below(3))
}

/// 100 different widths, so that about as many sets of kinds as can be must be confirmed.
pub fn strips_statue() -> String {
    statue(grid(SIDE, SIDE, |_, _| b'a'), (116..216).map(|width| grid(SIDE, width, |_, _| b'a')))
}

/// The same with slanted edges, so that the pieces' boxes overlap in every triple.
pub fn slanted_statue() -> String {
    let band =
        |width: usize| {
            grid(SIDE, width + 249, |row, at| {
                if (row / 2..row / 2 + width).contains(&at) { b'a' } else { b'.' }
            })
        };
    statue(band(150), (1..=100).map(band))
}

/// 100 congruent thirds: all 161,700 triples fit.
pub fn twins_statue() -> String {
    let third = grid(SIDE, SIDE, |_, column| if column < SIDE / 3 { b'a' } else { b'.' });
    statue(grid(SIDE, SIDE, |_, _| b'a'), vec![third; 100])
}

/// Equal rectangles that differ in one cell, so that nearly every pair can be laid and none fits.
pub fn specks_statue() -> String {
    let speckled = |index: usize| {
        grid(
            SIDE,
            SIDE / 3,
            |row, column| if (row, column) == (200 + index, 50) { b'b' } else { b'a' },
        )
    };
    statue(grid(SIDE, SIDE, |_, _| b'a'), (0..100).map(speckled))
}
