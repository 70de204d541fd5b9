//! Plain solutions, each with one slip: `student PUZZLE SLIP [list]`. The slip `none` is right.
//! With `list`, each solution that is counted is also printed on standard error.

#![allow(clippy::needless_range_loop, reason = "these are written as students write them")]

mod domino;
mod statue;
mod two_tiling;

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let input = std::io::read_to_string(std::io::stdin()).expect("an input");
    let words = &mut input.split_whitespace();
    let slip = &*arguments[1];
    let lists = arguments.len() > 2;
    // All output comes at the end, as from a buffer, so a crash loses it.
    let output = match &*arguments[0] {
        "domino" => domino::output(words, slip, lists),
        "statue" => statue::output(words, slip, lists),
        _ => two_tiling::output(words, slip),
    };
    print!("{output}");
}

fn number<'a>(words: &mut impl Iterator<Item = &'a str>) -> usize {
    words.next().unwrap().parse().unwrap()
}

type Grid = Vec<Vec<u8>>;

fn rotated(grid: &Grid) -> Grid {
    (0..grid[0].len()).map(|column| grid.iter().rev().map(|row| row[column]).collect()).collect()
}

fn trimmed(grid: &Grid) -> Grid {
    let mut grid = grid.clone();
    for _ in 0..4 {
        while grid[0].iter().all(|&cell| cell == b'.') {
            grid.remove(0);
        }
        grid = rotated(&grid);
    }
    grid
}

/// The ways that a piece may lie, with the slips that both puzzles of pieces share.
fn orientations(piece: &Grid, slip: &str) -> Vec<Grid> {
    let mut grid = if slip == "untrimmed" { piece.clone() } else { trimmed(piece) };
    let turns = match slip {
        "no-rotation" => 1,
        "three-turns" => 3,
        _ => 4,
    };
    let mirrored_turns = match slip {
        "no-mirror" => 0,
        "unturned-mirror" => 1,
        _ => turns,
    };
    let mut all = Vec::new();
    for turns in [turns, mirrored_turns] {
        let mut turned = grid.clone();
        for _ in 0..turns {
            if !all.contains(&turned) {
                all.push(turned.clone());
            }
            turned = rotated(&turned);
        }
        for row in &mut grid {
            row.reverse();
        }
    }
    all
}
