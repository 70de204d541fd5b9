//! Solutions as contestants write them, right and wrong, for `stress` to try: `faulty MISTAKE`.

#[path = "../reference/mod.rs"]
mod reference;

use reference::two_tiling::{CONTEST, Rules};
use reference::{domino, orientations, statue, two_tiling};

fn main() {
    let mistake = std::env::args().nth(1).expect("the name of a mistake");
    let input = std::io::read_to_string(std::io::stdin()).expect("an input");
    let output = match mistake.as_str() {
        "two-tiling-right" => two_tiling::output(&input, CONTEST),
        "seven-rows" => two_tiling::output(&input, Rules { rows: 7, ..CONTEST }),
        "no-mirrors" => two_tiling::output(&input, Rules { mirrors: false, ..CONTEST }),
        "statue-right" => format!("{}\n", statue::parse(&input).triples().len()),
        "no-colours" => format!("{}\n", statue::parse(&input).uncoloured().triples().len()),
        "triplets" => format!("{}\n", count_triplets_in_every_order(&statue::parse(&input))),
        "connected-only" => {
            let statue = statue::parse(&input);
            assert!(statue.pieces.iter().all(is_connected));
            format!("{}\n", statue.triples().len())
        }
        "domino-right" => domino::output(&input, false),
        "wrapping" => domino::output(&input, true),
        "stale-count" => never_reset_the_count(&input),
        _ => panic!("no such mistake: {mistake}"),
    };
    print!("{output}");
}

fn count_triplets_in_every_order(statue: &statue::Statue) -> usize {
    let kind = |piece: usize| orientations(&statue.pieces[piece], true);
    let ways = |[a, b, c]: [usize; 3]| if kind(a) == kind(b) && kind(b) == kind(c) { 6 } else { 1 };
    statue.triples().into_iter().map(ways).sum()
}

fn is_connected(piece: &reference::Cells) -> bool {
    let mut reached = vec![piece[0]];
    let touches = |one: &(i32, i32, u8), other: &(i32, i32, u8)| {
        (one.0 - other.0).abs() + (one.1 - other.1).abs() == 1
    };
    while let Some(&next) = piece
        .iter()
        .find(|cell| !reached.contains(cell) && reached.iter().any(|known| touches(cell, known)))
    {
        reached.push(next);
    }
    reached.len() == piece.len()
}

fn never_reset_the_count(input: &str) -> String {
    let mut count = 0;
    let answer = |(board, number): (domino::Board, usize)| {
        count += domino::count(&board, false);
        format!("Case #{number}\n{count}\n")
    };
    domino::parse(input).into_iter().zip(1..).map(answer).collect()
}
