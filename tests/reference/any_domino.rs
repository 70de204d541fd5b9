//! Domino boards of any order and shape.

use std::collections::HashSet;

/// `None` is a hole.
pub type Rows = Vec<Vec<Option<usize>>>;

pub fn text(rows: &Rows) -> String {
    let cell = |cell: &Option<usize>| cell.map_or(".".to_owned(), |number| number.to_string());
    rows.iter().map(|row| row.iter().map(cell).collect::<Vec<_>>().join(" ") + "\n").collect()
}

pub fn parse(text: &str) -> Rows {
    text.lines().map(|line| line.split(' ').map(|word| word.parse().ok()).collect()).collect()
}

/// Every cover, as rows of `L`, `R`, `T`, `B` and `.`. The first free cell goes across, then down.
pub fn covers(rows: &Rows) -> Vec<Vec<String>> {
    fn extend(
        rows: &Rows,
        halves: &mut [Vec<char>],
        used: &mut HashSet<[usize; 2]>,
        all: &mut Vec<Vec<String>>,
    ) {
        let free = |row: usize| {
            halves[row].iter().position(|&half| half == '?').map(|column| (row, column))
        };
        let Some((row, column)) = (0..rows.len()).find_map(free) else {
            return all.push(halves.iter().map(String::from_iter).collect());
        };
        for (below, beside, names) in [(row, column + 1, ('L', 'R')), (row + 1, column, ('T', 'B'))]
        {
            if halves.get(below).and_then(|row| row.get(beside)) != Some(&'?') {
                continue;
            }
            let one = rows[row][column].unwrap();
            let other = rows[below][beside].unwrap();
            if used.insert([one.min(other), one.max(other)]) {
                (halves[row][column], halves[below][beside]) = names;
                extend(rows, halves, used, all);
                halves[row][column] = '?';
                halves[below][beside] = '?';
                used.remove(&[one.min(other), one.max(other)]);
            }
        }
    }
    let unknown =
        |row: &Vec<Option<usize>>| row.iter().map(|cell| cell.map_or('.', |_| '?')).collect();
    let mut halves: Vec<_> = rows.iter().map(unknown).collect();
    let mut all = Vec::new();
    extend(rows, &mut halves, &mut HashSet::new(), &mut all);
    all
}
