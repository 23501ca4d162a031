//! The strategies that always win: `cycle`, `shortcut` and `planner`.

#![allow(clippy::unwrap_used)]

mod every_food;
mod invariant;
mod levels;
mod random_level;
mod rules;
mod search;
mod takeover;
mod winning;

use tailchaser_grid::{Grid, Size};
use tailchaser_snake::{
    game::{Game, Position, Seed},
    strategy::{Answer, Catalog, Decision, Entry, Strategy},
};

const WINNERS: [&str; 3] = ["cycle", "shortcut", "planner"];

fn entry(name: &str) -> Entry {
    Catalog::default().find(name).unwrap().clone()
}

fn new_game(width: usize, height: usize, seed: u64) -> Game {
    Game::new(&Grid::open(Size::new(width, height).unwrap()), Seed(seed)).unwrap()
}

/// Asks until the strategy has finished thinking.
fn decision(strategy: &mut dyn Strategy, position: &Position) -> Decision {
    loop {
        match strategy.decide(position) {
            Answer::Decided(decision) => return decision,
            answer => assert_eq!(answer, Answer::Thinking),
        }
    }
}
