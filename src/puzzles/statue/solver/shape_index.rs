//! The pieces sorted into kinds of congruent ones, and each kind's different orientations.

use std::ops::Range;

use super::fingerprint::Fingerprint;
use super::letters::EMPTY;
use super::problem::{FEW_CELLS, Piece, Statue};
use crate::grid::{Point, Size, Symmetry};
use crate::search::{SolveContext, Stopped};

pub struct ShapeIndex {
    pub figure: Piece,
    pub pieces: Vec<Piece>,
    pub kinds: Vec<Kind>,
    pub shapes: Vec<Shape>,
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
    pub fingerprint: Fingerprint,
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

enum Congruence {
    First(Box<[Symmetry; 8]>, Vec<Shape>),
    /// Becomes this earlier piece when so turned.
    Copy(usize, Symmetry),
}

impl ShapeIndex {
    pub fn new(statue: &Statue, context: &SolveContext) -> Result<Self, Stopped> {
        let Statue { figure, pieces } = statue.clone();
        let sizes = statue.grids().map(|piece| piece.letters.size());
        let cells: usize = sizes.map(|size| size.rows * size.columns).sum();
        let context = &context.serial_if(cells < FEW_CELLS);

        // Every pair of pieces is compared, so their fingerprints are first put side by side.
        let fingerprints: Vec<Fingerprint> =
            pieces.iter().map(|piece| piece.measure.fingerprint(Symmetry::IDENTITY)).collect();
        let congruences = context.map(pieces.len(), |index| {
            let piece = &pieces[index];
            // A copy that lies the same way is the cheapest to compare, so turns come second.
            let copy = Symmetry::ALL.into_iter().find_map(|turn| {
                let fingerprint = piece.measure.fingerprint(turn);
                let earlier = (0..index).find(|&other| {
                    fingerprints[other] == fingerprint
                        && piece.becomes(&pieces[other], turn, context)
                })?;
                Some(Congruence::Copy(earlier, turn))
            });
            Ok(copy.unwrap_or_else(|| piece.orientations(context)))
        })?;

        let mut kinds = Vec::<Kind>::new();
        let mut shapes = Vec::new();
        // For each piece, its kind and the turn that makes it the first of that kind.
        let mut memberships: Vec<(usize, Symmetry)> = Vec::new();
        for (piece, congruence) in congruences.into_iter().enumerate() {
            match congruence {
                Congruence::Copy(earlier, turn) => {
                    let (kind, onward) = memberships[earlier];
                    memberships.push((kind, turn.then(onward)));
                    kinds[kind].members.push((piece, turn.then(onward)));
                }
                Congruence::First(simplest, new) => {
                    let kind = kinds.len();
                    let start = shapes.len();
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
        Ok(Self { figure, pieces, kinds, shapes })
    }

    pub fn shape(&self, placement: Placement) -> &Shape {
        &self.shapes[usize::from(placement.shape)]
    }

    /// The piece that `shape` is a turn of.
    pub fn piece(&self, shape: &Shape) -> &Piece {
        &self.pieces[self.kinds[shape.kind].members[0].0]
    }

    /// A member of the kind of `placement`, with the simplest turn that lays it so.
    pub fn laid(&self, placement: Placement, member: usize) -> PlacedPiece {
        let shape = self.shape(placement);
        let kind = &self.kinds[shape.kind];
        let (piece, to_first) = kind.members[member.min(kind.members.len() - 1)];
        let lies_so = |turn: &Symmetry| {
            kind.simplest[to_first.inverse().then(*turn).index()] == shape.symmetry
        };
        let turn = Symmetry::ALL.into_iter().find(lies_so).unwrap_or(to_first.then(shape.symmetry));
        PlacedPiece { piece, turn, placement }
    }
}

/// One of the file's pieces, turned and put in its place.
#[derive(Clone, Copy, Debug)]
pub struct PlacedPiece {
    pub piece: usize,
    pub turn: Symmetry,
    pub placement: Placement,
}

impl Piece {
    /// Whether `turn` makes this grid `other`, cell for cell.
    fn becomes(&self, other: &Self, turn: Symmetry, context: &SolveContext) -> bool {
        self.measure.fingerprint(turn) == other.measure.fingerprint(Symmetry::IDENTITY)
            && self.letters.turned(turn, context.simd) == other.letters
    }

    fn orientations(&self, context: &SolveContext) -> Congruence {
        // The turns that leave the piece as it is form a group, so a few comparisons find them all.
        let mut still = vec![Symmetry::IDENTITY];
        for turn in Symmetry::ALL {
            let is_product =
                still.iter().any(|one| still.iter().any(|&other| one.then(other) == turn));
            if turn != Symmetry::IDENTITY && (is_product || self.becomes(self, turn, context)) {
                still.push(turn);
            }
        }
        let simplest = Symmetry::ALL
            .map(|turn| still.iter().fold(turn, |least, fixed| least.min(fixed.then(turn))));
        let distinct = Symmetry::ALL.into_iter().filter(|turn| simplest[turn.index()] == *turn);
        Congruence::First(Box::new(simplest), distinct.map(|turn| self.shape(turn)).collect())
    }

    pub fn shape(&self, symmetry: Symmetry) -> Shape {
        let size = symmetry.size(self.letters.size());
        let top_row =
            (0..size.columns).map(|at| (at, self.letters.turned_at(symmetry, Point::new(0, at))));
        let first = top_row.into_iter().find(|&(_, letter)| letter != EMPTY).unwrap_or((0, EMPTY));
        let fingerprint = self.measure.fingerprint(symmetry);
        let moments = self.measure.moments(symmetry);
        Shape { kind: 0, symmetry, size, first, fingerprint, moments }
    }
}

/// The kinds of three pieces, sorted.
pub type Kinds = [u16; 3];

/// How many sets of pieces have these kinds.
pub fn ways(shape_index: &ShapeIndex, kinds: Kinds) -> u64 {
    let members = |kind: u16| shape_index.kinds[usize::from(kind)].members.len();
    kinds.chunk_by(u16::eq).map(|same| choose(members(same[0]), same.len())).product()
}

pub fn choose(from: usize, take: usize) -> u64 {
    (0..take).fold(1, |ways, taken| ways * from.saturating_sub(taken) as u64 / (taken as u64 + 1))
}
