//! `scout` beside the same strategy written plainly on the `pathfinding` crate's breadth-first search.
//!
//! Both play the same games, move for move, which the benchmark checks.

use std::{
    cmp::Reverse,
    error::Error,
    time::{Duration, Instant},
};

use pathfinding::prelude::bfs;
use tailchaser::{
    game::{Game, Position, Seed},
    grid::{Cell, Direction, Grid, Size},
    playthrough::Playthrough,
    strategy::{Answer, Catalog, Decision, Entry, Strategy},
};

const SEEDS: [u64; 2] = [1, 2];

struct PlainScout;

/// A shortest path from the snake's head to `goal`, with both ends, and with the rest of the body as wall.
fn path(size: Size, snake: &[Cell], goal: Cell) -> Option<Vec<Cell>> {
    let mut body = vec![vec![false; size.width().into()]; size.height().into()];
    for cell in snake {
        body[usize::from(cell.row)][usize::from(cell.column)] = *cell != goal;
    }
    let steps = |&cell: &Cell| {
        let around = Direction::ALL.into_iter().filter_map(move |direction| size.neighbour(cell, direction));
        around.filter(|next| !body[usize::from(next.row)][usize::from(next.column)])
    };
    bfs(&snake[0], steps, |&cell| cell == goal)
}

fn moves_to_tail(size: Size, snake: &[Cell]) -> Option<usize> {
    path(size, snake, *snake.last()?).map(|path| path.len())
}

/// The snake after walking `steps`.
fn walked(snake: &[Cell], steps: &[Cell], food: Cell) -> Vec<Cell> {
    let length = snake.len() + usize::from(steps.contains(&food));
    steps.iter().rev().chain(snake).copied().take(length).collect()
}

impl PlainScout {
    fn choose(position: &Position) -> Option<Direction> {
        let (size, food, snake) = (position.size(), position.food()?, position.snake().collect::<Vec<_>>());
        if let Some(path) = path(size, &snake, food) {
            let fed = walked(&snake, &path[1..], food);
            if fed.len() == size.area() || moves_to_tail(size, &fed).is_some() {
                return snake[0].direction_to(path[1]);
            }
        }
        let mut safe = Direction::ALL.into_iter().filter(|&direction| position.is_safe(direction));
        let by_distance = safe.clone().filter_map(|direction| {
            let step = size.neighbour(snake[0], direction)?;
            Some((moves_to_tail(size, &walked(&snake, &[step], food))?, direction))
        });
        by_distance.min_by_key(|&(distance, _)| Reverse(distance)).map(|(_, direction)| direction).or(safe.next())
    }
}

impl Strategy for PlainScout {
    fn decide(&mut self, position: &Position) -> Answer {
        Decision::new(Self::choose(position).unwrap_or(position.heading()), "plain").into()
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let contenders = [Catalog::default().find("scout")?.clone(), Entry::new("plain", "", |_| PlainScout)];
    let (mut times, mut moves) = ([Duration::ZERO; 2], 0);
    for seed in SEEDS {
        let game = Game::new(&Grid::open("30x30".parse()?), Seed(seed))?;
        let mut games = contenders.clone().map(|entry| Playthrough::new(game.clone(), entry));
        // In turns, so that a busy machine slows both alike.
        for until in (1..).map(|turn| 2000 * turn) {
            for (game, time) in games.iter_mut().zip(&mut times) {
                let started = Instant::now();
                game.play_until(until)?;
                *time += started.elapsed();
            }
            assert_eq!(games[0].position(), games[1].position(), "the two must play the same game");
            if games[0].position().moves() < until {
                break;
            }
        }
        moves += games[0].position().moves();
    }
    let [ours, plain] = times.map(|time| moves as f64 / time.as_secs_f64());
    println!("{moves} moves on 30x30: scout {ours:.0} a second, plain {plain:.0} a second");
    println!("ratio {:.1} (target: at least 10)", ours / plain);
    Ok(())
}
