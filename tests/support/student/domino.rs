use super::number;

struct Solver<'a> {
    slip: &'a str,
    lists: bool,
    board: [usize; 56],
    /// For each cell, the number of the domino on it, or 0.
    id: [usize; 56],
    used: [[bool; 7]; 7],
    count: i64,
}

pub fn output<'a>(words: &mut impl Iterator<Item = &'a str>, slip: &str, lists: bool) -> String {
    let mut output = String::new();
    let mut count = 0;
    let mut used = [[false; 7]; 7];
    let cases = number(words);
    assert!(slip != "twenty-cases" || cases <= 20, "too many cases");
    for case in 1..=cases {
        let mut board = std::array::from_fn(|_| number(words));
        if slip == "column-by-column" {
            board = std::array::from_fn(|cell| board[cell % 8 * 7 + cell / 8]);
        }
        assert!(slip != "crashes" || board[..2] != [6, 6], "index out of bounds");
        if slip != "stale-count" {
            count = 0;
        }
        let mut solver = Solver { slip, lists, board, id: [0; 56], used, count };
        solver.search(0);
        if slip == "no-undo-or-reset" {
            used = solver.used;
        }
        count = match slip {
            "short" => i64::from(solver.count as i16),
            "plus-one" => solver.count + 1,
            "nothing" => 0,
            "unset" => solver.count + 1 + i64::from(std::process::id()),
            "negative-garbage" => -1 - i64::from(std::process::id()),
            _ => solver.count,
        };
        output += &format!("Case #{}\n{count}\n", case - usize::from(slip == "from-zero"));
    }
    output
}

impl Solver<'_> {
    fn search(&mut self, cell: usize) {
        if self.slip == "first-only" && self.count > 0 {
            return;
        }
        if cell == 56 {
            self.count += 1;
            if self.lists {
                eprintln!("solution {}", self.id.map(|id| id.to_string()).join(" "));
            }
            return;
        }
        if self.id[cell] != 0 {
            return self.search(cell + 1);
        }
        let row = cell / 8;
        let column = cell % 8;
        let may_go_right = match self.slip {
            "wraps" => cell < 55,
            "short-row" => column < 6,
            "middle-row" => column < 7 && row != 3,
            _ => column < 7,
        };
        if may_go_right {
            self.lay(cell, cell + 1);
        }
        if self.slip == "two-places" && [19, 34].contains(&cell)
            || self.slip == "one-place" && cell == 19
        {
            return;
        }
        if row < if self.slip == "short-column" { 5 } else { 6 } {
            self.lay(cell, cell + 8);
        }
    }

    fn lay(&mut self, cell: usize, other: usize) {
        let one = self.board[cell];
        let two = self.board[other];
        let [low, high] = match self.slip {
            "unsorted" => [one, two],
            "no-max" => [one.min(two), two],
            "no-min" => [one, one.max(two)],
            _ => [one.min(two), one.max(two)],
        };
        if self.id[other] != 0 || self.used[low][high] || self.slip == "low-first" && one > two {
            return;
        }
        for _ in 0..if self.slip == "both-ways" && one == two { 2 } else { 1 } {
            self.used[low][high] = self.slip != "free-blank" || high > 0;
            self.id[cell] = cell + 1;
            self.id[other] = cell + 1;
            self.search(cell + 1);
            self.id[cell] = 0;
            self.id[other] = 0;
            self.used[low][high] = self.slip.starts_with("no-undo");
        }
    }
}
