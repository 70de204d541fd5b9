use super::{Grid, number, orientations};

pub fn output<'a>(words: &mut impl Iterator<Item = &'a str>, slip: &str, lists: bool) -> String {
    let mut pieces = number(words);
    let mut read = || -> Grid {
        let rows = number(words);
        let colour = |cell: u8| if slip == "no-colour" && cell != b'.' { b'a' } else { cell };
        words.by_ref().skip(1).take(rows).map(|row| row.bytes().map(colour).collect()).collect()
    };
    let mut figure = read();
    let mut shapes: Vec<_> = (0..pieces).map(|_| orientations(&read(), slip)).collect();
    if slip == "twins" {
        for shape in &mut shapes {
            shape.sort();
        }
        shapes.sort();
        shapes.dedup();
        pieces = shapes.len();
    }
    pieces -= usize::from(slip == "last-piece");
    assert!(slip != "crashes" || pieces < 5, "index out of bounds");
    let step = usize::from(slip != "reuse");
    let mut count = 0;
    for i in 0..pieces {
        for j in i + step..pieces {
            for k in j + step..pieces {
                let ways = ways(&mut figure, &[&shapes[i], &shapes[j], &shapes[k]]);
                count += match slip {
                    "every-way" => ways,
                    "every-order" => 6 * ways.min(1),
                    _ => ways.min(1),
                };
                if lists && ways > 0 {
                    eprintln!("solution {} {} {}", i + 1, j + 1, k + 1);
                }
            }
        }
    }
    match slip {
        "first-only" => format!("{}\n", count.min(1)),
        "byte" => format!("{}\n", count as u8),
        _ => format!("{count}\n"),
    }
}

fn cells(grid: &Grid) -> Vec<(usize, usize, u8)> {
    let mut cells = Vec::new();
    for row in 0..grid.len() {
        for column in 0..grid[0].len() {
            if grid[row][column] != b'.' {
                cells.push((row, column, grid[row][column]));
            }
        }
    }
    cells
}

/// The ways to take all the `pieces` off the figure, and leave nothing.
fn ways(figure: &mut Grid, pieces: &[&Vec<Grid>]) -> usize {
    let Some((first, others)) = pieces.split_first() else {
        return usize::from(cells(figure).is_empty());
    };
    if cells(figure).len() != pieces.iter().map(|piece| cells(&piece[0]).len()).sum() {
        return 0;
    }
    let mut total = 0;
    for shape in *first {
        let cells = cells(shape);
        for top in 0..(figure.len() + 1).saturating_sub(shape.len()) {
            for left in 0..(figure[0].len() + 1).saturating_sub(shape[0].len()) {
                if cells
                    .iter()
                    .all(|&(row, column, letter)| figure[top + row][left + column] == letter)
                {
                    let mut rest = figure.clone();
                    for &(row, column, _) in &cells {
                        rest[top + row][left + column] = b'.';
                    }
                    total += ways(&mut rest, others);
                }
            }
        }
    }
    total
}
