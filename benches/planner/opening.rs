//! How straight a short snake goes for its food.

use std::collections::{HashMap, HashSet, VecDeque};

use anyhow::{Context, Result};
use tailchaser::{game::Position, grid::Direction};

use crate::{grow, new_game};

pub fn against_shortest_paths() -> Result<()> {
    let (mut taken, mut shortest) = (0, 0);
    for seed in 1..=1000 {
        let mut game = new_game("planner", 20, 20, seed)?;
        for length in 3..=12 {
            shortest += shortest_path(game.position()).context("the food is shut off")?;
            grow(&mut game, length)?;
        }
        taken += game.position().moves();
    }
    let excess = 100.0 * (taken as f64 / shortest as f64 - 1.0);
    println!("the first ten foods on 20x20: {excess:.1}% more moves than the shortest paths (target: 3%)");
    Ok(())
}

/// The moves to the food by breadth-first search, with the tail retreating.
fn shortest_path(position: &Position) -> Option<u64> {
    let clears: HashMap<_, _> = position.snake().rev().zip(1..).collect();
    let (mut queue, mut seen) = (VecDeque::from([(position.head(), 0)]), HashSet::new());
    while let Some((cell, moves)) = queue.pop_front() {
        if Some(cell) == position.food() {
            return Some(moves);
        }
        let ways = Direction::ALL.into_iter().filter(|&way| moves > 0 || position.is_safe(way));
        for next in ways.filter_map(|way| position.size().neighbour(cell, way)) {
            if clears.get(&next).is_none_or(|&clear| clear <= moves + 1) && seen.insert(next) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}
