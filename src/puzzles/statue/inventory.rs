//! The pieces sorted into kinds of congruent ones, and each kind's different orientations.

use std::ops::Range;

use fearless_simd::dispatch;

use super::fingerprint::{Measure, Powers, Print};
use super::letters::{EMPTY, Letters};
use super::{Broken, FEW_CELLS};
use crate::grid::{Point, Size, Symmetry};
use crate::search::{Engine, Stopped};

pub struct Inventory {
    pub figure: Measured,
    pub pieces: Vec<Measured>,
    pub kinds: Vec<Kind>,
    pub shapes: Vec<Shape>,
    pub powers: Powers,
}

/// A grid without its margins.
pub struct Measured {
    pub letters: Letters,
    pub measure: Measure,
}

pub struct Kind {
    /// The pieces of this kind in order, each with the turn that makes it the first of them.
    pub members: Vec<(usize, Symmetry)>,
    pub shapes: Range<usize>,
    pub area: usize,
    /// For each turn of the first member, the simplest turn that looks the same.
    simplest: [Symmetry; 8],
}

/// One way that a kind's first member can lie.
pub struct Shape {
    pub kind: usize,
    pub symmetry: Symmetry,
    pub size: Size,
    /// The column of the first letter in the top row, and that letter.
    pub first: (usize, u8),
    pub print: Print,
    pub moments: [i64; 2],
}

/// A shape, and where its bounding box starts in the figure's. A rejected one may stick out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Placement {
    pub shape: u16,
    pub top: i16,
    pub left: i16,
}

impl Placement {
    /// For a placement within the figure's bounding box.
    pub fn corner(self) -> Point {
        Point::new(self.top as usize, self.left as usize)
    }
}

enum Standing {
    First(Box<[Symmetry; 8]>, Vec<Shape>),
    /// Becomes this earlier piece when so turned.
    Copy(usize, Symmetry),
}

impl Inventory {
    pub fn new(broken: &Broken, engine: &Engine) -> Result<Self, Stopped> {
        let grids: Vec<&Letters> = broken.drawings().map(|drawing| &drawing.letters).collect();
        let powers = Powers::new(grids.iter().map(|it| it.size().longer_side()).max().unwrap_or(0));
        let cells: usize = grids.iter().map(|it| it.size().rows * it.size().columns).sum();
        let engine = &engine.alone_if(cells < FEW_CELLS);
        let mut pieces = engine.map(grids.len(), |index| {
            let letters = grids[index].clone();
            let measure = dispatch!(engine.simd, simd => Measure::new(simd, &letters, &powers));
            Ok(Measured { letters, measure })
        })?;
        let figure = pieces.remove(0);

        let standings = engine.map(pieces.len(), |index| {
            let piece = &pieces[index];
            // A copy that lies the same way is the cheapest to compare, so turns come second.
            let copy = Symmetry::ALL.into_iter().find_map(|turn| {
                let earlier =
                    pieces[..index].iter().position(|it| piece.becomes(it, turn, engine))?;
                Some(Standing::Copy(earlier, turn))
            });
            Ok(copy.unwrap_or_else(|| piece.orientations(engine)))
        })?;

        let (mut kinds, mut shapes) = (Vec::<Kind>::new(), Vec::new());
        // For each piece, its kind and the turn that makes it the first of that kind.
        let mut memberships: Vec<(usize, Symmetry)> = Vec::new();
        for (piece, standing) in standings.into_iter().enumerate() {
            match standing {
                Standing::Copy(earlier, turn) => {
                    let (kind, onward) = memberships[earlier];
                    memberships.push((kind, turn.then(onward)));
                    kinds[kind].members.push((piece, turn.then(onward)));
                }
                Standing::First(simplest, new) => {
                    let (kind, start) = (kinds.len(), shapes.len());
                    memberships.push((kind, Symmetry::IDENTITY));
                    shapes.extend(new.into_iter().map(|shape| Shape { kind, ..shape }));
                    kinds.push(Kind {
                        members: vec![(piece, Symmetry::IDENTITY)],
                        shapes: start..shapes.len(),
                        area: pieces[piece].measure.area,
                        simplest: *simplest,
                    });
                }
            }
        }
        Ok(Self { figure, pieces, kinds, shapes, powers })
    }

    pub fn shape(&self, placement: Placement) -> &Shape {
        &self.shapes[usize::from(placement.shape)]
    }

    /// The piece that `shape` is a turn of.
    pub fn piece(&self, shape: &Shape) -> &Measured {
        &self.pieces[self.kinds[shape.kind].members[0].0]
    }

    /// A member of the kind of `placement`, with the simplest turn that lays it so.
    pub fn laid(&self, placement: Placement, member: usize) -> Laid {
        let shape = self.shape(placement);
        let kind = &self.kinds[shape.kind];
        let (piece, to_first) = kind.members[member.min(kind.members.len() - 1)];
        let lies_so = |turn: &Symmetry| {
            kind.simplest[to_first.inverse().then(*turn).index()] == shape.symmetry
        };
        let turn = Symmetry::ALL.into_iter().find(lies_so).unwrap_or(to_first.then(shape.symmetry));
        Laid { piece, turn, placement }
    }
}

/// One of the file's pieces, turned and put in its place.
#[derive(Clone, Copy, Debug)]
pub struct Laid {
    pub piece: usize,
    pub turn: Symmetry,
    pub placement: Placement,
}

impl Measured {
    /// Whether `turn` makes this grid `other`, cell for cell.
    fn becomes(&self, other: &Self, turn: Symmetry, engine: &Engine) -> bool {
        self.measure.print(turn) == other.measure.print(Symmetry::IDENTITY)
            && self.letters.turned(turn, engine.simd) == other.letters
    }

    fn orientations(&self, engine: &Engine) -> Standing {
        // The turns that leave the piece as it is form a group, so a few comparisons find them all.
        let mut still = vec![Symmetry::IDENTITY];
        for turn in Symmetry::ALL {
            let is_product =
                still.iter().any(|one| still.iter().any(|&other| one.then(other) == turn));
            if turn != Symmetry::IDENTITY && (is_product || self.becomes(self, turn, engine)) {
                still.push(turn);
            }
        }
        let simplest =
            Symmetry::ALL.map(|turn| still.iter().fold(turn, |least, it| least.min(it.then(turn))));
        let distinct = Symmetry::ALL.into_iter().filter(|turn| simplest[turn.index()] == *turn);
        Standing::First(Box::new(simplest), distinct.map(|turn| self.shape(turn)).collect())
    }

    pub fn shape(&self, symmetry: Symmetry) -> Shape {
        let size = symmetry.size(self.letters.size());
        let top_row =
            (0..size.columns).map(|at| (at, self.letters.turned_at(symmetry, Point::new(0, at))));
        let first = top_row.into_iter().find(|&(_, letter)| letter != EMPTY).unwrap_or((0, EMPTY));
        let (print, moments) = (self.measure.print(symmetry), self.measure.moments(symmetry));
        Shape { kind: 0, symmetry, size, first, print, moments }
    }
}
