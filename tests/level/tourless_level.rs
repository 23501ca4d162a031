//! Levels that have no tour, open and cramped.

use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use tailchaser::{
    game::{Game, Seed},
    grid::{Cell, Grid, Size},
    maze::{self, GeneratorOptions},
    strategy::{Answer, Assurance, Catalog},
};

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    /// From 2 to 8 single walls.
    Pillars,
    /// From 2 to 6 rectangles, of up to 3x3.
    Blocks,
    /// Each cell is a wall, with a chance from 10% to 25%.
    Dense,
    /// Rooms with doors one cell wide.
    Rooms,
    /// A maze in which at least half of the dead ends are opened, and in a third of the mazes all.
    Maze,
}

impl Kind {
    pub const ALL: [Self; 5] = [Self::Pillars, Self::Blocks, Self::Dense, Self::Rooms, Self::Maze];

    /// A level with sides from 8 to `max_side`, for which no tour is found.
    pub fn level(self, max_side: usize, seed: u64) -> anyhow::Result<Grid> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
        let [width, height] = [(); 2].map(|()| random.random_range(8..=max_side));
        loop {
            let grid = self.draw(Size::new(width, height)?, &mut random)?;
            if has_no_tour(&grid)? {
                return Ok(grid);
            }
        }
    }

    fn draw(self, size: Size, random: &mut Xoshiro256PlusPlus) -> anyhow::Result<Grid> {
        let mut grid = Grid::open(size);
        match self {
            Self::Pillars => (0..random.random_range(2..=8)).for_each(|_| add_block(&mut grid, 1, random)),
            Self::Blocks => (0..random.random_range(2..=6)).for_each(|_| add_block(&mut grid, 3, random)),
            Self::Dense => {
                let percent = random.random_range(10..=25);
                size.cells().for_each(|cell| grid.set_wall(cell, random.random_ratio(percent, 100)));
            }
            Self::Rooms => divide(&mut grid, [0, 0], [size.height(), size.width()], random.random_range(1..=3), random),
            Self::Maze => {
                let catalog = maze::Catalog::default();
                let generator = &catalog.generators()[random.random_range(0..catalog.generators().len())];
                let odd = |side: u16| usize::from((side - 1) | 1).max(9);
                let (size, loops) =
                    (Size::new(odd(size.width()), odd(size.height()))?, random.random_range(50..=125_u8));
                let maze = generator.generate(GeneratorOptions {
                    loop_percent: loops.min(100),
                    ..GeneratorOptions::new(size, Seed(random.random()))
                })?;
                grid = maze.grid().clone();
            }
        }
        Ok(grid)
    }
}

/// A square floor, less two cells of one colour.
pub fn two_pillars(side: u16) -> anyhow::Result<Grid> {
    let mut grid = Grid::open(Size::new(side.into(), side.into())?);
    [side / 4, side - 1 - side / 4].into_iter().for_each(|place| grid.set_wall(Cell::new(place, place), true));
    Ok(grid)
}

/// Two rooms side by side, and a door one cell wide.
pub fn one_door(width: u16, height: u16) -> anyhow::Result<Grid> {
    let mut grid = Grid::open(Size::new(width.into(), height.into())?);
    (0..height).for_each(|row| grid.set_wall(Cell::new(row, width / 2), row != height / 4));
    Ok(grid)
}

fn add_block(grid: &mut Grid, max_side: u16, random: &mut Xoshiro256PlusPlus) {
    let [rows, columns] = [grid.size().height(), grid.size().width()].map(|side| {
        let extent = random.random_range(1..=max_side);
        let first = random.random_range(0..=side - extent);
        first..first + extent
    });
    rows.for_each(|row| columns.clone().for_each(|column| grid.set_wall(Cell::new(row, column), true)));
}

/// Parts a room across its longer side by a wall with one or two doors, and then each half in turn.
fn divide(grid: &mut Grid, start: [u16; 2], end: [u16; 2], depth: u8, random: &mut Xoshiro256PlusPlus) {
    let axis = usize::from(end[1] - start[1] > end[0] - start[0]);
    if depth == 0 || end[axis] - start[axis] < 7 {
        return;
    }
    let (line, along) = (random.random_range(start[axis] + 3..end[axis] - 3), start[1 - axis]..end[1 - axis]);
    let (mut first_end, mut second_start) = (end, start);
    (first_end[axis], second_start[axis]) = (line, line + 1);
    divide(grid, start, first_end, depth - 1, random);
    divide(grid, second_start, end, depth - 1, random);
    let cell = |line, place| if axis == 0 { Cell::new(line, place) } else { Cell::new(place, line) };
    along.clone().for_each(|place| grid.set_wall(cell(line, place), true));
    for _ in 0..random.random_range(1..=2) {
        let door = random.random_range(along.clone());
        (line - 1..=line + 1).for_each(|line| grid.set_wall(cell(line, door), false));
    }
}

fn has_no_tour(grid: &Grid) -> anyhow::Result<bool> {
    let Ok(game) = Game::new(grid, Seed(0)) else { return Ok(false) };
    let mut cycle = Catalog::default().find("cycle")?.build();
    loop {
        if let Answer::Decided(decision) = cycle.decide(game.position()) {
            return Ok(decision.assurance == Assurance::NotOnThisLevel);
        }
    }
}
