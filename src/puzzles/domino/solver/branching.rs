//! Choosing the cell or domino whose places to try.

use super::matrix::{Item, PlaceId};
use super::position::Position;

/// In a smaller part, any item with the fewest places will do.
const MIN_SCORED: usize = 40;

/// An item with few places, each of which settles much.
pub fn item_to_guess(position: &Position<'_>, part: &[PlaceId]) -> Item {
    if part.len() < MIN_SCORED {
        return cheapest(position, part, |item| position.ways(item).into());
    }
    // A guess at the size of each item's search tree.
    let mut costs = vec![0_u64; position.matrix.items()];
    for &place in part {
        let cost = u32::MAX / effect(position, place).pow(2);
        for item in position.matrix.items_of(place) {
            costs[usize::from(item)] += u64::from(cost);
        }
    }
    cheapest(position, part, |item| costs[usize::from(item)] * u64::from(position.ways(item)))
}

/// The first of the part's items with the least `cost`.
#[inline]
fn cheapest(position: &Position<'_>, part: &[PlaceId], cost: impl Fn(Item) -> u64) -> Item {
    let mut cheapest = (0, u64::MAX);
    for &place in part {
        for &item in &position.matrix.items_of(place) {
            if cost(item) < cheapest.1 {
                cheapest = (item, cost(item));
            }
        }
    }
    cheapest.0
}

/// How much laying `place` takes from other items, and most of all from those that it forces.
fn effect(position: &Position<'_>, place: PlaceId) -> u32 {
    let own = position.matrix.items_of(place);
    let mut effect = 1;
    position.for_each_rival(
        place,
        #[inline(always)]
        |rival| {
            if position.is_open(rival) {
                let items = position.matrix.items_of(rival);
                for kind in 0..3 {
                    let ways = position.ways(items[kind]);
                    // 8 for an item with two places, 2 with three, and else 1, with no branch.
                    let loss = 1 + 7 * u32::from(ways == 2) + u32::from(ways == 3);
                    effect += loss * u32::from(items[kind] != own[kind]);
                }
            }
        },
    );
    effect
}
