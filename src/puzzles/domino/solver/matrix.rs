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
pub struct Row {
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
    pub rows: Vec<Row>,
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
        let (rows, places) = (vec![Row::default(); 4 * plane], Vec::with_capacity(4 * dominoes));
        let mut matrix = Self { stride, margin, plane, dominoes, rows, places };

        let mut newest = vec![NO_PLACE; dominoes];
        let mut add = |cell: usize, is_down: bool, one: u8, other: u8| {
            if one.max(other) == HOLE {
                return;
            }
            let domino = Domino::new(one, other).index();
            let (place, [black, white]) = matrix.locate(cell, is_down);
            let earlier = if newest[domino] == NO_PLACE { place } else { newest[domino] };
            let items = [black, white, (2 * plane + domino) as Item];
            matrix.rows[usize::from(place)] = Row { items, next: place };
            let after = std::mem::replace(&mut matrix.rows[usize::from(earlier)].next, place);
            matrix.rows[usize::from(place)].next = after;
            newest[domino] = place;
            matrix.places.push(place);
        };
        for (row, numbers) in board.numbers.rows().enumerate() {
            let below = if row + 1 < size.rows { board.numbers.row(row + 1) } else { &[] };
            for (column, &number) in numbers.iter().enumerate() {
                let cell = row * stride + column;
                add(cell, false, number, *numbers.get(column + 1).unwrap_or(&HOLE));
                add(cell, true, number, *below.get(column).unwrap_or(&HOLE));
            }
        }
        matrix
    }

    /// The place that starts at `cell`, and its black and white items.
    #[inline(always)]
    fn locate(&self, cell: usize, is_down: bool) -> (PlaceId, [Item; 2]) {
        let (other, is_white) = (cell + if is_down { self.stride } else { 1 }, cell % 2);
        let [black, white] = if is_white == 1 { [other, cell] } else { [cell, other] }
            .map(|cell| self.margin + cell / 2);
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

    /// Visits each place that shares an item with `place`. Some come twice, and some do not exist.
    #[inline(always)]
    pub fn for_each_rival(&self, place: PlaceId, mut visit: impl FnMut(PlaceId)) {
        let Row { items: [black, white, _], mut next } = self.rows[usize::from(place)];
        let plane = self.plane as PlaceId;
        for (direction, offset) in (0..).zip(self.offsets()) {
            visit(direction * plane + black);
            visit((direction * plane + (white - plane)).wrapping_sub(offset as PlaceId));
        }
        while next != place {
            visit(next);
            next = self.rows[usize::from(next)].next;
        }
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
