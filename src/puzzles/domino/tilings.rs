//! The ways to fill the contest's board with dominoes, whatever its numbers.

use rustc_hash::FxHashMap;

use super::solver::{Order, Place};
use crate::contract::Random;

/// Places on the contest's board, with a bit for each.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct PlaceSet(u128);

impl PlaceSet {
    pub fn of(is_member: impl Fn(Place) -> bool) -> Self {
        all_places().filter(|&place| is_member(place)).collect()
    }

    fn bit(Place { first, is_down }: Place) -> u128 {
        let cell = first.row * Order::CONTEST.size().columns + first.column;
        1 << (2 * cell + usize::from(is_down))
    }

    pub fn contains(self, place: Place) -> bool {
        self.0 & Self::bit(place) != 0
    }

    pub fn places(self) -> impl Iterator<Item = Place> {
        all_places().filter(move |&place| self.contains(place))
    }

    pub fn len(self) -> u32 {
        self.0.count_ones()
    }

    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

impl FromIterator<Place> for PlaceSet {
    fn from_iter<I: IntoIterator<Item = Place>>(places: I) -> Self {
        Self(places.into_iter().fold(0, |set, place| set | Self::bit(place)))
    }
}

pub fn all_places() -> impl Iterator<Item = Place> {
    let size = Order::CONTEST.size();
    let both =
        size.points().flat_map(|first| [false, true].map(|is_down| Place { first, is_down }));
    both.filter(move |place| size.contains(place.cells()[1]))
}

pub fn count() -> u64 {
    sweep(1, |&ways, _| ways, |one, other| one + other)
}

/// A random tiling that includes `wanted`, and as few of the `avoided` places as possible.
pub fn avoiding(avoided: PlaceSet, wanted: Option<Place>, random: &mut Random) -> PlaceSet {
    /// Each cost outweighs the previous one summed over all 28 dominoes of a tiling.
    const CHANCE: usize = 100;
    const AVOIDED: i64 = 10_000;
    const WANTED: i64 = -1_000_000;
    let cost = |place: Place| match place {
        _ if Some(place) == wanted => (place, WANTED),
        _ if avoided.contains(place) => (place, AVOIDED + random.below(CHANCE) as i64),
        _ => (place, random.below(CHANCE) as i64),
    };
    let costs: FxHashMap<Place, i64> = all_places().map(cost).collect();
    let lay = |&(cost, laid): &(i64, PlaceSet), place: Place| {
        (cost + costs[&place], PlaceSet(laid.0 | PlaceSet::bit(place)))
    };
    sweep((0, PlaceSet::default()), lay, Ord::min).1
}

/// Dynamic programming over all tilings, cell by cell. The state is which cells ahead are already
/// covered. `lay` extends a value by a domino, and `merge` combines values with the same state.
fn sweep<T: Copy>(start: T, lay: impl Fn(&T, Place) -> T, merge: impl Fn(T, T) -> T) -> T {
    let size = Order::CONTEST.size();
    // Bit 0 of a key is the current cell.
    let mut values = FxHashMap::from_iter([(0_u32, start)]);
    for first in size.points() {
        let mut next = FxHashMap::default();
        let mut add = |covered: u32, value: T| {
            next.entry(covered >> 1).and_modify(|old| *old = merge(*old, value)).or_insert(value);
        };
        for (covered, value) in values {
            if covered & 1 == 1 {
                add(covered, value);
                continue;
            }
            for (is_down, second) in [(false, 1 << 1), (true, 1 << size.columns)] {
                let place = Place { first, is_down };
                if size.contains(place.cells()[1]) && covered & second == 0 {
                    add(covered | second, lay(&value, place));
                }
            }
        }
        values = next;
    }
    values[&0]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_board_has_its_known_number_of_tilings() {
        assert_eq!(count(), 1_292_697);
    }

    #[test]
    fn a_tiling_has_the_wanted_place_and_no_more_avoided_ones_than_it_must() {
        let upright = PlaceSet::of(|place| place.is_down);
        let mut random = Random::new(1);
        for wanted in all_places() {
            let tiling = avoiding(upright, Some(wanted), &mut random);
            assert!(tiling.len() == 28 && tiling.contains(wanted));
            // An across place in an even column lies in the tiling with no upright domino.
            let is_aligned = !wanted.is_down && wanted.first.column % 2 == 0;
            assert_eq!(tiling.meets(upright), !is_aligned, "{wanted:?}");
        }
    }
}
