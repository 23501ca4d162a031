//! Mazes: formats, generators, solvers and playback.

#![allow(clippy::unwrap_used, reason = "a helper may fail its test")]

mod costs;
mod generators;
mod jump_point;
mod legends;
mod pictures;
mod playback;
mod questions;
mod reading;
mod solvers;
mod workbooks;
mod writing;

use proptest::{prelude::*, test_runner::RngSeed};
use tailchaser_grid::{Cell, Direction, Grid, Size};
use tailchaser_maze::{Heuristic, Maze, Moves, Order, SearchOptions, Weight};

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

/// With costs on none, some or most of its cells.
fn any_terrain() -> impl Strategy<Value = Maze> {
    (any_maze(), 0.0..1.0).prop_flat_map(|(maze, share)| {
        let costs = prop::collection::vec((prop::bool::weighted(share), 2..=9_u8), maze.size().area());
        costs.prop_map(move |costs| {
            let mut maze = maze.clone();
            let costly = maze.size().cells().zip(costs).filter(|(_, (is_costly, _))| *is_costly);
            costly.for_each(|(cell, (_, cost))| maze.set_cost(cell, cost));
            maze
        })
    })
}

fn any_options() -> impl Strategy<Value = SearchOptions> {
    use Heuristic::{Chebyshev, Euclidean, Manhattan, Octile, Zero};
    let moves = prop::sample::select(&[Moves::Four, Moves::Eight, Moves::Octile]);
    let heuristic = prop::option::of(prop::sample::select(&[Manhattan, Octile, Euclidean, Chebyshev, Zero]));
    let weight = prop_oneof![4 => Just(1.0), 1 => 0.0..1.0, 1 => 1.0..10.0];
    (any_order(), moves, heuristic, weight).prop_map(|(order, moves, heuristic, weight)| SearchOptions {
        order,
        moves,
        heuristic,
        weight: Weight::new(weight).unwrap(),
    })
}

/// Each move that the rules allow from `cell`, with its cost.
fn steps_from(maze: &Maze, cell: Cell, moves: Moves) -> Vec<(Cell, f64)> {
    let at = |down, across| Cell::new(cell.row.wrapping_add_signed(down), cell.column.wrapping_add_signed(across));
    let is_open = |down, across| !maze.grid().is_wall(at(down, across));
    let step = |(down, across): (i16, i16)| {
        let length = match moves {
            _ if (down, across) == (0, 0) || !is_open(down, across) => return None,
            _ if down == 0 || across == 0 => 1.0,
            Moves::Eight => 1.0,
            Moves::Octile if is_open(down, 0) && is_open(0, across) => std::f64::consts::SQRT_2,
            _ => return None,
        };
        Some((at(down, across), length * f64::from(maze.cost(at(down, across)))))
    };
    (-1..=1).flat_map(|down| (-1..=1).map(move |across| (down, across))).filter_map(step).collect()
}

fn open_around(maze: &Maze, cell: Cell) -> Vec<Cell> {
    steps_from(maze, cell, Moves::Four).into_iter().map(|(next, _)| next).collect()
}
