//! Reasons for a board to have no cover that need no search.

use super::board::{Board, Domino, HOLE};
use crate::grid::Point;

#[derive(Clone, Copy, Debug)]
pub enum Flaw {
    /// The number appears more often than in a set.
    Surplus {
        number: u8,
        times: usize,
    },
    /// The numbers of black and white cells on a chessboard, which differ.
    Unbalanced([usize; 2]),
    Placeless(Domino),
    LoneCell(Point),
}

impl Flaw {
    pub fn of(board: &Board) -> Option<Self> {
        Self::in_counts(board).or_else(|| Self::in_places(board))
    }

    /// The cells to mark as its cause, if any.
    pub fn cells(self, board: &Board) -> Vec<Point> {
        match self {
            Self::Surplus { number, .. } => {
                board.cells().filter(|&cell| board.numbers[cell] == number).collect()
            }
            Self::Placeless(Domino { low, high }) => {
                board.cells().filter(|&cell| [low, high].contains(&board.numbers[cell])).collect()
            }
            Self::LoneCell(cell) => vec![cell],
            Self::Unbalanced(_) => Vec::new(),
        }
    }

    pub fn in_counts(board: &Board) -> Option<Self> {
        if let Some((number, times)) = board.surplus().next() {
            return Some(Self::Surplus { number, times });
        }
        let cells = board.order.cells();
        let is_black = |cell: &Point| (cell.row + cell.column).is_multiple_of(2);
        let black = board.has_holes().then(|| board.cells().filter(is_black).count())?;
        (2 * black != cells).then_some(Self::Unbalanced([black, cells - black]))
    }

    pub fn in_places(board: &Board) -> Option<Self> {
        let places = board.places_by_domino();
        let is_hole = |point| board.numbers.get(point).is_none_or(|number| number == HOLE);
        let domino = board.order.dominoes().find(|domino| places[domino.index()].is_empty());
        let cell = || board.cells().find(|cell| cell.neighbours().into_iter().all(is_hole));
        domino.map(Self::Placeless).or_else(|| cell().map(Self::LoneCell))
    }
}
