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
    playthrough::Playthrough,
    strategy::{Answer, Catalog, Decision, Entry, Strategy},
};

const WINNERS: [&str; 3] = ["cycle", "shortcut", "planner"];
/// The slices of thought, of about 2 ms each, after which a test stops waiting for a move.
const MAX_SLICES: u32 = 100_000;

fn entry(name: &str) -> Entry {
    Catalog::default().find(name).unwrap().clone()
}

fn new_game(width: usize, height: usize, seed: u64) -> Game {
    Game::new(&Grid::open(Size::new(width, height).unwrap()), Seed(seed)).unwrap()
}

/// Asks until the strategy has finished thinking.
fn decision(strategy: &mut dyn Strategy, position: &Position) -> Decision {
    for _ in 0..MAX_SLICES {
        match strategy.decide(position) {
            Answer::Decided(decision) => return decision,
            answer => assert_eq!(answer, Answer::Thinking),
        }
    }
    panic!("it never stopped thinking about {position:?}");
}

/// Lets the player think until its next move is settled.
fn settle_move(playthrough: &mut Playthrough) {
    assert!((0..MAX_SLICES).any(|_| playthrough.plan().unwrap().is_some()), "it never stopped thinking");
}
