//! The board of numbers, the dominoes, and the places where one can lie.

use std::fmt;

use crate::grid::{Grid, Point, Size};

/// Stands in a board where there is no cell.
pub const HOLE: u8 = u8::MAX;
pub const MAX_ORDER: u8 = 60;
/// The most cells and holes in a board, which keeps the numbers of its places to 16 bits.
pub const MAX_POSITIONS: usize = 10_000;

/// The highest number in a set of dominoes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Order(pub u8);

impl Order {
    pub const CONTEST: Self = Self(6);

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=MAX_ORDER).map(Self)
    }

    pub fn with_cells(cells: usize) -> Option<Self> {
        // The number of cells lies between two squares.
        let order = Self(u8::try_from(cells.isqrt().checked_sub(1)?).ok()?);
        (order.cells() == cells && (1..=MAX_ORDER).contains(&order.0)).then_some(order)
    }

    /// The usual board.
    pub fn size(self) -> Size {
        Size::new(usize::from(self.0) + 1, self.times())
    }

    pub fn cells(self) -> usize {
        self.size().rows * self.size().columns
    }

    /// How often each number appears in the set.
    pub fn times(self) -> usize {
        usize::from(self.0) + 2
    }

    pub fn dominoes(self) -> impl Iterator<Item = Domino> {
        (0..=self.0).flat_map(move |low| (low..=self.0).map(move |high| Domino { low, high }))
    }
}

impl fmt::Display for Order {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Domino {
    pub low: u8,
    pub high: u8,
}

impl Domino {
    #[inline]
    pub fn new(one: u8, other: u8) -> Self {
        Self { low: one.min(other), high: one.max(other) }
    }

    /// Its number among 0|0, 0|1, 1|1, 0|2 and so on.
    #[inline]
    pub fn index(self) -> usize {
        let high = usize::from(self.high);
        high * (high + 1) / 2 + usize::from(self.low)
    }

    pub fn with_index(index: usize) -> Self {
        let high = ((8 * index + 1).isqrt() - 1) / 2;
        Self { low: (index - high * (high + 1) / 2) as u8, high: high as u8 }
    }
}

impl fmt::Display for Domino {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}|{}", self.low, self.high)
    }
}

/// Two neighbouring cells. Places are in reading order, and across comes before down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub first: Point,
    pub is_down: bool,
}

impl Place {
    /// The cells are neighbours, in reading order.
    pub fn of([first, second]: [Point; 2]) -> Self {
        Self { first, is_down: first.column == second.column }
    }

    pub fn cells(self) -> [Point; 2] {
        [self.first, self.first + Point::new(self.is_down.into(), (!self.is_down).into())]
    }
}

/// As many cells as a set covers, in any shape, with no number above the set's order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    pub numbers: Grid<u8>,
    pub order: Order,
}

impl Board {
    /// Each number that the board has more often than a set, with how often, lowest first.
    pub fn surplus(&self) -> impl Iterator<Item = (u8, usize)> {
        let mut times = [0_u16; 256];
        for &number in self.numbers.cells() {
            times[usize::from(number)] += 1;
        }
        let counted =
            (0..=self.order.0).map(move |number| (number, times[usize::from(number)].into()));
        counted.filter(|&(_, times)| times > self.order.times())
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        self.numbers.size().points().filter(|&point| self.numbers[point] != HOLE)
    }

    pub fn has_holes(&self) -> bool {
        self.numbers.cells().len() > self.order.cells()
    }

    pub fn places(&self) -> impl Iterator<Item = Place> {
        let both =
            self.cells().flat_map(|first| [false, true].map(|is_down| Place { first, is_down }));
        both.filter(|place| self.numbers.get(place.cells()[1]).is_some_and(|number| number != HOLE))
    }

    /// The domino that would lie at `place`.
    pub fn domino(&self, place: Place) -> Domino {
        let [one, other] = place.cells();
        Domino::new(self.numbers[one], self.numbers[other])
    }

    /// The places of each domino, by its index.
    pub fn places_by_domino(&self) -> Vec<Vec<Place>> {
        let mut places = vec![Vec::new(); self.order.cells() / 2];
        for place in self.places() {
            places[self.domino(place).index()].push(place);
        }
        places
    }
}
