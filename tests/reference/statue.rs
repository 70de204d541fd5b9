use super::{Cells, cells_of, moved, orientations, turned, uncoloured};

pub struct Statue {
    pub figure: Cells,
    pub pieces: Vec<Cells>,
}

pub fn parse(input: &str) -> Statue {
    let mut words = input.split_whitespace();
    let count: usize = words.next().unwrap().parse().unwrap();
    let mut grid = || {
        let rows = words.next().unwrap().parse().unwrap();
        cells_of(&words.by_ref().skip(1).take(rows).collect::<Vec<_>>())
    };
    Statue { figure: grid(), pieces: (0..count).map(|_| grid()).collect() }
}

impl Statue {
    pub fn uncoloured(&self) -> Self {
        Self {
            figure: uncoloured(&self.figure),
            pieces: self.pieces.iter().map(uncoloured).collect(),
        }
    }

    /// Every set of three pieces that makes the figure, numbered from zero.
    pub fn triples(&self) -> Vec<[usize; 3]> {
        let shapes: Vec<_> = self.pieces.iter().map(|piece| orientations(piece, true)).collect();
        let mut triples = Vec::new();
        for a in 0..shapes.len() {
            for b in a + 1..shapes.len() {
                for c in b + 1..shapes.len() {
                    if can_make(&self.figure, &[&shapes[a], &shapes[b], &shapes[c]]) {
                        triples.push([a, b, c]);
                    }
                }
            }
        }
        triples
    }

    /// Whether pieces make the figure, each as its index, its turn and its corner, from zero.
    pub fn is_made_by(&self, laid: &[(usize, bool, u64, i32, i32)]) -> bool {
        let mut cells = Cells::new();
        for &(piece, mirrored, quarter_turns, row, column) in laid {
            cells.extend(moved(&turned(&self.pieces[piece], mirrored, quarter_turns), row, column));
        }
        cells.sort();
        cells == self.figure
    }
}

/// Some piece, somehow turned, covers the first cell with its own first.
fn can_make(figure: &Cells, pieces: &[&Vec<Cells>]) -> bool {
    let Some(first) = figure.first() else { return pieces.is_empty() };
    (0..pieces.len()).any(|index| {
        let others = [&pieces[..index], &pieces[index + 1..]].concat();
        pieces[index].iter().any(|shape| {
            let placed = moved(shape, first.0 - shape[0].0, first.1 - shape[0].1);
            let rest = || {
                figure.iter().filter(|cell| placed.binary_search(cell).is_err()).copied().collect()
            };
            placed.iter().all(|cell| figure.binary_search(cell).is_ok())
                && can_make(&rest(), &others)
        })
    })
}
