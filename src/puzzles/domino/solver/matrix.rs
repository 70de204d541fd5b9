//! A board as an exact cover problem: each place has three items, which are two cells and a domino.
//!
//! Cells are numbered along rows of odd length, so the even ones are a chessboard's black cells.
//! Each colour has an array of its own, and so has each direction from a black cell. A step to a
//! neighbour is then a fixed offset, which lets `weights.rs` work on a vector of cells at once.

use super::board::{Board, Domino, HOLE, Place};
use super::note::Need;
use crate::grid::Point;

/// The index of the direction times [`Matrix::plane`], plus the index of the black cell.
pub type PlaceId = u16;
/// The black cells come first, then the white cells, then the dominoes.
pub type Item = u16;

/// It lies in the margin, so it is never live.
pub const NO_PLACE: PlaceId = 0;
/// Between the margins, each array holds a multiple of this.
pub const LANES: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct MatrixRow {
    /// The black cell, the white cell and the domino.
    pub items: [Item; 3],
    /// The next in a circle of the domino's places.
    pub next: PlaceId,
}

pub struct Matrix {
    stride: usize,
    /// The unused entries at each end of an array.
    pub margin: usize,
    /// The length of each array.
    pub plane: usize,
    pub dominoes: usize,
    pub rows: Vec<MatrixRow>,
    /// In reading order.
    pub places: Vec<PlaceId>,
}

impl Matrix {
    pub fn new(board: &Board) -> Self {
        let size = board.numbers.size();
        let stride = size.columns | 1;
        let margin = stride / 2 + 1;
        let plane = (size.rows * stride).div_ceil(2).next_multiple_of(LANES) + 2 * margin;
        let dominoes = board.order.cells() / 2;
        let mut matrix =
            Self { stride, margin, plane, dominoes, rows: Vec::new(), places: Vec::new() };

        let mut rows = vec![MatrixRow::default(); 4 * plane];
        let mut places = Vec::with_capacity(4 * dominoes);
        for row in 0..size.rows {
            let numbers = board.numbers.row(row);
            let below = if row + 1 < size.rows { board.numbers.row(row + 1) } else { &[] };
            for (column, &number) in numbers.iter().enumerate() {
                for (is_down, other) in
                    [(false, numbers.get(column + 1)), (true, below.get(column))]
                {
                    let domino = Domino::new(number, *other.unwrap_or(&HOLE));
                    if domino.high != HOLE {
                        let (place, [black, white]) = matrix.locate(row * stride + column, is_down);
                        rows[usize::from(place)].items =
                            [black, white, (2 * plane + domino.index()) as Item];
                        places.push(place);
                    }
                }
            }
        }
        link_circles(&mut rows, &places, matrix.items());
        matrix.rows = rows;
        matrix.places = places;
        matrix
    }

    /// The place that starts at `cell`, and its black and white items.
    #[inline(always)]
    fn locate(&self, cell: usize, is_down: bool) -> (PlaceId, [Item; 2]) {
        let other = cell + if is_down { self.stride } else { 1 };
        let is_white = cell % 2;
        let [black, white] = if is_white == 1 { [other, cell] } else { [cell, other] };
        let [black, white] = [self.margin + black / 2, self.margin + white / 2];
        let direction = 2 * usize::from(is_down) + is_white;
        ((direction * self.plane + black) as PlaceId, [black as Item, (self.plane + white) as Item])
    }

    /// From a black cell's index to its neighbour's: right, left, down and up.
    #[inline(always)]
    pub fn offsets(&self) -> [isize; 4] {
        [0, -1, self.margin as isize - 1, -(self.margin as isize)]
    }

    pub fn items(&self) -> usize {
        2 * self.plane + self.dominoes
    }

    #[inline(always)]
    pub fn items_of(&self, place: PlaceId) -> [Item; 3] {
        self.rows[usize::from(place)].items
    }

    /// The places that share a cell with `place`, itself among them. Some do not exist.
    #[inline(always)]
    pub fn overlapping(&self, place: PlaceId) -> [PlaceId; 8] {
        let [black, white, _] = self.items_of(place);
        let plane = self.plane as PlaceId;
        let mut places = [NO_PLACE; 8];
        for (direction, &offset) in self.offsets().iter().enumerate() {
            let first = direction as PlaceId * plane;
            places[2 * direction] = first + black;
            places[2 * direction + 1] = (first + (white - plane)).wrapping_sub(offset as PlaceId);
        }
        places
    }

    pub fn id(&self, Place { first, is_down }: Place) -> PlaceId {
        self.locate(first.row * self.stride + first.column, is_down).0
    }

    pub fn place(&self, id: PlaceId) -> Place {
        let [black, white, _] = self.items_of(id);
        let first = self.point(black).min(self.point(white));
        Place { first, is_down: usize::from(id) >= 2 * self.plane }
    }

    fn point(&self, cell: Item) -> Point {
        let cell = usize::from(cell);
        let index = 2 * (cell % self.plane - self.margin) + cell / self.plane;
        Point::new(index / self.stride, index % self.stride)
    }

    pub fn need(&self, item: Item) -> Need {
        match usize::from(item).checked_sub(2 * self.plane) {
            Some(domino) => Need::Domino(Domino::with_index(domino)),
            None => Need::Cell(self.point(item)),
        }
    }
}

/// Points each place at its domino's next one, and the last at the first.
fn link_circles(rows: &mut [MatrixRow], places: &[PlaceId], items: usize) {
    let mut following = vec![NO_PLACE; items];
    // The first pass only leaves each domino's first place in `following`.
    for _ in 0..2 {
        for &place in places.iter().rev() {
            let row = &mut rows[usize::from(place)];
            row.next = std::mem::replace(&mut following[usize::from(row.items[2])], place);
        }
    }
}
