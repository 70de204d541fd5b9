//! Choosing the cell or domino whose places to try.

use super::matrix::{Item, PlaceId};
use super::position::Position;

/// In a smaller part, any item with the fewest places will do.
const LEAST_SCORED: usize = 40;

/// An item with few places, each of which settles much.
pub fn item_to_guess(position: &Position<'_>, part: &[PlaceId]) -> Item {
    let items = || part.iter().flat_map(|&place| position.matrix.items_of(place));
    if part.len() < LEAST_SCORED {
        return items().min_by_key(|&item| position.ways(item)).unwrap_or_default();
    }
    // A guess at the size of each item's search tree.
    let mut costs = vec![0_u64; position.matrix.items()];
    for &place in part {
        let cost = u32::MAX / effect(position, place).pow(2);
        position
            .matrix
            .items_of(place)
            .into_iter()
            .for_each(|item| costs[usize::from(item)] += u64::from(cost));
    }
    items()
        .min_by_key(|&item| costs[usize::from(item)] * u64::from(position.ways(item)))
        .unwrap_or_default()
}

/// How much laying `place` takes from other items, and most of all from those that it forces.
fn effect(position: &Position<'_>, place: PlaceId) -> u32 {
    let (own, mut effect) = (position.matrix.items_of(place), 1);
    position.matrix.for_each_rival(place, |rival| {
        if position.is_open(rival) {
            let others =
                position.matrix.items_of(rival).into_iter().filter(|item| !own.contains(item));
            effect += others
                .map(|item| match position.ways(item) {
                    2 => 8,
                    3 => 2,
                    _ => 1,
                })
                .sum::<u32>();
        }
    });
    effect
}
