//! Mazes: formats, generators, solvers, playback and the command line.

#![allow(clippy::unwrap_used, reason = "a helper may fail its test")]

mod commands;
mod generators;
mod pictures;
mod playback;
mod reading;
mod solvers;
mod writing;

use proptest::{prelude::*, test_runner::RngSeed};
use tailchaser::{
    grid::{Cell, Direction, Grid, Size},
    maze::{Maze, Order},
};

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..ProptestConfig::default() }
}

/// Scattered walls of any density, with one exit, a few or very many.
fn any_maze() -> impl Strategy<Value = Maze> {
    let exits = prop_oneof![4 => Just(1), 2 => 2..5_usize, 1 => Just(60)];
    (1..16_usize, 1..16_usize, 0.0..0.5, exits).prop_flat_map(|(width, height, density, exits)| {
        let cell = (0..height as u16, 0..width as u16).prop_map(|(row, column)| Cell::new(row, column));
        let walls = prop::collection::vec(prop::bool::weighted(density), width * height);
        (walls, prop::collection::vec(cell, 1 + exits)).prop_map(move |(walls, ends)| {
            let mut grid = Grid::open(Size::new(width, height).unwrap());
            for (cell, wall) in grid.size().cells().zip(walls) {
                grid.set_wall(cell, wall && !ends.contains(&cell));
            }
            Maze::new(grid, ends[0], ends[1..].to_vec()).unwrap()
        })
    })
}

fn any_order() -> impl Strategy<Value = Order> {
    Just(Direction::ALL).prop_shuffle().prop_map(|directions| Order::new(directions).unwrap())
}

fn open_around(maze: &Maze, cell: Cell) -> Vec<Cell> {
    let neighbours = Direction::ALL.into_iter().filter_map(|direction| maze.size().neighbour(cell, direction));
    neighbours.filter(|&next| !maze.grid().is_wall(next)).collect()
}
