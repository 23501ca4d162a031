//! Levels of any shape that are known to have a tour.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser_grid::{Cell, Direction, Grid, Size};

/// A loop round a 2x2 square, whose links are pushed out sideways again and again. Its cells are the floor.
///
/// The seed decides how much of `size` it covers, and every other seed adds a spare cell if there is room.
pub fn random_level(size: Size, seed: u64) -> Grid {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (row, column) = (size.height() / 2 - 1, size.width() / 2 - 1);
    let mut tour =
        [(0, 0), (0, 1), (1, 1), (1, 0)].map(|(down, across)| Cell::new(row + down, column + across)).to_vec();
    let mut grid = Grid::solid(size);
    tour.iter().for_each(|&cell| grid.set_wall(cell, false));
    let wanted = size.area() * random.random_range(40..=100_usize) / 100;
    for _ in 0..size.area() * 200 {
        let (link, way) = (random.random_range(0..tour.len()), Direction::ALL[random.random_range(0..4_usize)]);
        let pushed = |index: usize| size.neighbour(tour[index % tour.len()], way).filter(|&cell| grid.is_wall(cell));
        if let (Some(first), Some(second), true) = (pushed(link), pushed(link + 1), tour.len() < wanted) {
            tour.splice(link + 1..link + 1, [first, second]);
            grid.set_wall(first, false);
            grid.set_wall(second, false);
        }
    }
    let across_corner = |three: &[Cell]| {
        let way = three[1].direction_to(three[2])?;
        size.neighbour(three[0], way).filter(|&cell| grid.is_wall(cell))
    };
    if let Some(spare) = tour.windows(3).find_map(across_corner).filter(|_| seed % 2 == 1) {
        grid.set_wall(spare, false);
    }
    grid
}
