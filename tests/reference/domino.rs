use std::collections::HashSet;

/// 56 numbers in reading order.
pub type Board = Vec<usize>;

pub fn parse(input: &str) -> Vec<Board> {
    let numbers: Vec<usize> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    numbers[1..].chunks(56).map(<[usize]>::to_vec).collect()
}

/// With `wraps`, a domino may run from the end of one row to the start of the next.
pub fn count(board: &Board, wraps: bool) -> u64 {
    fn covers(board: &Board, wraps: bool, covered: u64, used: u64) -> u64 {
        let cell = covered.trailing_ones() as usize;
        if cell >= 56 {
            return 1;
        }
        let mut total = 0;
        for other in [if wraps || cell % 8 < 7 { cell + 1 } else { 56 }, cell + 8] {
            if other < 56 && covered >> other & 1 == 0 {
                let domino =
                    1 << (7 * board[cell].min(board[other]) + board[cell].max(board[other]));
                if used & domino == 0 {
                    total += covers(board, wraps, covered | 1 << cell | 1 << other, used | domino);
                }
            }
        }
        total
    }
    covers(board, wraps, 0, 0)
}

pub fn output(input: &str, wraps: bool) -> String {
    let boards = parse(input).into_iter().zip(1..);
    boards.map(|(board, number)| format!("Case #{number}\n{}\n", count(&board, wraps))).collect()
}

/// Whether rows of `L`, `R`, `T` and `B` cover `board`, of any width, with 28 different dominoes.
pub fn is_cover(board: &Board, halves: &[String]) -> bool {
    let width = halves[0].len();
    let halves = halves.concat().into_bytes();
    let mut dominoes = HashSet::new();
    for (cell, half) in halves.iter().enumerate() {
        let other = match half {
            b'L' if cell % width + 1 < width && halves[cell + 1] == b'R' => cell + 1,
            b'T' if halves.get(cell + width) == Some(&b'B') => cell + width,
            b'R' | b'B' => continue,
            _ => return false,
        };
        dominoes.insert((board[cell].min(board[other]), board[cell].max(board[other])));
    }
    halves.len() == 56 && dominoes.len() == 28
}
