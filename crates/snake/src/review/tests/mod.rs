//! Each kind of claim is checked against a brute-force search, which knows only the rules.

mod brute_force;
mod reasons;
mod records;
mod reruns;
mod stalls;
mod traps;
mod verdicts;

use std::task::Poll;

use tailchaser_grid::{Cell, Grid};

use crate::{
    game::{FoodCount, Game, Outcome, Rules, Seed},
    playthrough::Playthrough,
    replay::Replay,
    review::{ExplainedMove, StrategyRerun},
    strategy::{Catalog, Entry},
};

fn entry(name: &str) -> Entry {
    Catalog::default().find(name).unwrap().clone()
}

fn open(size: &str) -> Grid {
    Grid::open(size.parse().unwrap())
}

/// A board with dead ends, in which a snake can live for a while and still be lost.
fn walled() -> Grid {
    let mut grid = open("8x6");
    (0..6)
        .map(|column| Cell::new(1, column))
        .chain([Cell::new(4, 1), Cell::new(4, 6)])
        .for_each(|cell| grid.set_wall(cell, true));
    grid
}

/// The classic rules first.
fn all_rules() -> [Rules; 4] {
    [(false, 1), (true, 1), (false, 3), (true, 6)]
        .map(|(wrap, foods)| Rules::CLASSIC.with_wrap(wrap).with_foods(FoodCount::new(foods).unwrap()))
}

fn start_under(rules: Rules, grid: &Grid, strategy: &str, seed: u64) -> Playthrough {
    Playthrough::recorded(Game::with_rules(grid, Seed(seed), rules).unwrap(), entry(strategy))
}

/// Plays to the end, and shows each move before it is made.
fn watch(game: &mut Playthrough, mut look: impl FnMut(&Playthrough, ExplainedMove)) {
    while game.outcome() == Outcome::Unfinished {
        if let Some(decision) = game.plan().unwrap() {
            look(game, ExplainedMove { decision, explanation: game.explain().unwrap() });
            game.move_snake();
            game.spawn_food();
        }
    }
}

fn explained(rerun: &mut StrategyRerun, replay: &Replay, catalog: &Catalog, moves: u64) -> ExplainedMove {
    for _ in 0..2_000_000 {
        if let Poll::Ready(explained) = rerun.explained(replay, catalog, moves) {
            return explained.unwrap();
        }
    }
    panic!("move {moves} was never explained");
}
