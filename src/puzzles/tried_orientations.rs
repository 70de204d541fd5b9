//! Programs that try only some of a piece's eight orientations.

use crate::contract::Cause;
use crate::grid::Symmetry;

/// A set of symmetries, with a bit for the index of each.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct TriedOrientations(u8);

impl TriedOrientations {
    pub const ALL: Self = Self(u8::MAX);

    fn of(is_member: impl Fn(Symmetry) -> bool) -> Self {
        let members = Symmetry::ALL.into_iter().filter(|&turn| is_member(turn));
        Self(members.map(|turn| 1 << turn.index()).sum())
    }

    /// The sets left when a program omits a whole kind of symmetry, each with its cause and the
    /// verb for what the program never does to a piece.
    fn named() -> [(Self, Cause, &'static str); 5] {
        let unturned = |turn: Symmetry| !turn.transposes();
        [
            (Self::of(|turn| !turn.mirrored), Cause::NoMirror, "mirrors"),
            (Self::of(|turn| unturned(turn) && !turn.flips_rows()), Cause::NoRotation, "rotates"),
            (
                Self::of(|turn| unturned(turn) && !turn.flips_columns()),
                Cause::NoRotation,
                "rotates",
            ),
            (Self::of(unturned), Cause::NoRotation, "gives a quarter turn to"),
            (Self::of(|turn| turn == Symmetry::IDENTITY), Cause::NoRotation, "rotates or mirrors"),
        ]
    }

    pub fn common() -> impl Iterator<Item = Self> {
        Self::named().into_iter().map(|(set, ..)| set)
    }

    /// Every non-empty, incomplete set that is not in `common`.
    pub fn uncommon() -> impl Iterator<Item = Self> {
        let common: Vec<Self> = Self::common().collect();
        (1..u8::MAX).map(Self).filter(move |set| !common.contains(set))
    }

    pub fn contains(self, turn: Symmetry) -> bool {
        self.0 >> turn.index() & 1 == 1
    }

    pub fn members(self) -> impl Iterator<Item = Symmetry> {
        Symmetry::ALL.into_iter().filter(move |&turn| self.contains(turn))
    }

    /// Describes a program that tries only these orientations. `noun` is the word for a piece.
    pub fn describe(self, noun: &str) -> (Cause, String) {
        if let Some((_, cause, verb)) = Self::named().into_iter().find(|&(set, ..)| set == self) {
            return (cause, format!("it never {verb} a {noun}"));
        }
        let list = |set: Self| {
            set.members().map(|turn| turn.to_string()).collect::<Vec<String>>().join("; ")
        };
        let count = self.members().count();
        let which = match count {
            ..4 => format!("only: {}", list(self)),
            _ => format!("missing: {}", list(Self(!self.0))),
        };
        let summary = format!("it lays a {noun} in {count} of its 8 orientations ({which})");
        (Cause::MissesOrientations, summary)
    }
}
