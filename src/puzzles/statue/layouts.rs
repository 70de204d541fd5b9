//! Every way to lay three given pieces on the figure, by plain backtracking under changed rules.

use std::cell::OnceCell;

use super::plain_statue::{LetterGrid, PlainStatue, lettered};
use super::solver::EMPTY;
use crate::grid::{Point, Size, Symmetry};
use crate::puzzles::tried_orientations::TriedOrientations;
use crate::search::{SolveContext, Stopped};

#[derive(Clone, Copy)]
pub struct LayingRules {
    pub orientations: TriedOrientations,
    pub ignores_colour: bool,
    pub margins: Margins,
    /// Whether orientations that look identical count as different ways to lay the piece.
    pub repeats_turns: bool,
}

/// Which of a piece's empty margins must lie within the figure's grid.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Margins {
    None,
    TopAndLeft,
    All,
}

impl LayingRules {
    pub const TRUE: Self = Self {
        orientations: TriedOrientations::ALL,
        ignores_colour: false,
        margins: Margins::None,
        repeats_turns: false,
    };
}

/// A piece on the figure.
#[derive(Clone, Copy)]
pub struct Laid {
    pub piece: usize,
    pub turn: Symmetry,
    /// The cell of the figure under the turned piece's first letter.
    anchor: Point,
}

/// A turned piece, with its margins.
struct Turned {
    grid: LetterGrid,
    cells: Vec<Point>,
}

impl Turned {
    /// Each letter with its cell when the first letter is on `anchor`. Cells may be out of bounds.
    fn on(&self, anchor: Point) -> impl Iterator<Item = (Point, u8)> {
        let first = self.cells[0];
        self.cells.iter().map(move |&cell| {
            let column = (anchor.column + cell.column).wrapping_sub(first.column);
            (Point::new(anchor.row + cell.row - first.row, column), self.grid[cell])
        })
    }

    fn looks_like(&self, other: &Self) -> bool {
        let anchor = Point::new(0, self.grid.size().longer_side());
        self.on(anchor).eq(other.on(anchor))
    }

    fn has_room_for(&self, margins: Margins, figure: &LetterGrid, anchor: Point) -> bool {
        let first = self.cells[0];
        let Size { rows, columns } = self.grid.size();
        let is_corner_within = anchor.row >= first.row && anchor.column >= first.column;
        match margins {
            Margins::None => true,
            Margins::TopAndLeft => is_corner_within,
            Margins::All => {
                is_corner_within
                    && figure.size().contains(anchor - first + Point::new(rows - 1, columns - 1))
            }
        }
    }
}

pub struct Layouts<'a> {
    statue: &'a PlainStatue,
    /// For each piece, its eight turns.
    turned: Vec<[OnceCell<Turned>; 8]>,
}

impl<'a> Layouts<'a> {
    pub fn new(statue: &'a PlainStatue) -> Self {
        Self { statue, turned: statue.pieces.iter().map(|_| Default::default()).collect() }
    }

    fn turned(&self, piece: usize, turn: Symmetry) -> &Turned {
        self.turned[piece][turn.index()].get_or_init(|| {
            let grid = self.statue.pieces[piece].turned(turn);
            Turned { cells: lettered(&grid).collect(), grid }
        })
    }

    pub fn cells(&self, laid: Laid) -> impl Iterator<Item = (Point, u8)> {
        self.turned(laid.piece, laid.turn).on(laid.anchor)
    }

    /// Whether `rules` allow the piece to cover the same cells as in `laid`.
    pub fn may_lie(&self, laid: Laid, rules: LayingRules) -> bool {
        let turns = self.fitting_turns(laid.piece, &self.statue.figure, laid.anchor, rules);
        let turned = self.turned(laid.piece, laid.turn);
        turns.into_iter().any(|turn| self.turned(laid.piece, turn).looks_like(turned))
    }

    /// Every way to lay one piece on the bare figure.
    pub fn of_piece(&self, piece: usize) -> impl Iterator<Item = Laid> {
        let figure = &self.statue.figure;
        lettered(figure).flat_map(move |anchor| {
            let turns = self.fitting_turns(piece, figure, anchor, LayingRules::TRUE);
            turns.into_iter().map(move |turn| Laid { piece, turn, anchor })
        })
    }

    /// Every layout of `set` on the figure, each with its pieces ordered by their first cells.
    pub fn of(
        &self,
        set: &[usize],
        rules: LayingRules,
        context: &SolveContext,
    ) -> Result<Vec<Vec<Laid>>, Stopped> {
        self.lay(set, &self.statue.figure, rules, context)
    }

    /// `bare` is the figure without the cells that are covered.
    fn lay(
        &self,
        pieces: &[usize],
        bare: &LetterGrid,
        rules: LayingRules,
        context: &SolveContext,
    ) -> Result<Vec<Vec<Laid>>, Stopped> {
        context.check_cancelled()?;
        let Some(anchor) = lettered(bare).next() else {
            return Ok(pieces.is_empty().then(Vec::new).into_iter().collect::<Vec<_>>());
        };
        let mut layouts = Vec::new();
        for (position, &piece) in pieces.iter().enumerate() {
            let others = [&pieces[..position], &pieces[position + 1..]].concat();
            for turn in self.fitting_turns(piece, bare, anchor, rules) {
                let laid = Laid { piece, turn, anchor };
                let mut rest = bare.clone();
                for (cell, _) in self.cells(laid) {
                    rest[cell] = EMPTY;
                }
                for later in self.lay(&others, &rest, rules, context)? {
                    layouts.push([vec![laid], later].concat());
                }
            }
        }
        Ok(layouts)
    }

    fn fitting_turns(
        &self,
        piece: usize,
        bare: &LetterGrid,
        anchor: Point,
        rules: LayingRules,
    ) -> Vec<Symmetry> {
        let matches = |(cell, letter): (Point, u8)| {
            bare.get(cell).is_some_and(|beneath| {
                beneath == letter || rules.ignores_colour && beneath != EMPTY
            })
        };
        let mut turns: Vec<Symmetry> = Vec::new();
        for turn in rules.orientations.members() {
            let turned = self.turned(piece, turn);
            let is_known = |&earlier: &Symmetry| self.turned(piece, earlier).looks_like(turned);
            if turned.has_room_for(rules.margins, bare, anchor)
                && turned.on(anchor).all(matches)
                && (rules.repeats_turns || !turns.iter().any(is_known))
            {
                turns.push(turn);
            }
        }
        turns
    }
}
