use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_common::seed::{Seed, random_below};
use tailchaser_grid::Cell;

use super::Position;

/// The first vacant cell in the stream of cells keyed by the seed and the food's number.
///
/// The position must have a free cell with no food.
pub(super) fn next(seed: Seed, position: &Position) -> Cell {
    // Scrambling the seed first keeps food k + 1 of one seed apart from food k of the next.
    let key = Xoshiro256PlusPlus::seed_from_u64(seed.0).next_u64();
    let number = (position.length() + position.foods().len()) as u64 - 2;
    let mut stream = Xoshiro256PlusPlus::seed_from_u64(key ^ number);
    let mut below = |side: u16| random_below(&mut stream, side.into()) as u16;
    let size = position.size();
    loop {
        let cell = Cell::new(below(size.height()), below(size.width()));
        if position.is_vacant(cell) {
            return cell;
        }
    }
}
