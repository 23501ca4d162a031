//! The rules and the teaching strategies.

#![allow(clippy::unwrap_used)]

mod paths;
mod rules;
mod teaching;

use proptest::test_runner::{Config, RngSeed};
use tailchaser_grid::{Cell, Grid, Size};
use tailchaser_snake::{
    game::{FoodCount, Game, Position, Rules, Seed},
    playthrough::Playthrough,
    strategy::{Catalog, Entry},
};

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn entry(name: &str) -> Entry {
    Catalog::default().find(name).unwrap().clone()
}

fn new_game(size: &str, seed: u64) -> Game {
    game_under(Rules::CLASSIC, size, seed)
}

fn rules(wrap: bool, foods: usize) -> Rules {
    Rules::CLASSIC.with_wrap(wrap).with_foods(FoodCount::new(foods).unwrap())
}

fn game_under(rules: Rules, size: &str, seed: u64) -> Game {
    Game::new(&Grid::open(size.parse().unwrap()), Seed(seed), rules).unwrap()
}

/// A position from rows of text: the snake is `a`, `b`, `c` and so on from its head, `*` is food and `#` wall.
fn drawn(rows: &[&str]) -> Position {
    let size = Size::new(rows[0].len(), rows.len()).unwrap();
    let at = |cell: Cell| rows[usize::from(cell.row)].as_bytes()[usize::from(cell.column)];
    let find = |mark: u8| size.cells().find(|&cell| at(cell) == mark);
    let mut grid = Grid::open(size);
    size.cells().for_each(|cell| grid.set_wall(cell, at(cell) == b'#'));
    let snake: Vec<Cell> = (b'a'..=b'z').map_while(find).collect();
    let mut position = Position::new(grid, &snake, Rules::CLASSIC).unwrap();
    position.place_food(find(b'*').unwrap()).unwrap();
    position
}

fn taking_over(position: &Position, strategy: &str) -> Playthrough {
    Playthrough::new(Game::resume(position.clone(), Seed(1)), entry(strategy))
}
